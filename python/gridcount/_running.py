"""Runs slow work on a thread of its own, while the caller's shows progress and takes Ctrl-C."""

import json
import logging
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, nullcontext
from typing import Any, TypeVar

from . import _native
from ._errors import in_python

T = TypeVar("T")
Progress = bool | Callable[[float], object] | None

TICK_SECONDS = 0.05
# Work that is over sooner shows no bar.
BAR_DELAY_SECONDS = 0.5
# Work that has nothing to save, and has not stopped by then, is left to stop by itself.
PATIENCE_SECONDS = 1.0

log = logging.getLogger("gridcount")


class Bar:
    def __init__(self, doing: str = "counting") -> None:
        self.doing = doing
        self.started = time.monotonic()
        self.bar: Any = None

    def show(self, done: float) -> None:
        if self.bar is None and time.monotonic() - self.started >= BAR_DELAY_SECONDS:
            from tqdm import tqdm

            layout = self.doing + " {percentage:3.0f}%|{bar}| {remaining} left"
            self.bar = tqdm(total=1.0, initial=done, leave=False, smoothing=0, bar_format=layout)
        if self.bar is not None and done > self.bar.n:
            self.bar.update(done - self.bar.n)

    def close(self) -> None:
        if self.bar is not None:
            self.bar.close()


def show(progress: Progress, done: float, bar: Bar) -> None:
    if callable(progress):
        progress(done)
    elif progress:
        bar.show(done)


def is_watched() -> bool:
    return "ipykernel" in sys.modules or sys.stderr is not None and sys.stderr.isatty()


class Terminated(BaseException):
    """A signal has come that would have ended the process."""


@contextmanager
def ending_afterwards() -> Iterator[None]:
    """Has SIGTERM and SIGHUP first stop the block, as Ctrl-C would, and then end the process.

    A signal that the program handles or ignores is left alone.
    """
    is_main = threading.current_thread() is threading.main_thread()
    known = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    taken = [own for own in known if is_main and signal.getsignal(own) == signal.SIG_DFL]
    come: list[int] = []

    def stop(number: int, _frame: object) -> None:
        come.append(number)
        if len(come) == 1:
            raise Terminated

    try:
        for own in taken:
            signal.signal(own, stop)
        yield
    finally:
        for own in taken:
            signal.signal(own, signal.SIG_DFL)
        if come:
            signal.raise_signal(come[0])
            # The first process of a container is immune to the default action.
            raise SystemExit(128 + come[0])


class Runner:
    """For the work of one question. Whatever `progress` or `at_each_tick` raises stops the work."""

    def __init__(self, progress: Progress = None, saves: bool = False) -> None:
        self.watch = _native.Watch()
        self.progress = is_watched() if progress is None else progress
        self.saves = saves
        self.at_each_tick: Callable[[], None] = lambda: None

    def run(self, job: Callable[..., T], *arguments: object) -> T:
        with ending_afterwards() if self.saves else nullcontext():
            return self.follow(job, *arguments)

    def follow(self, job: Callable[..., T], *arguments: object) -> T:
        outcome: Future[T] = Future()

        def work() -> None:
            try:
                outcome.set_result(job(*arguments))
            except BaseException as error:
                outcome.set_exception(error)

        bar = Bar()
        self.watch.reset()
        try:
            threading.Thread(target=work, name="gridcount", daemon=True).start()
            while not wait([outcome], TICK_SECONDS).done:
                self.at_each_tick()
                show(self.progress, self.tell(), bar)
        except BaseException:
            self.watch.cancel()
            wait([outcome], None if self.saves else PATIENCE_SECONDS)
            raise
        finally:
            bar.close()
            self.tell()
        return outcome.result()

    def tell(self) -> float:
        """Logs the notes that are new, and gives the share of the work that is done."""
        done, notes = self.watch.news()
        for is_warning, note in notes:
            log.log(
                logging.WARNING if is_warning else logging.INFO, "%s", in_python(json.loads(note))
            )
        return done

    def items(self, stream: "_native.Stream[T]") -> Iterator[T]:
        while batch := self.run(stream.more):
            yield from batch
        stream.close()
