import doctest
import inspect
import pickle
import re
import subprocess
import sys
from pathlib import Path

import pytest

import gridcount


@pytest.mark.parametrize(
    "page", ["README.md", "docs/python.md", "docs/sets.md", "docs/graphillion.md"]
)
def test_the_examples_print_what_the_page_says(page):
    blocks = re.findall(r"```pycon\n(.*?)```", Path(page).read_text(encoding="utf-8"), re.DOTALL)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, page, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried > 0 and failed == 0


def test_the_calls_that_stand_for_graphillions_run():
    import networkx

    rows = re.findall(
        r"^\| `.*\| `(.*)` \|$", Path("docs/graphillion.md").read_text(), re.MULTILINE
    )
    graph = networkx.grid_2d_graph(3, 4)
    s = gridcount.solutions("paths", graph)
    names = {"g": graph, "a": (0, 0), "b": (2, 3), "v": (1, 1), "k": 3, "s": s, "x": s[0]}
    names |= {"e": ((0, 0), (0, 1)), "w": dict.fromkeys(graph.edges, 2), **vars(gridcount)}
    names |= {"p": dict.fromkeys(graph.edges, 0.5), "d": graph.to_directed(), "pickle": pickle}
    names["t"] = gridcount.solutions("cycles", graph)
    assert len(rows) > 60
    for call in rows:
        assert eval(call.replace("\\|", "|"), names) is not None, call


def test_all_that_is_exported_says_what_it_is():
    assert doctest.testmod(gridcount) == (0, 2)
    for name in [*gridcount.__all__, "list"]:
        assert inspect.getdoc(getattr(gridcount, name)), name


def test_the_stub_agrees_with_the_native_module():
    checked = subprocess.run(
        [
            sys.executable,
            "-m",
            "mypy.stubtest",
            "--mypy-config-file=pyproject.toml",
            "gridcount._native",
        ],
        capture_output=True,
        text=True,
    )
    assert checked.returncode == 0, checked.stdout
