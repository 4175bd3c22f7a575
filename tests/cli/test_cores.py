import multiprocessing
import os
import signal

import pytest

from vocabgen.cli import cores
from vocabgen.cli.cores import spread
from vocabgen.errors import InputError, SetupError
from vocabgen.items import Request


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)


def test_results_keep_their_order_and_no_process_is_left():
    assert list(spread(abs, range(-50, 0))) == list(range(50, 0, -1))
    unfinished = spread(abs, range(50))
    next(unfinished)
    unfinished.close()
    assert multiprocessing.active_children() == []


def test_an_error_comes_back_whole():
    with pytest.raises(InputError) as caught:
        list(spread(Request.parse, [{}, {"colour": 1}]))
    assert caught.value.code == "unknown-field"


def test_a_killed_process_is_reported():
    with pytest.raises(SetupError, match="stopped"):
        list(spread(os._exit, [1, 1]))


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_processes_ignore_ctrl_c_from_their_start(monkeypatch):
    monkeypatch.setattr(cores, "_begin", None)
    usual = signal.getsignal(signal.SIGINT)
    assert set(spread(signal.getsignal, [signal.SIGINT] * 4)) == {signal.SIG_IGN}
    assert signal.getsignal(signal.SIGINT) == usual
