"""The checks on large charts, and the explorer's speed and memory."""

import time
import tracemalloc

from model.checks.chart_checks import check_chart
from model.explorer.exploration import explore
from model.explorer.search import Budget, StateSpaceSearch
from tests.benchmarks.lopsided import LOPSIDED
from tests.benchmarks.rows import Row, best_of
from tests.benchmarks.shapes import SHAPES, generated
from tests.support.charts import SAMPLE_KEYS, build, sample

MEGABYTES = 20


def wanderer():
    """Never runs out of situations. Each has three inputs, and there is an ending to look for."""
    states = {"Road": {}, "Town": {}, "Home": {"kind": "final"}}
    arrows = (
        "Road -> Town: walk / miles += 1",
        "Road -> : find / gold += 2",
        "Road -> : rest [miles > 0] / miles -= 1",
        "Town -> Road: walk",
        "Town -> : buy [gold > 0] / gold -= 1",
        "Town -> Home: rest [gold == 50]",
    )
    return build(states, *arrows, variables=[{"name": "gold"}, {"name": "miles"}])


def check_rows():
    for shape in SHAPES:
        chart = generated(shape, 5000, seed=7)
        whole = best_of(lambda chart=chart: check_chart(chart.but()), 2)
        yield Row(f"Reading and checking 5,000 states, {shape}", f"{whole:.2f} s", "0.5 s", whole < 0.5)


def lopsided_row():
    """Ten times the size should take about ten times as long."""
    times = {}
    for make in LOPSIDED:
        charts = make(500), make(5000)
        times[make.__name__.replace("_", " ")] = [
            best_of(lambda chart=chart: check_chart(chart.but()), 1) for chart in charts
        ]
    slowest = max(times, key=lambda name: times[name][1])
    steepest = max(times, key=lambda name: times[name][1] / times[name][0])
    growth = times[steepest][1] / times[steepest][0]
    measured = (
        f"at worst {times[slowest][1]:.1f} s ({slowest}), and {growth:.0f}x the time of 500 ({steepest})"
    )
    return Row(f"Reading and checking {len(times)} charts with 5,000 of one thing", measured)


def rate_row(name, chart):
    search, start = StateSpaceSearch(chart), time.process_time()
    search.run(Budget(situations=100_000))
    rate = search.situations / (time.process_time() - start)
    return Row(f"Explorer, {name}", f"{rate:,.0f} situations/s", "50,000", rate >= 50_000)


def memory_row():
    search = StateSpaceSearch(wanderer())
    tracemalloc.start()
    search.run(Budget(megabytes=MEGABYTES))
    peak = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    measured = f"{peak:.0f} MB, {search.situations:,} situations"
    return Row(
        f"Explorer's peak memory, given {MEGABYTES} MB", measured, f"{MEGABYTES} MB", peak <= MEGABYTES
    )


def measure():
    rows = [
        *check_rows(),
        lopsided_row(),
        rate_row("3 inputs a situation", wanderer()),
        rate_row("town_guard", sample("town_guard")),
    ]
    rows.append(memory_row())
    for key in SAMPLE_KEYS:
        seconds = best_of(lambda key=key: explore(sample(key)), 2)
        rows.append(Row(f"Exploring {key}", f"{seconds:.2f} s", "2 s", seconds < 2))
    return rows
