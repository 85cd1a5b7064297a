"""Times the families that are rules beside their peers, and strips that are ten times as long."""

import shlex
import sys
from pathlib import Path

from measure import Measurement, best_of, run_once

# For each run of a peer.
LIMIT_SECONDS = 30
NO_TWO_ADJACENT = "--rule 'x == 0 or sum(neighbours) == 0'"
# The ZDD of xcover 0.2.6 miscounts the pentominoes, as 9362.
TILINGS = {
    "pentominoes on 6x10": (
        "6x10 --tile pentominoes --each-once",
        "6 10 5 each-once",
        ["miniexact", "xcover"],
    ),
    "Project Euler 161": (
        "9x12 --tile trominoes",
        "9 12 3",
        ["miniexact", "xcover's ZDD", "Ganak"],
    ),
}
STRIPS = ["independent-sets 12x{}", "tilings 6x{} --tile trominoes", "cycles 7x{} --rule 'up <= x'"]
LENGTHS = [1_002, 10_020]


def script(name: str, *words: str) -> list[str]:
    return [sys.executable, str(Path(__file__).with_name(name)), *words]


def row(name: str, ours: Measurement, peer_name: str, peer: Measurement) -> None:
    if peer.output and peer.output.split()[-1] != ours.output:
        sys.exit(f"error: {name}: we say {ours.output}, {peer_name} {peer.output}")
    over = "" if peer.output else "over "
    print(
        f"| {name} | {ours.seconds:.3g} s, {ours.megabytes:.0f} MB"
        f" | {peer_name}: {over}{peer.seconds:.3g} s, {peer.megabytes:.0f} MB"
        f" | {over}{peer.seconds / ours.seconds:.1f} |",
        flush=True,
    )


def report(gridcount: str, runs: int) -> None:
    def count(question: str) -> list[str]:
        return [gridcount, "count", *shlex.split(question), "--threads", "1", "--quiet"]

    print("\n| question | gridcount | beside | times as fast |\n" + "| --- " * 4 + "|")
    graphillion = script("graphillion_peer.py", "count", "independent-sets", "14")
    ours, peer = best_of(runs, [count("independent-sets 14x14"), graphillion])
    row("independent sets 14x14", ours, "Graphillion", peer)
    both = [count(f"arrays 25x25 {NO_TWO_ADJACENT}"), count("independent-sets 25x25")]
    ours, peer = best_of(runs, both)
    row("the same on 25x25, as a rule", ours, "the named family", peer)
    for name, (question, words, solvers) in TILINGS.items():
        [ours] = best_of(runs, [count(f"tilings {question}")])
        for solver in solvers:
            peer = run_once(script("cover_peer.py", solver, *words.split()), LIMIT_SECONDS)
            row(name, ours, solver, peer)
    wide = run_once(count("independent-sets 30x30"))
    print(f"| independent sets 30x30 | {wide.seconds:.3g} s, {wide.megabytes:.0f} MB | | |")

    lengths = " | ".join(map(str, LENGTHS))
    print(f"\n| swept modulo 1e9+7, at a length of | {lengths} | times as long |")
    print("| --- " * 4 + "|")
    for strip in STRIPS:
        swept = [count(f"{strip.format(n)} --mod 1e9+7 --engine frontier") for n in LENGTHS]
        short, long = best_of(runs, swept)
        print(
            f"| `{strip.format('N')}` | {short.seconds:.3g} s | {long.seconds:.3g} s"
            f" | {long.seconds / short.seconds:.1f} |"
        )
