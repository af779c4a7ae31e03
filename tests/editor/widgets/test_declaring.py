import pytest
from PySide6.QtWidgets import QApplication

from editor.widgets.prompt import Prompt
from editor.widgets.script_field import ScriptField
from tests.editor.canvas.canvas_driver import placed
from tests.editor.simulator.tester import Tester
from tests.editor.writing.writing_driver import WritingDriver


@pytest.fixture
def user(window, qtbot, tmp_path):
    """Has the label of the only arrow open on the canvas, and emptied."""
    user = Tester(window, qtbot, tmp_path)
    user.open(placed({"Calm": (80, 80), "Cross": (400, 80)}, "Calm -> Cross: hit"))
    user.document.select(user.chart.transitions)
    user.view.setFocus()
    user.press("F2", "Ctrl+A")
    return user


def variables(user):
    return [(x.name, x.type, x.default, x.setting, x.game) for x in user.chart.variables.values()]


def prompt(user):
    return next((each for each in user.window.findChildren(Prompt) if each.isVisible()), None)


@pytest.mark.parametrize(
    ("label", "value", "declared"),
    [
        ("after delay", "90", ("delay", "int", 90, True, False)),
        ("hit [elapsed() * gain > 3]", "2.5", ("gain", "float", 2.5, True, False)),
        ("hit / : Hello, {player}.", "Sam", ("player", "text", "Sam", False, True)),
    ],
)
def test_one_key_and_a_value_declare_a_setting_or_a_text_of_the_games(user, label, value, declared):
    steps = user.document.undo_stack.count()
    user.type(label, then="Alt+Return")
    user.type(value)
    assert (variables(user), user.document.undo_stack.count()) == ([declared], steps + 1)
    assert QApplication.focusWidget() is user.field and user.field.text() == label
    assert user.field.marking.mistakes == []


@pytest.mark.parametrize("label", ["hit [knocks >= 2]", "hit / knocks = 1", "hit [knocks]"])
def test_what_looks_like_memory_is_a_variable_with_no_question(user, label):
    user.type(label, then="Alt+Return")
    assert [each[3:] for each in variables(user)] == [(False, False)] and not prompt(user)


def test_the_arrow_keys_say_that_it_is_not_a_setting(user):
    user.type("after delay", then="Alt+Return")
    user.press("Down")
    user.type("3")
    assert variables(user) == [("delay", "int", 3, False, True)]


def test_a_wrong_value_is_explained_and_escape_leaves_the_label_open(user):
    user.type("after delay", then="Alt+Return")
    user.type("soon")
    assert prompt(user).error.text() == "Type a whole number, like 3."
    user.press("Escape")
    assert variables(user) == [("delay", "int", None, True, False)]
    assert QApplication.focusWidget() is user.field


def test_going_elsewhere_keeps_the_value_and_the_label(user):
    user.type("after delay", then="Alt+Return")
    user.type("4", then=None)
    user.view.setFocus()
    assert variables(user) == [("delay", "int", 4, True, False)] and not (user.field or prompt(user))
    assert [each.trigger for each in user.chart.transitions.values()] == ["after delay"]


def test_one_key_and_a_name_make_a_setting_of_a_number(user):
    user.type("after 60", then="Alt+Return")
    user.type("not a name")
    assert "cannot be used in scripts" in prompt(user).error.text()
    user.press("Ctrl+A")
    user.type("rest")
    assert (variables(user), user.field.text()) == ([("rest", "int", 60, True, False)], "after rest")


def test_a_number_in_the_transition_table_becomes_a_setting(user):
    user.type("after 60")
    table = user.show("Transitions").view
    table.setCurrentIndex(index := table.model().index(0, 0))
    table.edit(index)
    assert isinstance(QApplication.focusWidget(), ScriptField)
    user.press("End", "Alt+Return")
    user.type("rest")
    user.press("Return")
    assert [each.trigger for each in user.chart.transitions.values()] == ["after rest"]


def test_arguments_that_only_a_guess_could_name_are_asked_for(user):
    user.type('hit / shout("Oi", 3)', then="Alt+Return")
    assert prompt(user).field.text() == "name, amount"
    for wrong, cause in (("words", "Type 2 names."), ("a, a", "Another field here is called a.")):
        user.type(wrong)
        assert prompt(user).error.text().startswith(cause)
        user.press("Ctrl+A")
    user.type("words, volume")
    [command] = user.chart.commands.values()
    assert [(each.name, each.type) for each in command.parameters] == [("words", "text"), ("volume", "int")]


def test_a_scene_declares_the_games_text_and_makes_a_setting_of_a_number(window):
    writer = WritingDriver(window).start("Mira: I have 2 cups, {player}.\nwait 2.5 seconds")
    writer.fixes(0)["Declare game variable player"]()
    writer.type("Sam")
    assert writer.editor.fixes.for_number(0, 14) == []
    before = writer.chart
    writer.editor.go_to(1, 6)
    [fix] = writer.editor.fixes_at(1, 6)
    fix.run()
    writer.type("pause")
    assert writer.texts()[1] == "wait pause seconds"
    assert variables(writer) == [("player", "text", "Sam", False, True), ("pause", "float", 2.5, True, False)]
    writer.press("Ctrl+Z")
    assert writer.chart == before
