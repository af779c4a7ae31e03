"""Settings and variants outside the engine, which has conformance cases for them."""

import json
from pathlib import Path

import pytest

from exporters.conformance.chart_notation import build
from model.checks.chart_checks import check_chart
from model.checks.saves.effects import effects_on_saves
from model.compiler.codegen.loading import character_class
from model.compiler.lowering import compile_chart
from model.edits.declarations import set_limit, set_type
from model.edits.enums import remove_option
from model.edits.renaming import rename
from model.edits.states import delete
from model.edits.tuning import add_variant, mark_setting, set_value
from model.errors import InputError
from model.explorer.exploration import explore
from model.scenarios.binding import ExpectationError, ScenarioBinding
from model.scenarios.file_parser import parse_scenario
from model.scenarios.formatter import scenario_bytes
from model.scenarios.recorder import ScenarioRecorder
from model.scenarios.scenario import Scenario
from model.simulation.playable import compile_playable
from model.simulation.playthrough import Playthrough, Send, SetVariable, Start
from model.simulation.recording_file import read_recording
from model.simulation.recording_import import playthrough_of
from model.simulation.session import DebugSession
from model.simulation.timeline import Timeline, build_timeline
from model.storage.chart_file import chart_bytes, parse_chart
from model.versions.conflicts import resolve_conflict
from model.versions.differences import differences
from model.versions.merge import merge

LOOK = Send("", name="look")


def guard(*transitions, states="Calm Chase", **rest):
    return build(
        states,
        *(transitions or ["Calm -> Chase: look [sight > 200]", "Chase -> Calm: rest [gain > 0]"]),
        variables=[
            {"id": "s", "name": "sight", "default": 150, "minimum": 0, "maximum": 400, "setting": True},
            {"id": "g", "name": "gain", "type": "float", "default": 2, "setting": True},
        ],
        variants=[{"id": "v", "name": "veteran", "values": {"sight": 300}}, {"id": "d", "name": "old dog"}],
        **rest,
    )


def tuned(chart, setting, variant, value):
    return set_value(chart, chart.variables[setting], variant, value)


def test_a_file_keeps_variants_by_id_with_a_value_to_a_line():
    chart = tuned(guard(), "g", "v", 0.5)
    assert b'"values": {\n        "g": 0.5,\n        "s": 300\n      }' in chart_bytes(chart)
    assert parse_chart(chart_bytes(chart), Path("npc.chart.json")) == chart


def test_a_script_cannot_change_a_setting():
    [error] = [x for x in check_chart(guard("Calm -> Chase: look / sight += 1")) if x.severity == "error"]
    assert "sight is a setting, which scripts only read" in error.message


def test_a_value_outside_the_range_is_refused_when_typed_and_found_when_the_range_narrows():
    chart = guard()
    with pytest.raises(InputError, match="highest value of sight is 400"):
        tuned(chart, "s", "v", 401)
    assert check_chart(chart) == []
    chart = set_limit(chart, chart.variables["s"], "maximum", "250")
    [finding] = check_chart(chart)
    assert (finding.code, finding.element) == ("variant-value", "v")
    assert character_class(compile_chart(chart))(variant="veteran").settings.sight == 250
    assert check_chart(finding.fixes[0].apply(chart)) == []


def test_variants_follow_edits_to_their_settings():
    chart = tuned(guard(), "g", "v", 2.6)
    assert set_type(chart, chart.variables["g"], "int").variants["v"].values == {"s": 300, "g": 3}
    assert set_type(chart, chart.variables["g"], "text").variants["v"].values == {"s": 300}
    assert delete(chart, ["s"]).variants["v"].values == {"g": 2.6}
    assert mark_setting(chart, chart.variables["s"], False).variants["v"].values == {"g": 2.6}
    copied, key = add_variant(chart, chart.variants["v"])
    assert rename(copied, key, "Night watch").variants[key].values == chart.variants["v"].values
    with pytest.raises(InputError, match="Another variant"):
        rename(copied, key, "veteran")


def test_variants_follow_edits_to_the_options_that_they_name():
    chart = build(
        "A",
        enums=[{"id": "e", "name": "Food", "options": [{"id": "b", "name": "bone"}, "tea"]}],
        variables=[{"id": "f", "name": "likes", "type": "text", "setting": True}],
        variants=[{"id": "d", "name": "dog", "values": {"f": "bone"}}],
    )
    chart = rename(set_type(chart, chart.variables["f"], "Food"), "b", "biscuit")
    assert character_class(compile_chart(chart))(variant="dog").settings.likes == "biscuit"
    assert chart.variants["d"].values == {"f": "biscuit"}
    assert remove_option(chart, chart.enums["e"], chart.enums["e"].options[0]).variants["d"].values == {}


def test_a_variants_value_of_an_enum_that_is_missing_is_a_finding():
    chart = build(
        "A",
        variables=[{"id": "f", "name": "likes", "type": "Food", "setting": True}],
        variants=[{"id": "d", "name": "dog", "values": {"f": "bone"}}],
    )
    assert any("dog: there is no enum called Food" in each.message for each in check_chart(chart))


