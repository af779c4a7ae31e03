from dataclasses import replace

import pytest

from exporters.conformance.comparison import ComparedPlaythrough, divergences
from exporters.conformance.runtimes import RUNTIMES
from exporters.targets import Target
from model.errors import InputError
from model.scenarios.execution import run_scenario
from model.simulation.playable import compile_playable
from model.simulation.playthrough import Start
from model.simulation.timeline import Timeline
from tests.support.charts import build, sample
from tests.support.dotnet import CSHARP
from tests.support.godot import GODOT
from tests.support.playing import scenario, wander
from tests.support.renpy_harness.game import needs_renpy
from tests.support.strategies import random_chart

ODD = build(
    {"A": {"enter": [": {random(1, 99)} {gold}"], "during": [": {luck()} {luck()}", "pay(0.5)"]}, "B": {}},
    "A -> : paid / broadcast ring(times = gold)\n: Zoë “{name}”",
    "A -> B: bad / gold = 1 // (gold - gold)",
    variables=[{"name": "gold", "game": True, "maximum": 9}, {"name": "name", "type": "text"}],
    queries=[{"name": "luck", "type": "int"}],
    commands=[{"name": "pay", "parameters": [{"name": "share", "type": "float"}]}],
    events=[{"name": "paid"}, {"name": "bad"}, {"name": "ring", "fields": [{"name": "times"}]}],
)
TEXTS = [
    (ODD, 'seed 7\nset gold = 40\nstart\nset name = "a\\nb"\nsend paid\nsend bad\nfaults\nrefresh'),
    (
        ODD,
        "dice 0.5 1 always\nstart\nsays : 50 0\nat call 2: answer luck() = 4\nat call 4: send paid\ntick 2",
    ),
    (sample("town_guard"), "set toll = 7\nset gold = 8\nstart in Toll\nchoose Pay\nnow gold = 1"),
    (build("A B", "A -> B: go"), "send go.on\nin B"),
]


def played(chart, text):
    result = run_scenario(scenario(text), runnable := compile_playable(chart))
    assert result.failure is None
    return ComparedPlaythrough(chart, None, runnable, result.playthrough)


@pytest.mark.parametrize(
    "runtime", ["python", "lua", "js", CSHARP, GODOT, pytest.param("renpy", marks=needs_renpy)]
)
def test_every_kind_of_start_and_input_reaches_an_export(runtime):
    assert divergences([played(*each) for each in TEXTS], RUNTIMES[runtime]) == [None] * len(TEXTS)


@pytest.mark.parametrize("runtime", ["python", "lua"])
def test_an_export_that_does_something_else_is_caught(runtime, monkeypatch):
    honest = Target.export

    def tampered(*job):
        export = honest(*job)
        return replace(export, files={k: v.replace(b"To arms", b"To bed") for k, v in export.files.items()})

    monkeypatch.setattr(Target, "export", tampered)
    [found] = divergences([played(sample("town_guard"), "tick\nsend hit(damage = 1)")], RUNTIMES[runtime])
    assert found == (2, "gives “To bed!” instead of “Guard: To arms!”")


def test_a_missing_runtime_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match=r"luajit: cannot be started"):
        divergences([played(*TEXTS[-1])], RUNTIMES["luajit"])


@pytest.mark.parametrize("runtime", ["python", "js", CSHARP, GODOT])
def test_the_simulator_does_what_the_export_does_on_random_charts(runtime):
    playthroughs = []
    for seed in range(12):
        timeline = Timeline(compile_playable(chart := random_chart(seed).but(key=f"npc{seed}")), Start(seed))
        wander(timeline, seed, 25)
        playthroughs.append(ComparedPlaythrough(chart, None, timeline.playable, timeline.playthrough()))
    assert divergences(playthroughs, RUNTIMES[runtime]) == [None] * len(playthroughs)
