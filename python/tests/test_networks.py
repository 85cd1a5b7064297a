import csv
import io
import itertools
import pickle
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import networkx
import pytest

import gridcount
from gridcount import InputError, best, count, probability, solutions

POWER_LINES = "332132132130230222313311132331232100310132212231223130123030310322213322011100010"


@pytest.fixture
def roads():
    graph = networkx.Graph()
    graph.add_weighted_edges_from([(1, 2, 2.5), (2, 3, 4), (1, 3, 7), (3, 4, 1), (2, 4, 9)], "km")
    return graph


@pytest.mark.parametrize("seed", range(5))
def test_a_digraph_is_counted_as_networkx_lists_it(seed):
    graph = networkx.gnp_random_graph(7, 0.45, seed, directed=True)
    for at, edge in enumerate(graph.edges):
        graph.edges[edge]["weight"] = (at * at + seed) % 11
    paths = sorted(networkx.all_simple_paths(graph, 0, 6))
    found = solutions("paths", graph, start=0, end=6)
    assert sorted(own.cells for own in found) == paths
    weights = sorted(networkx.path_weight(graph, own, "weight") for own in paths)
    assert [weight for weight, _ in found.by_weight()] == weights
    assert [own.weight for own in best("paths", graph, "min", start=0, end=6, limit=3)] == weights[
        :3
    ]
    assert count("cycles", graph) == len([*networkx.simple_cycles(graph)])
    assert count("cycles", graph, undirected=True) == count("cycles", graph.to_undirected())


def test_costs_are_exact(roads):
    ends = {"start": 1, "end": 4, "weights": "km"}
    assert count("paths", roads, by="weight", **ends) == {Decimal("7.5"): 1, 8: 1, 11.5: 1, 20: 1}
    assert count("paths", roads, cost=(7.6, 11.5), **ends) == 2
    assert solutions("paths", roads, **ends).where(cost=(None, 8)).count_by("steps") == {2: 1, 3: 1}


def test_parallel_edges_merge_their_chances():
    graph = networkx.MultiGraph([(0, 1, {"up": 0.5}), (0, 1, {"up": 0.9}), (1, 2, {})])
    asked = {"connect": [0, 2], "default_p": 0.8}
    assert probability("subgraphs", graph, "up", exact=True, **asked) == Fraction(19, 25)
    with pytest.raises(InputError, match="default_p"):
        probability("subgraphs", graph, "up", connected=True)
    with pytest.raises(InputError, match="outside 0..1"):
        probability("subgraphs", graph, 99, connected=True)


def test_a_chance_near_one_keeps_its_complement():
    chance = probability("subgraphs", "2x2", Decimal("0.99999999999"), connected=True)
    assert chance == 1 and chance.complement == pytest.approx(6e-22, rel=1e-9)
    heat = gridcount.heatmap("subgraphs", "2x2", connected=True, p=0.5)
    assert heat.probability == 5 / 16 and set(heat.edges.values()) == {0.8}


def test_sets_are_those_of_python(roads):
    def plain(found):
        return {frozenset(map(frozenset, own.edges)) for own in found}

    paths, matchings = solutions("paths", roads), solutions("matchings", roads)
    a, b = plain(paths), plain(matchings)
    assert plain(paths | matchings) == a | b and plain(paths & matchings) == a & b
    assert plain(paths - matchings) == a - b and plain(paths ^ matchings) == a ^ b
    assert paths & matchings < paths <= paths | matchings > matchings != paths == ~~paths
    assert paths.including(4) == solutions("paths", roads, via=4)
    assert paths.excluding((2, 1)) == solutions("paths", roads, wall=(1, 2))
    assert plain(paths.included(paths[-1])) == {own for own in a if own <= plain([paths[-1]]).pop()}
    assert paths.of([[(1, 2), (3, 4)], []]).count == 2
    assert count("paths", roads, except_=matchings) == len(a - b)
    with pytest.raises(InputError, match="different board"):
        paths | solutions("paths", networkx.path_graph(4))


def test_a_saved_set_opens_again(tmp_path, roads):
    file, cycles = tmp_path / "cycles.set", solutions("cycles", roads, weights="km")
    cycles.save(file)
    assert gridcount.load(file) == cycles and count("cycles", roads, within=file) == 3
    weight, lightest = next(gridcount.load(file, roads).by_weight("km"))
    assert (weight, lightest.cells) == (13.5, [1, 2, 3])
    file.write_bytes(file.read_bytes()[:-1])
    with pytest.raises(InputError, match="cycles.set: the saved set is damaged"):
        gridcount.load(file)
    file.write_text("my notes")
    with pytest.raises(InputError, match="not a saved set"):
        cycles.save(file)


