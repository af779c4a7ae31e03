"""Scenarios that read through scenes."""

import random
from dataclasses import replace

import pytest

from exporters.conformance.comparison import ComparedPlaythrough, divergences
from exporters.conformance.runtimes import runtime_for
from model.scenarios.console import Console
from model.scenarios.execution import run_scenario
from model.scenarios.file_parser import parse_scenario
from model.scenarios.formatter import scenario_bytes
from model.scenarios.generation import accept_current_behaviour, record_scenario
from model.simulation.conversation import can_read_on
from model.simulation.playable import compile_playable
from model.simulation.playthrough import Choose, NextLine, Send, Start, Tick
from model.simulation.timeline import Timeline
from tests.support.playing import failure, scenario
from tests.support.scenes import random_scene, scene_chart, scene_text

TALK = """\
Ann: Hello.
n += 1
Ann: Sit.
Ann: Well?
"Mill":
    Ann: It burned.
    give()
"Pay" [n > 5] locked "Too poor":"""
CHART = scene_chart(TALK, "Talk -> Away: fight")


def random_run(seed):
    chart = scene_chart(scene_text(random_scene(seed)), "Talk -> Away: fight", "Away -> Talk: after 2")
    dice, playable = random.Random(seed), compile_playable(chart)
    timeline = Timeline(playable, Start(line=dice.choice(["", *playable.scene_lines]) if seed % 2 else ""))
    for _ in range(30):
        onward = (
            [NextLine()] if can_read_on(timeline.runner) else map(Choose, timeline.runner.run_state.offered)
        )
        timeline.apply(dice.choice([*onward] * 8 + [Tick(), Send("", (), "fight")]))
    return chart, timeline


def test_a_step_reads_on_to_the_next_menu():
    text = """
        says Ann: Hello.
        says Ann: Sit.
        says Ann: Well?
        offers "Mill"
        choose "Mill"
        does give()
        in Over"""
    assert failure(text, CHART) is None


def test_a_step_stops_at_the_line_that_it_waits_at():
    text = """
        waits at "Hello."
        tick
        waits at "Hello."
        now n = 0
        read
        waits at "Sit."
        now n = 1
        send fight
        in Away"""
    assert failure(text, CHART) is None
    assert failure('waits at "Bye."', CHART) == "line 2: expected a scene to wait at “Bye.”, but none did"


def test_a_scene_that_talks_for_ever_fails_with_the_remedy(monkeypatch):
    for module in ("model.scenarios.reading", "model.simulation.reading"):
        monkeypatch.setattr(f"{module}.MAX_LINES", 20)
    assert "stop it with waits at" in failure("in Talk", scene_chart("== a\nAnn: Again.\n-> a"))


@pytest.mark.parametrize("seed", range(20))
def test_a_recorded_scenario_gives_the_same_run_even_when_every_line_is_reworded(seed):
    chart, timeline = random_run(seed)
    recorded = parse_scenario(scenario_bytes(record_scenario(timeline.playable, timeline.playthrough())))
    talk = next(each for each in chart.states.values() if each.scene)
    lines = (x.but(text=x.text.replace("Ann: ", "Ann: Oh, ").replace('"c', '"or c')) for x in talk.scene)
    for each in (chart, chart.put(talk.but(scene=tuple(lines), name="Chat"))):
        result = run_scenario(recorded, compile_playable(each))
        assert result.failure is None
        assert result.playthrough.start == timeline.start
        assert without_ticks(result.playthrough.inputs) == without_ticks(timeline.inputs)


def without_ticks(inputs):
    return [replace(x, event="") if isinstance(x, Send) else x for x in inputs if not isinstance(x, Tick)]


@pytest.mark.parametrize("runtime", ["python", "lua"])
def test_scenarios_with_scenes_run_on_an_export(runtime):
    runs = [ComparedPlaythrough(c, None, t.playable, t.playthrough()) for c, t in map(random_run, range(6))]
    assert divergences(runs, runtime_for(runtime)) == [None] * 6


STAGED = """\
background inn night
show ann smile at left
Ann (shy): One{+}
Ann: , two.
music("waltz")
music stop
{who}: Three.
"Go":
    hide ann"""


def staged_chart(text=STAGED):
    music = {"name": "music", "parameters": [{"name": "tune", "type": "text"}]}
    return scene_chart(text, commands=[music], variables=[{"name": "who", "type": "text", "default": "Bo"}])


@pytest.mark.parametrize("runtime", ["python", "lua", "renpy"])
def test_stage_directions_and_speakers_from_variables_are_recorded_and_run_on_an_export(runtime):
    chart = staged_chart()
    playable = compile_playable(chart)
    runs = []
    for line in ("", *playable.scene_lines):
        timeline = Timeline(playable, Start(line=line))
        assert not timeline.current.problem
        while can_read_on(timeline.runner):
            timeline.apply(NextLine())
        runs.append(ComparedPlaythrough(chart, None, playable, timeline.playthrough()))
    assert not any(divergences(runs, runtime_for(runtime)))
    text = scenario_bytes(record_scenario(playable, runs[0].playthrough))
    assert b"directs show ann smile at left" in text and b"says Bo: Three." in text
    assert failure(parse_scenario(text), chart) is None
    changed = failure(parse_scenario(text.replace(b"inn night", b"inn")), chart)
    assert changed == "line 4: expected background inn, but got background inn night"


def test_accepting_takes_in_an_added_line():
    playable = compile_playable(CHART)
    old = scenario('exact\nsays Ann: Hello.\nsays Ann: Well?\nchoose "Mill"')
    accepted = accept_current_behaviour(old, playable)
    assert b"says Ann: Sit." in scenario_bytes(accepted)
    assert run_scenario(accepted, playable).failure is None


def test_the_console_goes_on_with_enter_and_shows_locked_choices(tmp_path):
    console = Console(compile_playable(CHART), tmp_path / "a.chart.json", Start())
    assert console.opening()[1:] == ["Ann: Hello.", "[in Talk; events: fight; Enter goes on]"]
    assert console.hear("")[0] == "Ann: Sit."
    assert console.hear("read")[-2:] == ["  1. Mill", "  -  Pay (locked: Too poor)"]
