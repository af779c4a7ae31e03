import sys
from threading import Event

import pytest

from model import worker
from model.errors import InputError
from model.layout import lay_out
from model.layout.worker import LayoutRequest, run_in_worker
from tests.support.charts import sample


def test_the_worker_ignores_a_games_own_modules_in_the_current_folder(tmp_path, monkeypatch):
    for name in ("model", "editor", "pickle", "random"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit(3)")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", ["", *sys.path])
    chart = sample("monster")
    result = run_in_worker(chart, LayoutRequest(relayout=True))
    monkeypatch.undo()
    assert result == lay_out(chart)


def test_a_cancelled_layout_changes_nothing():
    chart, cancelled = sample("town_guard"), Event()
    cancelled.set()
    assert run_in_worker(chart, LayoutRequest(relayout=True), cancelled) is chart


def test_a_worker_that_dies_is_reported(monkeypatch):
    monkeypatch.setattr(worker, "_START", "import os; os._exit(6)")
    with pytest.raises(InputError, match=r"stopped with status 6\. Nothing was moved"):
        run_in_worker(sample("monster"), LayoutRequest(relayout=True))
