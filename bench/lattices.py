"""Times Project Euler 324, and lattices that flags give beside the same graphs as edge lists."""

import itertools
import shlex
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from measure import best_of

Point = tuple[int, ...]
EULER = ["matchings", "3x3x1e10000", "--perfect", "--mod", "100000007"]
AXES = [(0, 0, 1), (0, 1, 0), (1, 0, 0)]
SIX = [(0, 1), (1, 0), (1, 1)]


def box(*sides: int) -> list[Point]:
    return list(itertools.product(*map(range, sides)))


def stepped(cells: list[Point], steps: Callable[[Point], Iterable[Point]]) -> list[list[Point]]:
    moved = ((at, tuple(map(sum, zip(at, by, strict=True)))) for at in cells for by in steps(at))
    known = set(cells)
    return [[a, b] for a, b in moved if b in known]


def mobius(rows: int, cols: int) -> list[list[Point]]:
    seam: list[list[Point]] = [[(row, cols - 1), (rows - 1 - row, 0)] for row in range(rows)]
    return stepped(box(rows, cols), lambda _: SIX[:2]) + seam


def queens(side: int) -> list[list[Point]]:
    steps = [(k * a, k * b) for k in range(1, side) for a, b in [*SIX, (1, -1)]]
    return stepped(box(side, side), lambda _: steps)


# The family with its own flags, the lattice, and its edges.
QUESTIONS = [
    (
        "closed-tours",
        "15x15 --moves triangular --where 'c <= r'",
        stepped([at for at in box(15, 15) if at[1] <= at[0]], lambda _: SIX),
    ),
    (
        "cycles",
        "16x31 --moves honeycomb",
        stepped(box(16, 31), lambda at: SIX[: 2 - sum(at) % 2]),
    ),
    ("closed-tours", "3x4x5", stepped(box(3, 4, 5), lambda _: AXES)),
    ("matchings", "4x5x6", stepped(box(4, 5, 6), lambda _: AXES)),
    ("independent-sets", "5x5 --layers 6", stepped(box(6, 5, 5), lambda _: AXES)),
    ("cycles", "6x12 --wrap mobius", mobius(6, 12)),
    ("independent-sets --cells 9", "9x9 --moves queen", queens(9)),
]


def report(gridcount: str, runs: int) -> None:
    count = [gridcount, "count", "--threads", "1", "--quiet"]
    (euler,) = best_of(runs, [[*count, *EULER]])
    print(f"\n`count {' '.join(EULER)}`: {euler.output} in {euler.seconds:.2f} s")
    print("\n| `count` | by flags | as an edge list | times as fast |\n" + "| --- " * 4 + "|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "lattice.edges")
        for asked, lattice, edges in QUESTIONS:
            lines = (" ".join("_".join(map(str, end)) for end in edge) for edge in edges)
            path.write_text("\n".join(lines) + "\n")
            family, *flags = asked.split()
            boards = [shlex.split(lattice), [str(path), "--format", "edges", "--header", "no"]]
            own, listed = best_of(runs, [[*count, family, *board, *flags] for board in boards])
            if own.output != listed.output:
                sys.exit(f"error: {lattice} has {own.output}, and its edge list {listed.output}")
            print(
                f"| `{' '.join([family, lattice, *flags])}` | {own.seconds:.3g} s"
                f" | {listed.seconds:.3g} s | {listed.seconds / own.seconds:.2f} |",
                flush=True,
            )
