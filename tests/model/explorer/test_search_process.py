import os
from functools import partial
from threading import Event

from model.explorer.exploration import explore
from model.explorer.search_process import run_in_process
from tests.support.charts import build, sample


def test_a_search_started_in_a_games_folder_runs_none_of_its_files(tmp_path, monkeypatch):
    for name in ("signal", "random", "model"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('this is the game')")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    result = run_in_process(partial(explore, sample("horn_girl")), print, Event(), Event())
    assert (result.completeness, "PYTHONSAFEPATH" in os.environ) == ("complete", False)


def test_an_abandoned_search_gives_nothing():
    chart = build("A", "A -> : up / n += 1", "A -> : down [n % 9 == 1] / n -= 1", variables=[{"name": "n"}])
    abandon = Event()
    assert run_in_process(partial(explore, chart), lambda _: abandon.set(), Event(), abandon) is None
