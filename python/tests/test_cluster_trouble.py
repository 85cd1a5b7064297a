"""A cluster that stalls or fails says why, and what to do."""

import asyncio
import logging
import os
import signal
import subprocess
import sys
from contextlib import ExitStack

import dask
import pytest
from clusters import cluster, running, saved, until
from distributed import Scheduler
from known import CORNER_PATHS, CORNERS

import gridcount
from gridcount import _limits

# One task that would take hours.
LONG = {"mod": 2**64, "split": False, "engine": "lattice"}


@pytest.fixture(autouse=True)
def look_often(monkeypatch):
    monkeypatch.setattr("gridcount._trouble.LOOK_SECONDS", 0.1)


def once_running(client, act):
    """For `progress`."""
    left = [act]
    return lambda _done: left and running(client) and left.pop()()


def warnings(caplog):
    ours = [own for own in caplog.records if own.name == "gridcount"]
    return [own.message for own in ours if own.levelno == logging.WARNING]


def test_too_many_lost_workers_name_the_setting_and_the_way_on(tmp_path):
    settings = {"distributed.scheduler.allowed-failures": 0}
    with cluster(1, "1G", settings=settings) as client:
        for keywords, advice in [({}, "with `checkpoint`"), ({"checkpoint": tmp_path}, "resumes")]:
            until(lambda: client.nthreads())
            (pid,) = client.run(os.getpid).values()
            kill = once_running(client, lambda pid=pid: os.kill(pid, signal.SIGKILL))
            with pytest.raises(gridcount.ClusterError, match=f"allowed-failures.*{advice}"):
                gridcount.count(
                    "cycles", "16x3000", client=client, progress=kill, **keywords, **LONG
                )


def test_a_count_without_workers_says_so_and_goes_on_with_new_ones(caplog):
    with cluster(1, "1G") as client:
        steps = [lambda: client.cluster.scale(0)]

        def watch(done):
            if steps and done > 0:
                steps.pop()()
            elif warnings(caplog):
                client.cluster.scale(1)

        found = gridcount.count(
            "paths", "16x16", client=client, split=True, progress=watch, **CORNERS
        )
    assert found == CORNER_PATHS[16]
    assert len(warnings(caplog)) == 1 and "no worker left" in warnings(caplog)[0]


def test_an_interrupt_does_not_wait_for_a_paused_worker_to_save(caplog, tmp_path):
    def pause(dask_worker):
        dask_worker.memory_manager.memory_pause_fraction = 0.001

    with cluster(1, "1G") as client:
        steps = [lambda: client.run(pause)]

        def watch(done):
            if steps and done > 0:
                steps.pop()()
            elif warnings(caplog):
                raise KeyboardInterrupt

        keywords = {"split": True, "checkpoint": tmp_path, "progress": watch}
        with pytest.raises(KeyboardInterrupt):
            gridcount.count("paths", "17x17", client=client, **keywords, **CORNERS)
    assert "distributed.worker.memory.pause" in warnings(caplog)[0]


def test_a_worker_that_is_closed_saves_its_sweep(tmp_path):
    settings = {"distributed.scheduler.no-workers-timeout": "0.5s"}
    with cluster(1, "1G", settings=settings) as client:

        def close(_done):
            if list(tmp_path.glob("cluster-*/lap-*/gridcount.checkpoint")):
                client.cluster.scale(0)

        keywords = {"checkpoint": tmp_path, "checkpoint_every": 3600, "progress": close}
        with pytest.raises(gridcount.ClusterError, match="no-workers-timeout"):
            gridcount.count("cycles", "14x3000", client=client, **keywords, **LONG)
        (lap,) = tmp_path.glob("cluster-*/lap-*")
        until(lambda: saved(lap)["state"])


def test_a_lost_scheduler_is_named_in_one_line():
    with ExitStack() as later, cluster(1, "1G") as client:
        words = [sys.executable, "-m", "gridcount", "count", "cycles", "16x3000", "--mod=2^64"]
        words += ["--engine=lattice", "--split=no", "--scheduler", client.scheduler.address]
        with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as count:
            try:
                until(lambda: running(client))
                # Or the cluster would look for its scheduler for long, as it closes.
                later.enter_context(dask.config.set({"distributed.comm.timeouts.connect": "0.5s"}))
                client.sync(client.cluster.scheduler.close)
                last = count.communicate(timeout=120)[1].splitlines()[-1]
            finally:
                count.kill()
    assert count.returncode == 2 and "scheduler is running" in last and "--checkpoint" in last


def test_a_silent_scheduler_is_named(caplog, monkeypatch):
    monkeypatch.setattr("gridcount._trouble.SILENCE_SECONDS", 0.5)
    with cluster(1, "1G") as client:
        handlers, is_silent = client.cluster.scheduler.handlers, False

        async def identity(n_workers=-1):
            while is_silent:
                await asyncio.sleep(0.05)
            return Scheduler.identity(client.cluster.scheduler, n_workers)

        def watch(_done):
            nonlocal is_silent
            is_silent = running(client) and not warnings(caplog)
            if warnings(caplog):
                raise KeyboardInterrupt

        handlers["identity"] = identity
        with pytest.raises(KeyboardInterrupt):
            gridcount.count("cycles", "16x3000", client=client, progress=watch, **LONG)
    assert "scheduler does not answer" in warnings(caplog)[0]


def test_a_worker_with_another_gridcount_and_a_closed_client_are_named():
    with cluster(1, "1G") as client:
        client.run(lambda: delattr(_limits, "limits_of"))
        with pytest.raises(gridcount.ClusterError, match="install the same"):
            gridcount.count("cycles", "18x18", client=client)
    with pytest.raises(gridcount.InputError, match="is closed"):
        gridcount.count("cycles", "18x18", client=client)


def test_a_cluster_without_workers_is_named(monkeypatch):
    monkeypatch.setattr("gridcount._dask.CONNECT_SECONDS", 0.5)
    with cluster(0, "1G") as client:
        address = client.scheduler.address
        with pytest.raises(gridcount.ClusterError, match="dask worker"):
            gridcount.count("cycles", "18x18", client=client)
    with pytest.raises(gridcount.ClusterError, match="no scheduler answers"):
        gridcount.count("cycles", "18x18", client=address)
