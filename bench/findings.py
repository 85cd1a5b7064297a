"""Works out the tables of docs/findings.md, and writes each below the comment that names it."""

import json
import random
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from statistics import mean
from typing import Any

import collection

PAGE = Path(__file__).parent.parent / "docs" / "findings.md"
RUNGS = ["line", "reach", "dead", "probe", "search"]
DRAWS = 4000
PUZZLES = 100
Row = Iterable[object]


def ask(command: str, board: str = "") -> list[Any]:
    """Each line of JSON. Running out of time is an answer too: the lines so far."""
    words = [sys.argv[1], *command.split(), "--json", "--quiet"]
    done = subprocess.run(words, input=board, capture_output=True, text=True, check=False)
    if done.returncode != 0 and "--time ran out" not in done.stderr:
        sys.exit(f"{command}: {done.stderr}")
    return [json.loads(line) for line in done.stdout.splitlines()]


def censuses(grids: str) -> Iterator[Row]:
    keys = ["clearable", "puzzles", "fewest_stones", "peak_stones", "clean_puzzles"]
    yield ["grid", "reversal", "clearable", "puzzles", "fewest stones", "peak stones", "clean"]
    for grid in grids.split():
        for flag in ["", "--allow-reversal"]:
            [census] = ask(f"census goishi {grid} {flag}")
            yield [grid, "yes" if flag else "no", *(census[key] or "" for key in keys)]


def full_boards() -> Iterator[Row]:
    yield ["board", "answers, from n = 1"]
    for board, last in [("2xN", 12), ("3xN", 10), ("4xN", 7), ("5xN", 6), ("NxN", 5)]:
        [table] = ask(f"table goishi {board} --n 1..{last}")
        yield [board, ", ".join(term["count"] for term in table["terms"])]


def random_layouts() -> Iterator[Row]:
    yield ["board", "stones", "layouts drawn", "clearable", "puzzles"]
    draws = random.Random(1)
    for side, stones in [(6, 15), (8, 22)]:
        counts = []
        for _ in range(DRAWS):
            cells = draws.sample("o" * stones + "." * (side * side - stones), side * side)
            rows = ["".join(cells[at : at + side]) for at in range(0, len(cells), side)]
            counts.append(int(ask("count goishi -", "\n".join(rows))[0]["count"]))
        shares = [sum(count > 0 for count in counts) / DRAWS, counts.count(1) / DRAWS]
        yield [f"{side}x{side}", stones, DRAWS, *(f"{share:.1%}" for share in shares)]


def methods() -> Iterator[Row]:
    yield ["board", "stones", "`random`", "`climb`"]
    for size, stones in [("6x6", 15), ("8x8", 22), ("8x8", 26), ("10x10", 30), ("10x10", 35)]:
        cells = []
        for method in ["random", "climb"]:
            flags = f"--stones {stones} --method {method} --count {PUZZLES} --time 30 --seed 1"
            started = time.perf_counter()
            found = len(ask(f"generate goishi {size} {flags} --threads 1"))
            seconds = time.perf_counter() - started
            cells.append(f"{1000 * seconds / found:.1f} ms" if found else "none in 30 s")
        yield [size, stones, *cells]


def shipped() -> Iterator[Row]:
    yield ["board", "moves", "turns", "fly-overs", *RUNGS]
    for side in collection.STONES:
        lines = collection.path(side).read_text().splitlines()
        grades = [ask("grade goishi -", line)[0] for line in lines]
        moves, *others = (
            mean(int(it[key]) for it in grades) for key in ["moves", "turns", "fly_overs"]
        )
        rungs = [
            f"{mean(int(it['forced'][rung]) for it in grades) / moves:.0%},"
            f" {mean(int(it['nodes'][rung]) for it in grades):.0f}"
            for rung in RUNGS
        ]
        yield [f"{side}x{side}", *(f"{figure:.1f}" for figure in [moves, *others]), *rungs]


TABLES: dict[str, Callable[[], Iterator[Row]]] = {
    "censuses": lambda: censuses("3x4 4x4 4x5 3x7 3x8 4x6 5x5 5x6"),
    "floors": lambda: censuses("1x24 2x13 3x3"),
    "full boards": full_boards,
    "random layouts": random_layouts,
    "methods": methods,
    "collection": shipped,
}


def main() -> None:
    for name, rows in TABLES.items():
        head, *body = ([str(cell) for cell in row] for row in rows())
        table = "".join(f"| {' | '.join(row)} |\n" for row in [head, ["---"] * len(head), *body])
        marker = f"<!-- {name} -->\n\n"
        PAGE.write_text(re.sub(marker + r"(\|.*\n)*", marker + table, PAGE.read_text()))
        print(table, flush=True)


if __name__ == "__main__":
    main()
