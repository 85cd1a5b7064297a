"""The verbs whose answers are counts."""

import json
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import timedelta
from itertools import islice
from math import isqrt
from typing import Any, Literal, Unpack, overload

from . import _native
from ._asking import Asked, ask
from ._boards import BoardLike
from ._errors import ClusterError, InputError
from ._keywords import Keywords
from ._values import FilePath, Range, amount, path, span, switch

Measure = Literal["cells", "steps", "loops", "tiles", "weight", "severed", "parts"] | str
"""Any other text is an expression of totals."""
DEFAULT_TERMS = 10


class Counting(Keywords, total=False):
    mod: int | str | None
    checkpoint: FilePath | None
    checkpoint_every: float | str | timedelta | None
    client: Any
    split: bool | None


def cluster_at(client: Any, stack: ExitStack) -> object:
    """The cluster of a Dask client, or of a scheduler's address."""
    try:
        from ._dask import Cluster
    except ImportError as error:
        raise ClusterError(f"{error}; install Dask with pip install 'gridcount[dask]'") from error
    return Cluster(client, stack)


def counting(
    family: str, board: BoardLike, keywords: Counting, by: Measure | None, stack: ExitStack
) -> Asked:
    folder, every = keywords.pop("checkpoint", None), keywords.pop("checkpoint_every", None)
    client, split = keywords.pop("client", None), keywords.pop("split", None)
    if every is not None and folder is None:
        raise InputError("`checkpoint_every` needs a folder to save in; give `checkpoint` too")
    if split is not None and client is None:
        raise InputError("`split` is for a cluster; give `client` too, or leave it out")
    seconds = every.total_seconds() if isinstance(every, timedelta) else every
    more = {
        "by": by,
        "mod": keywords.pop("mod", None),
        "checkpoint": None if folder is None else path("checkpoint", folder),
        "checkpoint_every": f"{seconds:f}" if isinstance(seconds, float) else seconds,
    }
    if client is None:
        return ask(family, board, keywords, more)
    split = None if split is None else switch("split", split)
    return ask(family, board, keywords, more, (cluster_at(client, stack), split))


@overload
def count(
    family: str, board: BoardLike, *, by: None = None, **keywords: Unpack[Counting]
) -> int: ...
@overload
def count(
    family: str, board: BoardLike, *, by: Measure, **keywords: Unpack[Counting]
) -> dict[Any, int]: ...
def count(
    family: str, board: BoardLike, *, by: Measure | None = None, **keywords: Unpack[Counting]
) -> int | dict[Any, int]:
    """The number of solutions, exactly. Beside the `Keywords`, it takes:

    by: gives a dict instead, with the count of each size that has a solution. The size is in
        "cells", "steps", "loops", "tiles", "weight", "severed" edges or "parts", or is the value
        of an expression such as "total(x)".
    mod: gives the remainder on division by this.
    checkpoint: a folder to save the work in, and to go on from. It is saved at Ctrl-C too.
    checkpoint_every: the seconds between saves. By default they take 4% of the time at most.
    client: a Dask client, or a scheduler's address, whose workers do the work.
    split: whether they split the state. By default they do if it is quicker, or the only way.
    """
    with ExitStack() as stack:
        asked = counting(family, board, keywords, by, stack)
        total, sizes = asked.run(asked.native.count)
    return total if sizes is None else {amount(key): own for key, own in sizes}


def table(
    family: str, board: BoardLike, n: Range | None = None, **keywords: Unpack[Counting]
) -> Iterator[tuple[int, int]]:
    """Each n with its count as soon as that is known, on a board such as "4xN" or "NxN".

    `n` is by default the first ten, and `(1, None)` goes on for ever. The keywords are `count`'s.
    On a board such as "MxN", it is the range of both, and the array comes by antidiagonals.
    """
    return terms_of(family, board, n, keywords, by_rows=False)


def array(family: str, board: BoardLike, n: Range, **keywords: Unpack[Counting]) -> list[list[int]]:
    """The counts on a board such as "MxN": a row for each M, with both over the range `n`."""
    counts = [count for _, count in terms_of(family, board, n, keywords, by_rows=True)]
    side = isqrt(len(counts))
    return [counts[first : first + side] for first in range(0, len(counts), side)]


def terms_of(
    family: str, board: BoardLike, n: Range | None, keywords: Counting, by_rows: bool
) -> Iterator[tuple[int, int]]:
    def terms() -> Iterator[Any]:
        with ExitStack() as stack:
            asked = counting(family, board, keywords, None, stack)
            stream = asked.run(asked.native.table, None if n is None else span("n", n), by_rows)
            stack.callback(stream.close)
            yield
            yield from islice(asked.runner.items(stream), DEFAULT_TERMS if n is None else None)

    # Its first step checks the question, so that a fault shows at the call.
    begun = terms()
    next(begun)
    return begun


@dataclass(frozen=True)
class Estimate:
    """What a count would need on this machine. The figures are forecasts."""

    engine: str | None
    """The one that does most of the work, if any is needed."""
    states: int
    memory_bytes: int
    budget_bytes: int
    fits: bool
    seconds: float
    moduli: int
    """About how many sweeps the count is put together from if one does not fit, or else 0."""
    width: int | None
    """The most cells on the frontier, for that engine."""
    powering: bool
    """Whether a strip's recurrence is powered, in place of a sweep."""
    is_bound: bool
    """Whether the states, memory and time are only a rough upper bound."""


def estimate(
    family: str,
    board: BoardLike,
    *,
    by: Measure | None = None,
    mod: int | str | None = None,
    **keywords: Unpack[Keywords],
) -> Estimate:
    """Plans a count without running it."""
    asked = ask(family, board, keywords, {"by": by, "mod": mod})
    found = json.loads(asked.run(asked.native.estimate))
    found["engine"] = None if found["engine"] == "none" else found["engine"]
    found["states"] = _native.whole(found["states"])
    found["memory_bytes"] = int(found["memory_bytes"])
    return Estimate(**found)
