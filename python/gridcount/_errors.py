"""The exceptions, and the library's messages in Python's words."""

import json
from collections.abc import Sequence
from typing import Any


class Error(Exception):
    """Any failure of gridcount. One of just this class is a bug."""

    __module__ = "gridcount"
    keyword: str | None = None
    """The keyword whose value is at fault, if one is."""
    line: int | None = None
    column: int | None = None
    """Where the fault lies in a text, a rule or a file, counted from 1."""
    advice: str | None = None
    """The way out, with which the message ends."""
    # As the library gave it.
    _native: dict[str, Any] | None = None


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
    "BadInput": InputError,
    "OverBudget": BudgetError,
    "OverLimit": LimitError,
    "Rejected": RejectedError,
    "Cluster": ClusterError,
}

RENAMED = {
    "except": "except_",
    "from": "start",
    "to": "end",
    "dots": "cells",
    "scheduler": "client",
    "output": "path",
}


def keyword_of(flag: str) -> str:
    return RENAMED.get(flag, flag.replace("-", "_"))


def in_python(pieces: list[str | list[str]]) -> str:
    """A message from its texts and its flags, each of which is a name and perhaps a value."""

    def keyword(flag: str, value: str | None = None) -> str:
        given = {None: "", "yes": "=True", "no": "=False"}.get(value, f"={value!r}")
        return f"`{keyword_of(flag)}{given}`"

    return "".join(own if isinstance(own, str) else keyword(*own) for own in pieces)


def worded(fault: dict[str, Any]) -> Error:
    advice = fault["advice"] and in_python(fault["advice"])
    parts = [*(place["words"] for place in fault["places"] if "at" not in place), fault["problem"]]
    message = ": ".join(map(in_python, parts)) + (f"; {advice}" if advice else "")
    # A rule stands below the message, with a caret under its fault.
    message += "".join(f"\n{in_python(own['words'])}" for own in fault["places"] if "at" in own)
    error = KINDS.get(fault["kind"], Error)(message)
    facts = {name: value for place in fault["places"] for name, value in place.items()}
    error.keyword = keyword_of(facts["flag"]) if "flag" in facts else None
    error.line, error.column = facts.get("line"), facts.get("column")
    if "at" in facts:
        *above, before = facts["text"][: facts["at"]].split("\n")
        error.line, error.column = len(above) + 1, len(before) + 1
    error.advice, error._native = advice, fault
    return error


def from_native(fault: str) -> Error:
    return worded(json.loads(fault))


def to_native(error: BaseException) -> tuple[str, str]:
    """The kind and the message of what a cluster raised."""
    if isinstance(error, Error) and error._native:
        return error._native["kind"], error._native["marked"]
    if isinstance(error, Error):
        return "BadInput" if isinstance(error, InputError) else "Cluster", str(error)
    return "Cluster", (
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


def in_file(error: Error, name: str | None) -> Error:
    """The library's error, placed in a file."""
    if error._native is None or name is None:
        return error
    return worded({**error._native, "places": [{"words": [name]}, *error._native["places"]]})
