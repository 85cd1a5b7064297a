"""Runs gridcount beside its peers, and prints ratios of time and peak memory."""

import argparse
import importlib.util
import sys
from dataclasses import dataclass
from pathlib import Path

import cluster
import estimates
import graphs
import lattices
import networks
import page
import published
import puzzles
import reading
import rules
import scaling
import stones
import strips
import verbs
from measure import best_of, run_once

CORNERS = "--from top-left --to bottom-right"
FEWEST_WORDS = 5
HOLES = ["1,5", "3,11", "4,2", "6,8", "7,14", "9,4", "10,10", "12,1", "13,7", "14,12"]


@dataclass(frozen=True)
class Comparison:
    name: str
    ours: str
    peer: str
    peer_args: str
    same_answer: bool = True
    # For a list: the lines that each must print.
    lines: int | None = None


def one_thread(question: str) -> str:
    return f"count {question} --threads 1"


# GGCount's sizes are in squares, one less than ours.
COMPARISONS = [
    Comparison("corner paths 18x18", one_thread(f"paths 18x18 {CORNERS}"), "GGCount", "17"),
    Comparison(
        "corner paths 18x18, in 200 MB",
        one_thread(f"paths 18x18 {CORNERS} --memory 200M --quiet"),
        "GGCount",
        "17",
    ),
    Comparison(
        "corner paths 18x18, modulo 2^64",
        one_thread(f"paths 18x18 {CORNERS} --mod 2^64"),
        "GGCount",
        "17 %0",
    ),
    Comparison("cycles 17x17", one_thread("cycles 17x17"), "GGCount", "-c 16"),
    Comparison("closed tours 18x18", one_thread("closed-tours 18x18"), "GGCount", "-c -h 17"),
    Comparison("free-end tours 11x11", one_thread("tours 11x11"), "Graphillion", "count tours 11"),
    Comparison("two-part cuts 8x8", one_thread("cuts 8x8"), "Graphillion", "count cuts 8"),
    Comparison(
        "7x7 into 7 equal districts",
        one_thread("cuts 7x7 --parts 7 --equal"),
        "Graphillion",
        "count districts 7",
    ),
    Comparison("forests 10x10", one_thread("forests 10x10"), "Graphillion", "count forests 10"),
    Comparison("locks 5x5", one_thread("locks 5x5"), "a plain table", "5 5"),
    Comparison(
        "corner paths 12x12, frontier",
        one_thread(f"paths 12x12 {CORNERS} --engine frontier"),
        "Graphillion",
        "count paths 12",
    ),
    Comparison(
        "corner paths 16x16, ten holes",
        one_thread(f"paths 16x16 {CORNERS} " + " ".join(f"--block {hole}" for hole in HOLES)),
        "the full board",
        one_thread(f"paths 16x16 {CORNERS}"),
        same_answer=False,
    ),
    Comparison(
        "tours 4x1e12, modulo 1e8",
        "count tours 4x1e12 --from top-left --to bottom-left --mod 1e8",
        "--version",
        "--version",
        same_answer=False,
    ),
    Comparison(
        "table of closed tours 14xN, to 100",
        "table closed-tours 14xN --n 1..100 --threads 1",
        "its last term",
        one_thread("closed-tours 14x100"),
        same_answer=False,
    ),
    Comparison(
        "10,000 samples of corner paths 10x10",
        f"sample paths 10x10 {CORNERS} --samples 10000 --seed 1 --json --threads 1",
        "Graphillion",
        "sample paths 10 10000",
        lines=10_000,
    ),
    Comparison(
        "list of all 1,262,816 corner paths 6x6",
        f"list paths 6x6 {CORNERS} --json --threads 1",
        "Graphillion",
        "list paths 6 1262816",
        lines=1_262_816,
    ),
    Comparison(
        "corner paths 19x19, two threads",
        f"count paths 19x19 {CORNERS} --threads 2",
        "one thread",
        one_thread(f"paths 19x19 {CORNERS}"),
    ),
    Comparison(
        "corner paths 14x14, frontier, two threads",
        f"count paths 14x14 {CORNERS} --engine frontier --threads 2",
        "one thread",
        one_thread(f"paths 14x14 {CORNERS} --engine frontier"),
    ),
    Comparison(
        "cycles 15x300, with a checkpoint",
        one_thread("cycles 15x300 --checkpoint {folder}"),
        "without",
        one_thread("cycles 15x300"),
    ),
]


