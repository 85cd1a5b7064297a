"""Runs the library's rounds of tasks on Dask."""

import asyncio
import operator
import queue
import uuid
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ._errors import ClusterError
from ._trouble import Lookout, explained
from ._worker import run_task

TICK_SECONDS = 0.05
# A report that is on its way is worth a longer wait, as an interrupt would lose it.
FETCH_SECONDS = 2.0


@dataclass
class Task:
    key: tuple[str, int]
    order: str
    # The messages of each kind that it takes, and how many it gives.
    takes: list[list[Any]]
    gives: list[int]
    where: dict[str, Any] = field(default_factory=dict)


class Executor:
    """It holds the messages that wait, and no more, so that Dask frees the rest.

    If a worker is lost, Dask works out again what it held: from the last checkpoint, whose tasks
    read files and so depend on no others.
    """

    def __init__(self, client: Any, setup: str) -> None:
        self.client, self.setup = client, setup
        # By kind, sender and receiver.
        self.messages: list[list[list[Any]]] = [[], []]
        self.pending: dict[int, Any] = {}
        # Those that are held back, by the task that each follows.
        self.following: dict[int, Task] = {}
        self.finished: queue.SimpleQueue[tuple[int, str | Exception]] = queue.SimpleQueue()
        self.lookout = Lookout(client)

    def start(self, orders: list[str], takes: list[bool], gives: list[int]) -> None:
        """Tasks with messages go to each of a worker's threads one at a time.

        A worker fetches the messages of all that it is given at once, which no plan has room for.
        And the tasks that take a result apart would queue behind the next long one.
        """
        taken = [
            own if is_taken else [] for own, is_taken in zip(self.messages, takes, strict=True)
        ]
        for kind in range(2):
            if takes[kind] or gives[kind]:
                self.messages[kind] = []
        name = f"gridcount-{uuid.uuid4().hex}"
        places = self.places() if any(takes) or any(gives) else []
        self.lookout.has_places |= bool(places)
        for at, order in enumerate(orders):
            task = Task((name, at), order, [[sent[at] for sent in kind] for kind in taken], gives)
            if places:
                task.where = {"workers": [places[at % len(places)]], "allow_other_workers": True}
            if 0 < len(places) <= at:
                self.following[at - len(places)] = task
            else:
                self.submit(task)

    def places(self) -> list[str]:
        """Where tasks should run, in turn.

        Each piece needs as much from every worker, so Dask's own choice would pile them up on one.
        """
        slots = self.client.nthreads().items()
        return [at for _, at in sorted((turn, at) for at, own in slots for turn in range(own))]

    def submit(self, task: Task) -> None:
        (name, at), near = task.key, task.gives[0]
        # Among equals, a worker begins with the task that came last.
        report = self.client.submit(
            run_task, self.setup, task.order, *task.takes, key=task.key, priority=-at, **task.where
        )
        if any(task.gives):
            parts = [slice(1), *range(1, 1 + sum(task.gives))]
            keys = [(name.replace("gridcount", "message"), at, part) for part in range(len(parts))]
            report, *messages = self.client.map(
                operator.getitem, [report] * len(parts), parts, key=keys, priority=1, **task.where
            )
            for kind, own in enumerate([messages[:near], messages[near:]]):
                self.messages[kind] += [own] if own else []
        self.pending[at] = report
        asyncio.run_coroutine_threadsafe(self.fetch(at, report), self.client.loop.asyncio_loop)

    async def fetch(self, at: int, report: Any) -> None:
        """On the client's own loop, so no time limit is needed: a busy scheduler would miss any."""
        try:
            (text,) = await self.client.gather(report, asynchronous=True)
            self.finished.put((at, text))
        except Exception as error:
            self.finished.put((at, explained(error)))

    def reports(self) -> list[tuple[int, str | Exception]]:
        found: list[tuple[int, str | Exception]] = []
        is_near = any(report.status == "finished" for report in self.pending.values())
        patience = FETCH_SECONDS if is_near else TICK_SECONDS
        with suppress(queue.Empty):
            while True:
                found.append(self.finished.get(block=not found, timeout=patience))
        if not found and self.client.status == "closed":
            raise ClusterError("the Dask client was closed; keep it open until the work is done")
        for at, report in found:
            del self.pending[at]
            if isinstance(report, str) and at in self.following:
                self.submit(self.following.pop(at))
        return found

    def stall(self) -> str | None:
        return self.lookout.stall()

    def close(self) -> None:
        held = [message for kind in self.messages for sent in kind for message in sent]
        held += [own for task in self.following.values() for kind in task.takes for own in kind]
        for future in [*self.pending.values(), *held]:
            future.release()
        self.messages, self.pending, self.following = [[], []], {}, {}
        self.lookout.close()
