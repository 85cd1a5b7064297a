"""Runs commands in turn, and keeps each one's best time and its peak memory."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass

# The unit of ru_maxrss.
RSS_BYTES = 1 if sys.platform == "darwin" else 1024
# Of a long list only the lines are counted, as this script's size shows in its children's.
KEPT_BYTES = 1 << 20


@dataclass(frozen=True)
class Measurement:
    output: str
    lines: int
    seconds: float
    megabytes: float


def run_once(command: Sequence[str], limit: float | None = None) -> Measurement:
    """Times the whole process. Its memory reads as at least this script's own, about 15 MB.

    An argument `{folder}` stands for an empty folder. A run that is ended at the limit, in seconds,
    has no output.
    """
    with tempfile.TemporaryDirectory() as folder:
        return measured([folder if word == "{folder}" else word for word in command], limit)


def measured(command: Sequence[str], limit: float | None) -> Measurement:
    started = time.perf_counter()
    environment = os.environ | {"OMP_NUM_THREADS": "1"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as child:
        assert child.stdout is not None
        ending = threading.Timer(limit or threading.TIMEOUT_MAX, child.kill)
        ending.daemon = True
        ending.start()
        output = child.stdout.read(KEPT_BYTES)
        lines = output.count(b"\n")
        while more := child.stdout.read(KEPT_BYTES):
            lines += more.count(b"\n")
        ending.cancel()
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - started
        child.returncode = os.waitstatus_to_exitcode(status)
    if limit is not None and seconds >= limit:
        output = b""
    elif child.returncode != 0:
        sys.exit(f"error: `{' '.join(command)}` ended with status {child.returncode}")
    return Measurement(output.decode().strip(), lines, seconds, usage.ru_maxrss * RSS_BYTES / 1e6)


def best_of(runs: int, commands: Sequence[Sequence[str]]) -> list[Measurement]:
    """The commands take turns, so that a slow spell of the machine falls on all alike."""
    rounds = [[run_once(command) for command in commands] for _ in range(runs)]
    return [
        Measurement(
            results[0].output,
            results[0].lines,
            min(result.seconds for result in results),
            max(result.megabytes for result in results),
        )
        for results in zip(*rounds, strict=True)
    ]
