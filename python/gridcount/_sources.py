"""Text, files and matrices as the bytes that the library's readers take."""

import json
import os
import re
import textwrap
from typing import Any

from . import _native
from ._errors import InputError, brief
from ._values import exact, plain, word

# No map, link or line of graph6 ends so.
FILE_NAME = re.compile(r"(?!.*://).*\w\.[A-Za-z]\w{1,5}|[.~]*/.*\w")


def is_file(source: object) -> bool:
    if isinstance(source, str):
        is_line = "\n" not in source and len(source) < 4096
        return is_line and (os.path.isfile(source) or FILE_NAME.fullmatch(source) is not None)
    return isinstance(source, os.PathLike)


def read(source: Any, limit: int = _native.MAX_FILE_BYTES, may_dedent: bool = True) -> bytes | None:
    """The bytes of a file or a text, or `None` if it is neither."""
    if is_file(source):
        # Just past the limit, so that the reader refuses an endless one too.
        return read_up_to(source, limit + 1)
    if isinstance(source, str):
        is_indented = may_dedent and source.startswith("\n")
        return (textwrap.dedent(source) if is_indented else source).encode(errors="replace")
    return bytes(source) if isinstance(source, bytes | bytearray) else None


def read_text(source: Any, encoding: object, may_dedent: bool = True) -> bytes | None:
    """The same in UTF-8. A `str` that is no path has no encoding."""
    found = read(source, may_dedent=may_dedent)
    is_decoded = isinstance(source, str) and not is_file(source)
    if found is None or encoding is None or is_decoded or len(found) > _native.MAX_FILE_BYTES:
        return found
    try:
        return found.decode(word("encoding", encoding)).encode()
    except (LookupError, UnicodeError) as error:
        raise InputError(f"`encoding`: {error}; name the one that the file is in") from None


def read_up_to(name: Any, limit: int) -> bytes:
    found = bytearray()
    try:
        with open(name, "rb") as file:
            while len(found) < limit and (more := file.read(1 << 20)):
                found += more
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", None) or error
        raise InputError(f"cannot read {os.fsdecode(name)}: {why}; check the path") from None
    return bytes(found)


def read_whole(name: str) -> bytes:
    """A device has no size, so its first bytes stand for it."""
    return read_up_to(name, max(os.path.getsize(name) if os.path.exists(name) else 0, 1))


def matrix(rows: Any, what: str, truths: tuple[object, object]) -> bytes:
    """Nested lists or an array as JSON. `truths` stand for False and True."""

    def entry(value: Any) -> object:
        value = plain(value)
        if isinstance(value, bool):
            return truths[value]
        if isinstance(value, float) and value.is_integer():
            return int(value)
        if value is None or isinstance(value, str) or isinstance(value, int) and abs(value) < 1e99:
            return value
        number = exact(value)
        if number is None:
            raise InputError(f"{what} holds {brief(value)}; fill it with numbers or symbols")
        return number

    def row(cells: Any) -> object:
        cells = plain(cells)
        if not isinstance(cells, str | list | tuple):
            raise InputError(f"a row of {what} is {brief(cells)}; give a list for each row")
        return cells if isinstance(cells, str) else [entry(cell) for cell in cells]

    return json.dumps([row(cells) for cells in plain(rows)]).encode()
