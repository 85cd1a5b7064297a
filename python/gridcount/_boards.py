"""Boards in all the forms that Python has them in, and the names of their cells."""

import os
import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Protocol, TypeAlias

from . import _native, _sources
from ._errors import Error, InputError, brief, in_file
from ._pickling import Reduced, makes, reduced
from ._values import decimal, exact, is_pair, is_whole, path, plain, switch, word, word_if_any

Cell: TypeAlias = Any
"""`(row, column)` or a name such as "top-left". In a box `(a, b, c)`, and on a graph a node.

With `layers`, the layer comes first: `(layer, row, column)` or `(layer, node)`.
"""
Legend: TypeAlias = str | Mapping[Any, str]

VARYING_SIDE = re.compile(r"\d*[MN]([+-]\d+)?")
# The attributes of a networkx graph that count without being named: its weights and coordinates.
TAKEN = re.compile(
    r"weight|pos|(c_)?[xy]|(intpt)?(lat|lon)(\d\d)?|lng|long|longitude|latitude", re.I
)


class Array(Protocol):
    def tolist(self) -> Any: ...


class Graph(Protocol):
    def is_directed(self) -> bool: ...


class Generated(Protocol):
    def _as_board(self) -> str: ...


BoardLike: TypeAlias = (
    "Board | str | bytes | os.PathLike[str] | Sequence[Any] | Array | Graph | Generated"
)


class Board:
    """A board that has been read. Any function takes it."""

    def __init__(
        self,
        native: _native.Board,
        recipe: tuple[Any, ...],
        nodes: Sequence[Hashable] | None = None,
        graph: Any = None,
        has_layers: bool = False,
    ) -> None:
        self._native, self._recipe, self._has_layers = native, recipe, has_layers
        self._graph = graph
        names = native.names()
        self._nodes = names if nodes is None else nodes
        self._names = dict(zip(self._nodes or (), names or (), strict=True))
        self._is_of_text = nodes is None

    def __reduce__(self) -> Reduced:
        nodes, layers = None if self._is_of_text else self._nodes, [True] * self._has_layers
        return reduced("board", self._recipe, nodes, self._graph, *layers)

    def _in_layers(self) -> "Board":
        """The same board, whose cells are named with their layer."""
        board = object.__new__(Board)
        board.__dict__.update(self.__dict__, _has_layers=True)
        return board

    def _with_attribute(self, name: str) -> "Board":
        """The same board, where the library has this attribute of its networkx graph."""
        if self._graph is None or name in self._native.attributes():
            return self
        places = {node: place for place, node in enumerate(self._nodes or ())}
        given = [(node, node, own) for node, own in self._graph.nodes(data=name)]
        given += [edge for edge in self._graph.edges(data=name) if edge[0] != edge[1]]
        values = [
            ((places[a], places[b]), as_attribute(own)) for a, b, own in given if own is not None
        ]
        if not values:
            return self
        recipe = ("attribute", self._recipe, name, values)
        native = self._native.with_attribute(name, values)
        return Board(native, recipe, self._nodes, self._graph, self._has_layers)

    def _cell(self, spot: Sequence[int]) -> Cell:
        """From the library's coordinates. A graph is one row."""
        if self._nodes is None:
            return tuple(spot)
        return (spot[0], self._nodes[spot[-1]]) if len(spot) > 2 else self._nodes[spot[1]]

    def _node(self, name: str) -> Cell:
        """From the library's name of a graph's cell."""
        if not self._has_layers:
            return self._nodes_by_name[name]
        name, _, layer = name.rpartition("@")
        return int(layer), self._nodes_by_name[name]

    @cached_property
    def _nodes_by_name(self) -> dict[str, Cell]:
        return {name: node for node, name in self._names.items()}

    def _name(self, cell: Cell) -> str | None:
        """What the library calls a cell. `None` if this is no cell."""
        if self._nodes is None or not self._has_layers or isinstance(cell, str):
            return self._name_in_a_layer(cell)
        name = self._name_in_a_layer(cell[1]) if is_pair(cell) and is_whole(cell[0]) else None
        return None if name is None else f"{name}@{decimal(cell[0])}"

    def _name_in_a_layer(self, cell: Cell) -> str | None:
        if self._nodes is not None and not self._is_of_text:
            try:
                return self._names.get(cell)
            except TypeError:
                return None
        cell = plain(cell)
        if isinstance(cell, str):
            return cell.encode(errors="replace").decode()
        if self._nodes is not None:
            return decimal(cell) if is_whole(cell) else None
        is_place = isinstance(cell, tuple | list) and 2 <= len(cell) <= 4
        return ",".join(map(decimal, cell)) if is_place and all(map(is_whole, cell)) else None

    def _named(self, keyword: str, cell: Cell) -> str:
        name = self._name(cell)
        if name is None and self._nodes is None:
            raise InputError(
                f"`{keyword}`: {brief(cell)} is not a cell; give (row, column) from 0, or a name "
                "such as 'top-left'"
            )
        if name is None:
            raise InputError(
                f"`{keyword}`: the graph has no node {brief(cell)}; give one of its own, such as "
                f"{brief(self._cell((0,) * (2 + self._has_layers)))}"
            )
        return name

    def _ends(self, edge: Any) -> tuple[str, str] | None:
        """What the library calls the ends of an edge. `None` if this is no pair of cells."""
        edge = plain(edge)
        first, second = map(self._name, edge) if is_pair(edge) else (None, None)
        return None if first is None or second is None else (first, second)


def as_attribute(value: Any) -> str:
    text = exact(value) or str(plain(value))
    return text.encode(errors="replace").decode()


