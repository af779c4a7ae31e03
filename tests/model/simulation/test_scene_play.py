"""Scenes in the simulator: reading on, menus, starting at a line, breakpoints and why-not."""

import random

import pytest

from model.simulation.conversation import can_read_on, current_line, full_menu
from model.simulation.playable import compile_playable
from model.simulation.playthrough import Choose, NextLine, SetVariable, Start
from model.simulation.session import DebugSession
from model.simulation.stage import Stage
from model.simulation.stage_inputs import ActorInput
from model.simulation.step_details import details_of
from model.simulation.timeline import Timeline, replay_edited
from model.simulation.why_not import explain_selection, why_not
from tests.support.scenes import SceneInterpreter, random_scene, scene_chart, scene_text

TALK = """\
Ann: Hello.
== topics
Ann: Well?
"Mill" once:
    Ann: It burned.
    call price(4)
    -> topics
"Pay" [n >= 5] locked "You have {n}":
    -> Away
== price(p)
Ann: That is {p}."""


class EmptyBag(SceneInterpreter):
    """The simulator's queries do not notice commands."""

    given = property(lambda self: 0, lambda self, value: None)


@pytest.fixture
def playable():
    return compile_playable(scene_chart(TALK, 'Talk -> Away: "Leave"'))


def line_id(playable, start):
    return next(key for key, each in playable.scene_lines.items() if each.text.startswith(start))


@pytest.mark.parametrize("seed", range(25))
def test_each_moment_shows_what_the_interpreter_shows_even_after_rewinding(seed):
    sections, dice = random_scene(seed), random.Random(seed)
    playable = compile_playable(scene_chart(scene_text(sections)))
    timeline, expected = Timeline(playable), EmptyBag(sections).run()
    moments = [next(expected)]
    while moments[-1][0] == "Talk" and len(moments) < 25:
        offered = timeline.runner.run_state.offered
        place = dice.randrange(len(offered)) if offered else None
        timeline.apply(Choose(offered[place]) if offered else NextLine())
        moments.append(expected.send(place))
    for number, (state, words, menu) in reversed(list(enumerate(moments))):
        step = timeline.go_to(number)
        line = current_line(timeline.runner)
        assert (line and line.text) == words
        assert [(each.text, each.available) for each in full_menu(timeline.runner)] == menu
        assert can_read_on(timeline.runner) == (state == "Talk" and not menu)
        assert not any("~" in each.text for each in details_of(playable, step))
        assert all(why_not(timeline, each, {}).reason for each in playable.program.transitions)


@pytest.mark.parametrize(
    ("start", "said"),
    [
        ("Ann: It burned", "It burned."),
        ("== topics", "Well?"),
        ('"Pay"', "Well?"),
        ("call price", "That is 4."),
        ("== price", "That is 0."),
    ],
)
def test_a_run_starts_at_any_line(playable, start, said):
    timeline = Timeline(playable, Start(line=line_id(playable, start)))
    assert [each.text for each in timeline.current.cues] == [said]


def test_a_run_from_a_deleted_line_starts_at_the_top_and_says_so(playable):
    opening = Timeline(playable, Start(line="gone")).current
    assert (opening.cues[0].text, opening.refused) == ("Hello.", "the line to start at has been deleted")


def test_why_not_explains_a_choice_that_is_missing_or_locked(playable):
    session = DebugSession(Timeline(playable))
    timeline, pay = session.timeline, line_id(playable, '"Pay"')
    assert why_not(timeline, pay, {}).reason.startswith(
        "The scene is not at its menu. It is waiting on “Ann: Hello.”"
    )
    reasons = [each.reason for each in explain_selection(timeline, (), {})]
    assert "It joins the scene's menus, and the scene is not at one." in reasons
    session.apply(NextLine())
    assert explain_selection(timeline, (), {})[0].reason == "It is locked. [n >= 5] is false: n is 0."
    assert [each.reason for each in full_menu(timeline.runner)] == [None, "You have 0", None]
    session.apply_setting(SetVariable(next(iter(playable.program.variables)), 5))
    assert why_not(timeline, pay, {}).ready


@pytest.mark.parametrize(
    ("start", "stops"), [("Ann: Well?", [0]), ("== topics", [0]), ('"Mill"', [1]), ("call", [2])]
)
def test_a_breakpoint_stops_when_its_line_is_played(playable, start, stops):
    session = DebugSession(Timeline(playable))
    session.breakpoints[line_id(playable, start)] = "n == 0"
    inputs = [NextLine(), Choose(line_id(playable, '"Mill"')), NextLine()]
    assert [number for number, each in enumerate(inputs) if not session.apply(each)] == stops


@pytest.mark.parametrize("seed", range(12))
def test_an_edit_that_adds_or_deletes_lines_keeps_the_place_of_the_run(seed):
    chart = scene_chart(
        'Ann: a\nAnn: b\nAnn: c\nn += 1\n"Go":\n    Ann: d\n    Ann: e\n    Ann: f\n    Ann: g'
    )
    old, dice = Timeline(compile_playable(chart)), random.Random(seed)
    for each in [*[NextLine()] * 3, Choose(line_id(old.playable, '"Go"')), NextLine(), NextLine()]:
        old.apply(each)
    talk = next(each for each in chart.states.values() if each.scene)
    lines = []
    for number, line in enumerate(talk.scene):
        if line.text.lstrip().startswith("Ann") and dice.random() < 0.5:
            lines.append(line.but(id=f"added{number}"))
        if line.text[-1] not in "abcde" or dice.random() < 0.5:
            lines.append(line)
    edited = compile_playable(chart.put(talk.but(scene=tuple(lines))))
    new = replay_edited(edited, old.playthrough(), old.reading_places)
    assert current_line(new.runner).id == current_line(old.runner).id
    assert not any(new.step(n).problem for n in range(new.last + 1))


def test_the_stage_lets_each_scene_go_on_and_takes_its_choices(playable):
    stage = Stage({"a": playable, "b": playable})
    for each in (ActorInput("", NextLine()), ActorInput("b", Choose(line_id(playable, '"Mill"')))):
        stage.apply(each)
    stage.apply(ActorInput("", NextLine()))
    assert [(each.actor, each.text) for each in stage.transcript[2:]] == [
        ("a", "Well?"),
        ("b", "Well?"),
        ("b", "“Mill”"),
        ("b", "It burned."),
        ("b", "That is 4."),
    ]
