"""Writes docs/results.md from the catalogue, as `gridcount oeis --json` prints it."""

import json
import sys
from collections.abc import Iterator
from typing import Any

Entry = dict[str, Any]
LONGEST_SHOWN = 40

INTRODUCTION = """\
# Results on the OEIS

`scripts/results` makes this page from the [catalogue](oeis.md), which has {entries} entries. They
were read from stored copies, many of 2023, so the live site may have more. Look there before you
claim a result.

| | |
| --- | --- |
| Conjectures [proved](#conjectures-proved) | {proved}, in {with_proofs} entries |
| … that `oeis-hardin-proofs` leaves as too large | {large} |
| Conjectures [refuted](#conjectures-refuted) | {refuted} |
| Entries with [terms that differ](#terms-that-differ) | {differing} |
| Tables [extended](#tables-extended) | {extended} |
"""


def link(entry: Entry) -> str:
    return f"[{entry['id']}](https://oeis.org/{entry['id']})"


def number(digits: str) -> str:
    is_long = len(digits) > LONGEST_SHOWN
    return f"{digits[:12]}…{digits[-8:]} ({len(digits)} digits)" if is_long else digits


def item(entry: Entry, said: str, command: str) -> str:
    lines = "\n".join(f"  {line}" for line in ["```sh", *command.splitlines(), "```"])
    return f"- {link(entry)}, {entry['about']}. {said}\n\n{lines}\n"


def refuted(entries: list[Entry]) -> Iterator[str]:
    yield "## Conjectures refuted\n"
    yield "The generating functions among them are slips, such as a lost factor of x or of 2.\n"
    for entry in entries:
        for claim in (own for own in entry["claims"] if own["fails_at"] is not None):
            said = f"a({claim['fails_at']}) is {claim['value']}, and not {claim['claimed']}."
            yield item(entry, f"{said} Confirmed by {claim['second']}.", claim["command"])


def differing(entries: list[Entry]) -> Iterator[str]:
    yield "## Terms that differ\n"
    for entry in (own for own in entries if own["differs"]):
        ours = {term["n"]: term["count"] for term in entry["terms"]}
        said = [
            f"a({own['n']}) is {ours[own['n']]}, and not {own['published']}."
            for own in entry["differs"]
        ]
        methods = "; and by ".join(dict.fromkeys(own["second"] for own in entry["differs"]))
        yield item(entry, f"{' '.join(said)} Confirmed by {methods}.", entry["command"])


def extended(entries: list[Entry]) -> Iterator[str]:
    yield "## Tables extended\n"
    yield "These terms were not found in the tables we read. `gridcount oeis A…` prints them all.\n"
    for entry in (own for own in entries if own["further"]):
        terms, second = entry["further"]["terms"], entry["further"]["second"]
        said = f"From n = {terms[0]['n']} to a({terms[-1]['n']}) = {number(terms[-1]['count'])}."
        said = said if len(terms) > 1 else said[said.index("a(") :]
        yield item(entry, f"{said} Confirmed by {second}.", entry["further"]["command"])


def proved(entries: list[Entry]) -> Iterator[str]:
    yield "## Conjectures proved\n"
    yield (
        "Each was given as empirical or conjectured; others may have proved it since. The command "
        "proves it again and verifies\nits certificate. Without `--check`, it prints the claim as "
        "a `formula` command, which takes `--certificate`. † marks\nthose that "
        "[oeis-hardin-proofs](https://github.com/cprkrn/oeis-hardin-proofs) leaves as too large.\n"
    )
    rows = ["| entry | counts | holds from n = | command |", "| --- " * 4 + "|"]
    for entry in entries:
        claims = [own for own in entry["claims"] if own["holds_from"] is not None]
        mark = " †" * any(own["too_large"] for own in claims)
        said = ", ".join(
            f"{own['holds_from']}" + (f" on {own['board']}" if own["board"] else "")
            for own in claims
        )
        about = entry["about"].replace("|", "\\|")
        command = f"`gridcount oeis {entry['id']} --check`"
        rows += [f"| {link(entry)}{mark} | {about} | {said} | {command} |"] * bool(claims)
    yield "\n".join(rows) + "\n"


def page(lines: str) -> str:
    entries = [json.loads(line) for line in lines.splitlines()]
    claims = [claim for entry in entries for claim in entry["claims"]]
    holding = [claim for claim in claims if claim["holds_from"] is not None]
    head = INTRODUCTION.format(
        entries=len(entries),
        proved=len(holding),
        with_proofs=sum("proved" in entry["additions"] for entry in entries),
        large=sum(claim["too_large"] for claim in holding),
        refuted=len(claims) - len(holding),
        differing=sum(bool(entry["differs"]) for entry in entries),
        extended=sum(bool(entry["further"]) for entry in entries),
    )
    parts = (
        part for section in (refuted, differing, extended, proved) for part in section(entries)
    )
    return "\n".join([head, *parts])


if __name__ == "__main__":
    sys.stdout.buffer.write(page(sys.stdin.read()).encode())
