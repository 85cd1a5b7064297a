"""Counts the corner-to-corner paths of an n x n board with Graphillion.

Its default edge order is many times slower on grids, so the edges go in row by row.
"""

import sys

from graphillion import GraphSet


def corner_paths(side: int) -> int:
    cells = side * side
    edges = []
    for cell in range(cells):
        if (cell + 1) % side:
            edges.append((cell, cell + 1))
        if cell + side < cells:
            edges.append((cell, cell + side))
    GraphSet.set_universe(edges, traversal="as-is")
    return int(GraphSet.paths(0, cells - 1).len())


if __name__ == "__main__":
    print(corner_paths(int(sys.argv[1])))
