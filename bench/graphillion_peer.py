"""Counts, samples or lists the solutions of an n x n board with Graphillion.

Its default edge order is many times slower on grids, so the edges go in row by row.
"""

import itertools
import json
import sys

from graphillion import GraphSet, VertexSetSet


def solutions(family: str, side: int) -> GraphSet | VertexSetSet:
    cells = side * side
    edges = []
    for cell in range(cells):
        if (cell + 1) % side:
            edges.append((cell, cell + 1))
        if cell + side < cells:
            edges.append((cell, cell + side))
    GraphSet.set_universe(edges, traversal="as-is")
    if family == "independent-sets":
        VertexSetSet.set_universe(list(range(cells)))
        return VertexSetSet.independent_sets(edges)
    if family == "cuts":
        return GraphSet.partitions(num_comp_lb=2, num_comp_ub=2)
    if family == "districts":
        return GraphSet.balanced_partitions(lower=side, upper=side, num_comps=side)
    if family == "forests":
        return GraphSet.graphs(no_loop=True)
    return GraphSet.paths(is_hamilton=True) if family == "tours" else GraphSet.paths(0, cells - 1)


def main(verb: str, family: str, side: str, limit: str = "0") -> None:
    found = solutions(family, int(side))
    if verb == "count":
        print(found.len())
        return
    for edges in itertools.islice(found.rand_iter() if verb == "sample" else found, int(limit)):
        print(json.dumps(edges))


if __name__ == "__main__":
    main(*sys.argv[1:])
