"""Times the verbs that show routes, beside the count of the same routes."""

from measure import best_of

QUESTION = "paths 17x18 --from top-left --to bottom-right --threads 1 --memory 8G --quiet"
VERBS = ["count", "sample --samples 1000 --seed 1 --json", "heatmap --json", "best --max"]


def report(gridcount: str, runs: int) -> None:
    commands = [[gridcount, *verb.split(), *QUESTION.split()] for verb in VERBS]
    results = best_of(runs, commands)
    print("\n| corner paths 17x18 | time | memory | times the count |\n" + "| --- " * 4 + "|")
    for verb, own in zip(VERBS, results, strict=True):
        print(
            f"| `{verb}` | {own.seconds:.3g} s | {own.megabytes:.0f} MB"
            f" | {own.seconds / results[0].seconds:.1f} |"
        )
