"""Watching a character of a running game in the window."""

import gc

import pytest

from model.chart import Variant
from model.scenarios.files import scenario_files
from model.simulation.why_not import why_not
from model.storage.chart_file import save_chart
from tests.support import designer
from tests.support.charts import id_of
from tests.support.link import save_and_export
from tests.support.live_games import NAMES, sentry

SENTRY = sentry()
ALARM, HEARS = list(SENTRY.transitions)[:2]


def states_in_the_timeline(editor):
    timeline = editor.simulator.session.timeline
    steps = (timeline.step(number) for number in range(timeline.last + 1))
    return [SENTRY.states[key].name for step in steps for micro in step.microsteps for key in micro.entries]


def test_the_filter_finds_characters_by_name_or_present_state(attached, qtbot):
    game, editor = attached
    qtbot.keyClicks(editor.panel.filter, "ALE")
    assert editor.rows() == {}
    game.cast[1].alarm()
    editor.until(lambda: editor.rows() == {"south": "Alert"})
    editor.panel.filter.setText("th")
    assert editor.rows().keys() == {"north", "south"}


def test_the_past_is_there_and_can_be_rewound_while_the_game_runs_on(attached):
    game, editor = attached
    north = game.cast[0]
    for event in ("alarm", "hush", "greet", "hush"):
        north.send(event)
        game.now += 8
        editor.qtbot.wait(30)
    editor.until(lambda: "north" in editor.rows())
    editor.watch("north")
    editor.until(lambda: states_in_the_timeline(editor) == ["Alert", "Calm", "Talk", "Calm"])
    editor.window.commands["Previous Change of State"].trigger()
    editor.window.commands["Previous Change of State"].trigger()
    north.alarm()
    editor.until(lambda: editor.rows()["north"] == "Alert")
    assert editor.lit() == ["Talk"]
    assert "Calm" in why_not(editor.simulator.session.timeline, HEARS, {}).reason
    editor.click("Go Live")
    editor.until(lambda: editor.lit() == ["Alert"])


def test_a_long_look_at_the_past_does_not_lose_the_present(attached):
    game, editor = attached
    editor.watch("north")
    editor.until(lambda: editor.simulator.session.timeline.last and not editor.link.follower.is_loading_past)
    editor.window.commands["Step Back"].trigger()
    for number in range(401):
        game.cast[0].send("hush" if number % 2 else "alarm")
        game.frame()
        editor.qtbot.wait(0)
    editor.click("Go Live")
    editor.until(lambda: editor.lit() == ["Alert"] and not editor.link.follower.is_loading_past)
    editor.until(lambda: len(states_in_the_timeline(editor)) == 401)


def test_a_moment_can_be_kept_as_a_scenario_and_carried_on_in_the_simulator(attached):
    game, editor = attached
    editor.watch("north")
    editor.click("alarm")
    editor.until(lambda: editor.lit() == ["Alert"] and not editor.link.follower.is_loading_past)
    editor.window.commands["Save as Scenario"].trigger()
    [file] = scenario_files(game.root / "npc.chart.json")
    assert "alarm" in file.read_text()
    editor.click("Carry On Here")
    editor.click("hush")
    assert (editor.lit(), editor.rows()["north"], editor.watched()) == (["Calm"], "Alert", None)


def test_a_setting_is_tuned_for_all_and_kept_in_the_chart(attached):
    game, editor = attached
    editor.watch("north")
    editor.panel.sliders.scope.show_value("all")
    editor.drag_slider(0.3)
    editor.until(lambda: 25 < min(each.settings.sight for each in game.cast) < 35)
    tuned = game.cast[0].settings.sight
    editor.click("Keep in Chart")
    assert [each.default for each in editor.window.workspace.chart.variables.values() if each.setting] == [
        tuned
    ]
    editor.click("Reset")
    editor.until(lambda: {each.settings.sight for each in game.cast} == {10})
    editor.window.commands["Save"].trigger()
    editor.until(lambda: {each.settings.sight for each in game.cast} == {tuned})


@pytest.mark.parametrize(
    ("scope", "sights"), [("one", [30, 5, 7, 10]), ("variant", [30, 30, 7, 10]), ("all", [30, 30, 30, 30])]
)
def test_a_variant_is_tuned_and_what_is_kept_is_what_was_typed(attached, scope, sights):
    game, editor = attached
    sight = next(each for each in SENTRY.variables.values() if each.setting)
    variants = [Variant(id=x, name=x, values={sight.id: n}) for x, n in (("rookie", 5), ("dog", 7))]
    editor.save(SENTRY.put(*variants))
    editor.until(lambda: "has the new npc" in editor.window.statusBar().currentMessage())
    cast = [game.chart_class()(variant=each) for each in ("rookie", "rookie", "dog")] + game.cast[:1]
    editor.until(lambda: "npc 6" in editor.rows())
    editor.watch("npc 4")
    editor.panel.sliders.scope.show_value(scope)
    box = editor.panel.sliders.rows[sight.id].field.box
    designer.retype(box, "30\r")
    editor.until(lambda: [each.settings.sight for each in cast] == sights)
    designer.retype(box, "20")
    editor.click("Keep in Chart")
    editor.window.commands["Save"].trigger()
    kept = [20] * 4 if scope == "all" else [20, 20, 7, 10]
    editor.until(
        lambda: [each.settings.sight for each in cast] == kept and not cast[0].snapshot().get("assigned")
    )


