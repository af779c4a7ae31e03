"""Declaring and using enums in the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.assist.completion import complete
from editor.assist.declaration_offers import TypedScript
from editor.assist.highlighter import Highlighter
from model.edits.scripts import set_script
from model.script.scope import Names
from tests.support.charts import build
from tests.support.designer import answer, click_on, in_next_dialog
from tests.support.enums import errors_in, labels, moody

CHART = moody("A -> B: give [mood == glad]")
[ARROW] = CHART.transitions.values()


def options(designer):
    return [each.name for enum in designer.chart.enums.values() for each in enum.options]


def test_a_new_enum_takes_several_options_at_once(designer):
    designer.open(build("A"))
    designer.window.commands["New Enum"].trigger()
    designer.type("Mood")
    designer.write("Add options", "calm, glad sad")
    designer.press("Return")
    designer.click("Move Option 3 Up")
    assert options(designer) == ["calm", "sad", "glad"]
    designer.write("Add options", "2nd")
    designer.press("Return")
    assert designer.controls(
        '"2nd" cannot be used in scripts. Start with a letter, then use letters, digits and _.'
    )


def test_renaming_an_option_rewrites_scripts_and_removing_one_in_use_asks_first(designer):
    designer.open(CHART, "mood_enum")
    designer.write("Option 2", "happy")
    assert labels(designer.chart) == ["give [mood == happy]"]
    asked = answer("Delete anyway")
    designer.click("Remove Option 2")
    assert asked and "happy" not in options(designer)
    designer.document.undo_stack.undo()
    assert errors_in(designer.chart) == []


def test_the_list_of_types_declares_an_enum_from_a_texts_values(designer):
    variables = [{"id": "b", "name": "bond", "type": "text", "default": "new"}]
    designer.open(build("A", 'A -> : go / bond = "pal"', variables=variables), "b")
    in_next_dialog(lambda dialog: dialog.accept())
    designer.control("Type").setFocus()
    designer.press("Down")
    assert (designer.chart.variables["b"].type, options(designer)) == ("Bond", ["new", "pal"])
    designer.choose("Starts as", "pal")
    assert designer.chart.variables["b"].default == "pal"


def test_a_sets_starting_value_is_ticked_in_a_menu_that_stays_open(designer):
    designer.open(CHART, "gifts")
    click_on(designer.control("Starts as"))
    menu = QApplication.activePopupWidget()
    for action in menu.actions():
        QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())
    menu.close()
    assert designer.chart.variables["gifts"].default == "rose, map"


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("give [mood == ", "calm"),
        ("give [mood in [calm, s", "sad"),
        ("give [Gift.m", "map"),
        ("give [ro", "round"),
        ("give / gifts += ", "rose"),
        ("give / wear(", "calm"),
        ("give / raise give(item=t", "tea"),
        ("give /\n: It's {if event.item != ", "rose"),
    ],
)
def test_completion_offers_the_options_that_fit_first(typed, first):
    assert complete(typed, len(typed), "label", ARROW, Names(CHART))[1][0].name == first


@pytest.mark.parametrize(
    ("text", "declared"),
    [
        ("mood = cross", {}),
        ("last = event.item", {"last": "Gift"}),
        ("seen += glad", {"seen": "set of Mood"}),
        ("log sad in seen, count(seen)", {"seen": "set of Mood"}),
        ("bag = [rose, map]", {"bag": "set of Gift"}),
        ("log sky == Mood.sad", {"sky": "Mood"}),
    ],
)
def test_an_unknown_option_or_variable_is_declared_by_its_first_offer(text, declared):
    script = TypedScript(text, "actions", ARROW, CHART, CHART)
    chart = script.declare(script.offers(Highlighter().highlight(text, "actions", ARROW, Names(CHART)))[0])
    assert {x.name: x.type for key, x in chart.variables.items() if key not in CHART.variables} == declared
    assert errors_in(set_script(chart, ARROW.id, "actions", text)) == []
