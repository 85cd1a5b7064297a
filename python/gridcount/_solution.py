"""A solution, and pictures of one or several."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from decimal import Decimal
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, Protocol, TypeVar

from . import _native, _sources
from ._asking import Asked
from ._boards import Cell, one_board
from ._errors import InputError, LimitError, brief
from ._pickling import Reduced, makes, reduced
from ._values import FilePath, decimal, path, plain

ROUTES = ("path", "cycle")
# By shape: what a solution is called that has a number in each cell.
MATRICES = {"cut": "parts", "tiles": "parts", "values": "values"}
# A notebook shows no more by itself.
MOST_SHOWN = 200

Matrix = list[Any] | dict[Cell, int | None]
"""Rows, or in a box or with layers a list of such matrices. On a graph, a dict by node."""


class Picture:
    def to_svg(self) -> str:
        """A drawing, as an SVG document."""
        raise NotImplementedError

    def save(self, file: FilePath) -> None:
        """Saves the drawing as SVG, PNG or PDF, as the name of the file says.

        It refuses to write over a file that is not a picture of that format.
        """
        _native.save(path("file", file), self.to_svg())

    def _repr_svg_(self) -> str | None:
        try:
            return self.to_svg()
        except LimitError:
            return None


class Solution(Picture):
    """One solution. It prints as a drawing, and shows as a picture in a notebook.

    On a graph, its cells are the graph's nodes.
    """

    def __init__(self, native: _native.Solution, asked: Asked, puzzle: str | None = None) -> None:
        """A generated `puzzle` is its board, and not that of the question."""
        self._native, self._board, self._asked, self._puzzle = native, asked.board, asked, puzzle

    def __reduce__(self) -> Reduced:
        asked = self._asked
        if self._puzzle is not None:
            board = one_board(str(asked.terms.subject), self._puzzle + "\n")
            asked = Asked(replace(asked.terms, board=board), {})
        return reduced("solution", asked, self.to_json(), self.index)

    @cached_property
    def index(self) -> int | None:
        """Its place in the list, if it was reached by way of that place."""
        return self._native.index()

    @property
    def cells(self) -> list[Cell] | None:
        """Those of a route or a sequence in order, or those of a region or a set."""
        spots = self._native.cells()
        return None if spots is None else [self._board._cell(spot) for spot in spots]

    @property
    def edges(self) -> list[tuple[Cell, Cell]] | None:
        """Its edges or steps, if it is a route, a sequence or a set of edges."""
        shape = self._native.shape()
        if shape in ROUTES:
            cells = self.cells or []
            return list(pairwise(cells + cells[:1] if shape == "cycle" else cells))
        edges, cell = self._native.edges(), self._board._cell
        return None if edges is None else [(cell(a), cell(b)) for a, b in edges]

    @property
    def severed(self) -> list[tuple[Cell, Cell]] | None:
        """For a cut, the edges between its pieces."""
        edges, cell = self._native.severed(), self._board._cell
        return None if edges is None else [(cell(a), cell(b)) for a, b in edges]

    @property
    def parts(self) -> Matrix | None:
        """For a cut or a tiling, each cell's piece if it is in one: as rows, or by node."""
        return self._by_cell("parts", self._native.parts())

    @property
    def values(self) -> Matrix | None:
        """For an array or a colouring, each open cell's number: as rows, or by node."""
        return self._by_cell("values", self._native.values())

    def _by_cell(self, key: str, rows: list[list[int | None]] | None) -> Matrix | None:
        if rows is None:
            return None
        found = json.loads(self.to_json())[key]
        if isinstance(found, list):
            return found
        return {self._board._node(name): own for name, own in found.items()}

    def _content(self) -> tuple[str, Any]:
        named = ((name, getattr(self, name)) for name in ("cells", "edges", "parts", "values"))
        return next(own for own in named if own[1] is not None)

    def to_json(self) -> str:
        """As `gridcount list --json` prints it."""
        return self._native.json()

    def to_svg(self) -> str:
        return _native.sheet([(self._native, "")])

    def _drawing(self, _place: int) -> tuple[_native.Solution, str]:
        return self._native, "" if self.index is None else f"#{decimal(self.index)}"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Solution):
            return NotImplemented
        return self._native == other._native and self._board._nodes == other._board._nodes

    def __hash__(self) -> int:
        return hash(self._native)

    def __str__(self) -> str:
        return self._native.text()

    def __repr__(self) -> str:
        name, content = self._content()
        return f"Solution({name}={content})"


@makes("solution")
def restored(asked: Asked, text: str, index: int | None) -> Solution:
    solution = Solution(asked.native.read(text.encode())[0], asked)
    solution.index = index
    return solution


