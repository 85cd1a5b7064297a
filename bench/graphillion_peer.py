"""Counts, samples or lists the corner-to-corner paths of an n x n board with Graphillion.

Its default edge order is many times slower on grids, so the edges go in row by row.
"""

import itertools
import json
import sys

from graphillion import GraphSet


def corner_paths(side: int) -> GraphSet:
    cells = side * side
    edges = []
    for cell in range(cells):
        if (cell + 1) % side:
            edges.append((cell, cell + 1))
        if cell + side < cells:
            edges.append((cell, cell + side))
    GraphSet.set_universe(edges, traversal="as-is")
    return GraphSet.paths(0, cells - 1)


def main(verb: str, side: str, limit: str = "0") -> None:
    paths = corner_paths(int(side))
    if verb == "count":
        print(paths.len())
        return
    for path in itertools.islice(paths.rand_iter() if verb == "sample" else paths, int(limit)):
        print(json.dumps(path))


if __name__ == "__main__":
    main(*sys.argv[1:])
