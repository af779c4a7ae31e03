from functools import partial

import pytest
from PySide6.QtWidgets import QWidget

from editor.core.workspace import Workspace
from editor.widgets.script_field import ScriptField
from tests.support.charts import build


@pytest.fixture
def field_for(qtbot):
    def make(slot):
        qtbot.addWidget(holder := QWidget())
        holders.append(holder)
        workspace = Workspace(holder)
        workspace.add(build("A", "A -> A: go", variables=[{"name": "gold"}, {"name": "goats"}]))
        field = ScriptField(workspace, slot, holder)
        field.aim(next(iter(workspace.chart.transitions)))
        holder.resize(400, 300)
        holder.show()
        return field

    holders = []
    return make


def test_tab_takes_the_first_completion_and_arrows_choose_another(field_for, qtbot):
    field = field_for("guard")
    qtbot.keyClicks(field, "go\t > go")
    for key in ("Down", "Down", "Return"):
        qtbot.keySequence(field, key)
    assert field.text() == "gold > goats"


def test_enter_submits_what_was_typed_even_while_completions_show(field_for, qtbot):
    field = field_for("label")
    qtbot.keyClicks(field, "a")
    assert field.completing
    with qtbot.waitSignal(field.submitted):
        qtbot.keySequence(field, "Return")
    assert field.text() == "a"


def test_escape_closes_the_completions_before_it_cancels(field_for, qtbot):
    field = field_for("guard")
    qtbot.keyClicks(field, "g")
    with qtbot.assertNotEmitted(field.cancelled):
        qtbot.keySequence(field, "Esc")
    with qtbot.waitSignal(field.cancelled):
        qtbot.keySequence(field, "Esc")


def test_a_new_line_is_indented_under_an_if(field_for, qtbot):
    field = field_for("actions")
    for line in ("if true:", "gold = 1"):
        qtbot.keyClicks(field, line)
        qtbot.keySequence(field, "Return")
    assert field.text() == "if true:\n    gold = 1\n    "


def test_the_underline_is_under_the_mistake_even_after_an_emoji(field_for):
    field = field_for("actions")
    field.setText(": 😀😀\u00a0{oops}")
    wavy = [x for x in field.extraSelections() if x.format.underlineStyle().name == "WaveUnderline"]
    assert [each.cursor.selectedText() for each in wavy] == ["oops"]
    assert "\u00a0" in field.text()


def test_the_mistake_on_the_cursors_line_is_the_one_explained_and_mended(field_for, qtbot):
    field = field_for("actions")
    qtbot.keyClicks(field, "apples = 1\rpears = 2\rplums = 3")
    assert "plums" in field.marking.mistakes[0].says
    qtbot.keySequence(field, "Up")
    assert "pears" in field.marking.mistakes[0].says
    qtbot.keySequence(field, "Alt+Return")
    assert {each.name for each in field.workspace.chart.variables.values()} & {"apples", "pears"} == {"pears"}


def test_alt_enter_declares_an_unknown_command(field_for, qtbot):
    field = field_for("actions")
    qtbot.keyClicks(field, 'play("horn")')
    qtbot.keySequence(field, "Alt+Return")
    [command] = field.workspace.chart.commands.values()
    assert (command.name, command.parameters[0].type, field.marking.mistakes) == ("play", "text", [])


def test_the_lines_of_a_long_script_are_coloured_as_they_scroll_into_view(field_for):
    field = field_for("actions")
    field.setText(": 😀\n" + "gold = 1\n" * 300 + "goats = 2")

    def coloured():
        return {each.cursor.selectedText() for each in field.extraSelections()}

    assert coloured() == {"gold", "1"}
    field.verticalScrollBar().setValue(field.verticalScrollBar().maximum())
    assert coloured() >= {"goats", "2"}


def test_the_text_is_current_after_each_kind_of_change(field_for, qtbot):
    field = field_for("actions")
    typing = partial(qtbot.keyClicks, field, "2")
    for change, text in [
        (partial(field.setText, "gold = 1"), "gold = 1"),
        (partial(field.setText, "gold = 3"), "gold = 3"),
        (field.clear, ""),
        (typing, "2"),
        (field.undo, ""),
    ]:
        change()
        assert field.text() == text
