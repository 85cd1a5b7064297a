"""Why a Dask cluster has stalled or failed, and the way out."""

import asyncio
import time
from contextlib import suppress
from typing import Any

from distributed.client import FutureCancelledError
from distributed.scheduler import KilledWorker, NoValidWorkerError, NoWorkerError

from ._errors import ClusterError

LOOK_SECONDS = 2.0
SILENCE_SECONDS = 30.0


def explained(error: Exception) -> Exception:
    """A task's failure, in our words if it is Dask's doing."""
    if isinstance(error, KilledWorker):
        why = (
            f"a task has lost {error.allowed_failures + 1} of its workers, the last at "
            f"{error.last_worker.address}, so Dask gave it up. If their logs say that they ran out "
            "of memory, lower `--memory`; if they were taken away, start the scheduler with a "
            "higher distributed.scheduler.allowed-failures"
        )
    elif isinstance(error, NoWorkerError | NoValidWorkerError):
        why = (
            f"the cluster had no worker for {error.timeout:g} s, so Dask gave up. Start some with "
            "`dask worker`, or raise distributed.scheduler.no-workers-timeout"
        )
    elif isinstance(error, FutureCancelledError):
        why = (
            f"Dask cancelled the tasks (its reason: {error.reason}). See that the scheduler is "
            "running, and that nothing restarts the cluster or closes the client"
        )
    else:
        return error
    failure = ClusterError(why)
    failure.__cause__ = error
    return failure


class Lookout:
    """Notices when Dask waits, which by default it does for ever and without a word."""

    def __init__(self, client: Any) -> None:
        self.found: str | None = None
        self.answered = time.monotonic()
        # Whether any task names the worker that it should run on.
        self.has_places = False
        self.looking = asyncio.run_coroutine_threadsafe(self.look(client), client.loop.asyncio_loop)

    async def look(self, client: Any) -> None:
        known: dict[str, Any] = {}
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            # The tasks themselves fail if the scheduler is lost.
            with suppress(Exception):
                before, known = known, await workers_of(client)
                self.found, self.answered = stall_among(known), time.monotonic()
                is_idle = not any(tasks_in(own, "executing") for own in known.values())
                if self.has_places and known and (is_idle or known.keys() - before.keys()):
                    await client.run_on_scheduler(place_strays)

    def stall(self) -> str | None:
        if time.monotonic() - self.answered > LOOK_SECONDS + SILENCE_SECONDS:
            return "the scheduler does not answer, so the count waits; see that it is running"
        return self.found

    def close(self) -> None:
        self.looking.cancel()


def place_strays(dask_scheduler: Any) -> None:
    """Dask offers a task that once found no worker only to the one that it names, though that is
    gone and the task allows others."""
    strays = [task.key for task in dask_scheduler.unrunnable if task.loose_restrictions]
    dask_scheduler.transitions(dict.fromkeys(strays, "processing"), f"gridcount-{time.time()}")


def tasks_in(worker: dict[str, Any], *states: str) -> int:
    return sum(worker["metrics"].get("task_counts", {}).get(state, 0) for state in states)


async def workers_of(client: Any) -> dict[str, Any]:
    """Those that are not leaving. `scheduler_info` would give an old list if it got no answer."""
    found = (await client.scheduler.identity(n_workers=-1))["workers"]
    return {at: own for at, own in found.items() if own["status"] in ("running", "paused")}


def stall_among(workers: dict[str, Any]) -> str | None:
    if not workers:
        return "the cluster has no worker left, so the count waits; start some with `dask worker`"
    # A paused worker finishes what it has begun, and keeps what it was given.
    paused = [at for at, own in workers.items() if own["status"] == "paused"]
    idle = [at for at in paused if not tasks_in(workers[at], "executing")]
    stuck = [at for at in idle if tasks_in(workers[at], "ready", "waiting")]
    if stuck or len(idle) == len(workers):
        return (
            f"Dask has paused the worker at {(stuck or idle)[0]}, whose memory is past "
            "distributed.worker.memory.pause, so the count waits; free its memory or restart it"
        )
    return None
