"""Sets what `estimate` says beside what the count then takes, for questions to every engine."""

import json
import shlex

from measure import best_of

CORNERS = "--from top-left --to bottom-right"
QUESTIONS = [
    f"paths 18x18 {CORNERS}",
    f"paths 17x17 {CORNERS} --memory 100M",
    f"paths 14x14 {CORNERS} --by cells",
    "paths 12x14",
    "cycles 17x17",
    "cycles 13x500",
    "closed-tours 18x18",
    "tours 15x15 --from center",
    "cuts 15x15",
    "cuts 12x12 --equal",
    f"paths 13x13 {CORNERS} --engine frontier",
    "cycles 8x8 --wrap both",
    "closed-tours 5x10 --moves knight",
    "paths 7x7 --moves king",
    "forests 12x12",
    "regions 14x14",
    "matchings 20x20",
    "loop-covers 18x18",
    "cuts 7x7 --parts 3",
    "independent-sets 22x22",
    "dominating-sets 13x13",
    "colourings 10x10 --colours 4",
    "tilings 6x10 --tile pentominoes --each-once",
    "arrays 16x16 --rule 'x == 0 or sum(neighbours) <= 1'",
    "locks 4x5",
    "locks 5x5",
    "locks 6x6 --cells ..6",
    "goishi 4x5",
    "paths 41x41 --from center --steps 20",
    "paths 21x21 --from center --steps 9 --moves king",
    "paths 21x21 --from center --steps 8 --moves knight",
    "cycles 60x60 --wrap both --cells 20",
    "cuts 7x7 --parts 7 --equal",
    "cuts 8x8 --parts 16 --equal",
    "trees 100x100",
    "trees 400x400 --mod 1000000007",
    "matchings 140x140 --perfect",
    "closed-tours 12x1e18 --mod 1000000007",
    "cycles 9x1e18 --mod 1e8",
    "tours 5x1000000 --from top-left --to bottom-right",
]


def report(gridcount: str, runs: int) -> None:
    print("\n| question | engine | estimated in | count | forecast time | forecast memory | |")
    print("| --- " * 7 + "|")
    for question in QUESTIONS:
        words = [*shlex.split(question), "--threads", "1", "--quiet"]
        commands = [[gridcount, "estimate", *words, "--json"], [gridcount, "count", *words]]
        planned, counted = best_of(runs, commands)
        estimate = json.loads(planned.output)
        print(
            f"| `{question.replace(CORNERS, '…')}` | {estimate['engine']} | {planned.seconds:.2f} s"
            f" | {counted.seconds:.2g} s, {counted.megabytes:.0f} MB"
            f" | {estimate['seconds'] / counted.seconds:.1f}"
            f" | {estimate['memory_bytes'] / 1e6 / counted.megabytes:.1f}"
            f" | {'bound' if estimate['is_bound'] else ''} |",
            flush=True,
        )