def test_an_edit_that_is_saved_after_the_game_has_crashed_is_exported(attached):
    game, editor = attached
    game.frames.stop()
    game.close()
    editor.until(lambda: not editor.rows())
    editor.save(sentry("Mended."))
    editor.until(lambda: "Mended." in (game.root / game.package / "npc.py").read_text("utf-8"))


def test_a_level_that_begins_again_leaves_no_namesakes(attached):
    game, editor = attached
    gc.disable()
    try:
        game.cast = [game.chart_class()() for _ in NAMES]
        for place, name in enumerate(NAMES):
            game.link.name(game.cast[place], name)
        editor.until(lambda: sorted(editor.link.game.characters) == [4, 5, 6])
    finally:
        gc.enable()


def test_a_breakpoint_pauses_everyone_and_shows_who_met_it(attached):
    game, editor = attached
    editor.watch("north")
    editor.simulator.update_session(lambda session: session.toggle_breakpoint(id_of(SENTRY, "Alert")))
    editor.qtbot.wait(100)
    game.cast[2].alarm()
    editor.until(lambda: editor.watched() == "east" and editor.lit() == ["Alert"])
    assert game.link.is_paused() and editor.message() == "Breakpoint: entered Alert. The game is paused."
    editor.click("Pause the Game")
    editor.until(lambda: not game.link.is_paused() and not editor.message())


@pytest.mark.parametrize(("condition", "stops"), [("heard > 0", True), ("heard > 9", False)])
def test_a_breakpoints_condition_is_tried_on_the_watched_character(attached, condition, stops):
    game, editor = attached
    editor.watch("north")
    editor.simulator.update_session(lambda session: session.breakpoints.update({ALARM: condition}))
    editor.click("alarm")
    editor.until(lambda: editor.lit() == ["Alert"])
    editor.qtbot.wait(100)
    editor.until(lambda: game.link.is_paused() == stops)


def test_a_fault_opens_on_its_element(attached):
    game, editor = attached
    with pytest.raises(game.link.Fault):
        game.cast[1].hit(damage=0)
    hit = list(SENTRY.transitions)[-1]
    editor.until(lambda: editor.watched() == "south" and hit in editor.window.workspace.document.selection)
    assert "south had a fault in the game. 1 / event.damage: division by zero." in editor.notices()
    assert hit in editor.marked("error")


def test_a_chart_with_errors_is_not_sent(attached):
    game, editor = attached
    editor.watch("north")
    editor.save(sentry("Halt!", "Alert -> Talk: greet [nobody > ]"))
    editor.until(lambda: "Not exported" in editor.notices())
    editor.click("greet")
    editor.until(lambda: editor.lit() == ["Talk"])
    assert game.cast[0].current_line.text == "Who goes there?"


def test_a_game_with_a_version_that_the_editor_lacks_can_be_sent_the_saved_one(attached):
    game, editor = attached
    save_and_export(game.root, sentry("Old."))
    game.link.OPEN_LINKS[0].platform.reload("npc")
    save_chart(sentry(), game.root / "npc.chart.json")
    editor.until(lambda: len({each.fingerprint for each in editor.link.game.characters.values()}) == 1)
    editor.qtbot.wait(100)
    editor.link.watch(1)
    editor.click("Send the Saved Chart")
    editor.until(lambda: editor.watched() == "north")
    game.cast[0].greet()
    assert game.cast[0].current_line.text == "Who goes there?"


def test_the_chart_is_tinted_by_what_the_whole_cast_has_used(attached):
    game, editor = attached
    for npc in game.cast:
        npc.alarm()
    editor.click("Tint by Use")
    editor.until(lambda: editor.marked("used") == [ALARM])
    assert [x.figure for x in editor.window.workspace.document.marks_of(ALARM) if x.kind == "used"] == ["3"]
    editor.window.commands["Count Use Afresh"].trigger()
    editor.until(lambda: editor.marked("used") == [])


def test_a_character_that_goes_leaves_its_run_in_the_simulator(attached):
    game, editor = attached
    editor.watch("east")
    game.cast.pop()
    gc.collect()
    editor.until(lambda: "east" not in editor.rows())
    assert editor.message() == "east has left the game. This run is the simulator's now."
