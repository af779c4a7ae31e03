import re

import pytest

from editor.cli import main
from model.scenarios.coverage import coverage_of
from model.scenarios.suite import run_suite
from model.simulation.playable import compile_playable
from model.storage.chart_file import find_charts, load_chart
from tests.support.charts import SAMPLE_KEYS, SAMPLES, sample
from tests.support.context import with_context
from tests.support.dotnet import CSHARP
from tests.support.godot import GODOT
from tests.support.renpy_harness.game import needs_renpy


@pytest.mark.parametrize("path", find_charts(SAMPLES), ids=lambda each: each.name)
def test_a_samples_scenarios_pass_and_reach_all_its_arrows_and_lines(path):
    runnable = compile_playable(*with_context(load_chart(path), path))
    cases = run_suite(runnable, path)
    assert [each.failure for each in cases if each.failure] == []
    assert coverage_of(runnable, cases).missed == set()


@pytest.mark.parametrize(
    "runtime",
    ["python", "lua5.1", "lua5.4", "luajit", "js", CSHARP, GODOT, pytest.param("renpy", marks=needs_renpy)],
)
def test_every_sample_scenario_passes_on_the_export(runtime, capsys):
    assert main(["test", str(SAMPLES), "--on", runtime]) == 0
    passed = re.findall(rf"^pass .* on {runtime}$", capsys.readouterr().out, re.MULTILINE)
    assert len(passed) == len(list(SAMPLES.rglob("*.scenario.txt")))


def mutants(chart):
    """Each timer a tick shorter and longer, and each arrow led somewhere else."""
    for arrow in chart.transitions.values():
        if timer := re.match(r"after (\d+)", arrow.trigger):
            for count in {max(1, int(timer[1]) - 1), int(timer[1]) + 1} - {int(timer[1])}:
                yield arrow.but(trigger=f"after {count}{arrow.trigger[timer.end() :]}")
        resting = [
            key for key, each in chart.states.items() if each.kind == "state" and not chart.tree.children(key)
        ]
        elsewhere = [
            x for x in resting if not any(x == end or chart.tree.is_inside(x, end) for end in arrow.targets)
        ]
        yield from (arrow.but(targets=(each,)) for each in elsewhere[-1:])


@pytest.mark.parametrize("key", SAMPLE_KEYS)
def test_changing_a_timer_or_a_target_fails_a_scenario(key):
    chart, path = sample(key), SAMPLES / f"{key}.chart.json"
    changed = list(mutants(chart))
    survivors = [
        x
        for x in changed
        if not any(case.failure for case in run_suite(compile_playable(chart.put(x)), path))
    ]
    assert changed and survivors == []
