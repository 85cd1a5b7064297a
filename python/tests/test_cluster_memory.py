"""A plan keeps each worker below the thresholds that it has been given."""

import logging
import os
import shutil
from contextlib import ExitStack

import distributed
import psutil
import pytest
from clusters import cluster, running, saved, until
from known import CORNER_PATHS, CORNERS

import gridcount
from gridcount import _dask

THRESHOLDS = ["target", "spill", "pause"]


@pytest.fixture(autouse=True)
def notes(caplog):
    caplog.set_level(logging.INFO, "gridcount")


def spare_for_a_task(client):
    with pytest.raises(MemoryError) as refusal:
        gridcount.count("paths", "28x28", client=client, **CORNERS)
    return str(refusal.value).split("to spare, and ")[1].split(" for a task")[0]


def set_thresholds(client, *shares, workers=None):
    def there(dask_worker):
        for name, share in zip(THRESHOLDS, shares, strict=True):
            setattr(dask_worker.memory_manager, f"memory_{name}_fraction", share)

    client.run(there, workers=workers)


def bytes_spilled(client):
    found = client.run(
        lambda dask_worker: dask_worker.data.cumulative_metrics["disk-write", "bytes"]
    )
    return sum(found.values())


def test_the_plan_is_by_the_lowest_threshold_of_any_worker():
    with cluster(2, "1G", settings={"distributed.worker.memory.terminate": 0.9}) as client:
        assert spare_for_a_task(client) == "490 MB"
        for shares, spare in [((False, 0.7, 0.8), "590 MB"), ((False,) * 3, "690 MB")]:
            set_thresholds(client, *shares)
            assert spare_for_a_task(client) == spare
        set_thresholds(client, 0.6, 0.7, 0.5, workers=[*client.nthreads()][:1])
        assert spare_for_a_task(client) == "390 MB"


def test_workers_without_a_limit_share_their_own_machine():
    with cluster(2, None) as client:
        client.run(lambda: setattr(distributed.system, "MEMORY_LIMIT", 2 * 10**9))
        assert spare_for_a_task(client) == "740 MB"


def test_every_worker_counts_and_no_machine_is_promised_twice():
    """They are in this process, as seven of their own would take long to start."""
    keywords = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "protocol": "tcp"}
    with (
        distributed.LocalCluster(
            n_workers=7, processes=False, memory_limit=1.0, **keywords
        ) as local,
        distributed.Client(local) as client,
    ):
        ours = _dask.Cluster(client, ExitStack())
        while (rooms := ours.workers()) is None:
            pass
    assert len(rooms) == 7
    assert sum(room.utmost_memory for room in rooms) < psutil.virtual_memory().total


def test_a_split_spills_nothing_and_queues_no_piece(caplog):
    def pieces_given(dask_scheduler):
        ours = [task for task in dask_scheduler.tasks.values() if task.prefix.name == "gridcount"]
        return sum(task.state in ("waiting", "processing") for task in ours)

    given = set()
    settings = {"distributed.worker.memory.target": 0.27, "distributed.worker.memory.spill": 0.27}
    with cluster(2, "1G", settings=settings) as client:
        found = gridcount.count(
            "paths",
            "17x17",
            client=client,
            split=True,
            progress=lambda _: given.add(client.run_on_scheduler(pieces_given)),
            **CORNERS,
        )
        assert found == CORNER_PATHS[17] and bytes_spilled(client) == 0
    assert max(given) == 2 and "one sweep" in caplog.text and "into 2 pieces" not in caplog.text


def test_saved_work_goes_on_where_a_new_plan_would_have_less_room(caplog, tmp_path):
    def interrupt(_done):
        if any(saved(lap)["state"] for lap in tmp_path.glob("lap/cluster-*/lap-*")):
            raise KeyboardInterrupt

    with cluster(1, "1G") as client:
        keywords = {"client": client, "split": False, "checkpoint": tmp_path / "lap", **CORNERS}
        with pytest.raises(KeyboardInterrupt):
            gridcount.count("paths", "17x17", checkpoint_every=0.1, progress=interrupt, **keywords)
        until(lambda: not running(client))
        set_thresholds(client, 0.111, False, False)
        caplog.clear()
        assert gridcount.count("paths", "17x17", **keywords) == CORNER_PATHS[17]
        assert "one sweep" in caplog.text

        keywords |= {"split": True, "checkpoint": tmp_path / "split"}
        shutil.copytree("tests/fixtures/checkpoint-v1-cluster", tmp_path / "split")
        assert gridcount.count("paths", "11x11", **keywords) == gridcount.count(
            "paths", "11x11", **CORNERS
        )
        assert "going on" in caplog.text


@pytest.mark.slow
def test_a_state_of_twice_a_workers_memory(caplog):
    limit = 940_000_000
    alone = gridcount.estimate("paths", "19x19", memory="100G", **CORNERS)
    assert alone.moduli == 0 and alone.memory_bytes > 2 * limit
    settings = {f"distributed.worker.memory.{name}": False for name in THRESHOLDS}
    with cluster(4, limit, settings=settings) as client:
        workers = client.run(os.getpid)
        found = gridcount.count("paths", "19x19", client=client, split=True, **CORNERS)
        assert client.run(os.getpid) == workers
    assert found == CORNER_PATHS[19] and "one sweep, with the state split" in caplog.text
