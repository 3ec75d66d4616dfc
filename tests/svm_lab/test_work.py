"""Heavy jobs take turns."""

import threading

import pytest

from svm_lab.ui import work


class Left(Exception):
    pass


def test_a_job_waits_hears_its_place_and_one_that_leaves_frees_it():
    is_waiting, order = threading.Event(), []

    def second():
        with work.turn(lambda ahead: is_waiting.set()):
            order.append("second")

    def leave(ahead):
        raise Left(ahead)

    with work.turn(leave):
        (thread := threading.Thread(target=second)).start()
        assert is_waiting.wait(10)
        with pytest.raises(Left, match="2"), work.turn(leave):
            order.append("third")
        order.append("first")
    thread.join(10)
    with work.turn(leave):
        assert order == ["first", "second"]
