"""Times the making and the solving of numbered puzzles of newspaper sizes."""

import statistics
import tempfile
from pathlib import Path

from measure import best_of, run_once

GENERATED = [("zip", "8x8"), ("numbrix", "9x9"), ("hidato", "10x10")]
SEEDS = range(21)


def spread(times: list[float]) -> str:
    return f"{statistics.median(times):.2g} s | {max(times):.2g} s"


def report(gridcount: str, runs: int) -> None:
    def solving(family: str, board: str) -> float:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "board")
            file.write_text(board)
            command = [gridcount, "solve", family, str(file), "--threads", "1"]
            return best_of(runs, [command])[0].seconds

    print("\n| puzzle | `solve`, median | slowest | `generate`, median | slowest |")
    print("| --- " * 5 + "|")
    for family, size in GENERATED:
        command = [gridcount, "generate", family, size, "--threads", "1", "--seed"]
        made = [run_once([*command, str(seed)]) for seed in SEEDS]
        solved = spread([solving(family, puzzle.output) for puzzle in made])
        print(f"| {family} {size} | {solved} | {spread([own.seconds for own in made])} |")
