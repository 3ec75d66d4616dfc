"""Heavy jobs take turns, in a process that can be told to drop them."""

import os
import threading
import time
from functools import partial

import pytest

from svm_core import SVC, InvalidInput, Linear
from svm_lab.jobs.worker import Worker, report
from svm_lab.shell.widgets import slow
from svm_lab.topics.exercises.catalogue import TOPICS
from svm_lab.topics.exercises.worksheet import worksheet


class Left(Exception):
    pass


def test_a_job_waits_hears_its_place_and_one_that_leaves_frees_it():
    is_waiting, order = threading.Event(), []

    def second():
        with slow.turn(lambda ahead: is_waiting.set()):
            order.append("second")

    def leave(ahead):
        raise Left(ahead)

    with slow.turn(leave):
        (thread := threading.Thread(target=second)).start()
        assert is_waiting.wait(10)
        with pytest.raises(Left, match="2"), slow.turn(leave):
            order.append("third")
        order.append("first")
    thread.join(10)
    with slow.turn(leave):
        assert order == ["first", "second"]


@pytest.fixture
def worker():
    yield (worker := Worker(gives_way=True))
    worker.stop()


def test_a_worker_returns_results_and_errors_whatever_a_job_prints(worker):
    assert worker.submit(os.getpid).result() != os.getpid()
    worker.submit(partial(print, "noise", flush=True)).result()
    svc = worker.submit(partial(SVC(Linear(), 10).fit, [[-1], [1]], [0, 1])).result()
    assert svc.width_ == pytest.approx(2)
    with pytest.raises(InvalidInput, match="only one class"):
        worker.submit(partial(SVC().fit, [[0], [1]], [0, 0])).result()


@pytest.mark.skipif(not hasattr(os, "nice") or os.nice(0) >= 19, reason="No priority is lower.")
def test_a_worker_gives_way(worker):
    assert worker.submit(partial(os.nice, 0)).result() > os.nice(0)


def test_an_abandoned_job_that_reports_ends_without_costing_the_process(worker, monkeypatch):
    monkeypatch.setattr("svm_lab.jobs.worker.GRACE_SECONDS", 60)
    process = worker.submit(os.getpid).result()
    running = worker.submit(partial(worksheet, list(TOPICS), 0, 50, report))
    while not worker.done:
        assert not running.done()
        time.sleep(0.01)
    worker.abandon(running)
    assert running.exception() and worker.submit(os.getpid).result() == process


def test_a_silent_or_dying_job_costs_the_process_and_the_next_gets_a_new_one(worker):
    process = worker.submit(os.getpid).result()
    worker.abandon(worker.submit(partial(time.sleep, 600)))
    assert worker.submit(os.getpid).result() != process
    with pytest.raises(InvalidInput, match="cut short"):
        worker.submit(partial(os._exit, 1)).result()
    assert worker.submit(partial(abs, -2)).result() == 2
