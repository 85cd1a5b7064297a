"""Rules, tiles and claims through Python's keywords."""

import itertools
from fractions import Fraction

import networkx as nx
import pytest

import gridcount


def test_rules_agree_with_python_itself():
    rule = "x + right <= 2 or x == 2"
    rows = itertools.product(range(3), repeat=4)
    allowed = [
        r for r in rows if all(eval(rule, {"x": a, "right": b}) for a, b in itertools.pairwise(r))
    ]
    asked = {"rule": rule.replace("right", "x[0,1]"), "values": range(3)}
    assert gridcount.count("arrays", "1x4", **asked) == len(allowed)
    listed = gridcount.solutions("arrays", "1x4", **asked)
    assert [tuple(own.values[0]) for own in listed] == allowed
    assert listed.index([list(allowed[7])]) == 7


def test_several_rules_may_come_from_an_iterator():
    rules = (f"x + x[{offset}] < 2" for offset in ["0,1", "1,0"])
    assert gridcount.count("arrays", "3x3", rule=rules) == 63


def test_a_graph_keeps_its_nodes():
    graph = nx.cycle_graph(["a", 1, (2, 3), "d", "e"])
    assert gridcount.count("colorings", graph, colors=3) == 30
    assert gridcount.count("independent-sets", graph) == 11
    values = gridcount.solve(
        "colourings", graph, colours=3, clue={1: 2}, rule="x == clue"
    ).solution.values
    assert values[1] == 2 and all(values[a] != values[b] for a, b in graph.edges)


def test_a_tile_may_be_drawn_on_several_lines():
    drawn = """
        ##
        #.
    """
    assert (
        gridcount.count("tilings", "2x6", tile=drawn)
        == gridcount.count("tilings", "2x6", tile="L3")
        == 4
    )
    assert gridcount.count("tilings", "2x2", tile=["1x1", "2x2"], by="tiles") == {1: 1, 4: 1}


def test_a_claim_is_carried_by_its_certificate():
    proved = gridcount.formula("cycles", "2xN", (3, None), claim="a(n) = n*(n-1)/2")
    assert proved.claim and proved.claim.valid_from == 3
    assert gridcount.verify(proved.certificate).claim_from == 3
    refuted = gridcount.formula("cycles", "2xN", claim="a(n) = n/2").claim
    assert not refuted and (refuted.fails_at, refuted.value, refuted.claimed) == (
        1,
        0,
        Fraction(1, 2),
    )


@pytest.mark.parametrize(
    ("keywords", "said"),
    [
        ({"rule": "x < sum(neigbours)"}, "neighbours"),
        ({"rule": lambda x: x}, "give a str"),
        ({"rule": "x == clue", "clue": {(0, 0): 1.5}}, "give an int"),
        ({"tile": "L3"}, "tile"),
    ],
)
def test_faults_name_the_way_out(keywords, said):
    with pytest.raises(gridcount.InputError, match=said):
        gridcount.count("arrays", "2x2", **keywords)
