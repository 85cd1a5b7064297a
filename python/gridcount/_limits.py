"""How much memory each Dask worker may take, by its own settings and its own machine."""

import os
from collections import Counter
from typing import Any, NamedTuple, TypedDict

import dask
import distributed
import psutil

# Of all that there is, this much is left for errors in the forecast and for the system.
MARGIN = 0.1
DEFAULT_TERMINATE = 0.95


class Limits(TypedDict):
    pid: int
    slots: int
    limit: int | None
    # The shares of the limit at which Dask spills or pauses, and at which it ends the worker.
    slowed_at: list[float]
    ended_at: float
    # What the process may have of its machine, as in a container, and all that the machine has.
    system: int
    machine: int


class Room(NamedTuple):
    """The library's `Worker`."""

    slots: int
    memory: int
    utmost_memory: int


def limits_of(dask_worker: Any) -> Limits:
    """Runs on a worker, as the scheduler knows neither its thresholds nor its machine."""
    own = dask_worker.memory_manager
    shares = [own.memory_target_fraction, own.memory_spill_fraction, own.memory_pause_fraction]
    terminate = dask.config.get("distributed.worker.memory.terminate")
    return Limits(
        pid=os.getpid(),
        slots=dask_worker.state.nthreads,
        limit=own.memory_limit,
        slowed_at=[share for share in shares if share and own.memory_limit],
        ended_at=min(own.memory_limit and terminate or 1, DEFAULT_TERMINATE),
        system=distributed.system.MEMORY_LIMIT,
        machine=psutil.virtual_memory().total,
    )


def rooms(neighbours: list[Limits]) -> list[Room]:
    """For the workers of one machine, whose limits may add up to more than it has."""
    claims = [own["limit"] or own["system"] / len(neighbours) for own in neighbours]
    granted = min(1, neighbours[0]["machine"] / sum(claims))
    in_process = Counter(own["pid"] for own in neighbours)

    def room(own: Limits, claim: float) -> Room:
        # Dask holds the memory of the whole process against each worker in it.
        limit = claim / in_process[own["pid"]] if own["limit"] else claim
        utmost = min(limit, claim * granted) * max(own["ended_at"] - MARGIN, 0)
        memory = min([utmost, *(limit * share for share in own["slowed_at"])])
        return Room(own["slots"], round(memory), round(utmost))

    return [room(own, claim) for own, claim in zip(neighbours, claims, strict=True)]
