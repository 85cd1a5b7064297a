"""What runs on a Dask worker."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import distributed
import numpy

from . import _native
from ._running import Runner

# A worker holds memory for the next task, until none has come for so long.
IDLE_SECONDS = 5.0
LEAVING = ("closing", "closed")


class Keeper:
    """Keeps the latest worker of this process."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.kept: dict[str, _native.Worker] = {}
        self.timer = threading.Timer(0, self.forget)

    @contextmanager
    def worker(self, setup: str) -> Iterator[_native.Worker]:
        with self.lock:
            self.timer.cancel()
            if setup not in self.kept:
                self.kept.clear()
                self.kept[setup] = _native.Worker(setup)
            worker = self.kept[setup]
        try:
            yield worker
        finally:
            with self.lock:
                self.timer.cancel()
                self.timer = threading.Timer(IDLE_SECONDS, self.forget)
                self.timer.daemon = True
                self.timer.start()

    def forget(self) -> None:
        with self.lock:
            self.kept.clear()


keeper = Keeper()


def run_task(setup: str, order: str, near: list[Any], far: list[Any]) -> list[Any]:
    """Gives the report, and then the messages as arrays, which Dask sends without a copy."""
    worker = distributed.get_worker()
    key = worker.get_current_task()

    # Dask cannot stop a thread, and a sweep may have hours to go. It may want the task again before
    # this has stopped, so an error would end the count.
    def check_is_wanted() -> None:
        task = worker.state.tasks.get(key)
        if task is None or task.state == "cancelled" or worker.status.name in LEAVING:
            raise distributed.Reschedule

    runner = Runner(progress=False, saves=True)
    runner.at_each_tick = check_is_wanted
    with keeper.worker(setup) as native:
        report, messages = runner.run(native.run, order, [near, far], runner.watch)
    return [report, *(numpy.frombuffer(own, numpy.uint8) for kind in messages for own in kind)]
