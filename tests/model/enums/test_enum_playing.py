"""Options and sets in the simulator, scenarios and recordings."""

import json
from threading import Event
from types import SimpleNamespace

import pytest

from exporters.conformance.comparison import ComparedPlaythrough, divergences
from exporters.conformance.runtimes import RUNTIMES
from model.compiler.codegen.loading import character_class
from model.compiler.lowering import compile_chart
from model.edits.renaming import rename
from model.project.context import NO_CONTEXT
from model.scenarios.execution import run_scenario
from model.scenarios.suite import Baseline, follow_renames
from model.simulation.playable import compile_playable
from model.simulation.playthrough import Send
from model.simulation.rebuild import rebuild_timeline
from model.simulation.recording_file import read_recording
from model.simulation.recording_import import playthrough_of
from model.simulation.runner import replay
from model.simulation.step_details import summary_of
from model.simulation.why_not import why_ignored
from tests.support.enums import moody
from tests.support.playing import scenario, session_of

CHART = moody(
    "A -> B: give [likes(gifts + event.item)] /\ngifts += event.item\nwear(mood, 2)\n: A {event.item}!",
    outputs=[{"name": "wanted", "expression": "[Gift.rose, map] - gifts"}],
)
RENAMED = rename(rename(CHART, "rose", "tulip"), "glad", "happy")
STEPS = """start
answer likes([tea, rose]) = true
set mood = glad
send give(item = rose)
    does wear(glad, 2)
    says : A rose!
    now gifts = [rose, tea]
    now wanted = [map]
"""


@pytest.mark.parametrize("runtime", ["python", "luajit"])
def test_a_scenario_writes_options_as_a_script_does_and_runs_on_exports(runtime):
    playable = compile_playable(CHART)
    result = run_scenario(scenario(STEPS), playable)
    assert result.failure is None
    assert divergences(
        [ComparedPlaythrough(CHART, None, playable, result.playthrough)], RUNTIMES[runtime]
    ) == [None]


def test_a_wrong_option_in_a_scenario_is_named():
    failure = run_scenario(scenario("set mood = gald"), compile_playable(CHART)).failure
    assert failure.reason == "'gald' is not an option of Mood (calm, glad, sad)"


def test_a_rename_rewrites_scenarios_and_their_ids_serve_one_that_it_missed(tmp_path):
    path, file = tmp_path / "npc.chart.json", tmp_path / "npc.gift.scenario.txt"
    file.write_text(f"cuechart scenario 1\n{STEPS}")
    assert follow_renames(RENAMED, path, Baseline(CHART, path)) == []
    written = file.read_text().partition("\n")[2]
    renamed = STEPS.replace("[tea, rose]", "[rose, tea]").replace("rose", "tulip").replace("glad", "happy")
    assert written.startswith(renamed)
    assert run_scenario(scenario(written), compile_playable(CHART)).failure is None


def test_the_simulator_shows_options_without_quotes_and_replays_through_a_rename():
    session = session_of(CHART, "set mood = glad")
    [why] = why_ignored(session.timeline.runner, Send("give", (("item", "rose"),)))
    assert "gifts is [tea], event.item is rose" in why.reason
    old = session_of(
        CHART, "answer likes([rose, tea]) = true", "set mood = glad", "send give(item = rose)"
    ).timeline
    new = rebuild_timeline(
        RENAMED, NO_CONTEXT, old.playthrough(), "", Event(), (), old.playable.tables.option_names
    )
    assert (
        summary_of(new.playable, new.step(new.last))
        == 'wear("happy", 2) · A tulip! · gifts: [tea] → [tulip, tea]'
    )


def test_a_recording_replays_after_a_rename(tmp_path):
    host = SimpleNamespace(likes=lambda items: items == ["rose", "tea"], wear=lambda *args: None)
    npc = character_class(compile_chart(CHART))(host)
    npc.record()
    npc.send("give", item="map")
    npc.send("give", item="rose")
    (file := tmp_path / "run.json").write_text(json.dumps(npc.recording()))
    playable = compile_playable(RENAMED)
    *_, last = replay(playable, playthrough_of(read_recording(file), playable))
    assert last.after.variables["gifts"] == "tulip, tea"
