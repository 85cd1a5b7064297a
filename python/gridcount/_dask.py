"""A Dask cluster, as the library wants one. The library decides what the tasks are."""

import asyncio
import operator
import queue
import uuid
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

import distributed

from ._errors import ClusterError, InputError, brief
from ._worker import carry_out

CONNECT_SECONDS = 10
TICK_SECONDS = 0.05


class Cluster:
    def __init__(self, client: Any, stack: ExitStack) -> None:
        if isinstance(client, str):
            try:
                made = distributed.Client(client, timeout=CONNECT_SECONDS, set_as_default=False)
            except (OSError, ValueError) as error:
                raise ClusterError(
                    f"no scheduler answers at {brief(client)}: {error}. Give the address that "
                    "`dask scheduler` prints"
                ) from error
            stack.callback(made.close)
            client = made
        if not isinstance(client, distributed.Client) or client.asynchronous:
            raise InputError(
                f"`client` is {brief(client)}; give a dask.distributed.Client that is not "
                "asynchronous, or a scheduler's address"
            )
        self.client = client

    def workers(self) -> list[tuple[int, int]]:
        """The tasks that each runs at once, and its memory."""
        # The library has the words for a cluster that stays empty.
        with suppress(TimeoutError):
            self.client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        found = self.client.scheduler_info(n_workers=-1)["workers"].values()
        unlimited = distributed.system.MEMORY_LIMIT // max(len(found), 1)
        return [(own["nthreads"], own["memory_limit"] or unlimited) for own in found]

    def crew(self, brief: str) -> "Crew":
        return Crew(self.client, brief)


class Crew:
    """It holds the parcels that wait, and no more, so that Dask frees the rest.

    If a worker is lost, Dask works out again what it held: from the last checkpoint, whose tasks
    read files and so depend on no others.
    """

    def __init__(self, client: Any, brief: str) -> None:
        self.client, self.brief = client, brief
        # By kind, sender and receiver.
        self.parcels: list[list[list[Any]]] = [[], []]
        self.pending: dict[int, Any] = {}
        self.finished: queue.SimpleQueue[tuple[int, Future[str]]] = queue.SimpleQueue()

    def start(self, orders: list[str], takes: list[bool], gives: list[int]) -> None:
        taken = [own if is_taken else [] for own, is_taken in zip(self.parcels, takes, strict=True)]
        for kind in range(2):
            if takes[kind] or gives[kind]:
                self.parcels[kind] = []
        token, places = uuid.uuid4().hex, self.places(any(takes) or any(gives))
        for task, order in enumerate(orders):
            where = places[task % len(places)]
            near, far = ([sent[task] for sent in kind] for kind in taken)
            key = (f"gridcount-{token}", task)
            whole = self.client.submit(carry_out, self.brief, order, near, far, key=key, **where)
            parts = range(1 + sum(gives))
            keys = [(f"parcel-{token}", task, part) for part in parts]
            report, *parcels = self.client.map(
                operator.getitem, [whole] * len(parts), parts, key=keys, priority=1, **where
            )
            for kind, own in enumerate([parcels[: gives[0]], parcels[gives[0] :]]):
                self.parcels[kind] += [own] if own else []
            self.pending[task] = report
            fetched = asyncio.run_coroutine_threadsafe(
                fetch(self.client, report), self.client.loop.asyncio_loop
            )
            fetched.add_done_callback(partial(put, self.finished, task))

    def places(self, exchanges: bool) -> list[dict[str, Any]]:
        """Where tasks should run, in turn.

        Each piece needs as much from every worker, so Dask's own choice would pile them up on one.
        """
        slots = self.client.nthreads() if exchanges else {}
        turns = sorted((turn, worker) for worker, own in slots.items() for turn in range(own))
        return [{"workers": [worker], "allow_other_workers": True} for _, worker in turns] or [{}]

    def reports(self) -> list[tuple[int, str]]:
        try:
            task, fetched = self.finished.get(timeout=TICK_SECONDS)
        except queue.Empty:
            return []
        report = fetched.result()
        del self.pending[task]
        return [(task, report)]

    def close(self) -> None:
        held = [parcel for kind in self.parcels for sent in kind for parcel in sent]
        for future in [*self.pending.values(), *held]:
            future.release()
        self.parcels, self.pending = [[], []], {}


async def fetch(client: Any, report: Any) -> str:
    """On the client's own loop, so no time limit is needed: a busy scheduler would miss any."""
    return str(await client.gather(report, asynchronous=True))


def put(
    finished: "queue.SimpleQueue[tuple[int, Future[str]]]", task: int, fetched: Future[str]
) -> None:
    finished.put((task, fetched))
