"""A Dask cluster, as the library wants one. The library decides what the tasks are."""

import asyncio
import logging
import time
from concurrent.futures import Future, wait
from contextlib import ExitStack
from typing import Any

import distributed

from ._errors import ClusterError, InputError, brief
from ._executor import TICK_SECONDS, Executor
from ._limits import Limits, Room, limits_of, rooms
from ._trouble import workers_of

CONNECT_SECONDS = 10


def close_quietly(client: Any) -> None:
    """If the scheduler is lost, Dask logs tracebacks here that would bury our own message."""
    theirs, silence = logging.getLogger("distributed.client"), logging.Filter("gridcount")
    theirs.addFilter(silence)
    try:
        client.close()
    finally:
        theirs.removeFilter(silence)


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
            stack.callback(close_quietly, made)
            client = made
        if not isinstance(client, distributed.Client) or client.asynchronous:
            raise InputError(
                f"`client` is {brief(client)}; give a dask.distributed.Client that is not "
                "asynchronous, or a scheduler's address"
            )
        if client.status == "closed":
            raise InputError("`client` is closed; give one that is open, or a scheduler's address")
        self.client = client
        self.surveying: Future[list[Room]] | None = None

    def workers(self) -> list[Room] | None:
        """None until all have answered, so that the library can take an interrupt meanwhile."""
        if self.surveying is None:
            loop = self.client.loop.asyncio_loop
            self.surveying = asyncio.run_coroutine_threadsafe(self.survey(), loop)
        if not wait([self.surveying], TICK_SECONDS).done:
            return None
        surveyed, self.surveying = self.surveying, None
        return surveyed.result()

    async def survey(self) -> list[Room]:
        deadline = time.monotonic() + CONNECT_SECONDS
        while not (found := await self.limits()) and time.monotonic() < deadline:
            await asyncio.sleep(TICK_SECONDS)
        # The library has the words for a cluster that stays empty.
        return [room for neighbours in found.values() for room in rooms(neighbours)]

    async def limits(self) -> dict[str, list[Limits]]:
        """By machine. A worker that cannot be reached is left out, as Dask will soon drop it."""
        workers = await workers_of(self.client)
        answers = await self.client.run(limits_of, workers=list(workers), on_error="return")
        found: dict[str, list[Limits]] = {}
        for at, answer in answers.items():
            if not isinstance(answer, Exception):
                found.setdefault(workers[at]["host"], []).append(answer)
            elif not isinstance(answer, OSError):
                raise ClusterError(
                    f"the worker at {at} cannot run this gridcount ({type(answer).__name__}: "
                    f"{answer}); install the same on every machine, and restart the workers"
                ) from answer
        return found

    def executor(self, setup: str) -> Executor:
        return Executor(self.client, setup)