def test_edits_to_different_cells_merge_cleanly_and_to_one_cell_conflict():
    base = guard()
    ours = rename(tuned(tuned(base, "s", "v", None), "g", "d", 0.0), "s", "range")
    theirs = rename(tuned(tuned(tuned(base, "g", "v", 4.0), "s", "d", 80), "s", "", 160), "v", "elite")
    merged = merge(base, ours, theirs)
    assert not merged.conflicts and merged.variables["s"].default == 160
    assert {each.name: each.values for each in merged.variants.values()} == {
        "elite": {"g": 4.0},
        "old dog": {"g": 0.0, "s": 80},
    }
    merged = merge(base, tuned(tuned(base, "g", "v", 1.0), "s", "v", 310), tuned(base, "s", "v", 320))
    [conflict] = merged.conflicts
    assert resolve_conflict(merged, conflict, "theirs").variants["v"].values == {"s": 320, "g": 1.0}


def test_a_diff_names_each_cell():
    changed = tuned(tuned(guard(), "s", "v", None), "g", "v", 3.0)
    assert [each.text for each in differences(guard(), changed)] == [
        "Changed sight of variant veteran from 300 to the default",
        "Changed gain of variant veteran from the default to 3",
    ]


def test_the_effects_on_old_saves_are_listed():
    old = guard()
    new = rename(delete(tuned(old, "s", "v", 250), ["d"]), "v", "elite")
    new = mark_setting(new, new.variables["g"], False)
    assert [(each.severity, each.message.split(".")[0]) for each in effects_on_saves(old, new)] == [
        (
            "warning",
            "The variant old dog was deleted, so its saves take the default settings "
            "and keep their own overrides",
        ),
        ("warning", "gain is no longer a setting"),
        ("info", "The variant veteran is now elite"),
        ("info", "sight goes from 300 to 250 for elite"),
    ]


def test_the_explorer_plays_every_variant_and_names_the_one_that_fails():
    chart = guard(rules=[{"expression": 'active("Chase")', "never": True}])
    [finding] = explore(chart).findings
    assert finding.code == "broken-rule" and finding.message.startswith("In the variant veteran: ")
    assert build_timeline(compile_playable(chart), finding.playthrough).current.after.states == [
        chart.tree.lookup("Chase")[0]
    ]


def test_what_only_an_override_could_reach_is_not_called_unreachable():
    result = explore(tuned(guard(), "s", "v", None))
    assert {(each.code, each.severity) for each in result.findings} == {("needs-override", "info")}
    assert "with the default settings and in 2 variants" in result.summary


def start_of(chart, text):
    scenario = parse_scenario(text)
    preamble, steps = scenario.parts()
    return ScenarioBinding(scenario, compile_playable(chart)).start(preamble, steps[0].head)


def test_a_scenario_names_its_variant_and_overrides_and_survives_renames():
    chart, start = guard(), Start(settings=(SetVariable("s", 80),), variant="d")
    recorder = ScenarioRecorder(compile_playable(chart))
    text = scenario_bytes(recorder.name_table.with_ids(Scenario(tuple(recorder.start(start)))))
    assert b"variant old dog\nset sight = 80\nstart" in text
    assert start_of(rename(chart, "d", "hound"), text) == start
    with pytest.raises(ExpectationError, match="the chart has no variant old dog"):
        start_of(delete(chart, ["d"]), text)
    with pytest.raises(ExpectationError, match="800 is above its highest value, 400"):
        start_of(chart, text.replace(b"= 80", b"= 800"))


def recorded_run(chart, folder):
    npc = character_class(compile_chart(chart))(variant="veteran", settings={"gain": 5})
    npc.record()
    npc.settings.sight = 10
    npc.send("look")
    npc.settings.sight = None
    npc.send("look")
    (path := folder / "run.json").write_text(json.dumps(npc.recording()))
    playable = compile_playable(chart)
    return build_timeline(playable, playthrough_of(read_recording(path), playable))


def states_in(timeline):
    return [timeline.step(each).after.configuration.leaves[0].name for each in range(timeline.last + 1)]


def test_a_recording_carries_the_variant_and_overrides(tmp_path):
    timeline = recorded_run(guard(), tmp_path)
    assert timeline.variant == "v" and timeline.current.after.variables["gain"] == 5
    assert states_in(timeline) == ["Calm"] * 4 + ["Chase"]


@pytest.mark.parametrize("from_snapshot", [False, True])
def test_tuning_changes_a_run_from_now_on_and_a_restart_from_the_start(from_snapshot):
    chart = guard()
    snapshot = character_class(compile_chart(chart))(variant="veteran").snapshot()
    start = Start(snapshot=snapshot) if from_snapshot else Start(variant="v")
    session = DebugSession(build_timeline(compile_playable(chart), Playthrough((LOOK,), start)))
    assert not session.retune(tuned(chart, "s", "d", 5))
    for value in (250, 120, 100):
        chart = tuned(chart, "s", "v", value)
        assert session.retune(chart)
    assert session.timeline.inputs == [LOOK, SetVariable("s", 100)] and not session.branches
    session.adopt_replay(build_timeline(compile_playable(chart), session.timeline.playthrough()))
    assert states_in(session.timeline) == ["Calm", "Chase", "Chase"] and session.message is None
    session.restart()
    session.apply(LOOK)
    assert states_in(session.timeline) == ["Calm", "Calm"] and session.timeline.variant == "v"


def test_tuning_before_the_first_step_replaces_an_override_in_the_start():
    chart = guard()
    session = DebugSession(Timeline(compile_playable(chart), Start(settings=(SetVariable("s", 7),))))
    session.retune(tuned(chart, "s", "", 9))
    assert session.timeline.playthrough() == Playthrough()
