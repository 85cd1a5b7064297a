"""What a pickle holds: the name of a kind, a version, and the plain values that make it again."""

from collections.abc import Callable
from typing import Any, TypeVar

from ._errors import InputError

VERSION = 1

F = TypeVar("F", bound=Callable[..., Any])
Reduced = tuple[Callable[..., Any], tuple[Any, ...]]

MAKERS: dict[str, Callable[..., Any]] = {}


def makes(kind: str) -> Callable[[F], F]:
    def register(maker: F) -> F:
        MAKERS[kind] = maker
        return maker

    return register


def reduced(kind: str, *values: object) -> Reduced:
    return restore, (VERSION, kind, *values)


def restore(version: int, kind: str, *values: object) -> Any:
    """Stored pickles name this function and its module, so neither may move."""
    if version > VERSION:
        raise InputError(
            f"the pickle has version {version}, and this gridcount reads version {VERSION}; use a "
            "later gridcount"
        )
    return MAKERS[kind](*values)
