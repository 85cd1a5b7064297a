"""Solutions as a set, with its algebra."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Unpack

from . import _native
from ._asking import READING, Asked, Terms, read_set
from ._boards import Board, BoardLike, one_board
from ._errors import InputError, brief
from ._keywords import Keywords, check_names
from ._listed import Listed
from ._pickling import Reduced, makes, reduced
from ._solution import Solution, Weighed
from ._values import FilePath, Number, amount, path
from ._weighing import Goal, Heatmap, Probability, chance_of, in_order

Element = tuple[str, str]
"""The names of an edge's ends, or that of a cell twice."""


class Solutions(Listed):
    """All solutions: a sequence that is never written out, and a set that never changes.

    As a set, each is its edges, its arcs or its cells, and a cut is the edges that it severs. `|`,
    `&`, `-`, `^` and the comparisons are those of sets, and `~` gives all that are no members.
    """

    @cached_property
    def _set(self) -> _native.Set:
        subject = self._asked.terms.subject
        return self._asked.run(self._native.as_set) if isinstance(subject, str) else subject

    @property
    def nodes(self) -> int:
        """The size of its reduced ZDD."""
        return self._set.nodes()

    def _terms(self, members: _native.Set) -> Terms:
        board, weights = self._asked.board, self._asked.terms.weights
        nodes = None if board._is_of_text else board._nodes
        return Terms(
            members, board_of(members, nodes, board._graph), weights=weights, keeps_weights=True
        )

    def _apply(self, operation: str, other: _native.Set | None = None) -> _native.Set:
        asked = self._asked
        return asked.run(self._set.apply, operation, other or self._set, asked.resources)

    def _of_set(self, members: _native.Set) -> "Solutions":
        return Solutions(Asked(self._terms(members), self._asked.how))

    def _result(self, operation: str, other: _native.Set | None = None) -> "Solutions":
        return self._of_set(self._apply(operation, other))

    def _elements(self, given: Any) -> list[Element]:
        board = self._asked.board

        def one(own: Any) -> Element | None:
            name = board._name(own)
            if name is not None:
                return name, name
            return None if self._set.is_of_cells() else board._ends(own)

        if isinstance(given, Solution):
            given = held_by(given)
        single = one(given)
        if single is not None:
            return [single]
        if not isinstance(given, Iterable):
            raise InputError(
                f"{brief(given)} is not on the board; give a cell, an edge, a solution or a set"
            )
        return [one(own) or (board._named("board", own),) * 2 for own in given]

    def _operand(self, given: Any) -> _native.Set:
        if isinstance(given, Solutions):
            return given._set
        return self._set.with_members([self._elements(given)])

    def __or__(self, other: "Solutions") -> "Solutions":
        return self._result("union", a_set(other))

    def __and__(self, other: "Solutions") -> "Solutions":
        return self._result("intersection", a_set(other))

    def __sub__(self, other: "Solutions") -> "Solutions":
        return self._result("difference", a_set(other))

    def __xor__(self, other: "Solutions") -> "Solutions":
        return self._result("symmetric_difference", a_set(other))

    def __invert__(self) -> "Solutions":
        return self._result("others")

    def __le__(self, other: "Solutions") -> bool:
        return self._apply("difference", a_set(other)).is_empty()

    def __lt__(self, other: "Solutions") -> bool:
        return self <= other and self.count < other.count

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Solutions):
            return NotImplemented
        return self is other or self <= other and self.count == other.count

    def __hash__(self) -> int:
        return hash(self.count)

    def isdisjoint(self, other: "Solutions") -> bool:
        """Whether the two have no member in common."""
        return self._apply("intersection", a_set(other)).is_empty()

    def including(self, other: Any) -> "Solutions":
        """Its members that include a cell, an edge, several, a solution, or one of a set."""
        return self._result("including", self._operand(other))

    def excluding(self, other: Any) -> "Solutions":
        """Its members that `including` leaves out."""
        return self._result("excluding", self._operand(other))

    def included(self, other: Any) -> "Solutions":
        """Its members that lie within the same: for a set, within some member."""
        return self._result("included", self._operand(other))

    def join(self, other: Any) -> "Solutions":
        """The union of each member with each of the other."""
        return self._result("join", self._operand(other))

    def meet(self, other: Any) -> "Solutions":
        """The intersection of each member with each of the other."""
        return self._result("meet", self._operand(other))

    def minimal(self) -> "Solutions":
        """Its members that include no other."""
        return self._result("minimal")

    def maximal(self) -> "Solutions":
        """Its members that no other includes."""
        return self._result("maximal")

    def blocking(self) -> "Solutions":
        """All sets of the board's edges, or cells, that share one with every member."""
        return self._result("blocking")

    def complement(self) -> "Solutions":
        """For each member, the board's edges or cells that it lacks."""
        return self._result("complement")

    def of(self, members: Iterable[Any]) -> "Solutions":
        """A set over the same board, with these members: solutions, or lists of edges or cells."""
        return self._of_set(self._set.with_members([self._elements(own) for own in members]))

    def _asked_with(self, given: Mapping[str, Any], as_set: bool) -> Asked:
        terms = self._terms(self._set) if as_set else self._asked.terms
        how = {name: own for name, own in given.items() if own is not None}
        return Asked(terms.added(given), self._asked.how | how)

    def where(self, **keywords: Unpack[Keywords]) -> "Solutions":
        """Its members that also meet these constraints, such as `steps` or `cost`."""
        check_names(keywords, Keywords.__annotations__.keys() - {*READING, "arcs", "undirected"})
        asked = self._asked_with(keywords, as_set=True)
        narrowed = self._terms(asked.run(asked.native.as_set))
        return Solutions(Asked(replace(narrowed, weights=asked.terms.weights), asked.how))

    def count_by(self, by: str, weights: Any = None) -> dict[Any, int]:
        """The count of each size, as `count(by=...)` gives it."""
        asked = self._asked_with({"by": by, "weights": weights}, as_set=weights is not None)
        return {amount(key): own for key, own in asked.run(asked.native.count)[1] or ()}

    def by_weight(self, weights: Any = None, goal: Goal = "min") -> Iterator[Weighed]:
        """Each solution after its weight, from the best on. They are weighed as for `best`."""
        terms = self._asked.terms if weights is None else self._terms(self._set)
        terms = replace(terms.added({"weights": weights}), keeps_weights=False)
        return in_order(Asked(terms, self._asked.how), goal)

    def probability(
        self, p: Any, *, exact: bool = False, default_p: Number | None = None
    ) -> Probability | Fraction:
        """The chance that a random set is a member. See `gridcount.probability`."""
        return chance_of(self._asked_with({"p": p, "default_p": default_p}, as_set=False), exact)

    def heatmap(self, p: Any = None, *, default_p: Number | None = None) -> Heatmap:
        """See `gridcount.heatmap`."""
        return Heatmap(self._asked_with({"p": p, "default_p": default_p}, as_set=False))

    def save(self, file: FilePath) -> None:
        """Saves the set, for `load`. It refuses to write over a file that is no saved set."""
        self._set.save(path("file", file))

    def __reduce__(self) -> Reduced:
        return reduced("solutions", self._asked)


