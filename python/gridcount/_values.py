"""Python's values as the text that a flag takes."""

import operator
import os
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, SupportsIndex, TypeGuard

from . import _native
from ._errors import InputError, brief

Range = int | range | tuple[int | None, int | None] | str
Number = int | float | Decimal | Fraction
FilePath = str | os.PathLike[str]


def is_whole(value: object) -> TypeGuard[SupportsIndex]:
    # An array has the method too, though only one number can use it.
    is_one = getattr(value, "ndim", 0) == 0
    return isinstance(value, SupportsIndex) and not isinstance(value, bool) and is_one


def plain(value: Any) -> Any:
    """NumPy's arrays and numbers as lists and numbers."""
    return value.tolist() if hasattr(value, "tolist") else value


def is_pair(value: object) -> TypeGuard[Sequence[Any]]:
    return isinstance(value, tuple | list) and len(value) == 2


def decimal(value: SupportsIndex) -> str:
    whole = operator.index(value)
    return "-" * (whole < 0) + _native.decimal(abs(whole))


def exact(value: Any) -> str | None:
    """A number as the decimal that it prints as, so that 0.1 is a tenth. `None` if it is none."""
    if is_whole(value):
        return decimal(value)
    if isinstance(value, Fraction):
        places = value.denominator.bit_length()
        units = value * 10**places
        return f"{decimal(units.numerator)}e-{places}" if units.denominator == 1 else None
    # NumPy's float32 prints more briefly than the float that it converts to.
    is_number = isinstance(plain(value), float | Decimal)
    return str(value) if is_number and Decimal(str(value)).is_finite() else None


def number(name: str, value: object) -> str:
    text = exact(value)
    if text is None:
        raise InputError(f"{name} is {brief(value)}; give a number that has an end as a decimal")
    return text


def whole(name: str, value: object, bits: int | None = None) -> int:
    """A whole number from 0, of at most so many bits."""
    given = operator.index(value) if is_whole(value) else -1
    if given < 0 or bits is not None and given >> bits:
        limit = "" if bits is None else f", below 2**{bits}"
        raise InputError(f"`{name}` is {brief(value)}; give an int from 0{limit}")
    return given


def word(name: str, value: object) -> str:
    """A name or a whole number."""
    if isinstance(value, str) and value.isprintable():
        return value
    if not is_whole(value):
        raise InputError(f"`{name}` is {brief(value)}; give a name as a str, or a number as an int")
    return decimal(value)


def word_if_any(name: str, value: object) -> str | None:
    return None if value is None else word(name, value)


def span(name: str, value: object) -> str:
    """A `range` leaves out its end, and a pair holds both."""
    if isinstance(value, range) and value.step == 1:
        value = (value.start, value.stop - 1) if value else (1, 0)
    if is_pair(value) and all(end is None or is_whole(end) for end in value):
        ends = "..".join("" if end is None else decimal(end) for end in value)
        return "0.." if ends == ".." else ends
    if isinstance(value, str) or is_whole(value):
        return word(name, value)
    raise InputError(
        f"`{name}` is {brief(value)}; give an int, a range with a step of 1, or the least and the "
        "most as a pair, where None sets no bound"
    )


def sizes(name: str, value: Any) -> str:
    """A span whose ends may have decimals."""
    ends = value if is_pair(value) else (value, value)
    if any(exact(end) is not None and not is_whole(end) for end in ends):
        return "..".join("" if end is None else number(f"`{name}`", end) for end in ends)
    return span(name, value)


def amount(text: str) -> int | Decimal:
    """A weight from the library: an `int` where it is whole."""
    return Decimal(text) if "." in text else int(text)


def switch(name: str, value: object) -> bool:
    if plain(value) not in (True, False):
        raise InputError(f"`{name}` is {brief(value)}; give True or False")
    return bool(value)


def path(name: str, value: object) -> str:
    if not isinstance(value, str | os.PathLike):
        raise InputError(f"`{name}` is {brief(value)}; give a path")
    return os.fsdecode(value)


def seconds(name: str, value: object) -> float:
    if isinstance(value, int | float) and value > 0:
        return value
    raise InputError(f"`{name}` is {brief(value)}; give a number of seconds, or None")
