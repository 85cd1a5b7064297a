"""Random graphs, written by NetworkX in every format, read back as the graphs that they were."""

import csv
import itertools
import json
import random
from decimal import Decimal

import networkx
import pytest

import gridcount

WORDS = ["a", "A", "007", "7", "-1", "1.50", "Zürich", "東京", "O'Hare", "x_y", "C++", "node", "p"]
PHRASES = ["New York", "York, UK", "a;b", "<b>&amp;", "a -- b", "(odd", "#1", "{}", "50%", "[x]"]
QUOTES = ['5" pipe', "back\\slash", "a:b", "Ａ"]
CELLS = list(itertools.product(range(-1, 3), repeat=2))


def write_json(form):
    return lambda graph, path: path.write_text(json.dumps(form(graph)))


def write_csv(delimiter):
    def write(graph, path):
        with path.open("w", newline="", encoding="utf-8-sig") as file:
            rows = csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
            rows.writerows([("source", "target", "weight"), *graph.edges(data="weight")])

    return write


def write_printed(graph, path):
    path.write_text(str(graph.edges(data=True)).replace("EdgeDataView", "EdgeView"), "utf-8")


def write_edges(**keywords):
    return lambda graph, path: networkx.write_edgelist(graph, path, **keywords)


# The file's name, its writer, the names that the format can hold, and whether it keeps weights.
FORMATS = {
    "edge list": ("g.edgelist", write_edges(), WORDS, True),
    "edge list of cells": ("g.txt", write_edges(), CELLS, True),
    "edge list with commas": ("g.csv", write_edges(delimiter=","), [*WORDS, "New York"], True),
    "edge list with tabs": ("g.edges", write_edges(delimiter="\t", data=False), WORDS, False),
    "weighted edge list": ("g.edges", networkx.write_weighted_edgelist, WORDS, True),
    "csv": ("g.csv", write_csv(","), WORDS + PHRASES + QUOTES[:3], True),
    "csv with semicolons": ("g.csv", write_csv(";"), WORDS + PHRASES + QUOTES[:3], True),
    "printed": ("g.txt", write_printed, WORDS + PHRASES + QUOTES[:3], True),
    "adjacency list": ("g.adjlist", networkx.write_adjlist, WORDS, False),
    "graphml": ("g.xml", networkx.write_graphml, WORDS + PHRASES + QUOTES, True),
    "gml": ("g.gml", networkx.write_gml, WORDS + PHRASES + QUOTES, True),
    "dot": ("g.dot", networkx.nx_pydot.write_dot, WORDS + PHRASES + QUOTES[:1], True),
    "node-link": ("g.json", write_json(networkx.node_link_data), WORDS + PHRASES + QUOTES, True),
    "node-link of cells": ("g.json", write_json(networkx.node_link_data), CELLS, True),
    "adjacency": ("g.json", write_json(networkx.adjacency_data), WORDS + PHRASES + QUOTES, True),
    "dict of dicts": ("g.json", write_json(networkx.to_dict_of_dicts), WORDS + PHRASES, True),
    "graph6": ("g.g6", networkx.write_graph6, None, False),
    "sparse6": ("g.s6", networkx.write_sparse6, None, False),
}


def random_graph(rng, names):
    size = rng.randint(3, 8)
    graph = networkx.random_labeled_tree(size, seed=rng)
    graph.add_edges_from(rng.sample(range(size), 2) for _ in range(rng.randint(0, 6)))
    for edge in graph.edges:
        weights = [rng.randint(-9, 99), round(rng.uniform(-5, 50), 2), rng.random(), 1e-5, 2.5e6]
        graph.edges[edge]["weight"] = rng.choice(weights)
    return (
        graph
        if names is None
        else networkx.relabel_nodes(graph, dict(enumerate(rng.sample(names, size))))
    )


@pytest.mark.parametrize("format", FORMATS)
def test_what_networkx_writes_reads_back(format, tmp_path):
    name, write, names, has_weights = FORMATS[format]
    rng, path = random.Random(format), tmp_path / name
    for _ in range(40):
        graph = random_graph(rng, names)
        write(graph, path)
        text = path.read_text("utf-8")
        forest = gridcount.heatmap("forests", path)
        assert set(map(frozenset, forest.edges)) == {
            frozenset(map(str, own)) for own in graph.edges
        }, text
        assert set(forest.cells) == set(map(str, graph)), text
        assert gridcount.count("cycles", path) == len(list(networkx.simple_cycles(graph))), text

        def weight(edge, graph=graph):
            return Decimal(repr(graph.edges[edge]["weight"])) if has_weights else 1

        a, b = rng.sample(list(graph), 2)
        sums = [sum(map(weight, own)) for own in networkx.all_simple_edge_paths(graph, a, b)]
        best = gridcount.best("paths", path, "min", start=str(a), end=str(b))
        assert (best.weight, best.count) == (min(sums), sums.count(min(sums))), text


@pytest.mark.parametrize("size", [1, 2, 3, 4, 8, 16, 17, 62, 63, 64, 300])
def test_sparse6_keeps_lone_vertices_at_every_size(size):
    for seed in range(20):
        graph = networkx.gnm_random_graph(size, min(size - 1, seed), seed)
        ours = gridcount.heatmap("forests", networkx.to_sparse6_bytes(graph))
        edges = {frozenset(map(int, edge)) for edge in ours.edges}
        assert (len(ours.cells), edges) == (size, set(map(frozenset, graph.edges)))
