import json
import pickle
import random
import subprocess
import sys
from itertools import islice
from xml.etree import ElementTree

import networkx
import pytest
import sympy
from known import CORNERS

import gridcount

BOARDS = dict.fromkeys(["paths", "tours", "cycles", "closed-tours", "loop-covers"], "3x4")
BOARDS |= dict.fromkeys(["cuts", "regions", "trees", "forests", "matchings", "locks"], "2x3")
BOARDS |= {
    "goishi": "docs/boards/stones.txt",
    "zip": "docs/boards/zip.txt",
    "numbrix": "1 . .\n. . .\n. . 9",
    "hidato": "1 . .\n. 5 .\n. . 9",
    "numberlink": "https://puzz.link/p?numlin/4/4/1k2h1j2g",
}


def command(*words, text=None):
    words = [sys.executable, "-m", "gridcount", *words]
    return subprocess.run(words, input=text, capture_output=True, text=True)


def is_svg(text):
    return ElementTree.fromstring(text).tag.endswith("svg")


@pytest.mark.parametrize("family", BOARDS)
def test_each_family_answers_as_the_command_does(family):
    board = BOARDS[family]
    printed = command("list", family, "-" if "\n" in board else board, "--json", text=board)
    found = gridcount.solutions(family, board)
    assert [own.to_json() for own in found] == printed.stdout.splitlines()
    assert list(gridcount.list(family, board)) == list(found) == list(reversed(found))[::-1]
    assert found.count == len(set(found)) == gridcount.count(family, board) > 0
    assert gridcount.heatmap(family, board).count == len(found)
    assert gridcount.solve(family, board).unique == (len(found) == 1)
    assert gridcount.best(family, board, "max").solution in found
    for own in found.sample(5, seed=1):
        data = own.parts or own.cells or own.edges
        assert found.index(own) == found.index(data) == found.index(own.to_json()) == own.index
        assert not own.edges or found.index(own.edges) == own.index
        assert is_svg(own._repr_svg_()) and str(own) and repr(own).startswith("Solution(")


@pytest.mark.parametrize("family", ["paths", "cycles"])
@pytest.mark.parametrize("board", ["3x3", networkx.grid_2d_graph(2, 4), networkx.wheel_graph(5)])
def test_a_route_is_known_by_its_edges_in_any_order(family, board):
    found, chance = gridcount.solutions(family, board), random.Random(1)
    for own in found:
        edges = [chance.sample(edge, 2) for edge in chance.sample(own.edges, len(own.edges))]
        assert found.index(edges) == own.index
        assert [*edges, edges[0]] not in found
        assert len(edges) < 3 or [*own.edges[:1], *own.edges[2:]] not in found


def test_solutions_are_a_sequence_of_any_length():
    found = gridcount.solutions("paths", "9x9", **CORNERS)
    assert found[-1].index == found.count - 1 == 3266598486981641
    assert [own.index for own in found[10**15 : 10**15 + 3]] == [10**15, 10**15 + 1, 10**15 + 2]
    assert [own.index for own in found[4::-2]] == [4, 2, 0] and found[5:5] == []
    assert found.sample(3, seed=7) == found.sample(3, seed=7) != found.sample(3, seed=8)
    for place in [found.count, -found.count - 1]:
        with pytest.raises(IndexError):
            found[place]
    assert [(0, 0), (1, 1)] not in found and 5 not in found
    with pytest.raises(ValueError, match="no edge leads from 0,0 to 1,1"):
        found.index([(0, 0), (1, 1)])
    assert len(next(gridcount.list("tours", "40x40")).cells) == 1600


def test_no_solution_is_an_answer():
    found, solved = (
        gridcount.solutions("closed-tours", "3x3"),
        gridcount.solve("closed-tours", "3x3"),
    )
    assert not found and list(found) == [] and found._repr_html_() is None
    assert not solved and solved.reason and solved._repr_svg_() is None
    assert gridcount.best("closed-tours", "3x3", "min") is None
    with pytest.raises(gridcount.InputError, match="no solution"):
        found.sample()