def peer_command(comparison: Comparison, options: argparse.Namespace) -> list[str] | None:
    """The command that runs the peer, or None if it is not at hand."""
    args = comparison.peer_args.split()
    if comparison.peer == "Graphillion":
        script = Path(__file__).with_name("graphillion_peer.py")
        installed = importlib.util.find_spec("graphillion") is not None
        return [sys.executable, str(script), *args] if installed else None
    if comparison.peer == "a plain table":
        return [str(Path(options.gridcount).parent / "examples" / "plain_locks"), *args]
    if comparison.peer != "GGCount":
        return [options.gridcount, *args]
    if options.ggcount is None:
        return None
    answer = int(run_once([options.gridcount, *comparison.ours.split()]).output)
    # A modular run makes no use of the long integers.
    words = max(-(-answer.bit_length() // 32), FEWEST_WORDS)
    path = options.ggcount.replace("{words}", str(words))
    if not Path(path).is_file():
        sys.exit(f"error: {comparison.name} needs a GGCount program at {path}")
    return [path, "-q", *args]


def compare(comparison: Comparison, options: argparse.Namespace) -> str:
    theirs = peer_command(comparison, options)
    if theirs is None:
        return f"| {comparison.name} | | {comparison.peer}: not at hand | | |"
    ours, peer = best_of(options.runs, [[options.gridcount, *comparison.ours.split()], theirs])
    if comparison.lines is not None:
        if not ours.lines == peer.lines == comparison.lines:
            sys.exit(f"error: {comparison.name}: we list {ours.lines}, the peer {peer.lines}")
    elif comparison.same_answer and ours.output != peer.output.split()[0]:
        sys.exit(f"error: {comparison.name}: we say {ours.output}, the peer {peer.output}")
    return (
        f"| {comparison.name} | {ours.seconds:.3g} s, {ours.megabytes:.0f} MB"
        f" | {comparison.peer}: {peer.seconds:.3g} s, {peer.megabytes:.0f} MB"
        f" | {peer.seconds / ours.seconds:.1f} | {ours.megabytes / peer.megabytes:.2f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--gridcount", required=True, metavar="PATH", help="our program")
    parser.add_argument(
        "--ggcount",
        metavar="PATH",
        help="GGCount's one-thread program; {words} in the path stands for the number of 32-bit"
        " words that just hold each answer",
    )
    parser.add_argument("--tdzdd", metavar="PATH", help="the program of reliability_tdzdd")
    parser.add_argument(
        "--network", action="append", default=[], metavar="FILE", help="a graph for reliability"
    )
    parser.add_argument(
        "--districts",
        action="append",
        default=[],
        nargs=2,
        metavar=("FILE", "K"),
        help="a map in GerryChain's JSON, with TOTPOP, and its number of districts",
    )
    parser.add_argument("--puzzlekit", type=Path, metavar="DIR", help="puzzlekit-dataset")
    parser.add_argument("--janko", type=Path, metavar="FILE", help="numberlink's puzzles/janko")
    parser.add_argument(
        "--cspuz", metavar="PATH", help="a program that solves a puzz.link URL with cspuz_core"
    )
    parser.add_argument("--runs", type=int, default=3, help="keep the best of so many (default 3)")
    parser.add_argument(
        "--only", default="", metavar="TEXT", help="only rows with this in their name"
    )
    options = parser.parse_args()
    chosen = [comparison for comparison in COMPARISONS if options.only in comparison.name]
    tables = {
        "scaling": scaling.report,
        "verbs": verbs.report,
        "estimates": estimates.report,
        "strips": strips.report,
        "rules": rules.report,
        "goishi": stones.report,
        "graphs": graphs.report,
        "lattices": lattices.report,
        "networks": lambda *_: networks.report(options),
        "reading": reading.report,
        "puzzles": puzzles.report,
        "published": lambda *_: published.report(options),
        "cluster": cluster.report,
        "page": page.report,
    }
    reports = [report for name, report in tables.items() if options.only in name]
    if options.runs < 1 or not (chosen or reports):
        parser.error("nothing to run: --runs is 1 or more, and --only is part of a row's name")

    if chosen:
        print("| question | gridcount | beside | times as fast | share of memory |")
        print("| --- | --- | --- | --- | --- |")
    for comparison in chosen:
        print(compare(comparison, options), flush=True)
    for report in reports:
        report(options.gridcount, options.runs)


if __name__ == "__main__":
    main()
