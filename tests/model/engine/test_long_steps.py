"""The limit on one call's work, which would take too long as a conformance case."""

from exporters.conformance.chart_notation import build
from exporters.conformance.protocol import ChartSource, DriverPlan
from tests.support.plans import in_this_process


def test_one_call_runs_250000_busy_ticks_and_drops_the_rest_of_its_time():
    chart = build({"A": {"during": "n += 1"}}, ticks_per_second=100, variables=[{"name": "n"}])
    plan = DriverPlan([ChartSource(chart)], [["start", 0, 0], ["advance", 2501], ["get", "n"]], None)
    [[_, advanced, count]] = in_this_process([plan])
    assert advanced.warnings == [
        "npc: one call may run 250,000 ticks and timers, so the rest of its time was dropped"
    ]
    assert count.result == 250_000
