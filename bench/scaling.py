"""Times corner paths on growing squares, for each state and step, beside the memory's speed."""

from pathlib import Path

from measure import best_of, run_once

SIDES = range(15, 21)
EDGES_PER_PASS = 8
# A pass reads each residue, and writes it back.
BYTES_PER_STATE_AND_PASS = 16


def motzkin(n: int) -> int:
    before, last = 1, 1
    for k in range(2, n + 1):
        before, last = last, ((2 * k + 1) * last + (3 * k - 3) * before) // (k + 2)
    return last


def report(gridcount: str, runs: int) -> None:
    bandwidth = float(run_once([str(Path(gridcount).parent / "examples" / "bandwidth")]).output)
    corners = ["--from", "top-left", "--to", "bottom-right", "--threads", "1"]
    exact = [[gridcount, "count", "paths", f"{side}x{side}", *corners] for side in SIDES]
    results = best_of(runs, exact + [[*command, "--mod", "2^64"] for command in exact])
    print("\n| side | states | exact | a state and step | modulo 2^64 | a state and step", end="")
    print(f" | of {bandwidth / 1e9:.0f} GB/s |\n" + "| --- " * 7 + "|")
    for side, whole, residue in zip(SIDES, results, results[len(SIDES) :], strict=False):
        states, rows = motzkin(side + 1) - motzkin(side - 1), -(-side // 2)
        steps, passes = rows * side, rows * -(-(side - 1) // EDGES_PER_PASS)
        traffic = states * passes * BYTES_PER_STATE_AND_PASS / residue.seconds
        print(
            f"| {side} | {states:,} | {whole.seconds:.3g} s, {whole.megabytes:.0f} MB"
            f" | {whole.seconds / states / steps * 1e9:.2f} ns | {residue.seconds:.3g} s"
            f" | {residue.seconds / states / steps * 1e9:.2f} ns | {traffic / bandwidth:.0%} |"
        )
