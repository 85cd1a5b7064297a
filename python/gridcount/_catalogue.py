"""The catalogue of OEIS entries that gridcount reproduces."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Unpack

from . import _native
from ._errors import InputError
from ._keywords import Resources, check_names, resources
from ._running import Runner
from ._values import FilePath, Range, path, span, switch, word


@dataclass(frozen=True)
class Entry:
    """An entry of the OEIS as a question, and what we add to it. It prints as a b-file."""

    id: str
    about: str
    command: str
    """The command line that prints its terms."""
    offset: int = field(repr=False)
    terms: dict[int, int] = field(repr=False)
    """Ours, by n, as far as they were checked against the entry's."""
    further: dict[int, int] = field(repr=False)
    """Those past the last that we found published."""
    claims: list[dict[str, Any]] = field(repr=False)
    differs: list[dict[str, Any]] = field(repr=False)
    """Its conjectures with their verdicts, and its terms that are not ours, as in `oeis --json`."""
    report: str = field(repr=False)

    def table(self, n: Range, **keywords: Unpack[Resources]) -> Iterator[tuple[int, int]]:
        """Counts its terms, as `gridcount.table` does."""
        check_names(keywords, Resources.__annotations__)
        runner = Runner(keywords.get("progress"))
        question = _native.Question.of_entry(self.id, resources(keywords, runner))
        if question is None:
            raise InputError(f"the catalogue has no entry {self.id}; find one with oeis()")
        return runner.items(runner.run(question.table, span("n", n), False))

    def __str__(self) -> str:
        return self.report


def entry(line: str, report: str) -> Entry:
    def by_n(terms: list[dict[str, Any]]) -> dict[int, int]:
        return {term["n"]: _native.whole(term["count"]) for term in terms}

    found = json.loads(line)
    same = {key: found[key] for key in ("id", "about", "command", "offset", "claims", "differs")}
    further = by_n(found["further"]["terms"]) if found["further"] else {}
    return Entry(**same, terms=by_n(found["terms"]), further=further, report=report)


def oeis(words: str = "") -> list[Entry]:
    """The entries that have these A-numbers, words or terms parted by commas. By default, all."""
    return [entry(*found) for found in _native.search(word("words", words))]


def check_oeis(
    words: str = "",
    *,
    quick: bool = False,
    checkpoint: FilePath | None = None,
    **keywords: Unpack[Resources],
) -> dict[str, str | None]:
    """Counts those entries' terms and settles their claims again.

    By A-number, it gives what came out otherwise than the catalogue says, or else `None`. `quick`
    checks only what takes an instant, and a `checkpoint` folder keeps which entries have passed.
    """
    check_names(keywords, Resources.__annotations__)
    runner = Runner(keywords.get("progress"), checkpoint is not None)
    folder = None if checkpoint is None else path("checkpoint", checkpoint)
    how = resources(keywords, runner, folder)
    return dict(runner.run(_native.check, word("words", words), switch("quick", quick), how))
