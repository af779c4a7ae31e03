"""Random games with tasks go the same way in the simulator and on every runtime."""

import random
from functools import cache

import pytest
from hypothesis import given, settings

from exporters.conformance.comparison import ComparedPlaythrough, divergences
from exporters.conformance.runtimes import RUNTIMES, runtime_for
from model.scenarios.execution import run_scenario
from model.simulation.playable import compile_playable
from tests.support import strategies
from tests.support.charts import build
from tests.support.dotnet import CSHARP
from tests.support.godot import GODOT
from tests.support.plans import JSON_INTERPRETER, in_this_process
from tests.support.playing import scenario
from tests.support.tasks import TASKS, random_chart, random_timeline, scene


@cache
def game(seed):
    chart = random_chart(random.Random(seed))
    playable = compile_playable(chart)
    return ComparedPlaythrough(chart, None, playable, random_timeline(playable, seed).playthrough())


@settings(max_examples=25)
@given(strategies.seeds)
def test_a_host_sees_what_the_simulator_shows(seed):
    assert divergences([game(seed)], in_this_process) == [None]


# `lua` is another name for one of the others.
@pytest.mark.parametrize(
    "runtime",
    [
        *sorted(RUNTIMES.keys() - {"lua", "csharp", "godot"}),
        CSHARP,
        GODOT,
        pytest.param(JSON_INTERPRETER, id="json"),
    ],
)
def test_every_runtime_agrees(runtime):
    assert divergences([*map(game, range(6))], runtime_for(runtime)) == [None] * 6


@pytest.mark.parametrize("before", [[], ["rest()"], ["rest()", ": Off I go."]])
def test_a_scenario_that_starts_at_a_task_runs_on_an_export(before):
    states = {"Idle": {}, "Job": {"enter": before}, "Job/S": scene("await walk(1)", ": There")}
    chart = build(states, commands=TASKS)
    playable = compile_playable(chart)
    result = run_scenario(scenario("start in Job\ntick\ndone walk\nsays : There"), playable)
    assert result.failure is None
    assert divergences([ComparedPlaythrough(chart, None, playable, result.playthrough)], in_this_process) == [
        None
    ]
