import pytest

from tests.editor.canvas.hands import placed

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
def test_escape_from_a_gesture_leaves_nothing(hands, keys):
    hands.open(CHART)
    hands.click("A")
    before = hands.chart
    hands.press(*keys, "Escape")
    assert (hands.chart, hands.steps, hands.selected, hands.field) == (before, 0, ["A"], None)
    assert not hands.document.modified


def test_escape_after_a_double_click_or_a_dragged_arrow_leaves_nothing(hands):
    hands.open(CHART)
    hands.double_click((300, 300))
    hands.press("Escape")
    hands.drag(hands.plus("B", (-1, 0)), "A")
    assert len(hands.arrows) == 2
    hands.press("Escape")
    assert (hands.chart, hands.steps) == (CHART, 0)


def test_escape_keeps_earlier_work_and_the_words_of_a_new_note(hands):
    hands.open(CHART)
    hands.press("T")
    hands.type("Remember", then="Escape")
    hands.press("F2", "Escape", "N", "Escape")
    assert ([each.note for each in hands.chart.stickies.values()], hands.paths) == (["Remember"], ["A", "B"])


def test_a_response_with_no_label_is_not_kept(hands):
    hands.open(CHART)
    hands.click("A")
    hands.press("R", "Return")
    assert hands.arrows == ["A -> B: go"]
