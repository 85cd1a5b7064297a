"""Makes the collection of Goishi Hiroi puzzles: six of each grade on each size, easiest first."""

import sys
from pathlib import Path

from measure import run_once

FOLDER = Path(__file__).parent.parent / "collection"
GRADES = ["reach", "dead", "probe", "search"]
# By side: the stones for each grade.
STONES = {
    5: [9, 11, 12, 13],
    6: [11, 14, 15, 16],
    7: [13, 17, 19, 20],
    8: [16, 20, 22, 24],
    10: [20, 26, 28, 30],
}


def path(side: int) -> Path:
    return FOLDER / f"goishi-{side}x{side}.jsonl"


def main(gridcount: str) -> None:
    for side, counts in STONES.items():
        lines = []
        for grade, stones in zip(GRADES, counts, strict=True):
            flags = f"--stones {stones} --grade {grade} --count 6 --seed {stones} --time 10m --json"
            command = [gridcount, "generate", "goishi", f"{side}x{side}", *flags.split()]
            lines.append(run_once(command).output + "\n")
        path(side).write_text("".join(lines))


if __name__ == "__main__":
    main(sys.argv[1])
