import logging
import random
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import networkx
import numpy
import pytest

import gridcount
from gridcount import InputError, _keywords, count

RING = ["S..", ".#.", "..E"]


def test_every_form_of_a_board_reads_alike(tmp_path):
    file = tmp_path / "ring.txt"
    file.write_bytes("\r\n".join(RING).encode("utf-16"))
    numbers = [[2, 0, 0], [0, 1, 0], [0, 0, 3]]
    legend = {0: "open", 1: "blocked", 2: "start", 3: "end"}
    ends = {"start": (0, 0), "end": (-1, -1)}
    for board, keywords in [
        ("\n".join(RING), {}),
        ("\n    S..\n    .#.\n    ..E\n    ", {}),
        ("\n".join(RING).encode(), {}),
        (RING, {}),
        ([list(row) for row in RING], {}),
        (numpy.array([list(row) for row in RING]), {}),
        (file, {}),
        (str(file), {}),
        (numbers, {"legend": legend}),
        (numpy.array(numbers, dtype=float), {"legend": "0=open,1=blocked,2=start,3=end"}),
        (numpy.array(numbers) != 1, ends),
        ((3, 3), {"block": "center", **ends}),
        ((numpy.int8(3), 3), {"block": numpy.argwhere(numpy.array(numbers) == 1), **ends}),
        ("3x3", {"block": {(1, 1)}, "start": numpy.array([0, 0]), "end": "2,2"}),
        ("3x3", {"wall": [((1, 1), cell) for cell in [(0, 1), (1, 0), (1, 2)]], **ends}),
        (networkx.grid_2d_graph(3, 3), {"block": (1, 1), "start": (0, 0), "end": (2, 2)}),
        (networkx.cycle_graph(8), {"start": 0, "end": 4}),
        ([(k, (k + 1) % 8) for k in range(8)], {"format": "edges", "start": 0, "end": 4}),
        ("10 20\n20 30\n30 40\n40 10", {"start": 10, "end": "30"}),
    ]:
        assert count("paths", board, **keywords) == 2, board


def test_counts_on_graphs_agree_with_networkx():
    rng = random.Random(1)
    nodes = [0, "0", (0,), "a:b", "a", "b", " a", frozenset([1]), "--from", "<&>"]
    for seed in range(30):
        graph = networkx.gnp_random_graph(8, 0.45, seed)
        graph = networkx.relabel_nodes(graph, dict(enumerate(rng.sample(nodes, 8))))
        a, b, via = rng.sample(list(graph), 3)
        edge = rng.choice(list(graph.edges))
        paths = list(networkx.all_simple_paths(graph, a, b))
        ours = gridcount.solutions("paths", graph, start=a, end=b)
        assert {tuple(path.cells) for path in ours} == set(map(tuple, paths))
        assert sorted(map(ours.index, paths)) == list(range(len(paths)))
        assert count("paths", graph, start=a, end=b, via=via) == sum(via in path for path in paths)
        along = sum(set(edge) in map(set, networkx.utils.pairwise(path)) for path in paths)
        assert count("paths", graph, start=a, end=b, use=edge) == along
        assert count("cycles", graph) == len(list(networkx.simple_cycles(graph)))


def test_a_node_without_an_edge_is_one():
    graph = networkx.path_graph(3)
    graph.add_node("alone")
    assert (count("trees", graph), count("regions", graph)) == (0, 7)


def test_weights_come_in_any_form():
    graph = networkx.Graph([(0, 1, {"km": 5}), (1, 2, {"km": 1.0}), (0, 2, {"km": 9})])
    for weights in ["km", networkx.get_edge_attributes(graph, "km"), "0:1 5\n1:2 1\n0:2 9"]:
        best = gridcount.best("paths", graph, "min", start=0, end=2, weights=weights)
        assert (best.weight, best.solution.cells) == (6, [0, 1, 2])
    matrix = [[1, -5], [-2, 1]]
    for weights in [matrix, numpy.array(matrix), dict(numpy.ndenumerate(matrix))]:
        assert gridcount.best("paths", "2x2", "min", steps=2, weights=weights).weight == -6


def test_weights_are_exact_decimals():
    for tenth in [0.1, Decimal("0.10"), Fraction(1, 10), numpy.float32(0.1)]:
        assert gridcount.best(
            "paths", "1x3", "max", weights={(0, at): tenth for at in range(3)}
        ).weight == Decimal("0.3")
    assert gridcount.best(
        "paths", "1x2", "max", weights=numpy.array([[0.1, 0.2]])
    ).weight == Decimal("0.3")
    assert type(gridcount.best("paths", "1x2", "max", weights=[[0.5, 1.5]]).weight) is int
    assert count("cuts", "1x3", weights=[[0.1, 0.2, 0.3]], size=(0.25, 0.3)) == 1
    for unending in [Fraction(1, 3), float("inf"), "5"]:
        with pytest.raises(InputError, match="`weights`"):
            gridcount.best("paths", "1x2", "max", weights={(0, 0): unending})


def test_a_missing_weight_is_an_error_without_a_default():
    graph = networkx.Graph([(0, 1, {"weight": 1.5}), (1, 2, {"weight": 2}), (0, 2)])
    ends = {"start": 0, "end": 2}
    for weights in [None, "weight", {(0, 1): 1.5, (1, 2): 2}]:
        with pytest.raises(InputError, match="from 0 to 2.*`default_weight`"):
            gridcount.best("paths", graph, "min", weights=weights, **ends)
        best = gridcount.best("paths", graph, "min", weights=weights, default_weight=9, **ends)
        assert best.weight == Decimal("3.5")
    assert gridcount.best("paths", graph, "min", weights="steps", **ends).weight == 1


