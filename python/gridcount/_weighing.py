"""Answers that weigh the solutions: in order, by chance, and as heat maps."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, Literal, Self, Unpack, overload

from . import _native
from ._asking import Asked, ask
from ._boards import BoardLike, Cell
from ._errors import InputError, brief
from ._keywords import Keywords
from ._solution import Picture, Solution, Weighed
from ._values import Number, amount, switch

Goal = Literal["min", "max"]


def is_max(goal: Goal) -> bool:
    if goal not in ("min", "max"):
        raise InputError(f"`goal` is {brief(goal)}; give 'min' or 'max'")
    return goal == "max"


def in_order(asked: Asked, goal: Goal) -> Iterator[Weighed]:
    found = asked.runner.items(asked.run(asked.native.by_weight, is_max(goal)))
    return (Weighed(amount(weight), Solution(own, asked)) for weight, own in found)


class Probability(float):
    """A chance. Its `complement` is as precise, however close to 1 it is."""

    complement: float

    def __new__(cls, chance: float, complement: float | None = None) -> Self:
        own = super().__new__(cls, chance)
        own.complement = 1 - chance if complement is None else complement
        return own


def chance_of(asked: Asked, exact: bool) -> Probability | Fraction:
    sides, fraction = asked.run(asked.native.probability, switch("exact", exact))
    return Probability(*sides) if fraction is None else Fraction(*fraction)


@overload
def probability(
    family: str,
    board: BoardLike,
    p: Any,
    *,
    exact: Literal[False] = False,
    default_p: Number | None = None,
    **keywords: Unpack[Keywords],
) -> Probability: ...
@overload
def probability(
    family: str,
    board: BoardLike,
    p: Any,
    *,
    exact: Literal[True],
    default_p: Number | None = None,
    **keywords: Unpack[Keywords],
) -> Fraction: ...
def probability(
    family: str,
    board: BoardLike,
    p: Any,
    *,
    exact: bool = False,
    default_p: Number | None = None,
    **keywords: Unpack[Keywords],
) -> Probability | Fraction:
    """The chance that a random set of edges, or of cells, is a solution.

    p: the chance that each is present: a number, or any form that `weights` takes.
    default_p: that of those which `p` leaves out.
    exact: gives a `Fraction`.
    """
    return chance_of(ask(family, board, keywords, {"p": p, "default_p": default_p}), exact)


class Heatmap(Picture):
    """How many of the `count` solutions hold each of the `cells` and each of the `edges`.

    For cuts, the edges are those that are severed, and for tilings those within a tile. Arrays and
    colourings have `values` instead: for each cell, the count of each value.

    With `p`, each is the chance that a random set holds it, given that the set is a solution.
    `count` is then 1, and `probability` is the chance of a solution.
    """

    def __init__(self, asked: Asked) -> None:
        native: _native.Heatmap = asked.run(asked.native.heatmap)
        self._native, cell, sides = native, asked.board._cell, native.probability()
        total = native.count()

        def share(uses: int) -> Any:
            return uses if sides is None else uses / (total or 1)

        self.probability = None if sides is None else Probability(*sides)
        self.count: int = total if sides is None else min(total, 1)
        self.cells: dict[Cell, Any] = {cell(spot): share(uses) for spot, uses in native.cells()}
        self.edges: dict[tuple[Cell, Cell], Any] = {
            (cell(a), cell(b)): share(uses) for (a, b), uses in native.edges()
        }
        self.values: dict[Cell, dict[int, Any]] = {}
        for spot, value, uses in native.values():
            self.values.setdefault(cell(spot), {})[value] = share(uses)

    def to_svg(self) -> str:
        return self._native.svg()

    def __repr__(self) -> str:
        return self._native.text()


def heatmap(
    family: str,
    board: BoardLike,
    *,
    p: Any = None,
    default_p: Number | None = None,
    **keywords: Unpack[Keywords],
) -> Heatmap:
    """Counts the solutions that use each cell and each edge. `p` is as for `probability`."""
    return Heatmap(ask(family, board, keywords, {"p": p, "default_p": default_p}))
