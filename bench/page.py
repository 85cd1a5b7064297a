"""Times the web page in Chromium, beside one thread of the command."""

import json
import os
import subprocess
import sys
from pathlib import Path

from measure import best_of

ROOT = Path(__file__).parents[1]
CORNERS = "--from top-left --to bottom-right"
QUESTIONS = {
    "corner paths 14x14": f"count paths 14x14 {CORNERS}",
    "corner paths 16x16": f"count paths 16x16 {CORNERS}",
    "forests 10x10": "count forests 10x10",
}
ASKED_TIMES = 3


def output(*command: str | Path) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.strip()


def page_seconds(address: str, line: str, answer: str) -> list[float]:
    printed = output("node", ROOT / "web/tests/timing.js", address, line, str(ASKED_TIMES))
    turns = [json.loads(turn) for turn in printed.splitlines()]
    if any(turn["answer"] != answer for turn in turns):
        sys.exit(f"error: {line}: the command says {answer}, the page {printed}")
    return [turn["seconds"] for turn in turns]


def report(gridcount: str, runs: int) -> None:
    output(ROOT / "scripts/web", "build")
    os.environ["CHROMIUM"] = output(ROOT / "scripts/chromium")
    print("\n| question | command | from the front page | again | cold |")
    print("| --- | --- | --- | --- | --- |")
    for name, line in QUESTIONS.items():
        native, first, again, cold = [], [], [], []
        for _ in range(runs):
            (ours,) = best_of(ASKED_TIMES, [[gridcount, *line.split(), "--threads", "1"]])
            native.append(ours.seconds)
            seconds = page_seconds("#", line, ours.output)
            first.append(seconds[0])
            again += seconds[1:]
            cold.append(page_seconds("#q=--version", line, ours.output)[0])
        best = [min(own) for own in (first, again, cold)]
        cells = [f"{own:.3g} s, {own / min(native):.1f} times" for own in best]
        print(f"| {name} | {min(native):.3g} s | {' | '.join(cells)} |", flush=True)
