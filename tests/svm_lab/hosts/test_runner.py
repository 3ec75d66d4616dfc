"""Heavy jobs take turns, in a process that can be told to drop them. Frames wait for none."""

import asyncio
import json
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import msgspec
import pytest

from svm_core import SVC, InvalidInput, Linear
from svm_lab.api.state_request import opened
from svm_lab.demos.solver.newton import NEWTON
from svm_lab.hosts.streamlit.jobs import runner
from svm_lab.scene.scene import Data, Learner, Scene
from svm_lab.tools.compare.state import Comparison


class Left(Exception):
    pass


def leave(heard):
    raise Left(heard)


@pytest.fixture(scope="module", autouse=True)
def running():
    with runner.running():
        yield


def heavy(job, progress=id):
    return runner.heavy(job, progress)


def run(coroutine):
    with ThreadPoolExecutor(1) as thread:  # after a browser test, Playwright has this one's loop
        return thread.submit(asyncio.run, asyncio.wait_for(coroutine, 60)).result()


def call(name, **fields):
    return json.loads(run(runner.call(name, msgspec.json.encode({"canvas": "test", **fields}))))


def test_a_job_waits_hears_its_place_and_one_that_leaves_frees_it():
    is_waiting, order = threading.Event(), []

    def second():
        with runner.turn(lambda ahead: is_waiting.set()):
            order.append("second")

    with runner.turn(leave):
        (thread := threading.Thread(target=second)).start()
        assert is_waiting.wait(10)
        with pytest.raises(Left, match="2"), runner.turn(leave):
            order.append("third")
        order.append("first")
    thread.join(10)
    with runner.turn(leave):
        assert order == ["first", "second"]


def test_a_heavy_job_returns_results_and_errors_from_another_process():
    assert heavy(os.getpid) != os.getpid()
    assert heavy(partial(SVC(Linear(), 10).fit, [[-1], [1]], [0, 1])).width_ == pytest.approx(2)
    with pytest.raises(InvalidInput, match="only one class"):
        heavy(partial(SVC().fit, [[0], [1]], [0, 0]))


@pytest.mark.skipif(not hasattr(os, "nice") or os.nice(0) >= 19, reason="No priority is lower.")
def test_a_heavy_job_gives_way():
    assert heavy(partial(os.nice, 0)) > os.nice(0)


def test_a_dropped_job_that_reports_ends_without_costing_the_process(monkeypatch):
    def endless():
        from svm_lab.scene.progress import report

        while True:
            report(0.25)

    monkeypatch.setattr(runner, "GRACE_SECONDS", 60)
    process = heavy(os.getpid)
    with pytest.raises(Left, match=r"0\.25"):
        heavy(endless, lambda done: done and leave(done))
    assert heavy(os.getpid) == process


def test_a_silent_or_dying_job_costs_the_process_and_the_next_gets_a_new_one():
    process = heavy(os.getpid)
    with pytest.raises(Left):
        heavy(partial(time.sleep, 600), leave)
    assert heavy(os.getpid) != process
    with pytest.raises(InvalidInput, match="cut short"):
        heavy(partial(os._exit, 1))
    assert heavy(partial(abs, -2)) == 2


def test_frames_and_hovers_pass_any_number_of_slow_frames(tmp_path):
    def held():
        while not (tmp_path / "go").exists():
            time.sleep(0.01)

    slow = [runner.slow_frame(held) for _ in range(10)]
    try:
        scene = Scene(Data(((0, 0, 0), (2, 0, 1))), Learner("linear", C=10))
        assert call("frame", kind="scene", state=scene)["roles"] == ["free", "free"]
        assert call("probe", x=3, y=0) == "f = 2 at (3, 0)"
        drag = {"kind": "solver", "state": NEWTON.start, "moving": True, "dragging": True}
        assert call("frame", **drag)["partial"]
        assert call("probe", x=3, y=0) == ""
        assert not any(each.done() for each in slow)
    finally:
        (tmp_path / "go").touch()


def test_the_end_of_a_gesture_in_a_slow_step_joins_the_slow_frames(monkeypatch):
    monkeypatch.setattr(runner, "slow_frame", leave)
    with pytest.raises(Left):
        call("frame", kind="solver", state=NEWTON.start, canvas="new")


def test_the_workers_end_with_a_server_that_is_killed():
    script = (
        "import os, time; from svm_lab.hosts.streamlit.jobs import runner; "
        "print(runner.heavy(os.getpid, id), flush=True); time.sleep(600)"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as server:
        assert int(server.stdout.readline()) != server.pid
        server.kill()
        assert server.communicate(timeout=60)[0] == b""  # a worker would hold the pipe open


def test_a_small_comparison_waits_behind_no_heavy_job_and_a_dropped_export_frees_its_place():
    scene = Scene(Data(((0, 0, 0), (2, 0, 1))))
    export = {"menu": "export", "context": {"can": ["matplotlib"]}, "use": ["svg", None]}

    async def jobs():
        waiting = runner.Job("menu", msgspec.json.encode(opened(scene) | export))
        grid = await runner.Job("grid", msgspec.json.encode(opened(Comparison(scene)))).reply
        while waiting.ahead != 1:
            await asyncio.sleep(0.01)
        waiting.drop()
        return json.loads(grid)

    with runner.turn(leave):
        assert len(run(jobs())["picture"]["panels"]) == 3
    with runner.turn(id):
        assert heavy(partial(abs, -2)) == 2
