"""Times reliability, arcs, costs, the algebra of sets and districts beside their peers."""

import argparse
import importlib.util
import json
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from measure import Measurement, best_of, run_once

CHANCE = 0.9
PEER_SECONDS = 600
PEER_KILOBYTES = 20_000_000
OUR_ALGEBRA = """
import sys, time, gridcount
def paths(end, **more):
    found = gridcount.solutions("paths", "11x11", start=(0, 0), end=end, threads=1, **more)
    return found | found
first = paths((10, 10), via=(3, 7))
second = paths((7, 2)) if sys.argv[1] == "including" else paths((10, 10), via=(7, 3))
operation = {"union": first.__or__, "intersection": first.__and__}.get(sys.argv[1], first.including)
started = time.perf_counter()
found = operation(second)
print(time.perf_counter() - started, found.count, first.nodes, second.nodes)
"""


def grid(side: int) -> list[list[int]]:
    """Row by row, which is the best order for the peers."""
    steps = ([at, at + step] for at in range(side * side) for step in (1, side))
    return [[a, b] for a, b in steps if b < side * side and (b - a == side or b % side)]


def row(name: str, ours: Measurement, peer: str, theirs: Measurement) -> None:
    print(
        f"| {name} | {ours.seconds:.3g} s, {ours.megabytes:.0f} MB"
        f" | {peer}: {theirs.seconds:.3g} s, {theirs.megabytes:.0f} MB"
        f" | {theirs.seconds / ours.seconds:.1f} | {ours.megabytes / theirs.megabytes:.2f} |",
        flush=True,
    )


