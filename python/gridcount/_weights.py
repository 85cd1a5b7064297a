"""Weights and chances in all the forms that Python has them in."""

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from . import _sources
from ._boards import Board
from ._errors import InputError, brief
from ._running import log
from ._values import number, plain

Named = list[tuple[str, str | None, str]]
"""A cell, or the two of an edge, with its weight."""
Given = bytes | str | Named | None
BY_THEIR_TOTAL = (
    "subsets",
    "arrays",
    "colourings",
    "colorings",
    "independent-sets",
    "dominating-sets",
)


def native(board: Board, given: Any, encoding: str | None, keyword: str = "weights") -> Given:
    if isinstance(given, str) and "\n" not in given:
        # Parallel edges have a chance each, which only an attribute can say.
        is_named = board._graph is not None and keyword == "weights" and given != "steps"
        named = of_attribute(board, given) if is_named and not board._has_layers else []
        if named:
            return named
        attributes = [name.lower() for name in board._native.attributes()]
        if given == "steps" or given.lower() in attributes:
            return given
        if board._graph is not None and not _sources.is_file(given):
            raise InputError(
                f"`{keyword}`: no node or edge has the attribute {given!r}; check its name"
            )
        if attributes and given.isidentifier() and not _sources.is_file(given):
            return given
    if isinstance(given, Mapping):
        return [
            (*part(board, key, keyword), weight(key, own, keyword)) for key, own in given.items()
        ]
    if isinstance(plain(given), list | tuple):
        return _sources.matrix(given, f"`{keyword}`", (0, 1))
    text = _sources.read_text(given, encoding)
    if text is None and given is not None:
        raise InputError(f"`{keyword}` is {brief(given)}; give a matrix, a dict, a text or a path")
    return text


def chances(board: Board, p: Any, default: Any, encoding: str | None) -> tuple[Given, str | None]:
    """The chance of each, and that of all others."""
    if isinstance(plain(p), int | float | Decimal | Fraction):
        return None, number("`p`", p)
    if p is None and default is not None:
        raise InputError("`default_p` is for what `p` leaves out; give `p` too")
    others = None if default is None else number("`default_p`", default)
    return native(board, p, encoding, "p"), others


def own_to_best(board: Board, family: str) -> Named | None:
    """What `best` takes by itself from a networkx graph, as it does from a file."""
    if board._graph is None or board._has_layers or family in BY_THEIR_TOTAL:
        return None
    named = of_attribute(board, "weight", has_nodes=family != "cuts")
    if named:
        log.warning("the weights are the graph's 'weight'; to count steps, give weights='steps'")
    return named or None


def of_attribute(board: Board, name: str, has_nodes: bool = True) -> Named:
    graph, names = board._graph, board._names
    nodes = [(node, names[node], None, own) for node, own in graph.nodes(data=name) if has_nodes]
    edges = [((a, b), names[a], names[b], own) for a, b, own in graph.edges(data=name) if a != b]
    # pandas writes what is missing as NaN, which is unequal to itself.
    given = [entry for entry in [*nodes, *edges] if entry[3] is not None]
    given = [entry for entry in given if not isinstance(entry[3], float) or entry[3] == entry[3]]
    return [(a, b, weight(key, own)) for key, a, b, own in given]


def part(board: Board, key: Any, keyword: str) -> tuple[str, str | None]:
    ends = board._ends(key) if board._name(key) is None else None
    return ends or (board._named(keyword, key), None)


def weight(key: object, value: Any, keyword: str = "weights") -> str:
    return number(f"`{keyword}`: that of {brief(key)}", value)
