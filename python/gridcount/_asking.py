"""A question as the library takes it, and what runs its work."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from . import _native, _sources, _weights
from ._boards import Board, BoardLike, one_board
from ._errors import Error, InputError, brief, in_file
from ._keywords import Keywords, Resources, check_names, flags, resources, written
from ._pickling import Reduced, makes, reduced
from ._running import Runner
from ._values import path, switch, word

READING = ("legend", "format", "header", "encoding")
WEIGHED = ("cost", "size", "equal", "tolerance")


@dataclass(frozen=True)
class Terms:
    """All that an answer depends on."""

    subject: str | _native.Set
    """A family, or the set whose members are the solutions."""
    board: Board
    flags: list[tuple[str, str]] = field(default_factory=list)
    weights: _weights.Given = None
    sets: list[tuple[_native.Set, bool]] = field(default_factory=list)
    chances: tuple[_weights.Given, str | None] = (None, None)
    keeps_weights: bool = False
    """Whether the weights may have no use until they are asked for, as those of a set."""

    def weights_in_use(self) -> _weights.Given:
        uses = (flag in WEIGHED or (flag, text) == ("by", "weight") for flag, text in self.flags)
        return None if self.keeps_weights and not any(uses) else self.weights

    def added(self, given: Mapping[str, Any]) -> "Terms":
        """With more keywords."""
        board, encoding = self.board, given.get("encoding")
        board = board if given.get("layers") is None else board._in_layers()
        for name in (given.get("weights"), given.get("p")):
            board = board._with_attribute(name) if isinstance(name, str) else board
        weights = _weights.native(board, given.get("weights"), encoding)
        return Terms(
            self.subject,
            board,
            [*self.flags, *flags(board, given)],
            self.weights if weights is None else weights,
            [*self.sets, *sets(given, "within", True), *sets(given, "except_", False)],
            _weights.chances(board, given.get("p"), given.get("default_p"), encoding),
            self.keeps_weights,
        )


def read_set(source: Any) -> _native.Set:
    name = path("file", source)
    try:
        return _native.Set.from_bytes(_sources.read_whole(name))
    except Error as error:
        raise in_file(error, name) from None


def sets(given: Mapping[str, Any], name: str, is_within: bool) -> list[tuple[_native.Set, bool]]:
    def one(source: Any) -> _native.Set:
        if isinstance(source, str | os.PathLike):
            return read_set(source)
        if not hasattr(source, "_set"):
            raise InputError(f"`{name}` holds {brief(source)}; give solutions(...), or their file")
        found: _native.Set = source._set
        return found

    value = given.get(name)
    sources = [] if value is None else value if isinstance(value, list | tuple) else [value]
    return [(one(source), is_within) for source in sources]


class Asked:
    """`given` has the keywords that say how the work is done."""

    def __init__(
        self,
        terms: Terms,
        given: Mapping[str, Any],
        cluster: tuple[object, bool | None] | None = None,
    ) -> None:
        self.terms, self.board = terms, terms.board
        self.how = {name: given.get(name) for name in Resources.__annotations__}
        self.runner = Runner(given.get("progress"), given.get("checkpoint") is not None)
        self.run = self.runner.run
        self.resources = resources(given, self.runner, given.get("checkpoint"), cluster)
        self.native = _native.Question(
            terms.subject,
            terms.board._native,
            terms.flags,
            terms.weights_in_use(),
            terms.chances,
            terms.sets,
            self.resources,
        )

    def __reduce__(self) -> Reduced:
        terms = self.terms
        subject = terms.subject if isinstance(terms.subject, str) else terms.subject.as_bytes()
        stored = [(own.as_bytes(), is_within) for own, is_within in terms.sets]
        return reduced("question", subject, terms.board, terms.flags, terms.weights, stored)


@makes("question")
def restored(subject: str | bytes, board: Board, flags: Any, weights: Any, stored: Any) -> Asked:
    own = subject if isinstance(subject, str) else _native.Set.from_bytes(subject)
    others = [(_native.Set.from_bytes(data), is_within) for data, is_within in stored]
    return Asked(Terms(own, board, flags, weights, others, keeps_weights=True), {})


def arcs_of(given: Mapping[str, Any]) -> bool | None:
    arcs, undirected = (
        given.get(name) is not None and switch(name, given[name]) for name in ("arcs", "undirected")
    )
    if arcs and undirected:
        raise InputError("`arcs` and `undirected` contradict each other; give one of them")
    return arcs if arcs or undirected else None


def ask(
    family: str,
    board: BoardLike,
    keywords: Keywords,
    more: Mapping[str, Any] | None = None,
    cluster: tuple[object, bool | None] | None = None,
    seeks_best: bool = False,
    keeps_weights: bool = False,
) -> Asked:
    """`more` has the keywords that only some verbs take."""
    check_names(keywords, Keywords.__annotations__)
    family = word("family", family)
    given: dict[str, Any] = {**keywords, **(more or {})}
    if given.get("colours") is not None and given.get("colors") is not None:
        raise InputError("`colours` and `colors` are one keyword; give one of them")
    # An iterator of rules can be gone through only once.
    given["rule"] = None if given.get("rule") is None else written("rule", given["rule"])
    keys = [name for name in ("rule", "by", "of") if given.get(name) is not None]
    rules = [own for name in keys for own in written(name, given[name])]
    clues = any(map(_native.Board.needs_clues, rules))
    reading = {name: given.get(name) for name in READING}
    read = one_board(family, board, clues=clues, arcs=arcs_of(keywords), **reading)
    terms = Terms(family, read, keeps_weights=keeps_weights).added(given)
    if terms.weights is None and seeks_best and given.get("of") is None:
        terms = replace(terms, weights=_weights.own_to_best(terms.board, family))
    return Asked(terms, given, cluster)