def agree(name: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        sys.exit(f"error: {name}: we say {ours}, the peer {theirs}")


class Bench:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options, self.folder = options, folder

    def file(self, name: str, lines: list[Any]) -> str:
        (self.folder / name).write_text("".join(" ".join(map(str, own)) + "\n" for own in lines))
        return str(self.folder / name)

    def ours(self, *words: object) -> list[str]:
        return [self.options.gridcount, *map(str, words), "--threads", "1", "--quiet"]

    def graphillion(self, kind: str, **asked: Any) -> list[str]:
        (self.folder / "asked").write_text(json.dumps(asked))
        script = Path(__file__).with_name("network_peer.py")
        return [sys.executable, str(script), kind, str(self.folder / "asked")]

    def edges_of(self, file: str) -> list[list[str]]:
        whole = self.ours("best", "subgraphs", file, "--max", "--weights", "steps", "--json")
        edges: list[list[str]] = json.loads(run_once(whole).output)["solution"]["edges"]
        return edges

    def reliability(self, name: str, edges: list[Any], is_grid: bool = False) -> None:
        """The peers get the edges in this order, and we in any."""
        numbers = {own: at for at, own in enumerate(dict.fromkeys(sum(edges, [])), 1)}
        edges = [[numbers[a], numbers[b]] for a, b in edges]
        graph, ends = self.file("graph", [[*edge, CHANCE] for edge in edges]), [1, len(numbers)]
        board, named = (
            ([name], ["0,0", "-1,-1"])
            if is_grid
            else ([graph, "--format=edges"], [*map(str, ends)])
        )
        for kind, terminals in [("all-terminal", [*numbers.values()]), ("two-terminal", ends)]:
            flags = [f"--connect={end}" for end in named] if terminals is ends else ["--connected"]
            ours = self.ours("probability", "subgraphs", *board, "--p", CHANCE, *flags)
            peers = {
                "Graphillion": self.graphillion(
                    "reliability", edges=edges, p=CHANCE, terminals=terminals
                )
            }
            if self.options.tdzdd:
                files = [graph, self.file("terminals", [terminals])]
                peers["reliability_tdzdd"] = [
                    "sh",
                    "-c",
                    'exec "$@" 2>&1',
                    "-",
                    self.options.tdzdd,
                    *files,
                ]
            own, *others = best_of(self.options.runs, [ours, *peers.values()])
            for peer, theirs in zip(peers, others, strict=True):
                chance = float(re.findall(r"(?:^|prob = )([\d.e-]+)", theirs.output)[-1])
                agree(name, f"{float(own.output):.5g}", f"{chance:.5g}")
                row(f"{kind}, {name}", own, peer, theirs)

    def arcs(self, side: int) -> None:
        rng = random.Random(1)
        ways = ([[a, b], [b, a]] for a, b in grid(side))
        arcs = [arc for both in ways for arc in rng.sample(both, rng.choice([1, 2, 2, 2]))]
        graph, ends = self.file("arcs", arcs), [0, side * side - 1]
        for family, flags in [("paths", ["--from", 0, "--to", ends[1]]), ("cycles", [])]:
            ours = self.ours("count", family, graph, "--format=edges", "--arcs", *flags)
            peer = self.graphillion(f"directed-{family}", edges=arcs, ends=ends)
            own, theirs = best_of(self.options.runs, [ours, peer])
            agree(family, own.output, theirs.output)
            row(f"directed {family}, {side}x{side}", own, "Graphillion", theirs)

    def lightest(self, side: int) -> None:
        rng = random.Random(1)
        edges = [[*edge, rng.randrange(1, 10**6)] for edge in grid(side)]
        named = [[f"{a // side},{a % side}:{b // side},{b % side}", own] for a, b, own in edges]
        ours = self.ours("best", "paths", f"{side}x{side}", "--from=top-left", "--to=bottom-right")
        ours += ["--weights", self.file("weights", named), "--min", "--limit=1000", "--json"]
        peer = self.graphillion("lightest", edges=edges, ends=[0, side * side - 1], seconds=20)
        own, theirs = best_of(self.options.runs, [ours, peer])
        weights = theirs.output.split()
        agree("lightest", re.findall(r'"weight":"(\d+)', own.output)[: len(weights)], weights)
        row(
            f"1,000 lightest paths, {side}x{side}",
            own,
            f"Graphillion, the first {len(weights)}",
            theirs,
        )

    def algebra(self, name: str) -> None:
        """Only the operation is timed, but the memory is that of making its sets too."""
        peer = self.graphillion(
            "algebra", edges=grid(11), ends=[0, 120, 79], via=[40, 80], operation=name
        )
        found = []
        for command in ([sys.executable, "-c", OUR_ALGEBRA, name], peer):
            runs = [run_once(command) for _ in range(self.options.runs)]
            seconds = min(float(own.output.split()[0]) for own in runs)
            found.append(Measurement(runs[0].output, 1, seconds, runs[0].megabytes))
        _, count, *nodes = found[0].output.split()
        agree(name, count, found[1].output.split()[1])
        sizes = " and ".join(f"{int(own) / 1e6:.1f}" for own in nodes)
        row(f"{name}, {sizes} million nodes", found[0], "Graphillion", found[1])

    def districts(self, file: str, parts: int) -> None:
        graph = json.loads(Path(file).read_text())
        people = [(node["id"], node["TOTPOP"]) for node in graph["nodes"]]
        total = sum(own for _, own in people)
        sizes = [-(-99 * total // (100 * parts)), 101 * total // (100 * parts)]
        asked = ["cuts", file, "--parts", parts, "--weights=TOTPOP", "--tolerance=1%"]
        verbs = [["count"], ["sample", "--samples=1000", "--csv"], ["best", "--min", "--json"]]
        count, plans, least = best_of(
            self.options.runs, [self.ours(*verb, *asked) for verb in verbs]
        )
        three = (count, plans, least)
        ours = Measurement(
            "", 0, sum(own.seconds for own in three), max(own.megabytes for own in three)
        )
        severed = json.loads(least.output)["weight"]
        name = f"{Path(file).stem}, {parts} districts: {count.output} plans, least cut {severed}"
        peer = self.graphillion(
            "districts",
            edges=self.edges_of(file),
            traversal="greedy",
            people=people,
            sizes=sizes,
            parts=parts,
        )
        limited = f'ulimit -v {PEER_KILOBYTES}; timeout {PEER_SECONDS} "$@" 2>/dev/null || true'
        theirs = run_once(["sh", "-c", limited, "-", *peer])
        if theirs.lines < 2:
            print(
                f"| {name} | {ours.seconds:.3g} s, {ours.megabytes:.0f} MB"
                f" | Graphillion: no answer after {theirs.seconds:.0f} s | | |",
                flush=True,
            )
            return
        agree(name, [count.output, severed], theirs.output.split())
        row(name, ours, "Graphillion", theirs)


def report(options: argparse.Namespace) -> None:
    if importlib.util.find_spec("graphillion") is None:
        return
    print(
        "\n| question | gridcount | beside | times as fast | share of memory |\n"
        + "| --- " * 5
        + "|"
    )
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options, Path(folder))
        bench.reliability("10x10", grid(10), is_grid=True)
        for file in options.network:
            order = bench.graphillion("order", edges=bench.edges_of(file), traversal="greedy")
            bench.reliability(Path(file).stem, json.loads(subprocess.check_output(order)))
        bench.arcs(10)
        bench.lightest(12)
        for name in ("union", "intersection", "including"):
            bench.algebra(name)
        for file, parts in options.districts:
            bench.districts(file, int(parts))