def test_a_file_is_read_as_its_name_and_the_keywords_say(tmp_path):
    file = tmp_path / "roads.csv"
    file.write_bytes("a;b;km\nO’Hare;Genève;1,5\nGenève;Köln;2\n".encode("cp1252"))
    with pytest.raises(InputError, match="line 2.*`encoding`"):
        count("trees", file)
    with pytest.raises(InputError, match="line 1.*`header=True`"):
        count("trees", file, encoding="cp1252", format="edges")
    reading = {"encoding": "cp1252", "header": True, "start": "O’Hare"}
    assert gridcount.best("paths", file, "max", weights="km", **reading).weight == Decimal("3.5")
    (tmp_path / "small.adjlist").write_text("0 1 2\n1 2\n")
    assert count("trees", tmp_path / "small.adjlist") == 3


def test_several_boards_are_asked_about_one_by_one():
    with pytest.raises(InputError, match="gridcount.boards"):
        count("tours", "docs/boards/several.txt")
    each = gridcount.boards("cycles", "first\n2 2\n..\n..\n\nsecond\n2 3\n...\n...\n")
    assert [count("cycles", board) for board in each] == [1, 3]


def test_what_a_reader_assumes_is_logged(caplog):
    with caplog.at_level(logging.WARNING, "gridcount"):
        assert count("cycles", "My little board\n..\n..") == 1
    assert "title" in caplog.text


@pytest.mark.parametrize(
    ("board", "keywords", "words"),
    [
        ((0, 3), {}, "1 or more"),
        ((-3, 3), {}, "not a size"),
        (3.5, {}, "not a board"),
        (None, {}, "not a board"),
        ((3, 3, 3, 3), {}, "a list for each row"),
        ([[0, 1], [1, 0]], {}, "`legend`"),
        ([[0.5]], {}, "unknown symbol '0.5'"),
        (numpy.zeros((2, 2, 2)), {}, "holds [0.0, 0.0]"),
        ("nowhere.txt", {}, "cannot read nowhere.txt"),
        (Path("docs"), {}, "cannot read docs"),
        ("..\n.q", {}, "line 2, column 2"),
        ("3x3", {"legend": "a=open"}, "leave them out"),
        ("3x3", {"start": (5, 5)}, "`start` 5,5"),
        ("3x3", {"start": 4}, "`start`: 4 is not a cell"),
        ("3x3", {"start": (0.0, 1)}, "not a cell"),
        ("3x3", {"wall": (0, 1)}, "not an edge"),
        ("3x3", {"moves": "pawn"}, "`moves`: 'pawn'"),
        ("3x3", {"cells": range(1, 9, 2)}, "a step of 1"),
        ("3x3", {"directed": "no"}, "True or False"),
        ("3x3", {"mod": 0}, "`mod`"),
        ("3x3", {"mod": 1e9 + 7}, "as an int"),
        ("3x3", {"threads": 0}, "`threads`"),
        ("3x3", {"split": True}, "`client`"),
        ("3x3", {"client": 5}, "Client"),
        (networkx.Graph([(0, 1)]), {"arcs": True}, "DiGraph"),
        ("3x3", {"undirected": True}, "one_way"),
        (networkx.Graph(), {}, "no vertex"),
        (networkx.path_graph(3), {"start": "0"}, "no node '0'"),
    ],
)
def test_bad_input_names_its_place(board, keywords, words):
    with pytest.raises(ValueError) as raised:
        count("paths", board, **keywords)
    assert isinstance(raised.value, InputError)
    assert words in str(raised.value) and "--" not in str(raised.value)


def test_an_unknown_keyword_is_a_type_error():
    with pytest.raises(TypeError, match="did you mean 'start'"):
        count("paths", "3x3", starts=(0, 0))


def test_any_value_gives_an_answer_or_an_error_of_ours():
    rng = random.Random(2)
    values = [0, -1, 2, 10**5000, 1.5, "", "x", "\0", "\ud800", "1,1", b"a", True, [], [[]], {}]
    values += [(1, 1), (1, None), [(0, 0), (0, 1)], {1: 2}, range(0), object(), numpy.eye(3)]
    names = [*gridcount.Keywords.__annotations__, "by", "mod", "checkpoint_every"]
    answers = 0
    for _ in range(3000):
        board = rng.choice(["3x3", networkx.path_graph(3), rng.choice(values)])
        family = rng.choice(["paths", "cuts", "locks", "zip", rng.choice(values)])
        try:
            count(family, board, **{rng.choice(names): rng.choice(values)})
            answers += 1
        except (InputError, gridcount.BudgetError):
            pass
    assert answers > 30


def test_an_error_has_its_place_and_its_advice_apart():
    with pytest.raises(gridcount.InputError) as caught:
        gridcount.count("paths", "3x3", start=(3, 0))
    assert (caught.value.keyword, caught.value.line) == ("start", None)
    assert caught.value.advice == "cells are ROW,COL from 0,0 to 2,2"
    with pytest.raises(gridcount.InputError) as caught:
        gridcount.count("paths", "...\n.%.\n...")
    assert (caught.value.line, caught.value.column) == (2, 2)


def test_every_flag_has_a_typed_keyword():
    typed = set(_keywords.Keywords.__annotations__)
    assert set(_keywords.FLAGS) - typed == {"by", "mod"}
