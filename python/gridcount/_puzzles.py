"""The verbs that make and judge puzzles. `census`, `puzzles` and `fixes` are for Goishi Hiroi."""

import json
import time as clock
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Unpack, overload

from . import _native
from ._asking import Asked, ask
from ._boards import Board, BoardLike, Cell, one_board
from ._errors import InputError, LimitError, brief
from ._keywords import Keywords
from ._listed import chosen_seed
from ._pencil import Deduction, Difficulty, Explained, Move, PencilFamily, Spot, deduction, spot
from ._running import Bar, show
from ._solution import Picture, Sheet, Solution
from ._values import FilePath, Range, path, seconds, span, whole, word_if_any

Rung = Literal["line", "reach", "dead", "probe", "search"]
Mirror = Literal["left-right", "top-bottom", "turn", "diagonal"]


class Puzzle(Picture):
    """A board with one answer. It prints as its map, and any function takes it as a board."""

    def __init__(self, native: _native.Puzzle, asked: Asked) -> None:
        self._native, found = native, json.loads(native.json)
        self.answer = Solution(native.answer, asked, native.json)
        self.rows: list[str] = found["board"]
        self.grade: Rung | Difficulty | None = found.get("grade")
        self.start: Spot | None = native.start
        """The first stone, where a symmetric board needs it to be given."""
        self.url: str | None = found.get("url")
        self.pzprv3: str | None = native.pzprv3

    def to_json(self) -> str:
        """As `gridcount generate --json` prints it."""
        return self._native.json

    _as_board = to_json

    def to_svg(self) -> str:
        return _native.sheet([(self._native.unsolved, "")])

    def _drawing(self, _place: int) -> tuple[_native.Solution, str]:
        return self._native.unsolved, f"{_place}. {self.grade or ''}"

    def __str__(self) -> str:
        return self._native.text

    def __repr__(self) -> str:
        return f"Puzzle(rows={self.rows})"


class Book(Sheet[Puzzle]):
    """A list of puzzles, which can be printed with their answers at the back."""

    def save(
        self,
        file: FilePath,
        *,
        title: str | None = None,
        paper: Literal["a4", "letter"] = "a4",
        per_page: int | None = None,
        answers: bool = True,
    ) -> None:
        """Saves it as a book if the name ends in .pdf, and otherwise as any `Sheet`."""
        name = path("file", file)
        is_plain = (title, paper, per_page, answers) == (None, "a4", None, True)
        if is_plain and not name.lower().endswith(".pdf"):
            return super().save(file)
        puzzles = [(own._native.unsolved, own._native.answer, own.grade or "") for own in self]
        most = None if per_page is None else whole("per_page", per_page, 32)
        size = word_if_any("paper", paper) or "a4"
        _native.save_book(name, puzzles, word_if_any("title", title), size.lower(), most, answers)


def generate(
    family: str,
    board: BoardLike,
    count: int = 1,
    *,
    seed: int | None = None,
    time: float | None = 60,
    stones: int | None = None,
    grade: Rung | Difficulty | None = None,
    symmetric: Mirror | bool | None = None,
    mask: "BoardLike | None" = None,
    method: Literal["climb", "random"] | None = None,
    **keywords: Unpack[Keywords],
) -> Book:
    """Makes different puzzles, each proved to have one answer.

    After `time` seconds it raises a `LimitError`, whose `found` holds the puzzles so far.
    So does the `found` of the `KeyboardInterrupt` at Ctrl-C.
    Goishi Hiroi needs `stones`, and only it takes `mask` and `method`.
    """
    usual = "left-right" if family == "goishi" else "turn"
    mirror = usual if symmetric is True else symmetric or None
    recipe = {"grade": grade, "symmetric": mirror, "method": method}
    names = [word_if_any(name, value) for name, value in recipe.items()]
    for name, value in {"stones": stones, "mask": mask, "method": method}.items():
        if value is not None and family != "goishi":
            raise InputError(f"`{name}` is for goishi alone; leave it out")
    time = None if time is None else seconds("time", time)
    if mask is not None:
        full = one_board(family, board, legend=keywords.pop("legend", None))
        board = Board(full._native.masked(one_board(family, mask)._native), full._recipe)
    asked, count, seed = (
        ask(family, board, keywords),
        whole("count", count, 63),
        chosen_seed(seed),
    )
    if family == "goishi":
        stream = asked.run(
            asked.native.generate_stones, seed, count, whole("stones", stones, 32), names
        )
    else:
        stream = asked.run(asked.native.generate_pencil, seed, names[:2])
    found = Book()
    deadline = None if time is None else clock.monotonic() + time

    # One bar serves all the puzzles, where the runner would have one for each.
    bar, progress, asked.runner.progress = Bar("generating"), asked.runner.progress, False

    def tick() -> None:
        show(progress, len(found) / count, bar)
        if deadline is not None and clock.monotonic() > deadline:
            error = LimitError(
                f"`time` ran out with {len(found)} of {count} found; raise it, or ask for another "
                "size of board or number of stones"
            )
            error.found = found
            raise error

    asked.runner.at_each_tick = tick
    try:
        for _, puzzle in zip(range(count), asked.runner.items(stream), strict=False):
            found.append(Puzzle(puzzle, asked))
            if len(found) < count:
                tick()
    except KeyboardInterrupt as interrupt:
        vars(interrupt)["found"] = found
        interrupt.add_note(f"Its `found` holds the {len(found)} puzzles so far.")
        raise
    finally:
        bar.close()
    return found


