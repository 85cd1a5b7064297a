"""Boards in all the forms that Python has them in, and the names of their cells."""

import os
import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, Protocol, TypeAlias

from . import _native, _sources
from ._errors import Error, InputError, brief, worded
from ._values import decimal, is_pair, is_whole, path, plain, switch, word, word_if_any

Cell: TypeAlias = Any
"""`(row, column)` or a name such as "top-left". On a graph, a node."""
Legend: TypeAlias = str | Mapping[Any, str]

VARYING_SIDE = re.compile(r"\d*N(\+\d+)?")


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
        self, native: _native.Board, nodes: Sequence[Hashable] | None = None, graph: Any = None
    ) -> None:
        self._native = native
        self._graph = graph
        names = native.names()
        self._nodes = names if nodes is None else nodes
        self._names = dict(zip(self._nodes or (), names or (), strict=True))
        self._is_of_text = nodes is None

    def _cell(self, spot: Sequence[int]) -> Cell:
        """From the library's row and column."""
        return tuple(spot) if self._nodes is None else self._nodes[spot[1]]

    def _name(self, cell: Cell) -> str | None:
        """What the library calls a cell. `None` if this is no cell."""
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
        return ",".join(map(decimal, cell)) if is_pair(cell) and all(map(is_whole, cell)) else None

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
                f"{brief(self._cell((0, 0)))}"
            )
        return name

    def _ends(self, edge: Any) -> tuple[str, str] | None:
        """What the library calls the ends of an edge. `None` if this is no pair of cells."""
        edge = plain(edge)
        first, second = map(self._name, edge) if is_pair(edge) else (None, None)
        return None if first is None or second is None else (first, second)


def boards(
    family: str,
    source: BoardLike,
    *,
    legend: Legend | None = None,
    format: str | None = None,
    header: bool | None = None,
    encoding: str | None = None,
    clues: bool = False,
) -> list[Board]:
    """Each board of a file or a text that may hold several.

    With `clues`, the numbers of a map are clues, for a rule that names `clue`.
    """
    family, format = word("family", family), word_if_any("format", format)
    found = whole_board(source)
    if found is not None and any(own is not None for own in (legend, format, header)):
        raise InputError(
            "`legend`, `format` and `header` are for maps and files; leave them out here"
        )
    if found is not None:
        return [found]
    if isinstance(plain(source), list | tuple) and format == "edges":
        return [of_edges((), plain(source))]
    if isinstance(legend, Mapping):
        legend = ",".join(f"{'space' if key == ' ' else key}={to}" for key, to in legend.items())
    legend = word_if_any("legend", legend)
    text = as_text(source, family, encoding, may_dedent="space" not in (legend or ""))
    header = None if header is None else switch("header", header)
    name = path("board", source) if _sources.is_file(source) else None
    try:
        read = _native.Board.read(
            text, family, legend, format, header, name, switch("clues", clues)
        )
        return [Board(own) for own in read]
    except Error as error:
        if error._native is None or name is None:
            raise
        places = [{"words": [name]}, *error._native["places"]]
        raise worded({**error._native, "places": places}) from None


def one_board(
    family: str,
    source: BoardLike,
    legend: Legend | None,
    format: str | None,
    header: bool | None = None,
    encoding: str | None = None,
    clues: bool = False,
) -> Board:
    first, *others = boards(
        family, source, legend=legend, format=format, header=header, encoding=encoding, clues=clues
    )
    if others:
        raise InputError(
            f"this holds {len(others) + 1} boards; ask about each of gridcount.boards(family, ...)"
        )
    return first


def is_side(side: object) -> bool:
    return is_whole(side) or isinstance(side, str) and VARYING_SIDE.fullmatch(side) is not None


def whole_board(source: Any) -> Board | None:
    """A board that needs no reading."""
    if isinstance(source, Board):
        return source
    if hasattr(source, "is_directed"):
        return of_graph(source)
    if is_pair(source) and all(map(is_side, source)):
        size = "x".join(word("board", side) for side in source)
        sized = _native.Board.from_size(size) if "-" not in size else None
        if sized is None:
            raise InputError(f"{brief(source)} is not a size; give (rows, columns), each 1 or more")
        return Board(sized)
    sized = (
        _native.Board.from_size(source)
        if isinstance(source, str) and source.isprintable()
        else None
    )
    return None if sized is None else Board(sized)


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


def of_graph(graph: Any) -> Board:
    if graph.is_directed():
        raise InputError(
            "the graph is directed, and gridcount's are not; give graph.to_undirected()"
        )
    edges = list(graph.edges())
    if len({frozenset(edge) for edge in edges}) < len(edges):
        raise InputError(
            "the graph has parallel edges, which gridcount cannot tell apart; put a node in the "
            "middle of each, or give networkx.Graph(graph) to count them as one"
        )
    return of_edges(graph.nodes, edges, graph)


def of_edges(nodes: Iterable[Hashable], edges: Iterable[Any], graph: Any = None) -> Board:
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
    return Board(_native.Board.from_edges(list(names), pairs), list(places), graph)