makes("solutions")(Solutions)


def a_set(other: object) -> _native.Set:
    if not isinstance(other, Solutions):
        raise TypeError(f"{brief(other)} is no set of solutions; make one with solutions(...)")
    return other._set


def held_by(solution: Solution) -> Any:
    """Its edges, or if it has none its cells."""
    values = solution.values
    if isinstance(values, list):
        values = {(i, j): own for i, row in enumerate(values) for j, own in enumerate(row)}
    if values is not None:
        return {cell for cell, own in values.items() if own}
    forms = (solution.severed, solution.edges, solution.cells)
    return set(next((own for own in forms if own is not None), ()))


class Stored:
    """It is pickled as the bytes of a set, which are not made until then."""

    def __init__(self, members: _native.Set) -> None:
        self.members = members

    def __reduce__(self) -> Reduced:
        return bytes, (self.members.as_bytes(),)


def board_of(members: _native.Set, nodes: Any = None, graph: Any = None) -> Board:
    recipe = ("set", Stored(members.with_members([])))
    return Board(members.board(), recipe, nodes, graph, members.has_layers())


def load(file: FilePath, graph: "BoardLike | None" = None) -> Solutions:
    """Reads a set that `save` wrote.

    A file knows a graph's nodes only by name. Give the `graph` to have its own nodes in answers.
    """
    members = read_set(file)
    if graph is None:
        return Solutions(Asked(Terms(members, board_of(members)), {}))
    board, names = one_board("subgraphs", graph), members.board().names() or []
    nodes = board._nodes_by_name
    if nodes.keys() != set(names):
        raise InputError("the set is over a different board; give the graph that it was made on")
    own = None if board._is_of_text else [nodes[name] for name in names]
    return Solutions(Asked(Terms(members, board_of(members, own, board._graph)), {}))