def pickled_things():
    graph = networkx.DiGraph([((0, 0), "a"), ("a", 7), (7, (0, 0)), ("a", (0, 0))])
    cycles = solutions("cycles", graph)
    tilings = solutions("tilings", "..#\n...\n#..", tile="dominoes", optional=(1, 1))
    return [cycles, cycles.complement(), cycles[1], tilings, solutions("cuts", "2x3")[:4]]


def test_sets_and_solutions_are_pickled():
    def shown(things):
        return [
            repr(own) if isinstance(own, gridcount.Solution) else repr([*own]) for own in things
        ]

    things = pickled_things()
    stored = pickle.loads(Path("tests/fixtures/pickle-v1").read_bytes())
    assert shown(pickle.loads(pickle.dumps(things))) == shown(stored) == shown(things)
    assert stored[2].index == 1 and stored[1].complement() == things[0]
    for family, more in [("zip", {}), ("goishi", {"stones": 7})]:
        answer = gridcount.generate(family, "4x4", seed=1, **more)[0].answer
        assert pickle.loads(pickle.dumps(answer)).cells == answer.cells


def test_plans_are_a_table_whose_names_stay_text(tmp_path):
    names = ["=1+1", 'say "hi", ok', -3, "Doña Ana"]
    plans = gridcount.sample("cuts", networkx.path_graph(names), 2, seed=1, tolerance=0)
    assert plans.rows()[:4] == [
        {"plan": 0, "vertex": name, "district": at // 2} for at, name in enumerate(names)
    ]
    plans.save(tmp_path / "plans.csv")
    text = (tmp_path / "plans.csv").read_text(encoding="utf-8-sig")
    read = [row["vertex"] for row in csv.DictReader(io.StringIO(text))]
    assert text == plans.to_csv() and read == ["'=1+1", names[1], "-3", names[3]] * 2


def test_coordinates_place_the_vertices():
    graph = networkx.path_graph("abc")
    networkx.set_node_attributes(graph, {"a": (0, 0), "b": (0, 1), "c": (1, 1)}, "pos")
    texts = [own.split('"') for own in solutions("trees", graph)[0].to_svg().split("<text ")[1:]]
    (ax, ay), (bx, by), (cx, cy) = ((int(own[1]), int(own[3])) for own in texts)
    assert ax == bx < cx and ay > by == cy


def numbered_grid():
    return networkx.convert_node_labels_to_integers(networkx.grid_2d_graph(9, 9), first_label=1)


def turns(path):
    """As the tutorial counts them: a walk begins by facing right."""
    steps = [1, *(b - a for a, b in path.edges)]
    return sum(a != b for a, b in itertools.pairwise(steps))


def test_the_paths_of_graphillions_tutorial():
    grid, key, treasure = numbered_grid(), 64, 18
    paths = solutions("paths", grid, start=1, end=81)
    to_the_key = solutions("paths", grid, start=1, end=key).excluding(treasure)
    found = paths.including(to_the_key).including(treasure)
    assert (len(paths), len(found)) == (3266598486981642, 789438891932744) and found < paths
    for path in found.sample(100, seed=1):
        assert path.cells.index(key) < path.cells.index(treasure)
    ranked = found.by_weight()
    least, shortest = next(ranked)
    ties = [shortest, *(own for _, own in itertools.takewhile(lambda own: own[0] == least, ranked))]
    assert least == 28 and 5 in map(turns, ties)


def test_the_power_grid_of_graphillions_tutorial():
    grid, generators = numbered_grid(), [1, 9, 73, 81]
    # The lines that the tutorial's grid keeps: for each house, whether to the right and below.
    for house, kept in enumerate(POWER_LINES, 1):
        gone = [house + step for step, bit in [(1, 1), (9, 2)] if not int(kept) & bit]
        grid.remove_edges_from((house, other) for other in gone)
    forests = solutions("trees", grid, start=generators)
    too_large = forests.of([])
    for root in generators:
        others = [house for house in grid if house != root]
        too_large |= solutions("trees", grid, optional=others, steps=(24, None))
    safe = forests.excluding(too_large)
    assert (len(forests), len(safe)) == (54060425088, 294859080)

    closed = set((forests - safe)[0].edges)
    scores = {line: 1 if line in closed else -1 for line in grid.edges}
    score, nearest = next(safe.by_weight(scores, "max"))
    assert nearest in safe and score == 77 - 2 * len(set(nearest.edges) - closed) < 77

    failures = safe.blocking().minimal()
    assert (len(failures), len(failures.where(steps=range(5)))) == (1936, 767)
    for line in failures[0].edges:
        safe = safe.excluding(line)
    assert not safe