def made(kind: str, *parts: Any) -> _native.Board:
    """From a board's recipe."""
    match kind, parts:
        case "size", (size,):
            return _native.Board.from_size(size) or made("")
        case "text", (arguments, place):
            return _native.Board.read(*arguments)[int(place)]
        case "graph", _:
            return _native.Board.from_edges(*parts)
        case "attribute", (recipe, name, values):
            return made(*recipe).with_attribute(name, values)
        case "set", (data,):
            return _native.Set.from_bytes(data).board()
    raise InputError("the pickle is damaged; make it again")


@makes("board")
def of_recipe(
    recipe: tuple[Any, ...], nodes: Any = None, graph: Any = None, has_layers: bool = False
) -> Board:
    return Board(made(*recipe), recipe, nodes, graph, has_layers)


def boards(
    family: str,
    source: BoardLike,
    *,
    legend: Legend | None = None,
    format: str | None = None,
    header: bool | None = None,
    encoding: str | None = None,
    clues: bool = False,
    arcs: bool | None = None,
) -> list[Board]:
    """Each board of a file or a text that may hold several.

    With `clues`, the numbers of a map are clues, for a rule that names `clue`. `arcs` says
    whether a graph's edges are one-way, whatever the graph says itself.
    """
    family, format = word("family", family), word_if_any("format", format)
    arcs = None if arcs is None else switch("arcs", arcs)
    found = of_graph(source, arcs) if hasattr(source, "is_directed") else whole_board(source, arcs)
    if found is not None and any(own is not None for own in (legend, format, header)):
        raise InputError(
            "`legend`, `format` and `header` are for maps and files; leave them out here"
        )
    if found is not None:
        return [found]
    if isinstance(plain(source), list | tuple) and format == "edges":
        return [of_edges((), plain(source), None, arcs)]
    if isinstance(legend, Mapping):
        legend = ",".join(f"{'space' if key == ' ' else key}={to}" for key, to in legend.items())
    legend = word_if_any("legend", legend)
    text = as_text(source, family, encoding, may_dedent="space" not in (legend or ""))
    header = None if header is None else switch("header", header)
    name = path("board", source) if _sources.is_file(source) else None
    arguments = (text, family, legend, format, header, name, switch("clues", clues), arcs)
    try:
        read = enumerate(_native.Board.read(*arguments))
        return [Board(own, ("text", arguments, place)) for place, own in read]
    except Error as error:
        raise in_file(error, name) from None


def one_board(family: str, source: BoardLike, **reading: Any) -> Board:
    first, *others = boards(family, source, **reading)
    if others:
        raise InputError(
            f"this holds {len(others) + 1} boards; ask about each of gridcount.boards(family, ...)"
        )
    return first


def is_side(side: object) -> bool:
    return is_whole(side) or isinstance(side, str) and VARYING_SIDE.fullmatch(side) is not None


def whole_board(source: Any, arcs: bool | None) -> Board | None:
    """A board that needs no reading."""
    found = source if isinstance(source, Board) else sized(source)
    if found is not None and arcs is not None:
        raise InputError(
            "`arcs` and `undirected` say how a graph is read; leave them out here, and on a grid "
            "give `one_way`"
        )
    return found


def sized(source: Any) -> Board | None:
    is_box = isinstance(source, tuple) and len(source) == 3
    if (is_box or is_pair(source)) and all(map(is_side, source)):
        size = "x".join(word("board", side) for side in source)
        if any(side.startswith("-") for side in size.split("x")):
            raise InputError(f"{brief(source)} is not a size; give (rows, columns), each 1 or more")
        source = size
    is_text = isinstance(source, str) and source.isprintable()
    native = _native.Board.from_size(source) if is_text else None
    return None if native is None else Board(native, ("size", source))


def as_text(source: Any, family: str, encoding: str | None, may_dedent: bool) -> bytes:
    text = _sources.read_text(source, encoding, may_dedent)
    if text is not None:
        return text
    if isinstance(plain(source), list | tuple):
        return _sources.matrix(
            source, "the board", (".", "o") if family == "goishi" else ("#", ".")
        )
    if hasattr(source, "_as_board"):
        return str(source._as_board()).encode()
    raise InputError(
        f"{brief(source)} is not a board; give (rows, columns), a text, a path, nested lists, a "
        "NumPy array or a networkx graph"
    )


def of_graph(graph: Any, arcs: bool | None) -> Board:
    if arcs and not graph.is_directed():
        raise InputError("`arcs`: this graph's edges have no direction; give a DiGraph")
    board = of_edges(graph.nodes, graph.edges(), graph, arcs)
    names = {name: None for _, own in graph.nodes(data=True) for name in own} | {"weight": None}
    for name in names:
        if isinstance(name, str) and TAKEN.fullmatch(name):
            board = board._with_attribute(name)
    return board


def of_edges(
    nodes: Iterable[Hashable], edges: Iterable[Any], graph: Any, arcs: bool | None
) -> Board:
    places = {node: place for place, node in enumerate(nodes)}
    pairs = []
    for edge in map(plain, edges):
        try:
            first, second = (places.setdefault(end, len(places)) for end in edge)
        except (TypeError, ValueError):
            raise InputError(f"{brief(edge)} is not an edge; give a pair of nodes") from None
        pairs.append((first, second))
    # 1 and "1" are two nodes, and a colon parts the ends of an edge.
    names: dict[str, None] = {}
    for place, node in enumerate(places):
        name = str(node).encode(errors="replace").decode().replace(":", "\N{RATIO}")
        while name in names:
            name += f" ({place})"
        names[name] = None
    is_directed = graph is not None and graph.is_directed()
    return of_recipe(("graph", list(names), pairs, is_directed, arcs), list(places), graph)
