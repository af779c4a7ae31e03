from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

from model.chart import Chart
from model.chart.diff import is_same
from tests.editor.canvas.hands import placed


def talk():
    boxes, lines = {"Ask": (80, 80), "Done": (480, 80)}, {"Ask": {"enter": "Guard: You owe {fine}."}}
    declared = {"variables": [{"name": "fine"}], "speakers": [{"name": "Guard"}]}
    return placed(boxes, 'Ask -> Done: "Pay"', states=lines, **declared)


def test_cut_and_paste_keeps_the_ids_of_lines_and_choices(hands):
    hands.open(chart := talk())
    hands.click("Ask")
    hands.press("Ctrl+X")
    assert hands.paths == ["Done"]
    hands.hover((160, 280))
    hands.press("Ctrl+V")
    assert hands.chart.states == chart.states and hands.chart.transitions == chart.transitions
    assert hands.rect("Ask").top == 264


def test_states_cut_from_two_parents_go_back_to_both(hands):
    boxes = {"P": (40, 40, 240, 280), "P/A": (48, 64), "P/B": (48, 184), "Z": (520, 160)}
    hands.open(chart := placed(boxes, "B -> A: go", "B -> Z: go"))
    over_a = hands.rect("A").centre
    hands.document.select([hands.id("A"), hands.id("Z")])
    hands.press("Ctrl+X")
    hands.hover(over_a)
    hands.press("Ctrl+V")
    assert is_same(hands.chart, chart)


def test_a_duplicate_has_new_ids_and_a_place_of_its_own(hands):
    hands.open(talk())
    hands.click("Ask")
    hands.press("Ctrl+D")
    assert hands.selected == ["Ask 2"] and not hands.rect("Ask").overlaps(hands.rect("Ask 2"))
    assert hands.state("Ask").enter[0].id != hands.state("Ask 2").enter[0].id


def test_pasting_into_another_chart_brings_the_declarations(hands):
    hands.open(talk())
    hands.press("Ctrl+A", "Ctrl+C")
    hands.open(Chart(key="other"))
    hands.press("Ctrl+V")
    assert hands.arrows == ['Ask -> Done: "Pay"'] and hands.chart.initial == (hands.id("Ask"),)
    assert [each.name for each in (*hands.chart.variables.values(), *hands.chart.speakers.values())] == [
        "fine",
        "Guard",
    ]


def test_other_text_is_passed_on(hands, qtbot):
    QTimer.singleShot(0, hands.view, lambda: (dialog := QApplication.activeModalWidget()) and dialog.reject())
    QGuiApplication.clipboard().setText("from\tevent\tto")
    with qtbot.waitSignal(hands.view.text_pasted) as pasted:
        hands.press("Ctrl+V")
    assert pasted.args == ["from\tevent\tto"]


def test_a_damaged_clipping_is_refused_with_the_reason(hands):
    QGuiApplication.clipboard().setText('{"format": 1, "states": [{"name": "A"')
    hands.press("Ctrl+V")
    assert hands.hint.startswith("The clipboard") and "cut off" in hands.hint and hands.steps == 0
