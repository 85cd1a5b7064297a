"""Times the Python package beside the command, and two Dask workers beside two threads."""

import logging
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from measure import run_once

CORNERS = ["--from", "top-left", "--to", "bottom-right"]
CALLS = 41
# An exact sweep of 19x19 does not fit in it, and one with residues of 64 bits does.
MODULI_MEMORY = "1G"


def timed(call: Callable[[], object]) -> tuple[float, str]:
    started = time.perf_counter()
    answer = call()
    return time.perf_counter() - started, str(answer)


def side_by_side(runs: int, calls: list[Callable[[], object]]) -> list[float]:
    """The best time of each. They take turns, and must agree."""
    rounds = [[timed(call) for call in calls] for _ in range(runs)]
    if len({answer for results in rounds for _, answer in results}) > 1:
        sys.exit("error: the answers differ")
    return [min(seconds for seconds, _ in results) for results in zip(*rounds, strict=True)]


def bytes_sent(dask_worker: Any) -> int:
    return int(dask_worker.transfer_outgoing_bytes_total)


def measure(program: str, runs: int) -> None:
    import distributed

    import gridcount

    count = partial(gridcount.count, "paths", start="top-left", end="bottom-right", progress=False)
    command = [program, "count", "paths", "16x16", *CORNERS, "--threads", "1"]
    ours, line = side_by_side(
        CALLS, [partial(count, "16x16", threads=1), lambda: run_once(command).output]
    )
    print("\n| corner paths | from Python | the command | times as long |\n" + "| --- " * 4 + "|")
    print(f"| 16x16 | {ours:.3g} s | {line:.3g} s | {ours / line:.2f} |")

    local = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        memory_limit="8G",
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        silence_logs=logging.ERROR,
    )
    print("\n| corner paths | two workers | two threads | times as long | sent between workers |")
    print("| --- " * 5 + "|")
    rows: list[tuple[str, str, bool, dict[str, Any]]] = [
        ("19x19, moduli spread", "19x19", False, {"memory": MODULI_MEMORY}),
        ("19x19, state split, exact", "19x19", True, {}),
        ("19x19, state split, modulo 2^64", "19x19", True, {"mod": 2**64}),
        ("20x20, state split, modulo 2^64", "20x20", True, {"mod": 2**64}),
        ("20x20, state split, residues of 32 bits", "20x20", True, {"mod": 2**32 - 2**20 - 1}),
    ]
    with local, distributed.Client(local) as client:
        for name, size, split, keywords in rows:
            before = sum(client.run(bytes_sent).values())
            there = partial(count, size, client=client, split=split, **keywords)
            workers, threads = side_by_side(
                runs, [there, partial(count, size, threads=2, **keywords)]
            )
            sent = (sum(client.run(bytes_sent).values()) - before) / runs
            print(
                f"| {name} | {workers:.3g} s | {threads:.3g} s | {workers / threads:.2f}"
                f" | {sent / 1e6:,.0f} MB |",
                flush=True,
            )


def report(program: str, runs: int) -> None:
    # In a process of its own, as this one's size shows in that of its children.
    subprocess.run([sys.executable, __file__, program, str(runs)], check=True)


if __name__ == "__main__":
    measure(sys.argv[1], int(sys.argv[2]))
