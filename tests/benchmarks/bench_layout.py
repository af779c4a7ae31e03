"""Automatic layout: how real characters fit a laptop, a tangled import, and elkjs on the same charts."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from model.layout import lay_out
from model.layout.bundling import with_arrows_bundled
from model.storage.chart_file import load_chart
from tests.benchmarks import elk
from tests.benchmarks.rows import Row
from tests.model.geometry.flaws import Flaws, count_flaws, drawn, flaws_of, proportions
from tests.model.layout.fitting import LEAST_ZOOMS, character, fitting_zoom
from tests.model.layout.generated import nested_chart

CHARTS = {12: 5, 60: 3, 300: 3, 2000: 1}
FIRST_SEED = 501


def measure():
    return [*_fits(), *map(_import_and_draw, (0.3, 1)), *_beside_elkjs()]


def _fits():
    for key, least in LEAST_ZOOMS.items():
        start = time.process_time()
        chart = lay_out(character(key))
        seconds, zoom = time.process_time() - start, fitting_zoom(chart)
        measured = f"{zoom:.1%}, {flaws_of(chart).crossings} crossings, in {seconds:.1f} s"
        yield Row(f"Zoom at which the {key} chart fits 1100x600", measured, f"{least:.0%}", zoom >= least)


def _import_and_draw(anywhere):
    """The CPU time of both commands and their workers, from start to exit."""

    def run(*words):
        subprocess.run([sys.executable, "-m", "editor", *map(str, words)], check=True, capture_output=True)

    with tempfile.TemporaryDirectory() as name:
        folder, file = Path(name), "generated.chart.json"
        chart, table = nested_chart(340, FIRST_SEED, anywhere), folder / "generated.csv"
        path = chart.tree.path
        rows = [f"{path(key)},,,state" for key in chart.states]
        rows += [f"{path(x.source)},{x.trigger},{path(x.targets[0])}," for x in chart.transitions.values()]
        table.write_text("\n".join(["From,Event,To,Kind", *rows]), encoding="utf-8")
        start = sum(os.times()[2:4])
        run("import", table, "-o", folder / "imported")
        run("export", folder / "imported" / file, "--to", "svg", "-o", folder / "picture")
        seconds = sum(os.times()[2:4]) - start
        assert len(load_chart(folder / "imported" / file).boxes) == 340
    what = f"Import and draw 340 states, {anywhere:.0%} of whose arrows go to any state"
    return Row(what, f"{seconds:.1f} s", "5 s", seconds <= 5)


def _beside_elkjs():
    rows = [] if elk.available() else [Row("Layout beside elkjs", "not compared: it needs node and npm")]
    for size, count in CHARTS.items():
        charts = [nested_chart(size, FIRST_SEED + number) for number in range(count)]
        seconds, flaws, thinnest = _ours(charts)
        what = f"Layout of {size:,} states" + (f", {count} charts" if count > 1 else "")
        rows.append(_tidiness(what, flaws, thinnest))
        if elk.available():
            their_seconds, theirs = _theirs(charts)
            crossings = f"{flaws.crossings:,}; elkjs {theirs.crossings:,}"
            rows.append(Row(f"{what}: crossings", crossings, "no more", flaws.crossings <= theirs.crossings))
            ratio = their_seconds / seconds
            speed = f"{seconds:.2f} s each; elkjs {their_seconds:.2f} s ({ratio:.1f} times)"
            rows.append(Row(f"{what}: time", speed, *(("4 times", ratio >= 4) if size == 300 else ())))
    seconds, flaws, thinnest = _ours([nested_chart(300, FIRST_SEED, anywhere=1)])
    what = "Layout of 300 states with arrows to random states"
    return [
        *rows,
        _tidiness(what, flaws, thinnest),
        Row(f"{what}: time", f"{seconds:.1f} s", "seconds", seconds < 10),
    ]


def _tidiness(what, flaws, thinnest):
    return Row(
        f"{what}: overlapping states, overlapping labels, arrows through states; proportions",
        f"{', '.join(map(str, flaws[:3]))}; {thinnest:.1f}:1",
        "0, 0, 0; 3:1",
        not any(flaws[:3]) and thinnest <= 3,
    )


def _ours(charts):
    """The CPU time for one chart, the flaws of all of them, and the worst proportions."""
    start = time.process_time()
    results = [lay_out(chart) for chart in charts]
    seconds = (time.process_time() - start) / len(charts)
    return (
        seconds,
        _total(map(flaws_of, results)),
        max(proportions(drawn(each).rects.values()) for each in results),
    )


def _theirs(charts):
    charts = [with_arrows_bundled(chart, set(chart.states)) for chart in charts]
    results = [elk.elk_layout(chart) for chart in charts]
    flaws = _total(count_flaws(chart, *result[1:]) for chart, result in zip(charts, results, strict=True))
    return sum(result[0] for result in results) / len(charts), flaws


def _total(flaws):
    return Flaws(*map(sum, zip(*flaws, strict=True)))
