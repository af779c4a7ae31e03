import os
import subprocess
import sys
from functools import partial
from threading import Event

import pytest

from model.errors import InputError
from model.worker import WorkerError, in_worker


def count(carry_on):
    number = 0
    while carry_on(number):
        number += 1
    return number


def chatter():
    os.write(1, b"not an answer")
    return os.getpid()


def refuse():
    raise InputError("is no good", "a.txt")


def test_a_job_runs_in_another_process_and_what_it_prints_is_not_its_answer():
    assert in_worker(chatter) not in (None, os.getpid())


def test_a_job_hears_the_answer_to_each_report():
    assert in_worker(count, carry_on=lambda number: number < 3) == 3


def test_a_cancelled_job_gives_nothing_and_leaves_no_process_behind(monkeypatch):
    cancelled, started, start = Event(), [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda *a, **k: started.append(start(*a, **k)) or started[0])
    assert in_worker(count, cancelled, lambda _: cancelled.set() or True) is None
    assert started[0].returncode is not None


def test_a_refusal_comes_back_as_one():
    with pytest.raises(InputError, match=r"a\.txt: is no good"):
        in_worker(refuse)


def test_a_process_that_dies_or_cannot_start_says_which(monkeypatch, tmp_path):
    with pytest.raises(WorkerError, match="stopped with status 6"):
        in_worker(partial(os._exit, 6))
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    with pytest.raises(WorkerError, match="could not start"):
        in_worker(chatter)
