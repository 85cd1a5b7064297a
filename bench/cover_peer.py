"""Counts the tilings of a rectangle by polyominoes with an exact-cover or #SAT solver."""

import itertools
import sys
from collections.abc import Callable

Shape = frozenset[tuple[int, int]]
Options = list[list[int]]


def in_the_corner(cells: set[tuple[int, int]]) -> Shape:
    top, left = min(row for row, _ in cells), min(col for _, col in cells)
    return frozenset((row - top, col - left) for row, col in cells)


def polyominoes(size: int) -> set[Shape]:
    if size == 1:
        return {frozenset([(0, 0)])}
    return {
        in_the_corner({*shape, cell})
        for shape in polyominoes(size - 1)
        for row, col in shape
        for cell in [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
        if cell not in shape
    }


def least_turn(shape: Shape) -> tuple[tuple[int, int], ...]:
    flips = [{(down * r, right * c) for r, c in shape} for down in (1, -1) for right in (1, -1)]
    turns = flips + [{(c, r) for r, c in cells} for cells in flips]
    return min(tuple(sorted(in_the_corner(cells))) for cells in turns)


def placements(rows: int, cols: int, size: int, each_once: bool) -> Options:
    """Cells are items, column by column, and so are the shapes if each is used once."""
    shapes = sorted({least_turn(shape) for shape in polyominoes(size)})
    return [
        [(left + c) * rows + top + r for r, c in sorted(shape)]
        + [rows * cols + shapes.index(least_turn(shape))] * each_once
        for left, top in itertools.product(range(cols), range(rows))
        for shape in sorted(polyominoes(size), key=sorted)
        if all(top + r < rows and left + c < cols for r, c in shape)
    ]


def by_miniexact(options: Options) -> int:
    from miniexact import miniexacts_x

    solver = miniexacts_x()
    items = [solver.primary(str(item)) for item in range(max(map(max, options)) + 1)]
    for option in options:
        solver.add([items[item] for item in option])
    satisfiable = 10
    return sum(1 for _ in itertools.takewhile(satisfiable.__eq__, iter(solver.solve, None)))


def by_xcover(options: Options) -> int:
    from xcover import covers

    return sum(1 for _ in covers(options))


def by_xcover_zdd(options: Options) -> int:
    from xcover import covers_zdd

    counts, last = {0: 0, 1: 1}, 0
    for last, _, low, high in covers_zdd(options, use_memo_cache=True):
        counts[last] = counts[low] + counts[high]
    return counts[last]


def by_ganak(options: Options) -> int:
    from pyganak import Counter

    counter = Counter()
    for item in range(max(map(max, options)) + 1):
        holders = [number for number, option in enumerate(options, 1) if item in option]
        counter.add_clause(holders)
        for first, second in itertools.combinations(holders, 2):
            counter.add_clause([-first, -second])
    return int(counter.count())


SOLVERS: dict[str, Callable[[Options], int]] = {
    "miniexact": by_miniexact,
    "xcover": by_xcover,
    "xcover's ZDD": by_xcover_zdd,
    "Ganak": by_ganak,
}

if __name__ == "__main__":
    rows, cols, size = map(int, sys.argv[2:5])
    print(SOLVERS[sys.argv[1]](placements(rows, cols, size, "each-once" in sys.argv)))
