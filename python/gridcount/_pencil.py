"""What setters and players need of the loop puzzles, Numberlink and the numbered puzzles."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Unpack

from ._asking import Asked, ask
from ._boards import BoardLike
from ._errors import InputError, brief
from ._keywords import Keywords
from ._solution import Picture

PencilFamily = Literal[
    "slitherlink", "masyu", "simple-loop", "numberlink", "zip", "numbrix", "hidato"
]
Difficulty = Literal["easy", "medium", "hard", "expert"]
Spot = tuple[int, int]
Move = str | tuple[Spot, Spot] | tuple[Spot, int]
"""As `--moves-made` writes it, or a line as two cells, or a cell with its number."""


def spot(pair: Any) -> Spot:
    return pair[0], pair[1]


def written(move: Any) -> str:
    match move:
        case str():
            return move
        case ((int(row), int(col)), (int(to_row), int(to_col))):
            return f"{row},{col}:{to_row},{to_col}"
        case ((int(row), int(col)), int(number)):
            return f"{row},{col}={number}"
    raise InputError(
        f"`moves_made` has {brief(move)}; write a line as ((0, 0), (0, 1)), a number as "
        "((0, 0), 7), and a cross as '0,0x0,1'"
    )


class Explained(Picture):
    """It prints as its words. It is no dataclass, so that a hint's own fields come first."""

    _text: str
    _svg: str

    def to_svg(self) -> str:
        return self._svg

    def __str__(self) -> str:
        return self._text


@dataclass(frozen=True)
class Deduction(Explained):
    """What follows next in a game and why, or where it went wrong."""

    grade: Difficulty | None
    moves: list[str]
    """They can be added to `moves_made` as they are."""
    reason: list[str]
    wrong_at: int | None
    """The move, from 1, after which the game had no answer."""
    solved: bool
    _text: str = field(repr=False)
    _svg: str = field(repr=False)


def deduction(asked: Asked, moves_made: Iterable[Any]) -> Deduction:
    moves = moves_made if isinstance(moves_made, str) else " ".join(map(written, moves_made))
    data, text, svg = asked.run(asked.native.deduce, moves)
    return Deduction(**json.loads(data), _text=text, _svg=svg)


class Clue(NamedTuple):
    """A further clue. Only that of the kind `clue` has a text, and only it has just one cell."""

    kind: Literal["clue", "pair", "wall", "line"]
    cells: list[Spot]
    text: str | None


@dataclass(frozen=True)
class Review:
    """What a setter needs to know of a puzzle that has several answers, or none."""

    answers: int | None
    """Their number, if they are few."""
    shared: list[str]
    """The moves that are proved to hold in all of several answers."""
    shared_complete: bool
    fixes: list[Clue]
    """Each leaves just one answer."""
    fixes_complete: bool
    conflict: dict[Spot, str]
    """Clues that have no answer even without the others."""
    conflict_least: bool
    _text: str = field(repr=False)
    _svg: str | None = field(repr=False)

    def __str__(self) -> str:
        return self._text

    def _repr_svg_(self) -> str | None:
        return self._svg


def review(family: str, board: BoardLike, **keywords: Unpack[Keywords]) -> Review:
    """What all answers share and which one clue leaves just one, or which clues conflict."""
    asked = ask(family, board, keywords)
    data, text, svg = asked.run(asked.native.review)
    found = json.loads(data)
    found["answers"] = found["answers"] and int(found["answers"])
    found["fixes"] = [
        Clue(own["kind"], [*map(spot, own["cells"])], own.get("clue")) for own in found["fixes"]
    ]
    found["conflict"] = {spot(own["cell"]): own["clue"] for own in found["conflict"]}
    return Review(**found, _text=text, _svg=svg)


def to_url(family: str, board: BoardLike, **keywords: Unpack[Keywords]) -> str:
    """The puzz.link URL of a Slitherlink, a Masyu, a Simple Loop or a Numberlink."""
    asked = ask(family, board, keywords)
    return asked.run(asked.native.for_puzz_link, True)


def to_pzprv3(family: str, board: BoardLike, **keywords: Unpack[Keywords]) -> str:
    """The same as a pzprv3 file."""
    asked = ask(family, board, keywords)
    return asked.run(asked.native.for_puzz_link, False)
