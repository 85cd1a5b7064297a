import signal
import subprocess
import sys
import threading

import pytest
from known import CORNER_PATHS, CORNERS

import gridcount

ENDLESS = [
    "gridcount.count('cycles', '18x3000', progress=begun)",
    "gridcount.count('locks', '5x5', progress=begun)",
    "list(gridcount.table('cycles', 'NxN', (17, None), progress=begun))",
    "gridcount.solutions('paths', '13x13', progress=begun)",
    "gridcount.formula('closed-tours', '12xN', progress=begun)",
    "gridcount.generate('goishi', '12x12', stones=60, seed=1, time=None, progress=begun)",
]


@pytest.mark.parametrize("call", ENDLESS)
def test_ctrl_c_stops_the_work_and_not_the_interpreter(call):
    program = f"""
import signal, threading, gridcount
signal.signal(signal.SIGINT, signal.default_int_handler)
def begun(done):
    print("begun", flush=True)
try:
    {call}
except KeyboardInterrupt:
    for thread in set(threading.enumerate()) - {{threading.main_thread()}}:
        thread.join()
    print(gridcount.count("cycles", "3x3"))
"""
    with subprocess.Popen(
        [sys.executable, "-c", program], stdout=subprocess.PIPE, text=True
    ) as child:
        try:
            assert child.stdout.readline() == "begun\n"
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60)[0].endswith("13\n")
        finally:
            child.kill()


def test_other_threads_run_meanwhile():
    seen, has_run = [], threading.Event()

    def watch(done):
        seen.append(done)
        threading.Thread(target=has_run.set).start()

    assert gridcount.count("paths", "18x18", progress=watch, **CORNERS) == CORNER_PATHS[18]
    assert has_run.is_set() and seen == sorted(seen) and 0 < seen[-1] <= 1


def test_a_bar_shows_when_asked(capsys, monkeypatch):
    monkeypatch.setattr("gridcount._running.BAR_DELAY_SECONDS", 0)
    for is_shown in [True, None]:
        gridcount.count("paths", "17x17", progress=is_shown, threads=1, **CORNERS)
        assert ("counting" in capsys.readouterr().err) == bool(is_shown)


def test_an_interrupted_count_goes_on_from_its_checkpoint(tmp_path):
    def interrupt(done):
        if done > 0.3:
            raise KeyboardInterrupt

    keywords = {"checkpoint": tmp_path, "threads": 1, **CORNERS}
    with pytest.raises(KeyboardInterrupt):
        gridcount.count("paths", "18x18", progress=interrupt, **keywords)
    assert (tmp_path / "gridcount.checkpoint").stat().st_size > 10**6
    assert gridcount.count("paths", "18x18", **keywords) == CORNER_PATHS[18]


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_that_ends_the_process_saves_first(tmp_path, name):
    program = f"""
import os, signal, sys, gridcount
signal.signal(signal.{name}, signal.SIG_DFL)
def stop(done):
    if done > 0:
        os.kill(os.getpid(), signal.{name})
gridcount.count("cycles", "14x3000", checkpoint=sys.argv[1], checkpoint_every=3600, progress=stop)
"""
    child = subprocess.run([sys.executable, "-c", program, tmp_path], timeout=60, check=False)
    assert child.returncode == -getattr(signal, name)
    assert b'"lattice"' in (tmp_path / "gridcount.checkpoint").read_bytes()


def test_long_work_is_announced_as_a_warning(caplog):
    def interrupt(_done):
        if caplog.records:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        gridcount.count("cycles", "14x3000", threads=1, progress=interrupt)
    [record] = caplog.records
    assert record.levelname == "WARNING"
    assert "forecast to take" in record.message and "`checkpoint`" in record.message


@pytest.mark.parametrize(("family", "keywords"), [("goishi", {"stones": 12}), ("zip", {})])
def test_an_interrupted_search_shows_progress_and_keeps_its_puzzles(family, keywords):
    def interrupt(done):
        if done >= 3 / 1000:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as caught:
        gridcount.generate(family, "6x6", 1000, seed=1, progress=interrupt, **keywords)
    whole = gridcount.generate(family, "6x6", 3, seed=1, **keywords)
    assert [own.rows for own in caught.value.found] == [own.rows for own in whole]


def test_save_writes_over_only_a_picture_of_its_kind(tmp_path):
    file = tmp_path / "board.svg"
    file.write_text("..\n..\n")
    solution = gridcount.solutions("tours", file)[0]
    with pytest.raises(gridcount.InputError, match="is not an SVG"):
        solution.save(file)
    assert file.read_text() == "..\n..\n"
    file.write_text("<svg/>")
    solution.save(file)
    assert file.read_text() == solution.to_svg()
