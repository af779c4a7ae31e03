"""Saving, drafting, comparing and merging a large chart, and working on a large project."""

import shutil
import tempfile
from pathlib import Path

from exporters.project import export_project
from model.chart import State
from model.project.project_file import ExportTarget, load_project, save_project
from model.storage.chart_file import find_charts, load_chart, save_chart
from model.storage.stored import read_stored, store
from model.versions.differences import differences
from model.versions.drafts import Draft, write_draft
from model.versions.merge import merge
from tests.benchmarks.rows import Row, best_of
from tests.benchmarks.shapes import generated
from tests.support.charts import SAMPLES
from tests.support.projects import check_project


def timed(what, work, target=None, repeats=2):
    seconds = best_of(work, repeats)
    return Row(what, f"{seconds:.2f} s", f"{target} s" if target else "", target and seconds <= target)


def large_chart(folder):
    base, path = generated("dialogue", 5000), folder / "large.chart.json"
    ours, theirs = (base.put(State(id=name, name=name)) for name in ("ours", "theirs"))
    yield timed("Save 5,000 states, read-back included", lambda: store(base, path, None, folder / "versions"))
    yield timed(
        "Write a draft of 5,000 states", lambda: write_draft(folder / "draft", Draft(ours, None, None))
    )
    theirs = read_stored(path).chart.put(theirs.states["theirs"])
    yield timed("Compare 5,000 states", lambda: differences(ours, theirs))
    yield timed("Merge 5,000 states", lambda: merge(base, ours, theirs))


def large_project(root):
    shutil.copytree(SAMPLES / "village", root, ignore=shutil.ignore_patterns("export"))
    guard = load_chart(root / "gate_guard.chart.json")
    for number in range(196):
        save_chart(guard.but(key=f"guard{number}"), root / f"guard{number}.chart.json")
    save_project(load_project(root).but(exports=(ExportTarget(to="python", folder="export"),)), root)
    paths = find_charts(root)
    yield timed("Check 200 charts with links", lambda: check_project(root, paths), 5, repeats=1)
    yield timed("Check them again, unchanged", lambda: check_project(root, paths))
    yield timed("Export All, 200 charts with links", lambda: export_project(root), 5, repeats=1)


def measure():
    with tempfile.TemporaryDirectory() as name:
        return [*large_chart(Path(name).resolve()), *large_project(Path(name).resolve() / "village")]
