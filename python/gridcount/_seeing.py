"""The verbs that show solutions."""

import operator
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from typing import Any, Literal, SupportsIndex, Unpack, overload

from . import _native
from ._boards import BoardLike, Cell
from ._errors import InputError, brief
from ._keywords import Asked, Keywords
from ._running import log
from ._solution import Picture, Sheet, Solution, native_solution
from ._values import decimal, whole

# So many solutions stand for all in a notebook.
PREVIEW = 12


def chosen_seed(seed: int | None) -> int:
    if seed is None:
        seed = secrets.randbelow(10**12)
        log.info("seed=%d gives these again", seed)
    return whole("seed", seed, 64)


class Solutions:
    """All solutions in a fixed order, as a sequence that is never written out.

    `len` works up to `sys.maxsize`, and `count` at any size.
    """

    def __init__(self, asked: Asked) -> None:
        self._asked = asked
        self._native = asked.run(asked.native.solutions)
        self.count: int = self._native.count()

    def _each(self, stream: "_native.Stream[_native.Solution]") -> Iterator[Solution]:
        return (Solution(own, self._asked) for own in self._asked.runner.items(stream))

    def __len__(self) -> int:
        return self.count

    def __bool__(self) -> bool:
        return self.count > 0

    def __iter__(self) -> Iterator[Solution]:
        return self._each(self._asked.run(self._native.starting_at, 0))

    def __reversed__(self) -> Iterator[Solution]:
        return (self[place] for place in reversed(range(self.count)))

    @overload
    def __getitem__(self, place: SupportsIndex) -> Solution: ...
    @overload
    def __getitem__(self, place: slice) -> Sheet[Solution]: ...
    def __getitem__(self, place: SupportsIndex | slice) -> Solution | Sheet[Solution]:
        if isinstance(place, slice):
            places = range(self.count)[place]
            if places.step != 1 or not places:
                return Sheet(self[own] for own in places)
            stream = self._asked.run(self._native.starting_at, places.start)
            return Sheet(own for _, own in zip(places, self._each(stream), strict=False))
        index = operator.index(place)
        index += self.count if index < 0 else 0
        found = self._asked.run(self._native.get, index) if index >= 0 else None
        if found is None:
            raise IndexError(f"{brief(place)} is past the {brief(self.count)} solutions")
        return Solution(found, self._asked)

    def index(self, solution: Any) -> int:
        """The place of a `Solution`, or of its cells, edges, parts or values.

        It raises `InputError`, with the reason, if that is none of these solutions.
        """
        return self._asked.run(self._native.rank, native_solution(self._asked, solution))

    def __contains__(self, solution: Any) -> bool:
        try:
            self.index(solution)
        except InputError:
            return False
        return True

    def sample(self, samples: int = 1, *, seed: int | None = None) -> Sheet[Solution]:
        """Independent, exactly uniform draws. A seed gives the same ones on every platform."""
        if not self:
            why = self._asked.run(self._asked.native.why_none)
            raise InputError(f"there is no solution to draw: {why}")
        return Sheet(
            self._each(self._native.sample(chosen_seed(seed), whole("samples", samples, 32)))
        )

    def __repr__(self) -> str:
        return f"<{decimal(self.count)} solutions of {self._asked.family}>"

    def _repr_html_(self) -> str | None:
        svg = Sheet(islice(self, PREVIEW))._repr_svg_()
        first = f", of which the first {PREVIEW} are" if self.count > PREVIEW else ""
        return svg and f"<p>{decimal(self.count)} solutions{first}:</p>{svg}"


def solutions(family: str, board: BoardLike, **keywords: Unpack[Keywords]) -> Solutions:
    """All solutions, to be indexed, sliced, ranked and sampled."""
    return Solutions(Asked(family, board, keywords))


def list_solutions(
    family: str, board: BoardLike, *, skip: int = 0, **keywords: Unpack[Keywords]
) -> Iterator[Solution]:
    """The solutions one by one. The first few can be had on boards far too large to count."""
    asked = Asked(family, board, keywords)
    stream = asked.run(asked.native.listing, whole("skip", skip))
    return (Solution(own, asked) for own in asked.runner.items(stream))


