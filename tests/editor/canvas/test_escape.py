import pytest

from tests.editor.canvas.canvas_driver import placed

CHART = placed({"A": (80, 80), "B": (400, 80)}, "A -> B: go")
GESTURES = {
    **{keys: keys.split() for keys in ("N", "D", "P", "E", "T", "R", "C", "M", "L", "F2", "Tab")},
    "child": ["Shift+N"],
    "group": ["Ctrl+G"],
    "arrow at its label": ["C", "Right", "Return"],
    "next state at its label": ["Tab", "X", "Return"],
    "response with a declaration": ["R", "[", "X", "]", "Alt+Return"],
}


@pytest.mark.parametrize("keys", GESTURES.values(), ids=GESTURES)
def test_escape_from_a_gesture_leaves_nothing(canvas, keys):
    canvas.open(CHART)
    canvas.click("A")
    before = canvas.chart
    canvas.press(*keys, "Escape")
    assert (canvas.chart, canvas.steps, canvas.selected, canvas.field) == (before, 0, ["A"], None)
    assert not canvas.document.modified


def test_escape_after_a_double_click_or_a_dragged_arrow_leaves_nothing(canvas):
    canvas.open(CHART)
    canvas.double_click((300, 300))
    canvas.press("Escape")
    canvas.drag(canvas.plus("B", (-1, 0)), "A")
    assert len(canvas.arrows) == 2
    canvas.press("Escape")
    assert (canvas.chart, canvas.steps) == (CHART, 0)


def test_escape_keeps_earlier_work_and_the_words_of_a_new_note(canvas):
    canvas.open(CHART)
    canvas.press("T")
    canvas.type("Remember", then="Escape")
    canvas.press("F2", "Escape", "N", "Escape")
    assert ([each.note for each in canvas.chart.stickies.values()], canvas.paths) == (
        ["Remember"],
        ["A", "B"],
    )


def test_a_response_with_no_label_is_not_kept(canvas):
    canvas.open(CHART)
    canvas.click("A")
    canvas.press("R", "Return")
    assert canvas.arrows == ["A -> B: go"]


@pytest.mark.parametrize(("place", "selected"), [((300, 300), []), ("B", ["B"])])
def test_a_click_elsewhere_drops_a_response_with_no_label(canvas, place, selected):
    canvas.open(CHART)
    canvas.click("A")
    canvas.press("R")
    canvas.click(place)
    assert (canvas.chart, canvas.steps, canvas.selected) == (CHART, 0, selected)


def test_a_click_elsewhere_keeps_a_response_with_a_label(canvas):
    canvas.open(CHART)
    canvas.click("A")
    canvas.press("R")
    canvas.type("wave", then="")
    canvas.click((300, 300))
    assert [each.trigger for each in canvas.chart.transitions.values()] == ["go", "wave"]


def test_going_to_another_state_by_name_drops_a_response_with_no_label(canvas):
    canvas.open(CHART)
    canvas.click("A")
    canvas.press("R", "Ctrl+K")
    canvas.type("B")
    canvas.settle()
    assert (canvas.chart, canvas.steps, canvas.selected) == (CHART, 0, ["B"])


def test_a_response_that_is_filled_in_elsewhere_is_kept(canvas):
    canvas.open(CHART)
    canvas.click("A")
    canvas.press("R")
    canvas.window.workspace.finish_typing.emit()
    [key] = canvas.document.selection
    canvas.document.edit("Edit", canvas.chart.put(canvas.chart.transitions[key].but(trigger="go")))
    canvas.click("B")
    canvas.settle()
    assert (canvas.chart.transitions[key].trigger, canvas.steps) == ("go", 2)


def test_undo_at_a_response_with_no_label_undoes_nothing_else(canvas):
    canvas.open(CHART)
    canvas.click("A")
    canvas.press("Down")
    moved = canvas.chart
    canvas.press("R")
    canvas.window.commands["Undo"].trigger()
    canvas.settle()
    assert canvas.chart == moved != CHART
