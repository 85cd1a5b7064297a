"""Times grids that come as shuffled edge lists, and boards that are ten times as long."""

import random
import sys
import tempfile
from pathlib import Path

from measure import best_of

FAMILIES = ["paths", "cycles", "closed-tours", "trees", "forests", "regions", "cuts"]
LENGTHS = [2_000, 20_000]
HEIGHT = 5


def shuffled_grid(rows: int, cols: int) -> str:
    rng = random.Random(1)
    names = [f"v{number}" for number in rng.sample(range(10**9), rows * cols)]
    across = [(at, at + 1) for at in range(rows * cols) if (at + 1) % cols]
    edges = across + [(at, at + cols) for at in range((rows - 1) * cols)]
    rng.shuffle(edges)
    return "".join(" ".join(names[end] for end in rng.sample(edge, 2)) + "\n" for edge in edges)


def holed_map(rows: int, cols: int) -> str:
    rng = random.Random(1)
    holes = {col: rng.randrange(rows) for col in range(0, cols, 7)}
    lines = ("".join(".#"[holes.get(col) == row] for col in range(cols)) for row in range(rows))
    return "\n".join(lines)


def report(gridcount: str, runs: int) -> None:
    def count(*words: str | Path) -> list[str]:
        return [gridcount, "count", *map(str, words), "--threads", "1"]

    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in ("short", "long")]
        files[0].write_text(shuffled_grid(10, 10))
        print("\n| 10x10 | shuffled edge list | `--engine frontier` | times as long |")
        print("| --- " * 4 + "|")
        for family in FAMILIES:
            commands = [count(family, files[0]), count(family, "10x10", "--engine", "frontier")]
            graph, grid = best_of(runs, commands)
            if graph.output != grid.output:
                sys.exit(f"error: the {family} of the graph and of the grid differ")
            ratio = graph.seconds / grid.seconds
            print(f"| {family} | {graph.seconds:.3g} s | {grid.seconds:.3g} s | {ratio:.1f} |")

        sizes = " | ".join(f"{HEIGHT}x{length}" for length in LENGTHS)
        print(f"\n| modulo 1e9+7 | {sizes} | times as long |\n" + "| --- " * 4 + "|")
        for form, write in [("a map with holes", holed_map), ("a shuffled graph", shuffled_grid)]:
            for file, length in zip(files, LENGTHS, strict=True):
                file.write_text(write(HEIGHT, length))
            for family in ["cycles", "forests"]:
                short, long = best_of(runs, [count(family, at, "--mod", "1e9+7") for at in files])
                print(
                    f"| {family} of {form} | {short.seconds:.3g} s | {long.seconds:.3g} s"
                    f" | {long.seconds / short.seconds:.1f} |"
                )
