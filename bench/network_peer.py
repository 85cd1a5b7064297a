"""Answers a question on a network with Graphillion. The question is a JSON file."""

import itertools
import json
import sys
import time
from pathlib import Path
from typing import Any

from graphillion import DiGraphSet, GraphSet


def districts(asked: dict[str, Any]) -> None:
    people = dict(asked["people"])
    least, most = asked["sizes"]
    plans = GraphSet.balanced_partitions(people, lower=least, upper=most, num_comps=asked["parts"])
    print(plans.len())
    for _ in itertools.islice(plans.rand_iter(), 1000):
        pass
    # Its plans are the edges that are kept.
    print(len(asked["edges"]) - len(next(plans.max_iter())))


def algebra(asked: dict[str, Any]) -> None:
    (start, end, key), name = asked["ends"], asked["operation"]
    first, second = (GraphSet.paths(start, end).including(own) for own in asked["via"])
    second = GraphSet.paths(start, key) if name == "including" else second
    started = time.perf_counter()
    found = getattr(first, name)(second)
    print(time.perf_counter() - started, found.len())


def main(kind: str, file: str) -> None:
    asked = json.loads(Path(file).read_text())
    edges = [tuple(edge) for edge in asked["edges"]]
    if kind.startswith("directed"):
        DiGraphSet.set_universe(edges, traversal="as-is")
        is_path = kind == "directed-paths"
        found = (
            DiGraphSet.directed_st_paths(*asked["ends"])
            if is_path
            else DiGraphSet.directed_cycles()
        )
        print(found.len())
        return
    GraphSet.set_universe(edges, traversal=asked.get("traversal", "as-is"))
    if kind == "order":
        print(json.dumps(GraphSet.universe()))
    elif kind == "reliability":
        print(GraphSet.reliability(dict.fromkeys(edges, asked["p"]), asked["terminals"]))
    elif kind == "lightest":
        weights = {edge[:2]: edge[2] for edge in edges}
        started, found = time.perf_counter(), []
        for path in itertools.islice(GraphSet.paths(*asked["ends"]).min_iter(), 1000):
            found.append(sum(weights[edge] for edge in path))
            if time.perf_counter() - started > asked["seconds"]:
                break
        print(*found)
    else:
        {"districts": districts, "algebra": algebra}[kind](asked)


if __name__ == "__main__":
    main(*sys.argv[1:])
