from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

from model.chart import Chart
from model.chart.diff import is_same
from tests.editor.canvas.canvas_driver import placed


def talk():
    boxes, lines = {"Ask": (80, 80), "Done": (480, 80)}, {"Ask": {"enter": "Guard: You owe {fine}."}}
    declared = {"variables": [{"name": "fine"}], "speakers": [{"name": "Guard"}]}
    return placed(boxes, 'Ask -> Done: "Pay"', states=lines, **declared)


def test_cut_and_paste_keeps_the_ids_of_lines_and_choices(canvas):
    canvas.open(chart := talk())
    canvas.click("Ask")
    canvas.press("Ctrl+X")
    assert canvas.paths == ["Done"]
    canvas.hover((160, 280))
    canvas.press("Ctrl+V")
    assert canvas.chart.states == chart.states and canvas.chart.transitions == chart.transitions
    assert canvas.rect("Ask").top == 264


def test_states_cut_from_two_parents_go_back_to_both(canvas):
    boxes = {"P": (40, 40, 240, 280), "P/A": (48, 64), "P/B": (48, 184), "Z": (520, 160)}
    canvas.open(chart := placed(boxes, "B -> A: go", "B -> Z: go"))
    over_a = canvas.rect("A").centre
    canvas.document.select([canvas.id("A"), canvas.id("Z")])
    canvas.press("Ctrl+X")
    canvas.hover(over_a)
    canvas.press("Ctrl+V")
    assert is_same(canvas.chart, chart)


def test_a_duplicate_has_new_ids_and_a_place_of_its_own(canvas):
    canvas.open(talk())
    canvas.click("Ask")
    canvas.press("Ctrl+D")
    assert canvas.selected == ["Ask 2"] and not canvas.rect("Ask").overlaps(canvas.rect("Ask 2"))
    assert canvas.state("Ask").enter[0].id != canvas.state("Ask 2").enter[0].id


def test_pasting_into_another_chart_brings_the_declarations(canvas):
    canvas.open(talk())
    canvas.press("Ctrl+A", "Ctrl+C")
    canvas.open(Chart(key="other"))
    canvas.press("Ctrl+V")
    assert canvas.arrows == ['Ask -> Done: "Pay"'] and canvas.chart.initial == (canvas.id("Ask"),)
    assert [each.name for each in (*canvas.chart.variables.values(), *canvas.chart.speakers.values())] == [
        "fine",
        "Guard",
    ]


def test_other_text_is_passed_on(canvas, qtbot):
    QTimer.singleShot(
        0, canvas.view, lambda: (dialog := QApplication.activeModalWidget()) and dialog.reject()
    )
    QGuiApplication.clipboard().setText("from\tevent\tto")
    with qtbot.waitSignal(canvas.view.text_pasted) as pasted:
        canvas.press("Ctrl+V")
    assert pasted.args == ["from\tevent\tto"]


def test_a_damaged_clipping_is_refused_with_the_reason(canvas):
    QGuiApplication.clipboard().setText('{"format": 1, "states": [{"name": "A"')
    canvas.press("Ctrl+V")
    assert canvas.hint.startswith("The clipboard") and "cut off" in canvas.hint and canvas.steps == 0