def test_counts_past_4300_digits_come_back_whole():
    # The domino tilings of 2 x n are Fibonacci's numbers.
    expected = int(sympy.fibonacci(30_001))
    assert gridcount.count("matchings", (2, 30_000), perfect=True) == expected > 10**6000
    assert dict(gridcount.table("matchings", "2xN", 30_000, perfect=True)) == {30_000: expected}
    modulus = 10**5000 + 1
    assert (
        gridcount.count("matchings", (2, 30_000), perfect=True, mod=modulus) == expected % modulus
    )
    found = gridcount.solutions("matchings", (2, 30_000), perfect=True)
    assert found.index(found[expected // 3]) == expected // 3 and len(repr(found)) > 6000


def test_a_table_streams():
    assert list(gridcount.table("cycles", "2xN")) == [(n, n * (n - 1) // 2) for n in range(1, 11)]
    assert list(islice(gridcount.table("cycles", (2, "N"), (5, None)), 2)) == [(5, 10), (6, 15)]
    assert list(dict(gridcount.table("cycles", "NxN", range(2, 5))).values()) == [1, 13, 213]
    with pytest.raises(gridcount.InputError):
        gridcount.table("cycles", "2x2")


@pytest.mark.parametrize(
    ("family", "board", "keywords"),
    [
        ("tours", "3xN", {"start": (1, 1), "end": (1, -2)}),
        ("tours", "4xN", {"start": "top-left", "end": "bottom-left"}),
        ("closed-tours", "3xN", {}),
        ("closed-tours", "1xN", {}),
        ("cuts", "2xN", {}),
        ("matchings", "2xN", {"perfect": True}),
    ],
)
def test_each_form_for_sympy_gives_the_terms(family, board, keywords):
    formula = gridcount.formula(family, board, **keywords)
    terms = dict(gridcount.table(family, board, (None, 14), **keywords))
    n, x, a = sympy.Symbol("n"), sympy.Symbol("x"), sympy.Function("a")
    series = sympy.series(formula.to_sympy("generating_function"), x, 0, 15).removeO()
    assert sympy.expand(series - sum(count * x**at for at, count in terms.items())) == 0
    assert formula.to_sympy("recurrence").subs(n, 14).replace(a, lambda at: terms[at])
    if formula.closed_form is None:
        assert formula.to_sympy() == formula.to_sympy("recurrence")
    else:
        assert [formula.to_sympy().subs(n, at) for at in (13, 14)] == [terms[13], terms[14]]
    assert formula.initial.items() <= terms.items()
    assert formula._repr_latex_().startswith("\\begin{align*}")


def test_a_proof_is_checked_and_a_guess_says_that_it_is_none():
    formula = gridcount.formula("cycles", "3xN")
    assert gridcount.verify(formula.certificate).order == len(formula.recurrence)
    forged = json.loads(formula.certificate)
    forged["initial"][-1] += "0"
    with pytest.raises(gridcount.RejectedError):
        gridcount.verify(json.dumps(forged))
    guess = gridcount.guess("cycles", "3xN")
    assert guess.recurrence == formula.recurrence and not hasattr(guess, "certificate")
    assert "onjecture" in repr(guess) and "onjecture" in guess._repr_latex_()


@pytest.mark.parametrize(
    ("family", "keywords"),
    [
        ("goishi", {"stones": 8}),
        ("zip", {"wall": ((0, 0), (0, 1))}),
        ("numbrix", {}),
        ("hidato", {}),
    ],
)
def test_a_generated_puzzle_is_a_board_with_one_answer(family, keywords):
    made = gridcount.generate(family, "5x5", 2, seed=1, **keywords)
    assert len({str(puzzle) for puzzle in made}) == 2 and is_svg(made._repr_svg_())
    for puzzle in made:
        solved = gridcount.solve(family, puzzle)
        assert solved.unique and solved.solution == puzzle.answer and is_svg(puzzle.to_svg())


def test_generate_keeps_what_it_has_when_time_runs_out():
    with pytest.raises(gridcount.LimitError, match="ran out") as raised:
        gridcount.generate("goishi", "8x8", 10**6, stones=12, seed=1, time=0.5)
    assert len(raised.value.found) > 0


def test_the_verbs_of_goishi_agree():
    census = gridcount.census("goishi", "3x4")
    puzzles = list(gridcount.puzzles("goishi", "3x4", stones=(6, None)))
    assert (
        len(puzzles) == sum(row.puzzles for size, row in census.by_stones.items() if size >= 6) > 0
    )
    puzzle, picks = puzzles[0], puzzles[0].answer.cells
    assert gridcount.grade("goishi", puzzle).grade == puzzle.grade
    hint = gridcount.hint("goishi", puzzle.url, picks[:2])
    assert hint.moves == [picks[2]] and hint.wrong_at is None and is_svg(hint.to_svg())
    less = [list(row) for row in puzzle.rows]
    less[picks[2][0]][picks[2][1]] = "."
    assert (None, picks[2]) in gridcount.fixes("goishi", less).found


def test_pictures_keep_names_as_text(tmp_path):
    graph = networkx.relabel_nodes(networkx.cycle_graph(3), {0: "<script>"})
    found = gridcount.solutions("paths", graph)
    for svg in [gridcount.heatmap("paths", graph)._repr_svg_(), found[:2].to_svg()]:
        assert "<script>" in [node.text for node in ElementTree.fromstring(svg).iter()]
    assert "<script>" not in found._repr_html_()
    found[0].save(tmp_path / "first.png")
    assert (tmp_path / "first.png").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(gridcount.InputError):
        found[0].save(tmp_path / "first.gif")


def test_too_much_work_is_a_memory_error():
    assert not gridcount.estimate("paths", "28x28", **CORNERS).fits
    for board, kind in [("28x28", gridcount.BudgetError), ("200x200", gridcount.LimitError)]:
        with pytest.raises(MemoryError) as raised:
            gridcount.count("paths", board, memory="1G")
        assert type(raised.value) is type(pickle.loads(pickle.dumps(raised.value))) is kind


def test_the_command_has_the_exit_statuses():
    assert command("count", "cycles", "3x3").stdout == "13\n"
    assert command("--version").stdout.split() == ["gridcount", gridcount.__version__]
    assert command("count", "cycles", "0x3").returncode == command("cuont").returncode == 2
    assert command("count", "cycles", "30x30", "--memory", "1G").returncode == 3


def test_the_other_libraries_stay_optional():
    program = """
import sys
sys.modules.update(dict.fromkeys(["numpy", "networkx", "sympy", "distributed", "tqdm"]))
import gridcount
print(gridcount.count("cycles", [[True] * 3] * 3))
gridcount.count("cycles", "3x3", client="tcp://127.0.0.1:1")
"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ran.stdout == "13\n" and "pip install 'gridcount[dask]'" in ran.stderr