class Weighed(NamedTuple):
    """A solution after its weight, which is exact, and an `int` where it is whole."""

    weight: int | Decimal
    solution: Solution

    def _drawing(self, _place: int) -> tuple[_native.Solution, str]:
        return self.solution._native, f"weight {Decimal(self.weight):f}"


class Drawn(Protocol):
    def _drawing(self, _place: int) -> tuple[_native.Solution, str]: ...


D = TypeVar("D", bound=Drawn)


class Sheet(Picture, list[D]):
    """A list of solutions or puzzles of one board, which shows as one picture."""

    def to_svg(self) -> str:
        return _native.sheet([item._drawing(place) for place, item in enumerate(self, 1)])

    def _natives(self) -> list[_native.Solution]:
        return [item._drawing(0)[0] for item in self]

    def rows(self) -> list[dict[str, Any]]:
        """A row for each cell or edge of each solution, as `pandas.DataFrame` takes them."""
        rows: list[dict[str, Any]] = json.loads(_native.rows(self._natives(), True))
        board: Any = (
            getattr(getattr(self[0], "solution", self[0]), "_board", None) if self else None
        )
        for row in rows if board else []:
            row |= {key: board._node(own) for key, own in row.items() if isinstance(own, str)}
        return rows

    def to_csv(self) -> str:
        """The same table, as `--csv` prints it."""
        return _native.rows(self._natives(), False)

    def save(self, file: FilePath) -> None:
        """Saves the drawing as SVG, PNG or PDF, or the table as CSV or JSON, as the name says.

        It refuses to write over a file that is not of that kind.
        """
        if not _native.save_table(path("file", file), self._natives()):
            super().save(file)

    def _repr_svg_(self) -> str | None:
        return super()._repr_svg_() if 0 < len(self) <= MOST_SHOWN else None


def native_solution(asked: Asked, given: Any) -> _native.Solution:
    """From a `Solution`, from what one of its properties gives, or from a text."""
    if isinstance(given, Solution) and given._board._nodes == asked.board._nodes:
        return given._native
    if isinstance(given, Solution):
        _, given = given._content()
    text = _sources.read(given) or json.dumps(as_json(asked, plain(given))).encode()
    found = asked.run(asked.native.read, text)
    if len(found) != 1:
        raise InputError(f"this holds {len(found)} solutions; give one at a time")
    return found[0]


def as_json(asked: Asked, given: Any) -> dict[str, Any]:
    board, shape = asked.board, asked.run(asked.native.shape)

    def cell(own: Cell) -> object:
        name = board._named("solution", own)
        return name if board._nodes is not None or isinstance(own, str) else [*map(int, own)]

    def each(items: Any) -> Iterable[Any]:
        if not isinstance(items, Iterable):
            raise InputError(
                f"{brief(given)} is not a solution; give its cells, edges, parts or values"
            )
        return map(plain, items)

    def number(own: Any) -> object:
        if isinstance(own, list | tuple):
            return [*map(number, each(own))]
        return own if own is None else int(own) if isinstance(own, int) else str(own)

    if shape in MATRICES and isinstance(given, Mapping):
        by_name = {board._named("solution", key): number(plain(given[key])) for key in given}
        return {MATRICES[shape]: by_name}
    if shape in MATRICES:
        return {MATRICES[shape]: [[*map(number, each(row))] for row in each(given)]}
    if shape == "edges":
        return {"edges": [[*map(cell, each(edge))] for edge in each(given)]}
    items = [*each(given)]
    if shape in ROUTES and items and board._name(items[0]) is None:
        edges = [ends for ends in map(board._ends, items) if ends]
        if len(edges) == len(items):
            named = {board._name(own): own for edge in items for own in each(edge)}
            items = [named[name] for name in along(edges, is_closed=shape == "cycle")]
    return {"cells": [*map(cell, items)]}


def along(edges: list[tuple[str, str]], is_closed: bool) -> list[str]:
    """The cells of the route that has these edges. It runs the way that the first edge does."""
    others: dict[str, list[str]] = {}
    for a, b in edges:
        others.setdefault(a, []).append(b)
        others.setdefault(b, []).append(a)

    def beyond(before: str, here: str) -> list[str]:
        cells = []
        while here not in seen:
            cells.append(here)
            seen.add(here)
            before, here = here, next((own for own in others[here] if own != before), here)
        return cells

    first, second = edges[0]
    seen = {first}
    ahead = beyond(first, second)
    behind = beyond(first, others[first][-1])
    cells = [*reversed(behind), first, *ahead]
    steps = pairwise(cells + cells[:1] if is_closed else cells)
    if sorted(map(sorted, steps)) != sorted(map(sorted, edges)):
        raise InputError(f"these edges are not one {'cycle' if is_closed else 'path'}")
    return cells
