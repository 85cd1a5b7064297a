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
