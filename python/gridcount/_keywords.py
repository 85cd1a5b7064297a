"""The keywords that every question takes, and how they become its constraints."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, TypedDict

from . import _native
from ._boards import Board, Cell, Legend
from ._errors import InputError, brief, keyword_of
from ._running import Progress, Runner
from ._values import Number, Range, decimal, is_pair, is_whole, number, sizes, span, switch, word

Format = Literal[
    "map",
    "edges",
    "headed-edges",
    "adjacency",
    "dimacs",
    "hcp",
    "graph6",
    "graphml",
    "gml",
    "dot",
    "json",
]


Moves = str | tuple[int, int]
Wrap = Literal["rows", "cols", "both", "mobius", "layers"]


class Resources(TypedDict, total=False):
    memory: int | str | None
    threads: int | None
    engine: Literal["auto", "lattice", "frontier", "subset", "backtrack", "determinant"] | None
    progress: Progress


class Keywords(Resources, total=False):
    """The keywords of any question. They are the command line's flags, and `None` leaves one out.

    In a table, a text may have N for a number, as in `parts="N"`.

    start, end: the cells at the ends of a path or a tour. For trees, a root or several.
    block, via, optional: a cell or several, that are removed, must be used, or may be skipped.
    wall, use: an edge or several, that are removed or must be used. An edge is a pair of cells.
    cells, steps: the size of a solution. An int, a `range`, or the least and the most as a pair.
    moves: which cells are a step apart: "king", "triangular", a leaper `(1, 3)`, …, or several.
    wrap: which sides are joined: "rows", "cols", "both", "mobius" or "layers", or several.
    layers: so many copies of the board, each cell joined to its twin in the next, or "N".
    where: an expression of r, c and N, or several, that the board's cells must meet.
    parts, size, equal: the pieces of a cut, and the cells or the weight of each.
    tolerance: each piece is within this share of the mean, such as "1%" or 0.01.
    one_way: an edge or several, that may be taken only from the first cell to the second.
    connect, connected: the cells that a subgraph connects, or all of them.
    cost: bounds a solution's weight, as `size` does a piece's.
    within, except_: a set of solutions or several, or their files, that a solution is in or not.
    weights: a matrix, a dict by cell or edge, a file, an attribute of the graph, or "steps".
    default_weight: what a cell or an edge weighs that `weights` leaves out.
    perfect, fill: a matching, or a Numberlink, uses every cell.
    directed, up_to_symmetry: each way round a route counts, or only one of each symmetric set.
    allow_reversal, passing: the rules of Goishi Hiroi, and of lock patterns.
    rule: an expression or several, that must hold at each cell, such as "sum(neighbours) <= 2".
    clue: a dict of the numbers that rules call `clue`, by cell. A map's numbers are such too.
    of: for `best`, an expression of totals to optimise.
    values, colours, colors: the range of an array's numbers, and how many colours there are.
    up_to_renaming: arrays or colourings are one if they differ by a permutation of the values.
    tile: a shape or several, such as "2x3", "##/#.", "L4" or "pentominoes".
    turns, each_once: how a tile may be placed, and whether each shape is used exactly once.
    legend, format: what the symbols of a map mean, and how a file gives its board.
    header, encoding: whether an edge list begins with headings, and how files spell their text.
    arcs, undirected: a graph's edges are one-way, or two-way, whatever it says itself.
    memory, threads, engine: how the work is done. They change no answer.
    progress: whether to show a bar, or a function to call with the share of the work that is done.
    """

    start: Cell
    end: Cell
    block: Any
    via: Any
    optional: Any
    wall: Any
    use: Any
    cells: Range | None
    steps: Range | None
    moves: Moves | Iterable[Moves] | None
    wrap: Wrap | Iterable[Wrap] | None
    layers: int | str | None
    where: str | Iterable[str] | None
    parts: Range | None
    size: Range | Number | tuple[Number | None, Number | None] | None
    equal: bool
    tolerance: str | Number | None
    one_way: Any
    connect: Any
    connected: bool
    cost: Range | Number | tuple[Number | None, Number | None] | None
    within: Any
    except_: Any
    weights: Any
    default_weight: Number | None
    perfect: bool
    fill: bool
    directed: bool
    up_to_symmetry: bool
    allow_reversal: bool
    passing: Literal["exact", "octagonal"] | None
    rule: str | Iterable[str] | None
    clue: Mapping[Any, int] | None
    of: str | None
    values: Range | None
    colours: int | str | None
    colors: int | str | None
    up_to_renaming: bool
    tile: str | Iterable[str] | None
    turns: Literal["any", "rotations", "none"] | None
    each_once: bool
    legend: Legend | None
    format: Format | None
    header: bool | None
    encoding: str | None
    arcs: bool
    undirected: bool


# By keyword: its flag, and what that takes unless it is a switch.
FLAGS = {keyword_of(flag): (flag, syntax) for flag, syntax in _native.flags()}
FLAGS["colors"] = FLAGS["colours"]


def check_names(keywords: Mapping[str, object], known: Iterable[str]) -> None:
    for name in keywords.keys() - known:
        from difflib import get_close_matches

        close = get_close_matches(name, known, 1)
        hint = f"did you mean {close[0]!r}?" if close else "see help(gridcount.Keywords)"
        raise TypeError(f"unexpected keyword argument {name!r}; {hint}")


def resources(
    keywords: Mapping[str, Any],
    runner: Runner,
    checkpoint: str | None = None,
    cluster: tuple[object, bool | None] | None = None,
) -> _native.Resources:
    names = ("memory", "threads", "engine", "checkpoint_every")
    given = [name for name in names if keywords.get(name) is not None]
    texts = [(name.replace("_", "-"), word(name, keywords[name])) for name in given]
    return _native.Resources(texts, runner.watch, checkpoint, cluster)


def several(value: Any, is_one: bool) -> Iterable[Any]:
    is_many = not is_one and isinstance(value, Iterable) and not isinstance(value, str)
    return value if is_many else [value]


def edge_text(board: Board, name: str, edge: Any) -> str:
    ends = board._ends(edge)
    if ends is None and not isinstance(edge, str):
        raise InputError(
            f"`{name}`: {brief(edge)} is not an edge; give a pair of the board's cells"
        )
    return edge if ends is None else ":".join(ends)


def written(name: str, value: Any) -> list[str]:
    """The texts of a keyword that takes expressions or tiles. Each may have several lines."""
    syntax = FLAGS[name][1]
    given = [*several(value, isinstance(value, bytes) or not (syntax and syntax[1]))]
    for own in given:
        if not isinstance(own, str):
            example = "'2x3' or '##/#.'" if name == "tile" else "'total(x)'"
            raise InputError(f"`{name}` holds {brief(own)}; give a str, such as {example}")
        if own.encode(errors="replace").decode() != own:
            raise InputError(f"`{name}` is not Unicode text; give one that is")
    return [textwrap.dedent(own) for own in given]


def clue_texts(board: Board, clues: Any) -> list[str]:
    if not isinstance(clues, Mapping):
        raise InputError(f"`clue` is {brief(clues)}; give a dict of whole numbers by cell")
    for cell, clue in clues.items():
        if not is_whole(clue):
            raise InputError(f"`clue`: that of {brief(cell)} is {brief(clue)}; give an int")
    return [f"{board._named('clue', cell)}={decimal(clue)}" for cell, clue in clues.items()]


def is_leap(value: Any) -> bool:
    return is_pair(value) and all(map(is_whole, value))


def texts(board: Board, name: str, value: Any) -> list[str]:
    """A keyword's value as the text of its flag, for each time that it gives the flag."""
    match FLAGS[name][1]:
        case None:
            return [""] * switch(name, value)
        case "CELL", repeats:
            # What is no cell is best refused whole, unless it is a collection of them.
            is_one = (
                name == "start" and isinstance(value, tuple) and not all(map(board._name, value))
            )
            cells = several(value, is_one or not repeats or board._name(value) is not None)
            return [board._named(name, cell) for cell in cells]
        case "CELL:CELL", _:
            edges = several(value, board._ends(value) is not None)
            return [edge_text(board, name, edge) for edge in edges]
        case "CELL=N", _:
            return clue_texts(board, value)
        case "EXPR" | "MEASURE|EXPR" | "TILE", _:
            return written(name, value)
        case "RANGE" | "K|RANGE", _:
            return [sizes(name, value) if name in ("size", "cost") else span(name, value)]
        case "MOVES" | "SIDES", _:
            kinds = several(value, is_leap(value) or isinstance(value, bytes))
            return [
                ",".join(map(decimal, own)) if is_leap(own) else word(name, own) for own in kinds
            ]
        case "SHARE", _ if not isinstance(value, str):
            return [number(f"`{name}`", value)]
        case "W", _:
            return [number(f"`{name}`", value)]
    return [word(name, value)]


def flags(board: Board, keywords: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in keywords.items():
        for text in texts(board, name, value) if name in FLAGS and value is not None else []:
            if text.encode(errors="replace").decode() != text:
                raise InputError(f"`{name}` is not Unicode text; give one that is")
            yield FLAGS[name][0], text
