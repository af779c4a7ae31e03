"""The checks on large charts."""

from model.checks.chart_checks import check_chart
from tests.benchmarks.lopsided import LOPSIDED
from tests.benchmarks.rows import Row, best_of
from tests.benchmarks.shapes import SHAPES, generated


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


def measure():
    return [*check_rows(), lopsided_row()]
