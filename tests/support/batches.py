"""Fixtures that show, or decide, where a project's work is done."""

import pytest

from model.checks import chart_checks
from model.storage.cache import batch


@pytest.fixture
def checked(monkeypatch):
    """The keys of the charts that are really checked in this process."""
    keys, check = [], chart_checks.check_chart
    monkeypatch.setattr(
        chart_checks, "check_chart", lambda chart, *a, **k: keys.append(chart.key) or check(chart, *a, **k)
    )
    return keys


@pytest.fixture
def eager_workers(monkeypatch):
    """Gives the workers that have been started. They do all of the work, however little there is."""
    started, start, make = [], batch.Worker, batch.Batch.__init__
    monkeypatch.setenv("CUECHART_JOBS", "2")
    monkeypatch.setattr(batch, "_WORKER_SECONDS", 1e-6)
    monkeypatch.setattr(batch, "Worker", lambda *given: started.append(start(*given)) or started[-1])
    monkeypatch.setattr(batch.Batch, "__init__", lambda self, *given: make(self, *given[:-1], True))
    return started
