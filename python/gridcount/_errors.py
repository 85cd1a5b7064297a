"""The exceptions, and the library's messages in Python's words."""

import re
from collections.abc import Sequence
from typing import Any


class Error(Exception):
    """Any failure of gridcount. One of just this class is a bug."""

    __module__ = "gridcount"
    # As the command line says it.
    _native: tuple[str, str] | None = None


class InputError(Error, ValueError):
    """The board or the question is malformed, ambiguous or contradictory."""

    __module__ = "gridcount"


# With the bases the other way round, Dask cannot unpickle it.
class BudgetError(MemoryError, Error):
    """The work needs more memory than it may have."""

    __module__ = "gridcount"


class LimitError(BudgetError):
    """The work is past a stated limit, whatever the memory."""

    __module__ = "gridcount"
    found: Sequence[Any] = ()
    """The puzzles that `generate` had made when its time ran out."""


class RejectedError(Error, ValueError):
    """What a certificate says is not so, or a count fails its own check."""

    __module__ = "gridcount"


class ClusterError(Error, RuntimeError):
    """The cluster cannot be reached, or has failed."""

    __module__ = "gridcount"


KINDS: dict[str, type[Error]] = {
    "input": InputError,
    "budget": BudgetError,
    "limit": LimitError,
    "rejected": RejectedError,
    "cluster": ClusterError,
}
RENAMED = {"from": "start", "to": "end", "dots": "cells", "scheduler": "client", "output": "path"}
# A flag as the parser names it, a user's text, or a flag.
FLAG = re.compile(r"'--([a-z-]+) <[^']*'|(?<!\w)'[^']*'|(?<![\w/.-])--([a-z][a-z-]*)")


def in_python(message: str) -> str:
    """Names keywords where a message names flags."""

    def keyword(found: re.Match[str]) -> str:
        flag = found[1] or found[2]
        return f"`{RENAMED.get(flag, flag.replace('-', '_'))}`" if flag else found[0]

    return FLAG.sub(keyword, message)


def from_native(kind: str, message: str) -> Error:
    error = KINDS.get(kind, Error)(in_python(message))
    error._native = (kind, message)
    return error


def to_native(error: BaseException) -> tuple[str, str]:
    """The kind and the message of what a cluster raised."""
    if isinstance(error, Error):
        return error._native or (
            "input" if isinstance(error, InputError) else "cluster",
            str(error),
        )
    return "cluster", (
        f"the cluster failed with {type(error).__name__}: {error}. See that the scheduler and each "
        "worker are running and have this gridcount, and read their logs"
    )


def brief(value: object) -> str:
    """A user's value, fit for a message."""
    try:
        text = repr(value)
    except ValueError:
        return "a very long number"
    return text if len(text) <= 60 else text[:57] + "..."
