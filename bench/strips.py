"""Times the proof of a formula, its check and a far term, for closed tours of each height."""

import json
import tempfile
from pathlib import Path

from measure import run_once

HEIGHTS = range(2, 13)
# Past this a formula takes minutes, and only the far term is timed.
TALLEST_FORMULA = 12


def row(gridcount: str, height: int, certificate: Path) -> str:
    far = ["closed-tours", f"{height}x1e18", "--mod", "1e9+7"]
    states = json.loads(run_once([gridcount, "estimate", *far, "--json"]).output)["states"]
    proof = "| |"
    if height <= TALLEST_FORMULA:
        strip = ["closed-tours", f"{height}xN", "--json", "--certificate", str(certificate)]
        formula = run_once([gridcount, "formula", *strip])
        verify = run_once([gridcount, "verify", str(certificate)])
        order = len(json.loads(formula.output)["recurrence"])
        proof = f"{order} | {formula.seconds:.3f} s | {verify.seconds:.3f} s"
    count = run_once([gridcount, "count", *far])
    return f"| {height} | {states} | {proof} | {count.seconds:.3f} s |"


def report(gridcount: str, _runs: int) -> None:
    print("\n| height | states | order | `formula` | `verify` | length 1e18, modulo 1e9+7 |")
    print("| --- | --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        for height in HEIGHTS:
            print(row(gridcount, height, Path(folder, "certificate.json")), flush=True)
