"""Real clusters of worker processes, on loopback."""

import json
import logging
import time
from contextlib import contextmanager

import dask
import distributed
from distributed import Client, LocalCluster

from gridcount import _worker


@contextmanager
def cluster(workers, memory_limit, threads=1, settings=None):
    with dask.config.set(settings or {}):
        local = LocalCluster(
            n_workers=workers,
            threads_per_worker=threads,
            memory_limit=memory_limit,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            silence_logs=logging.CRITICAL,
        )
    # By default, a LocalCluster closes a worker that is not there 15 s after it was lost, even if
    # it has come back and been killed again.
    patience = dask.config.set({"distributed.deploy.lost-worker-timeout": "1h"})
    with patience, local, Client(local) as client:
        yield client


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def saved(folder):
    try:
        with open(folder / "gridcount.checkpoint", "rb") as file:
            file.readline()
            return json.loads(file.readline())
    except FileNotFoundError:
        return {"results": [], "state": None}


def hold(client, order, failing=None):
    """Has the task with this order take until it is cancelled or let go, and another fail."""
    client.run(holding, order, failing)


def let_go(client):
    hold(client, None)


def holding(order, failing, dask_worker, run_task=_worker.run_task):
    def slowly(setup, own, *messages):
        if own == failing:
            raise ArithmeticError("this task fails")
        task = dask_worker.state.tasks[distributed.get_worker().get_current_task()]
        until(lambda: own != dask_worker.held or task.state == "cancelled")
        return run_task(setup, own, *messages)

    dask_worker.held, _worker.run_task = order, slowly


def running(client):
    return sum(client.run(lambda dask_worker: len(dask_worker.active_threads)).values())