class Layouts(NamedTuple):
    layouts: int
    clearable: int
    puzzles: int


@dataclass(frozen=True)
class Census:
    """The layouts of stones on a grid: all, those with an answer, and those with just one."""

    layouts: int
    clearable: int
    puzzles: int
    clean_puzzles: int
    full_board: int
    """The answers of the layout that has every stone."""
    fewest_stones: int | None
    peak_stones: int | None
    by_stones: dict[int, Layouts]


def census(family: str, board: BoardLike, **keywords: Unpack[Keywords]) -> Census:
    """Counts the layouts of a grid that can be cleared, and those that are puzzles."""
    asked = ask(family, board, keywords)
    found = json.loads(asked.run(asked.native.census))
    rows = found.pop("by_stones")
    by_stones = {
        row["stones"]: Layouts(*(int(row[key]) for key in Layouts._fields)) for row in rows
    }
    return Census(**{key: own and int(own) for key, own in found.items()}, by_stones=by_stones)


def puzzles(
    family: str, board: BoardLike, *, stones: Range | None = None, **keywords: Unpack[Keywords]
) -> Iterator[Puzzle]:
    """The puzzles that `census` counts, or those of them with so many stones."""
    asked = ask(family, board, keywords)
    stream = asked.run(asked.native.puzzles, None if stones is None else span("stones", stones))
    return (Puzzle(own, asked) for own in asked.runner.items(stream))


class Rejection(NamedTuple):
    rung: Rung
    reason: str


@dataclass(frozen=True)
class Hint(Explained):
    """The picks that may come next as far as `rung` can tell, and why not the others."""

    rung: Rung
    moves: list[Spot]
    rejected: dict[Spot, Rejection]
    wrong_at: int | None
    """The pick, from 1, after which the game could no longer be won."""
    _text: str = field(repr=False)
    _svg: str = field(repr=False)


@overload
def hint(  # type: ignore[overload-overlap]
    family: PencilFamily,
    board: BoardLike,
    moves_made: Iterable[Move] = (),
    **keywords: Unpack[Keywords],
) -> Deduction: ...
@overload
def hint(
    family: str,
    board: BoardLike,
    moves_made: Iterable[Cell] = (),
    *,
    rung: Rung | None = None,
    **keywords: Unpack[Keywords],
) -> Hint: ...
def hint(
    family: str,
    board: BoardLike,
    moves_made: Iterable[Any] = (),
    *,
    rung: Rung | None = None,
    **keywords: Unpack[Keywords],
) -> Hint | Deduction:
    """Says what may come after the moves that are made and why, or where a game went wrong."""
    asked = ask(family, board, keywords)
    if not isinstance(moves_made, Iterable):
        raise InputError(f"`moves_made` is {brief(moves_made)}; give a list of cells")
    if family != "goishi":
        if rung is not None:
            raise InputError("`rung` is for goishi alone; leave it out")
        return deduction(asked, moves_made)
    picks = [asked.board._named("moves_made", pick) for pick in moves_made]
    data, text, svg = asked.run(asked.native.hint, picks, word_if_any("rung", rung))
    found = json.loads(data)
    rejected = {
        spot(own["cell"]): Rejection(own["rung"], own["reason"]) for own in found["rejected"]
    }
    return Hint(found["rung"], [*map(spot, found["moves"])], rejected, found["wrong_at"], text, svg)


@dataclass(frozen=True)
class Grade:
    """How hard a puzzle is: `grade` is the first rung that forces every move."""

    grade: Rung
    moves: int
    turns: int
    fly_overs: int
    forced: dict[Rung, int]
    nodes: dict[Rung, int | None]


@dataclass(frozen=True)
class Grading:
    """How hard a pencil puzzle is: `grade` is that of the hardest deduction that it needs."""

    grade: Difficulty
    deductions: dict[Difficulty, int]
    puzzle: Puzzle
    """With its answer, to be written or put in a `Book`."""


@overload
def grade(  # type: ignore[overload-overlap]
    family: PencilFamily, board: BoardLike, **keywords: Unpack[Keywords]
) -> Grading: ...
@overload
def grade(family: str, board: BoardLike, **keywords: Unpack[Keywords]) -> Grade: ...
def grade(family: str, board: BoardLike, **keywords: Unpack[Keywords]) -> Grade | Grading:
    """Grades a puzzle that has one answer."""
    asked = ask(family, board, keywords)
    if family != "goishi":
        data, puzzle = asked.run(asked.native.grade_pencil)
        return Grading(**json.loads(data), puzzle=Puzzle(puzzle, asked))
    found = json.loads(asked.run(asked.native.grade))
    forced = {rung: int(own) for rung, own in found["forced"].items()}
    nodes = {rung: own and int(own) for rung, own in found["nodes"].items()}
    moves, turns, fly_overs = (int(found[key]) for key in ("moves", "turns", "fly_overs"))
    return Grade(found["grade"], moves, turns, fly_overs, forced, nodes)


class Fix(NamedTuple):
    remove: Spot | None
    add: Spot | None


@dataclass(frozen=True)
class Fixes:
    found: list[Fix]
    complete: bool
    """Whether every change could be decided."""


def fixes(family: str, board: BoardLike, **keywords: Unpack[Keywords]) -> Fixes:
    """The changes of one stone that make a board a puzzle."""
    asked = ask(family, board, keywords)
    data, complete = asked.run(asked.native.fixes)
    found = [Fix(*(own[key] and spot(own[key]) for key in Fix._fields)) for own in json.loads(data)]
    return Fixes(found, complete)
