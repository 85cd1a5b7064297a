"""Times the making and the solving of numbered puzzles of newspaper sizes."""

import random
import statistics
import tempfile
from pathlib import Path

from measure import best_of, run_once

GENERATED = [("zip", "8x8"), ("numbrix", "9x9"), ("hidato", "10x10")]
SEEDS = range(21)
LINK_SIDE = 10

Spot = tuple[int, int]


def neighbours(spot: Spot) -> set[Spot]:
    row, col = spot
    return {(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)}


def numberlink(seed: int) -> str:
    """The ends of random paths, each as long as it can grow without touching itself."""
    rng = random.Random(seed)
    free = {(row, col) for row in range(LINK_SIDE) for col in range(LINK_SIDE)}
    labels: dict[Spot, int] = {}
    while free:
        path = [rng.choice(sorted(free))]
        for _ in range(2):
            while steps := [
                spot
                for spot in sorted(neighbours(path[-1]) & free - set(path))
                if neighbours(spot).isdisjoint(path[:-1])
            ]:
                path.append(
                    min(steps, key=lambda spot: len(neighbours(spot) & free) + rng.random())
                )
            path.reverse()
        free -= set(path)
        if len(path) > 2:
            labels |= dict.fromkeys([path[0], path[-1]], len(labels) // 2 + 1)
    sides = range(LINK_SIDE)
    return "\n".join(" ".join(str(labels.get((row, col), ".")) for col in sides) for row in sides)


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
    solved = spread([solving("numberlink", numberlink(seed)) for seed in SEEDS])
    print(f"| numberlink {LINK_SIDE}x{LINK_SIDE} | {solved} | | |")
