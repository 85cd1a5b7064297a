"""Solves published puzzles with the proof of uniqueness, and times the generators.

The puzzles are those of puzzlekit-dataset and of thomasahle/numberlink, whose paths are given.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

LIMIT = 5.0
ANSWER_LIMIT = 10.0
GRADES = ["easy", "medium", "hard", "expert"]
FOLDERS = {
    "slitherlink": "Slitherlink",
    "masyu": "Masyu",
    "simple-loop": "SimpleLoop",
    "numberlink": "NumberLink",
}
Edge = frozenset[tuple[int, int]]


@dataclass(frozen=True)
class Published:
    family: str
    name: str
    problem: str
    # It is empty where none is published.
    solution: list[list[str]]

    @property
    def is_small(self) -> bool:
        rows, cols = map(int, self.problem.split()[:2])
        return max(rows, cols) <= 15 if self.family == "numberlink" else rows * cols <= 720

    def edges(self) -> set[Edge]:
        """A Slitherlink's answer is the squares inside it, and any other each cell's headings."""
        rows = self.solution
        cells = {(r, c): own for r, row in enumerate(rows) for c, own in enumerate(row)}
        found: set[Edge] = set()
        for (r, c), own in cells.items():
            if self.family != "slitherlink":
                found |= {frozenset([(r, c), (r, c + 1)])} if "e" in own else set()
                found |= {frozenset([(r, c), (r + 1, c)])} if "s" in own else set()
            elif own == "x":
                ring = [(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c), (r, c)]
                found ^= {frozenset(ring[at : at + 2]) for at in range(4)}
        return found


def collection(root: Path, family: str) -> Iterator[Published]:
    folder = FOLDERS[family]
    (path,) = (root / "assets" / "data" / folder).glob("*_dataset.json")
    for name, own in json.loads(path.read_text())["data"].items():
        rows = int(own["problem"].split()[0])
        solution = [line.split() for line in own["solution"].splitlines()[1 : rows + 1]]
        yield Published(family, name, own["problem"], solution)


def timed(command: list[str], text: str = "") -> tuple[str, float]:
    """What it prints, which is nothing if it takes too long, and the time of the whole process."""
    started = time.perf_counter()
    try:
        done = subprocess.run(command, input=text, capture_output=True, text=True, timeout=30)
        output = done.stdout
    except subprocess.TimeoutExpired:
        output = ""
    return output, time.perf_counter() - started


def verdict_on(puzzle: Published, output: str) -> str:
    found = json.loads(output or "{}")
    if not found:
        return "refused, or no answer in time"
    if found["solution"] is None:
        return "no answer exists"
    if not found["unique"]:
        return "answered, not proved" if found["unique"] is None else "not unique"
    cells = [tuple(cell) for cell in found["solution"].get("cells", [])]
    steps = found["solution"].get("edges") or zip(cells, cells[1:] + cells[:1], strict=True)
    ours = {frozenset(map(tuple, step)) for step in steps}
    is_alike = not puzzle.solution or ours == puzzle.edges()
    return "proved" if is_alike else "proved, and the published answer differs"


def solve_all(options: argparse.Namespace, family: str) -> None:
    solve = [options.gridcount, "solve", family, "-", "--json", "--quiet", "--threads", "1"]
    rows: dict[bool, list[tuple[str, float, float | None]]] = {True: [], False: []}
    remarks: dict[str, list[str]] = {}
    for puzzle in collection(options.puzzlekit, family):
        output, seconds = timed([*solve, "--time", str(LIMIT)], puzzle.problem)
        verdict, theirs = verdict_on(puzzle, output), None
        if verdict == "proved" and seconds > LIMIT:
            verdict = "answered, not proved"
        if options.cspuz and family != "numberlink" and verdict.startswith("proved"):
            theirs = timed([options.cspuz, json.loads(output)["url"]])[1]
        rows[puzzle.is_small].append((verdict, seconds, theirs))
        remarks.setdefault(verdict, []).append(puzzle.name)
    for is_small, own in rows.items():
        if not own:
            continue
        small = "up to 15x15" if family == "numberlink" else "up to 720 cells"
        proved = sum(row[0] == "proved" for row in own)
        both = [(row[1], row[2]) for row in own if row[2] is not None]
        peer = "|"
        if both:
            ours, other = (statistics.median(column) for column in zip(*both, strict=True))
            peer = f"{1000 * other:.1f} ms | {other / ours:.1f}"
        print(
            f"| {family}, {small if is_small else 'larger'} | {len(own)} | {proved}"
            f" | {1000 * statistics.median(row[1] for row in own):.1f} ms"
            f" | {max(row[1] for row in own):.2f} s | {peer} |",
            flush=True,
        )
    for verdict, names in remarks.items():
        if verdict != "proved":
            print(f"{family}, {verdict}: {' '.join(names)}", file=sys.stderr)


def first_answers(options: argparse.Namespace) -> None:
    """The text comes before the proof, which is not waited for."""
    times = []
    for board in re.findall(r"^\d+ \d+\n(?:\S+\n?)+", options.janko.read_text(), re.MULTILINE):
        with tempfile.NamedTemporaryFile("w", suffix=".txt") as file:
            file.write(board)
            file.flush()
            command = [options.gridcount, "solve", "numberlink", file.name, "--quiet"]
            started = time.perf_counter()
            limit = ["--threads", "1", "--time", str(ANSWER_LIMIT)]
            with subprocess.Popen([*command, *limit], stdout=subprocess.PIPE) as child:
                assert child.stdout is not None
                first = child.stdout.readline()
                is_answer = first and not first.startswith(b"no solution")
                times.append(time.perf_counter() - started if is_answer else float("inf"))
                child.kill()
    within = sum(own <= ANSWER_LIMIT for own in times)
    print(
        f"\nAn answer to {within} of {len(times)} in {ANSWER_LIMIT:.0f} s each:"
        f" median {1000 * statistics.median(times):.0f} ms, longest {max(times):.2f} s"
    )


def grades(options: argparse.Namespace) -> None:
    print("\n| up to 12x12 | " + " | ".join(GRADES) + " |\n" + "| --- " * 5 + "|")
    for family in FOLDERS:
        tally: Counter[str] = Counter()
        for puzzle in collection(options.puzzlekit, family):
            if max(map(int, puzzle.problem.split()[:2])) <= 12:
                output = timed([options.gridcount, "grade", family, "-", "--json"], puzzle.problem)
                tally[json.loads(output[0] or "{}").get("grade", "")] += 1
        print(f"| {family} | " + " | ".join(str(tally[own]) for own in GRADES) + " |", flush=True)


def generators(gridcount: str) -> None:
    print("\n| `generate`, 11 seeds | median | longest |\n" + "| --- " * 3 + "|")
    for family in FOLDERS:
        command = [gridcount, "generate", family, "10x10", "--threads", "1", "--seed"]
        times = [timed([*command, str(seed)])[1] for seed in range(11)]
        print(f"| {family} 10x10 | {statistics.median(times):.2f} s | {max(times):.2f} s |")


def report(options: argparse.Namespace) -> None:
    if options.puzzlekit:
        print("\n| puzzles | all | proved in 5 s | median | longest | cspuz_core | times as fast |")
        print("| --- " * 7 + "|")
        for family in FOLDERS:
            solve_all(options, family)
        grades(options)
    if options.janko:
        first_answers(options)
    generators(options.gridcount)
