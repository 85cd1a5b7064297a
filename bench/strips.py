"""Times the proof of a formula, its check and a far term, for closed tours of each height."""

import json
import tempfile
from pathlib import Path

from measure import run_once

HEIGHTS = range(4, 13)
MODULI = ["1e9+7", "1e8"]


def row(gridcount: str, height: int, certificate: Path) -> str:
    far = ["closed-tours", f"{height}x1e18"]
    estimate = run_once([gridcount, "estimate", *far, "--mod", MODULI[0], "--json"])
    states = json.loads(estimate.output)["states"]
    strip = ["closed-tours", f"{height}xN", "--certificate", str(certificate)]
    formula = run_once([gridcount, "formula", *strip])
    verify = run_once([gridcount, "verify", str(certificate)])
    order = len(json.loads(certificate.read_text())["recurrence"])
    counts = [run_once([gridcount, "count", *far, "--mod", modulus]) for modulus in MODULI]
    return (
        f"| {height} | {states} | {order} | {formula.seconds:.3f} s, {formula.megabytes:.0f} MB | "
        + " | ".join(f"{run.seconds:.3f} s" for run in [verify, *counts])
        + " |"
    )


def report(gridcount: str, _runs: int) -> None:
    print(
        "\n| height | states | order | `formula` | `verify`"
        " | length 1e18, modulo 1e9+7 | modulo 1e8 |"
    )
    print("| --- " * 7 + "|")
    with tempfile.TemporaryDirectory() as folder:
        for height in HEIGHTS:
            print(row(gridcount, height, Path(folder, "certificate.json")), flush=True)
