from threading import Event

import pytest
from PySide6.QtCore import QObject

from editor.core.background import Background
from editor.core.debounce import Debouncer

AN_HOUR_MS = 3_600_000


@pytest.fixture
def owner(qapp):
    return QObject()


def test_a_burst_of_requests_gives_one_call(owner, qtbot):
    calls = []
    debouncer = Debouncer(owner, 1, lambda: calls.append("called"))
    for _ in range(5):
        debouncer.request()
    assert debouncer.pending and calls == []
    qtbot.waitUntil(lambda: not debouncer.pending)
    assert calls == ["called"]


def test_flush_runs_only_a_request_that_is_waiting(owner):
    calls = []
    debouncer = Debouncer(owner, AN_HOUR_MS, lambda: calls.append("called"))
    debouncer.request()
    debouncer.cancel()
    debouncer.flush()
    assert calls == []
    debouncer.request()
    debouncer.flush()
    debouncer.flush()
    assert calls == ["called"] and not debouncer.pending


def test_a_request_drops_the_result_of_the_job_before_it(owner, qtbot):
    background, results, inputs = Background(owner), [], iter(["old", "new"])
    may_finish = Event()

    def start_job():
        value = next(inputs)
        background.start(lambda _: may_finish.wait() and value, results.append)

    debouncer = Debouncer(owner, AN_HOUR_MS, start_job, background)
    debouncer.run_now()
    pending_while_working = debouncer.pending
    debouncer.request()
    may_finish.set()
    assert pending_while_working and not background.busy
    debouncer.flush()
    qtbot.waitUntil(lambda: not debouncer.pending)
    assert results == ["new"]