def sample(
    family: str,
    board: BoardLike,
    samples: int = 1,
    *,
    seed: int | None = None,
    **keywords: Unpack[Keywords],
) -> Sheet[Solution]:
    """Short for `solutions(...).sample(...)`."""
    return solutions(family, board, **keywords).sample(samples, seed=seed)


def rank(family: str, board: BoardLike, solution: Any, **keywords: Unpack[Keywords]) -> int:
    """Short for `solutions(...).index(...)`."""
    return solutions(family, board, **keywords).index(solution)


@dataclass(frozen=True)
class Solved:
    """It is true if there is a solution."""

    solution: Solution | None
    unique: bool
    other: Solution | None
    """A second solution, and how the two differ."""
    difference: str | None
    reason: str | None
    """Why there is none."""

    def __bool__(self) -> bool:
        return self.solution is not None

    def _repr_svg_(self) -> str | None:
        both = [own._native for own in (self.solution, self.other) if own is not None]
        captions = ["unique"] if self.unique else ["first", "second"]
        return _native.sheet(list(zip(both, captions, strict=True))) if both else None


def solve(family: str, board: BoardLike, **keywords: Unpack[Keywords]) -> Solved:
    """Finds a solution and says whether it is the only one, or says why there is none."""
    asked = Asked(family, board, keywords)
    first, second, reason, difference = asked.run(asked.native.solve)
    solution, other = (None if own is None else Solution(own, asked) for own in (first, second))
    return Solved(solution, solution is not None and other is None, other, difference, reason)


@dataclass(frozen=True)
class Best:
    """A lightest or a heaviest solution, and the number of those that tie with it."""

    weight: int | Decimal
    """Exact, and an `int` where it is whole."""
    count: int
    solution: Solution

    def _repr_svg_(self) -> str:
        return _native.sheet([(self.solution._native, f"weight {Decimal(self.weight):f}")])


def best(
    family: str, board: BoardLike, goal: Literal["min", "max"], **keywords: Unpack[Keywords]
) -> Best | None:
    """The best solution, or `None` if there is no solution.

    It is weighed by `of` or `weights`. Without those, an array or a set weighs `total(x)`, a tiling
    its tiles, and any other a graph's attribute `weight`, or else its steps.
    """
    if goal not in ("min", "max"):
        raise InputError(f"`goal` is {brief(goal)}; give 'min' or 'max'")
    asked = Asked(family, board, keywords, seeks_best=True)
    found = asked.run(asked.native.best, goal == "max")
    if found is None:
        return None
    weight, count, solution = found
    return Best(Decimal(weight) if "." in weight else int(weight), count, Solution(solution, asked))


class Heatmap(Picture):
    """How many of the `count` solutions hold each of the `cells` and each of the `edges`.

    For cuts, the edges are those that are severed, and for tilings those within a tile. Arrays and
    colourings have `values` instead: for each cell, the count of each value.
    """

    def __init__(self, native: _native.Heatmap, asked: Asked) -> None:
        self._native, cell = native, asked.board._cell
        self.count: int = native.count()
        self.cells: dict[Cell, int] = {cell(spot): uses for spot, uses in native.cells()}
        self.edges: dict[tuple[Cell, Cell], int] = {
            (cell(a), cell(b)): uses for (a, b), uses in native.edges()
        }
        self.values: dict[Cell, dict[int, int]] = {}
        for spot, value, uses in native.values():
            self.values.setdefault(cell(spot), {})[value] = uses

    def to_svg(self) -> str:
        return self._native.svg()

    def __repr__(self) -> str:
        return self._native.text()


def heatmap(family: str, board: BoardLike, **keywords: Unpack[Keywords]) -> Heatmap:
    """Counts the solutions that use each cell and each edge."""
    asked = Asked(family, board, keywords)
    return Heatmap(asked.run(asked.native.heatmap), asked)
