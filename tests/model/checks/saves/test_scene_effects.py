"""What the report says of a save in an edited scene is what the export does with it."""

import pytest

from model.checks.saves.effects import effects_on_saves
from tests.support.charts import id_of
from tests.support.exports import python_class
from tests.support.scenes import scene_chart

OLD = scene_chart("Ann: a\n== s\nAnn: b\nn += 1\nAnn: c\nAnn: d\n-> Away")


def without(chart, *texts):
    talk = chart.states[id_of(chart, "Talk")]
    return chart.put(talk.but(scene=tuple(each for each in talk.scene if each.text not in texts)))


def reported(old, new):
    return [(each.severity, each.message) for each in effects_on_saves(old, new) if each.code == "save-scene"]


@pytest.mark.parametrize(
    ("deleted", "severity", "outcome", "line"),
    [
        (["Ann: c"], "info", "carry on at", "d"),
        (["Ann: c", "Ann: d", "-> Away"], "warning", "go back to", "b"),
    ],
)
def test_the_report_names_the_line_on_which_a_save_goes_on(deleted, severity, outcome, line):
    npc, new = python_class(OLD)(), without(OLD, *deleted)
    npc.next_line(), npc.next_line(), npc.take_cues()
    [(found, message)] = reported(OLD, new)
    assert found == severity and "deleted line “c”" in message and f"{outcome} the line “{line}”" in message
    loaded = python_class(new).restore(npc.snapshot())
    assert loaded.current_line.text == line


def test_added_lines_and_a_menu_that_keeps_a_choice_need_no_report():
    assert reported(without(OLD, "Ann: c"), OLD) == []
    menu = scene_chart('"A":\n"B":')
    assert reported(menu, without(menu, '"A":')) == []


def test_a_deleted_call_is_a_warning():
    old = scene_chart("call s\n-> end\n== s\nAnn: a")
    [(severity, message)] = reported(old, without(old, "call s"))
    assert severity == "warning" and "a call was deleted" in message
