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
    "corner paths 17x17": f"count paths 17x17 {CORNERS}",
    "forests 11x11": "count forests 11x11",
}
ASKED_TIMES = 4


def output(*command: str | Path) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.strip()


def report(gridcount: str, runs: int) -> None:
    output(ROOT / "scripts/web", "build")
    os.environ["CHROMIUM"] = output(ROOT / "scripts/chromium")
    print("\n| question | command | page, first time | times as long | again | times as long |")
    print("| --- | --- | --- | --- | --- | --- |")
    for name, line in QUESTIONS.items():
        native, first, again = [], [], []
        for _ in range(runs):
            (ours,) = best_of(ASKED_TIMES, [[gridcount, *line.split(), "--threads", "1"]])
            printed = output("node", ROOT / "web/tests/timing.js", line, str(ASKED_TIMES))
            turns = [json.loads(turn) for turn in printed.splitlines()]
            if any(turn["answer"] != ours.output for turn in turns):
                sys.exit(f"error: {name}: the command says {ours.output}, the page {printed}")
            native.append(ours.seconds)
            first.append(turns[0]["seconds"])
            again += [turn["seconds"] for turn in turns[1:]]
        cells = [f"{min(own):.3g} s | {min(own) / min(native):.1f}" for own in (first, again)]
        print(f"| {name} | {min(native):.3g} s | {' | '.join(cells)} |", flush=True)
