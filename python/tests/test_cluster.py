"""Counts on real clusters."""

import asyncio
import logging
import os
import signal
import subprocess
import sys
from unittest.mock import Mock

import pytest
from clusters import cluster, running, saved, until
from distributed import Scheduler
from known import CORNER_FLAGS, CORNER_PATHS, CORNERS

import gridcount
from gridcount import _dask


@pytest.fixture(scope="module")
def shared_client():
    with cluster(2, "1400M") as client:
        yield client


@pytest.fixture
def client(shared_client, caplog):
    caplog.set_level(logging.INFO, "gridcount")
    shared_client.wait_for_workers(2, timeout=60)
    yield shared_client
    until(lambda: shared_client.run_on_scheduler(tasks_held) == 0)


def tasks_held(dask_scheduler):
    return len(dask_scheduler.tasks)


def saved_cells(folder):
    state = saved(folder)["state"]
    return state["place"]["spread"]["stage"]["cells"]["start"] if state else 0


def test_moduli_are_spread(client, caplog):
    found = gridcount.count("paths", "17x17", client=client, split=False, memory="100M", **CORNERS)
    assert found == CORNER_PATHS[17] and "each modulo another number" in caplog.text


@pytest.mark.parametrize(
    ("family", "board", "keywords"),
    [
        ("cycles", "11x12", {"by": "cells"}),
        ("tours", "10x11", {"block": (3, 4)}),
        ("cuts", "11x11", {"mod": 10**9 + 7}),
        ("closed-tours", "12x12", {"up_to_symmetry": True}),
    ],
)
def test_any_lattice_count_can_be_split(client, caplog, family, board, keywords):
    found = gridcount.count(family, board, client=client, split=True, **keywords)
    assert found == gridcount.count(family, board, **keywords) and "split" in caplog.text


def test_a_worker_runs_several_tasks_at_once():
    with cluster(1, "2G", threads=3) as client:
        found = gridcount.count("paths", "16x16", client=client, split=True, threads=2, **CORNERS)
    assert found == CORNER_PATHS[16]


def test_a_slow_scheduler_only_slows_the_count(monkeypatch):
    gather = Scheduler.gather

    async def slowly(*arguments, **keywords):
        await asyncio.sleep(0.3)
        return await gather(*arguments, **keywords)

    monkeypatch.setattr(Scheduler, "gather", slowly)
    with cluster(1, "1G") as client:
        found = gridcount.count("paths", "12x12", client=client, split=True, **CORNERS)
    assert found == CORNER_PATHS[12]


def test_other_counts_run_here(client, caplog):
    assert gridcount.count("trees", "3x3", client=client) == 192 and "runs here" in caplog.text


def test_the_rows_of_a_table_are_spread(client, tmp_path):
    for keywords in [{"client": client.scheduler.address}, {}]:
        terms = dict(
            gridcount.table("paths", "NxN", (12, 17), checkpoint=tmp_path, **keywords, **CORNERS)
        )
        assert all(terms[n] == CORNER_PATHS[n] for n in (12, 13, 16, 17))
        assert "term 12" in [result["job"] for result in saved(tmp_path)["results"]]


def test_what_fits_no_cluster_is_refused(client):
    with pytest.raises(MemoryError, match="add workers"):
        gridcount.count("paths", "28x28", client=client, **CORNERS)


@pytest.mark.parametrize(
    ("split", "saves"),
    [
        (True, True),
        (False, False),
        pytest.param(True, False, marks=pytest.mark.slow),
        pytest.param(False, True, marks=pytest.mark.slow),
    ],
)
def test_a_worker_is_killed_midway(client, tmp_path, split, saves):
    victims = [*client.run(os.getpid).values()][:1]

    def kill(done):
        if done > 0.3 and victims:
            os.kill(victims.pop(), signal.SIGKILL)

    keywords = {"checkpoint": tmp_path, "checkpoint_every": 0.3} if saves else {}
    keywords |= {"split": True} if split else {"split": False, "memory": "100M"}
    found = gridcount.count("paths", "17x17", client=client, progress=kill, **keywords, **CORNERS)
    assert found == CORNER_PATHS[17] and not victims
    assert not list(tmp_path.glob("cluster-*"))


@pytest.mark.parametrize(
    ("how", "split", "side"),
    [
        (signal.SIGKILL, "yes", 18),
        pytest.param(signal.SIGKILL, "no", 17, marks=pytest.mark.slow),
        (signal.SIGINT, "no", 17),
        pytest.param(signal.SIGINT, "yes", 18, marks=pytest.mark.slow),
    ],
)
def test_a_client_is_stopped_and_started_again(client, tmp_path, how, split, side):
    words = [sys.executable, "-m", "gridcount", "count", "paths", f"{side}x{side}", *CORNER_FLAGS]
    words += ["--scheduler", client.scheduler.address, "--split", split]
    words += ["--checkpoint", tmp_path, "--checkpoint-every", "0.2s"]
    words += ["--memory", "100M"] if split == "no" else []
    with subprocess.Popen(words, stdout=subprocess.PIPE) as first:
        try:
            until(lambda: saved_cells(tmp_path) > 60 or saved(tmp_path)["results"])
            first.send_signal(how)
            assert first.wait(120) == (130 if how == signal.SIGINT else -how)
        finally:
            first.kill()
    again = subprocess.run(words, capture_output=True, text=True)
    assert again.stdout == f"{CORNER_PATHS[side]}\n" and "going on" in again.stderr


def test_an_interrupt_frees_the_workers(client):
    def interrupt(_done):
        if running(client):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        gridcount.count(
            "cycles",
            "18x3000",
            mod=2**64,
            client=client,
            split=False,
            engine="lattice",
            progress=interrupt,
        )
    until(lambda: not running(client))


@pytest.mark.parametrize(
    ("workers", "memory", "sweeps", "pieces"), [(64, 512, 23, 64), (16, 384, 45, 48)]
)
def test_the_docs_plans_for_a_record(client, caplog, monkeypatch, workers, memory, sweeps, pieces):
    found = client.run(_dask.limits_of).popitem()[1]
    found |= dict.fromkeys(["limit", "system", "machine"], memory * 10**9)
    monkeypatch.setattr(_dask.Cluster, "workers", lambda _: _dask.rooms([found]) * workers)
    monkeypatch.setattr(_dask.Executor, "start", Mock(side_effect=OSError("not today")))
    with pytest.raises(gridcount.ClusterError, match="not today"):
        gridcount.count("paths", "28x28", client=client, threads=32, **CORNERS)
    assert f"about {sweeps} sweeps" in caplog.text and f"into {pieces} pieces" in caplog.text
