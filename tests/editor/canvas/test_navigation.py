import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from editor.canvas.controls.breadcrumbs import Breadcrumbs
from editor.canvas.controls.minimap import Minimap
from editor.canvas.scene.hit_testing import chevron_rect
from tests.editor.canvas.canvas_driver import Button, Modifier, placed
from tests.support.designer import click

NESTED = {
    "Outer": (80, 40, 320, 240),
    "Outer/A": (48, 64),
    "Outer/B": (176, 160),
    "C": (520, 80),
    "D": (520, 280),
}
FAR = {"A": (80, 80), "Far": (4000, 3000)}


def scroll(view, pixels, notches=(0, 0), modifiers=Modifier.NoModifier):
    at, phase = QPointF(200, 100), Qt.ScrollPhase.NoScrollPhase
    QApplication.sendEvent(
        view, QWheelEvent(at, at, QPoint(*pixels), QPoint(*notches), Button.NoButton, modifiers, phase, False)
    )


def shown(canvas):
    return sorted(canvas.chart.states[key].name for key in canvas.view.scene.drawing.cards)


def test_a_trackpad_scrolls_both_ways_and_a_pinch_zooms_about_the_fingers(canvas):
    canvas.open(placed(FAR))
    scroll(canvas.view, (30, -20))
    assert canvas.view.camera == (1, 30, -20)
    at, device = QPointF(200, 100), QPointingDevice.primaryPointingDevice()
    under = canvas.view.to_canvas(at)
    pinch = QNativeGestureEvent(Qt.NativeGestureType.ZoomNativeGesture, device, 2, at, at, at, 0.5, QPointF())
    QApplication.sendEvent(canvas.view, pinch)
    assert canvas.view.camera.zoom == 1.5 and canvas.view.to_canvas(at) == pytest.approx(under)


def test_the_wheel_zooms_with_ctrl(canvas):
    canvas.open(placed(FAR))
    scroll(canvas.view, (0, 0), (0, 120), Modifier.ControlModifier)
    assert canvas.view.camera.zoom == 1.25


@pytest.mark.parametrize("button", [Button.MiddleButton, Button.RightButton])
def test_the_other_buttons_pan_and_open_no_menu(canvas, button):
    canvas.open(placed(FAR))
    canvas.drag("A", (228, 146), button=button)
    assert canvas.view.camera == (1, 100, 50) and canvas.steps == 0 and not QApplication.activePopupWidget()


def test_zoom_to_fit_and_to_the_selection(canvas):
    canvas.open(placed(FAR))
    canvas.click("A")
    canvas.press("Ctrl+1")
    assert canvas.view.visible_area.holds(canvas.rect("Far")) and canvas.view.visible_area.holds(
        canvas.rect("A")
    )
    canvas.press("Ctrl+2")
    assert canvas.view.camera.zoom == 1.5 and canvas.view.visible_area.holds(canvas.rect("A"))


def test_the_minimap_shows_when_something_is_out_of_view_and_a_click_goes_there(canvas, qtbot):
    canvas.open(placed(FAR))
    minimap = canvas.window.part(Minimap)
    qtbot.waitUntil(minimap.isVisible)
    QTest.mouseClick(minimap, Button.LeftButton, pos=QPoint(132, 94))
    assert canvas.view.visible_area.holds(canvas.rect("Far"))
    canvas.press("Ctrl+1")
    assert not minimap.isVisible()


def test_the_chevron_collapses_and_expands(canvas):
    canvas.open(placed(NESTED, "B -> C: go"))
    canvas.click(chevron_rect(canvas.rect("Outer")).centre)
    assert shown(canvas) == ["C", "D", "Outer"]
    canvas.click(chevron_rect(canvas.rect("Outer")).centre)
    assert shown(canvas) == ["A", "B", "C", "D", "Outer"] and canvas.rect("Outer").width == 320


def test_inside_a_state_only_it_and_its_neighbours_show_and_edits_land_in_it(canvas):
    canvas.open(placed(NESTED, "B -> C: go"))
    canvas.click("Outer")
    canvas.press("-")
    canvas.double_click("Outer")
    assert shown(canvas) == ["A", "B", "C", "Outer"]
    canvas.double_click((canvas.rect("A").centre[0], canvas.rect("B").centre[1]))
    canvas.type("New")
    click(canvas.window.part(Breadcrumbs), "Whole chart")
    assert "Outer/New" in canvas.paths and shown(canvas) == ["C", "D", "Outer"]
    assert canvas.rect("C")[:2] == (520, 80) and not canvas.window.part(Breadcrumbs).isVisible()


def test_revealing_something_hidden_goes_into_its_state_and_undoing_that_state_comes_out(canvas):
    canvas.open(placed(FAR))
    canvas.press("Ctrl+A", "Ctrl+G", "Return", "-")
    canvas.document.reveal(canvas.id("Far"))
    assert canvas.view.scene.root == canvas.id("Group") and canvas.view.visible_area.holds(canvas.rect("Far"))
    canvas.document.undo_stack.setIndex(0)
    assert canvas.view.scene.root is None and shown(canvas) == ["A", "Far"]


def test_each_document_keeps_its_own_view(canvas):
    canvas.open(placed(FAR))
    first = canvas.document
    scroll(canvas.view, (30, -20))
    canvas.open(placed(NESTED))
    canvas.window.workspace.switch_to(first)
    assert canvas.view.camera == (1, 30, -20) and shown(canvas) == ["A", "Far"]


def test_double_clicking_a_linked_state_asks_for_its_chart(canvas, qtbot):
    canvas.open(placed(FAR, states={"A": {"link": "combat.chart.json"}}))
    with qtbot.waitSignal(canvas.view.link_opened) as opened:
        canvas.double_click("A")
    assert opened.args == [canvas.id("A")]


def test_other_features_hear_of_clicks_but_not_drags_and_can_add_to_the_menu(canvas):
    canvas.open(placed(FAR))
    clicks = []
    canvas.window.element_clicked.connect(clicks.append)
    canvas.window.context_menu_opening.connect(lambda menu, key: menu.addAction(f"About {key}"))
    canvas.drag("A", (300, 200))
    canvas.click("A")
    assert clicks == [canvas.id("A")]
    assert canvas.menu_at("A").actions()[-1].text() == f"About {canvas.id('A')}"


def test_controls_have_names_and_the_selection_is_described(canvas):
    canvas.open(placed(NESTED))
    canvas.click("A")
    assert canvas.view.accessibleDescription() == "State A, in Outer, starts here"
    assert all(each.accessibleName() or each.text() for each in canvas.view.findChildren(QAbstractButton))
