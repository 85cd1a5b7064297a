"""The verbs that show solutions."""

import time as clock
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from typing import Any, Unpack, overload

from . import _native
from ._asking import ask
from ._boards import BoardLike
from ._errors import LimitError
from ._keywords import Keywords
from ._sets import Solutions
from ._solution import Sheet, Solution, Weighed
from ._values import amount, seconds, whole
from ._weighing import Goal, in_order, is_max


def solutions(family: str, board: BoardLike, **keywords: Unpack[Keywords]) -> Solutions:
    """All solutions, to be indexed, sliced, ranked, sampled and combined."""
    return Solutions(ask(family, board, keywords, keeps_weights=True))


def list_solutions(
    family: str, board: BoardLike, *, skip: int = 0, **keywords: Unpack[Keywords]
) -> Iterator[Solution]:
    """The solutions one by one. The first few can be had on boards far too large to count."""
    asked = ask(family, board, keywords)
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
    """Whether it is proved to be the only one."""
    other: Solution | None
    """A second solution, and how the two differ."""
    difference: str | None
    reason: str | None
    """Why there is none."""
    proved: str | None = None
    """If the time ran out before a second solution was found or ruled out: what is proved."""

    def __bool__(self) -> bool:
        return self.solution is not None

    def _repr_svg_(self) -> str | None:
        both = [own._native for own in (self.solution, self.other) if own is not None]
        captions = ["first", "second"] if self.other else ["unique" if self.unique else ""]
        return _native.sheet(list(zip(both, captions, strict=True))) if both else None


def solve(
    family: str, board: BoardLike, *, time: float | None = None, **keywords: Unpack[Keywords]
) -> Solved:
    """Finds a solution and says whether it is the only one, or says why there is none.

    With `time`, it stops after so many seconds. If it has a solution by then, `proved` says what
    is known. If not, it raises a `LimitError`.
    """
    asked = ask(family, board, keywords)
    if time is None:
        found = asked.run(asked.native.solve)
    else:
        deadline = clock.monotonic() + seconds("time", time)
        late = LimitError("`time` ran out before any solution was known; raise it")

        def tick() -> None:
            if clock.monotonic() > deadline:
                raise late

        asked.runner.at_each_tick = tick
        try:
            solving = asked.run(asked.native.solving)
            with suppress(LimitError):
                asked.run(solving.prove)
        finally:
            asked.runner.at_each_tick = lambda: None
        found = solving.so_far()
    solution, other = (None if own is None else Solution(own, asked) for own in found[:2])
    reason, difference, proved = found[2:]
    unique = solution is not None and other is None and proved is None
    return Solved(solution, unique, other, difference, reason, proved)


@dataclass(frozen=True)
class Best:
    """A lightest or a heaviest solution, and the number of those that tie with it."""

    weight: int | Decimal
    """Exact, and an `int` where it is whole."""
    count: int
    solution: Solution

    def _repr_svg_(self) -> str:
        return _native.sheet([Weighed(self.weight, self.solution)._drawing(0)])


@overload
def best(
    family: str, board: BoardLike, goal: Goal, *, limit: None = None, **keywords: Unpack[Keywords]
) -> Best | None: ...
@overload
def best(
    family: str, board: BoardLike, goal: Goal, *, limit: int, **keywords: Unpack[Keywords]
) -> Sheet[Weighed]: ...
def best(
    family: str,
    board: BoardLike,
    goal: Goal,
    *,
    limit: int | None = None,
    **keywords: Unpack[Keywords],
) -> Best | Sheet[Weighed] | None:
    """The best solution, or `None` if there is no solution. With a `limit`, so many best in order.

    It is weighed by `of` or `weights`. Without those, an array or a set weighs `total(x)`, a tiling
    its tiles, and any other a graph's attribute `weight`, or else its steps.
    """
    seeks_most = is_max(goal)
    asked = ask(family, board, keywords, seeks_best=True)
    if limit is not None:
        return Sheet(islice(in_order(asked, goal), whole("limit", limit, 63)))
    found = asked.run(asked.native.best, seeks_most)
    if found is None:
        return None
    weight, count, solution = found
    return Best(amount(weight), count, Solution(solution, asked))
