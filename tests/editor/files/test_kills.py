"""Kills real editors. CUECHART_KILLS sets how many; `pytest -s` shows the worst loss."""

import os
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from editor.files.recovery import Recovery
from editor.widgets.notices import Notices
from model.storage.chart_file import load_chart
from tests.support.charts import sample
from tests.support.designer import click, names, write

KILLS = int(os.environ.get("CUECHART_KILLS", "4"))
AT_ONCE = 4
# Whether it has a file, the chance that an edit is saved, and the least and most seconds that it lives.
HABITS = [(True, 1, 0, 1), (True, 0.1, 0, 7), (True, 0, 5.5, 8), (False, 0, 5.5, 8)]


def edit_until_killed(number, folder):
    has_file, saving, least, most = HABITS[number % len(HABITS)]
    name = f"run{number}"
    path = write(folder / name, name, sample("horn_girl")) if has_file else ""
    command = [sys.executable, "-m", "tests.editor.files.busy_designer", name, str(path), str(saving)]
    with subprocess.Popen(
        command, cwd=Path(__file__).parents[3], stdout=subprocess.PIPE, text=True
    ) as editor:
        first = editor.stdout.readline()
        time.sleep(random.Random(number).uniform(least, most))
        assert editor.poll() is None
        killed_at = time.time()
        editor.kill()
        edits = [float(line.split()[1]) for line in (first, *editor.stdout) if line.endswith("\n")]
    return name, path, edits, killed_at


def edits_in(chart, name):
    own = [each for each in names(chart) if each.startswith(f"{name} ")]
    assert own == [f"{name} {number + 1}" for number in range(len(own))]
    return len(own)


@pytest.mark.timeout(300 + 15 * KILLS)
def test_a_killed_editor_damages_no_file_and_loses_at_most_five_seconds(window, tmp_path):
    with ThreadPoolExecutor(AT_ONCE) as pool:
        runs = list(pool.map(lambda number: edit_until_killed(number, tmp_path), range(KILLS)))
    window.part(Recovery).offer()
    [offer] = window.part(Notices).texts()
    assert "unsaved changes" in offer
    click(window, "Recover")
    losses = []
    for name, path, edits, killed_at in runs:
        charts = [each.chart for each in window.workspace.documents] + ([load_chart(path)] if path else [])
        lost = edits[max(edits_in(chart, name) for chart in charts) :]
        losses.append(killed_at - lost[0] if lost else 0)
    print(f"{len(losses)} kills; the worst lost {max(losses):.2f} s")
    assert max(losses) <= 5
