"""Solutions as a sequence."""

import operator
import secrets
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Any, SupportsIndex, overload

from ._asking import Asked
from ._errors import InputError, brief
from ._native import Solution as NativeSolution
from ._native import Solutions as NativeSolutions
from ._native import Stream
from ._running import log
from ._solution import Sheet, Solution, native_solution
from ._values import decimal, whole

# So many solutions stand for all in a notebook.
PREVIEW = 12


def chosen_seed(seed: int | None) -> int:
    if seed is None:
        seed = secrets.randbelow(10**12)
        log.info("seed=%d gives these again", seed)
    return whole("seed", seed, 64)


class Listed:
    """All solutions in a fixed order, as a sequence that is never written out."""

    def __init__(self, asked: Asked) -> None:
        self._asked = asked
        # A set is numbered only once that is needed. A question is refused at once, if at all.
        if isinstance(asked.terms.subject, str):
            self._native.count()

    @cached_property
    def _native(self) -> NativeSolutions:
        return self._asked.run(self._asked.native.solutions)

    @cached_property
    def count(self) -> int:
        """How many there are. `len` works only up to `sys.maxsize`."""
        subject = self._asked.terms.subject
        return (self._native if isinstance(subject, str) else subject).count()

    def _each(self, stream: "Stream[NativeSolution]") -> Iterator[Solution]:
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
        subject = self._asked.terms.subject
        kind = f"of {subject}" if isinstance(subject, str) else "in a set"
        return f"<{decimal(self.count)} solutions {kind}>"

    def _repr_html_(self) -> str | None:
        svg = Sheet(islice(self, PREVIEW))._repr_svg_()
        first = f", of which the first {PREVIEW} are" if self.count > PREVIEW else ""
        return svg and f"<p>{decimal(self.count)} solutions{first}:</p>{svg}"
