import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from checks.workers import patience
from checks.workers.pool import Lost, ProcessPool, excused


def answer(work):
    ((_, result),) = ProcessPool(1, 0.7).map(lambda task, beat: work(beat), [None])
    return result


def loops(beat):
    while True:
        pass


def polls(beat):
    while True:
        time.sleep(0.01)


@pytest.mark.parametrize("work", [loops, polls, lambda beat: signal.pause()])
def test_looping_or_blocking_for_ever_is_a_hang(work):
    assert isinstance(lost := answer(work), Lost) and "hung" in lost.reason


def test_a_pause_is_neither_a_hang_nor_time_spent():
    def stops(beat):
        start = patience.awake_time()
        waker = subprocess.Popen(["sh", "-c", f"sleep 1.5; kill -CONT {os.getpid()}"])
        os.kill(os.getpid(), signal.SIGSTOP)
        waker.wait()
        return patience.awake_time() - start

    assert answer(stops) < 1


def test_excused_time_is_not_a_hang():
    def loads(beat):
        with excused():
            time.sleep(1.2)
        return "done"

    assert answer(loads) == "done"


def test_a_suspended_machine_adds_next_to_nothing(monkeypatch):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as blocked:
        stopwatch = patience.Stopwatch(blocked.pid)
        stopwatch.excused = False
        monkeypatch.setattr(time, "monotonic", lambda now=time.monotonic: now() + 3600)
        assert stopwatch.read() <= 2 * patience.TICK


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows who waits for a core")
def test_waiting_for_a_core_is_not_a_hang():
    core = {min(os.sched_getaffinity(0))}

    def starves(beat):
        os.sched_setaffinity(0, core)
        os.nice(19)
        end = time.monotonic() + 1.5
        while time.monotonic() < end:
            pass
        return "done"

    rival = psutil.Popen(["sh", "-c", "while :; do :; done"])
    try:
        rival.cpu_affinity(list(core))
        assert answer(starves) == "done"
    finally:
        rival.kill()
        rival.wait()
