from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from editor.canvas.view import CanvasView
from editor.layout.runner import LayoutRunner
from model import worker
from model.geometry.provisional import unplaced
from model.layout import lay_out
from tests.support.charts import build, id_of, sample
from tests.support.timing import PATIENCE


def settle(qtbot, window):
    qtbot.waitUntil(lambda: not window.part(LayoutRunner).busy)


def aspect(window):
    return window.part(CanvasView).aspect


def test_a_narrow_canvas_gets_a_tall_layout(qtbot, window):
    view = window.part(CanvasView)
    view.setFixedSize(360, 560)
    window.workspace.add(
        build(" ".join("ABCDEFGHIJKLMNOP"), *(f"{a} -> {b}: go" for a, b in pairwise("ABCDEFGHIJKLMNOP")))
    )
    qtbot.waitUntil(lambda: not unplaced(window.workspace.chart))
    assert view.scene.bounds.height > view.scene.bounds.width


def test_laying_out_is_one_undo_step(qtbot, window):
    document = window.workspace.add(before := sample("horn_girl"))
    qtbot.keyClick(window.part(CanvasView), Qt.Key.Key_L, Qt.KeyboardModifier.ControlModifier)
    settle(qtbot, window)
    assert document.chart == lay_out(before, aspect=aspect(window)) != before
    document.undo_stack.undo()
    assert document.chart is before


def test_the_context_menu_lays_out_one_states_contents(qtbot, window):
    document = window.workspace.add(before := sample("town_guard"))
    document.select([patrol := id_of(before, "Patrol")])
    window.context_menu_opening.emit(menu := QMenu(), patrol)
    [action] = [each for each in menu.actions() if each.text() == "Lay Out Contents"]
    action.trigger()
    settle(qtbot, window)
    assert document.chart == lay_out(before, patrol, aspect(window))


def test_a_stopped_layout_changes_nothing(window):
    document = window.workspace.add(before := sample("town_guard"))
    window.commands["Lay Out Chart"].trigger()
    window.commands["Stop Layout"].trigger()
    assert not window.part(LayoutRunner).busy
    assert not window.commands["Stop Layout"].isEnabled()
    assert document.chart is before


def test_an_edit_made_during_a_layout_is_kept(qtbot, window):
    document = window.workspace.add(before := sample("horn_girl"))
    window.commands["Lay Out Chart"].trigger()
    document.edit("Rename", edited := before.put(before.states[id_of(before, "Happy")].but(name="Glad")))
    settle(qtbot, window)
    assert document.chart == lay_out(edited, aspect=aspect(window))


def test_a_chart_with_no_positions_gets_them_without_being_modified(qtbot, window):
    document = window.workspace.add(build("P/A P/B C", "A -> B: go", "P -> C: out"))
    qtbot.waitUntil(lambda: not unplaced(document.chart))
    assert not document.modified
    assert not document.undo_stack.canUndo()


def test_a_failed_layout_says_so_and_is_not_tried_again(qtbot, window, monkeypatch):
    monkeypatch.setattr(worker, "_START", "import os; os._exit(6)")
    arranger = window.part(LayoutRunner)
    with qtbot.waitSignal(arranger.failed, timeout=PATIENCE):
        window.workspace.add(build("A B"))
    assert "Nothing was moved" in window.statusBar().currentMessage()
    with qtbot.assertNotEmitted(arranger.busy_changed, wait=50):
        window.workspace.chart_changed.emit()
