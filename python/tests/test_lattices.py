import itertools
import pickle
import subprocess
import sys
from pathlib import Path

import networkx
import pytest

import gridcount


def test_a_product_counts_as_networkx_builds_it():
    for graph, layers in [(networkx.petersen_graph(), 2), (networkx.wheel_graph(5), 4)]:
        product = networkx.cartesian_product(networkx.path_graph(layers), graph)
        ends = {"start": (0, 1), "end": (layers - 1, 3)}
        own = gridcount.solutions("paths", graph, layers=layers, steps=(None, 6), **ends)
        theirs = networkx.all_simple_paths(product, *ends.values(), cutoff=6)
        assert sorted(path.cells for path in own) == sorted(theirs)
        assert own.index(own[3].cells) == 3
        assert pickle.loads(pickle.dumps(own[3])).cells == own[3].cells
        assert own.including((0, 2)).count == sum((0, 2) in path.cells for path in own)


def test_a_graph_s_attributes_are_in_each_layer():
    graph = networkx.Graph([(0, 1, {"km": 5}), (1, 2, {"km": 7})])
    asked = {"start": (0, 0), "end": (-1, 2), "weights": "km", "default_weight": 1}
    assert gridcount.best("paths", graph, "min", layers=3, **asked).weight == 14


def test_a_box_has_three_coordinates():
    tour = gridcount.solve("tours", (2, 2, 3), start=(1, 0, -1)).solution
    assert tour.cells[0] == (1, 0, 2)
    assert sorted(tour.cells) == list(itertools.product(range(2), range(2), range(3)))
    colourings = gridcount.solutions("colourings", (2, 1, 2), colours=2)
    assert colourings[0].values == [[[0, 1]], [[1, 0]]]
    assert colourings.index([[[1, 0]], [[0, 1]]]) == 1
    assert gridcount.heatmap("closed-tours", (2, 2, 2)).edges[(0, 0, 0), (1, 0, 0)] == 4
    assert gridcount.sample("trees", "2x2x2").rows()[0].keys() >= {"depth", "to_depth"}


def test_moves_wraps_and_shapes():
    assert gridcount.count("closed-tours", (4, 6), moves=[(0, 1), (0, 2)]) == 7298202
    assert gridcount.count("closed-tours", (6, 6), moves=(1, 2)) == 9862
    assert gridcount.count("closed-tours", (5, 5), moves="hex", where="c <= r") == 26
    torus = gridcount.count("trees", (3, 4), wrap="both")
    assert gridcount.count("trees", (1, 4), layers=3, wrap=["cols", "layers"]) == torus
    with pytest.raises(gridcount.InputError, match="leaves no cell"):
        gridcount.count("paths", (3, 3), where="r > 5")


def test_tables_of_two_indices_and_moving_keywords():
    assert gridcount.array("cycles", ("M", "N"), (2, 4)) == [[1, 3, 6], [3, 13, 40], [6, 40, 213]]
    assert [count for _, count in gridcount.table("cycles", "MxN", (2, 4))] == [1, 3, 3, 6, 13, 6]
    assert dict(gridcount.table("cuts", "NxN", (2, 4), parts="N", equal=True))[4] == 117


def test_a_guess_from_terms(tmp_path):
    terms = [2**n + 1 for n in range(9)]
    file = tmp_path / "b.txt"
    file.write_text("".join(f"{n} {term}\n" for n, term in enumerate(terms)))
    for given, first in [(terms, 0), (file, None), (str(terms), 0), (iter(terms), 0)]:
        guess = gridcount.guess_terms(given, first)
        assert (guess.recurrence, guess.checked_to, guess.closed_form) == ((3, -2), 8, "2^n + 1")


def test_the_catalogue():
    (entry,) = gridcount.oeis("A003763")
    assert entry.terms[3] == 1072 and dict(entry.table((1, 3)))[3] == 1072
    assert str(entry).startswith("# A003763")
    assert gridcount.oeis("A197230")[0].claims[0]["fails_at"] == 23
    assert gridcount.check_oeis("A297220 A197230") == {"A197230": None, "A297220": None}
    assert gridcount.oeis("no such words") == []


def test_the_page_of_results_is_that_of_the_catalogue():
    def printed(*words, given=None):
        return subprocess.run([sys.executable, *words], input=given, capture_output=True).stdout

    page = printed("bench/results.py", given=printed("-m", "gridcount", "oeis", "--json"))
    assert page.decode() == Path("docs/results.md").read_text(encoding="utf-8")
