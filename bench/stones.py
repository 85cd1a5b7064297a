"""Times the census of Goishi Hiroi beside a plain table, and the generator over many seeds."""

import json
import statistics
import sys
from pathlib import Path

from measure import best_of, run_once

# Each with its stones, and the seeds to time.
REQUESTS = [("8x8", 22, 101), ("10x10", 35, 101), ("12x12", 42, 21), ("12x12", 45, 11)]


def report(gridcount: str, runs: int) -> None:
    plain = str(Path(gridcount).parent / "examples" / "plain_census")
    census = [gridcount, "census", "goishi", "--json"]
    print("\n| census | gridcount | plain table | times as fast |\n| --- | --- | --- | --- |")
    for rows, cols in [("4", "5"), ("5", "5")]:
        commands = [[*census, f"{rows}x{cols}", "--threads", "1"], [plain, rows, cols]]
        ours, theirs = best_of(runs, commands)
        if json.loads(ours.output)["puzzles"] != theirs.output:
            sys.exit(f"error: the censuses of {rows}x{cols} differ")
        print(
            f"| {rows}x{cols}, one thread | {ours.seconds:.3g} s, {ours.megabytes:.0f} MB"
            f" | {theirs.seconds:.3g} s, {theirs.megabytes:.0f} MB"
            f" | {theirs.seconds / ours.seconds:.1f} |"
        )
    largest = run_once([*census, "5x6", "--threads", "2"])
    print(f"| 5x6, two threads | {largest.seconds:.3g} s, {largest.megabytes:.0f} MB | | |")

    print("\n| `generate`, one thread | seeds | median | slowest |\n| --- | --- | --- | --- |")
    for size, stones, seeds in REQUESTS:
        command = [gridcount, "generate", "goishi", size, "--threads", "1", "--time", "1h"]
        flags = [["--stones", str(stones), "--seed", str(seed)] for seed in range(seeds)]
        times = [run_once(command + more).seconds for more in flags]
        median, slowest = statistics.median(times), max(times)
        print(
            f"| {size}, {stones} stones | {seeds} | {median:.3g} s | {slowest:.3g} s |", flush=True
        )
