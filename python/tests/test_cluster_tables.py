"""A term that a cluster has finished is given at once, and never lost."""

import pytest
from clusters import cluster, hold, let_go, saved, until
from known import CORNERS

import gridcount

TERMS = dict(gridcount.table("paths", "NxN", (3, 8), **CORNERS))


@pytest.fixture(scope="module")
def by_threads():
    with cluster(1, "1G") as one, cluster(1, "1G", threads=2) as two:
        yield {1: one, 2: two}


@pytest.fixture
def client(by_threads, request):
    own = by_threads[getattr(request, "param", 2)]
    until(lambda: not own.run(lambda dask_worker: len(dask_worker.state.tasks)).popitem()[1])
    own.run(lambda dask_worker: setattr(dask_worker.state, "executed_count", 0))
    yield own
    let_go(own)


def table(client, last=8, **keywords):
    return gridcount.table("paths", "NxN", (3, last), client=client, **keywords, **CORNERS)


def saved_terms(folder):
    return {int(result["job"].removeprefix("term ")) for result in saved(folder)["results"]}


def states(client):
    return [own.status for own in client.futures.copy().values()]


def all_but_one_are_finished(client):
    done = client.run(lambda dask_worker: dask_worker.state.executed_count).popitem()[1]
    return done >= len(TERMS) - 1 and states(client).count("pending") == 1


@pytest.mark.parametrize("client", [1], indirect=True)
@pytest.mark.parametrize("last", [4, 8])
def test_a_term_does_not_wait_for_a_longer_one(client, last):
    hold(client, str(last))
    terms = table(client, last)
    assert [next(terms) for _ in range(3, last)] == [(n, TERMS[n]) for n in range(3, last)]
    let_go(client)
    assert list(terms) == [(last, TERMS[last])]


@pytest.mark.parametrize(("client", "long"), [(1, 8), (2, 3)], indirect=["client"])
def test_an_interrupt_keeps_the_terms_that_are_finished(client, tmp_path, long):
    def interrupt(_done):
        if all_but_one_are_finished(client):
            raise KeyboardInterrupt

    hold(client, str(long))
    with pytest.raises(KeyboardInterrupt):
        list(table(client, checkpoint=tmp_path, checkpoint_every=3600, progress=interrupt))
    assert saved_terms(tmp_path) == TERMS.keys() - {long}


def test_a_table_that_is_left_keeps_the_terms_that_are_finished(client, tmp_path):
    hold(client, "4")
    terms = table(client, checkpoint=tmp_path, checkpoint_every=3600)
    next(terms)
    until(lambda: all_but_one_are_finished(client))
    terms.close()
    assert saved_terms(tmp_path) == {3, 5, 6, 7, 8}


def test_terms_are_saved_while_a_long_one_runs(client, tmp_path):
    def watch(_done):
        if saved_terms(tmp_path) == {4, 5, 6, 7, 8}:
            let_go(client)

    hold(client, "3")
    assert dict(table(client, checkpoint=tmp_path, checkpoint_every=1, progress=watch)) == TERMS


def test_the_terms_before_one_that_fails_are_given(client):
    def watch(_done):
        if all_but_one_are_finished(client):
            hold(client, None, failing="5")

    hold(client, "3", failing="5")
    terms = table(client, progress=watch)
    assert [next(terms), next(terms)] == [(3, TERMS[3]), (4, TERMS[4])]
    with pytest.raises(gridcount.ClusterError, match="this task fails"):
        next(terms)
