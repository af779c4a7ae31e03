import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from editor.canvas.controls.breadcrumbs import Breadcrumbs
from editor.canvas.controls.minimap import Minimap
from editor.canvas.scene.hits import fold_rect
from tests.editor.canvas.hands import Button, Held, placed
from tests.support.designer import click

NESTED = {
    "Outer": (80, 40, 320, 240),
    "Outer/A": (48, 64),
    "Outer/B": (176, 160),
    "C": (520, 80),
    "D": (520, 280),
}
FAR = {"A": (80, 80), "Far": (4000, 3000)}


def scroll(view, pixels, notches=(0, 0), held=Held.NoModifier):
    at, phase = QPointF(200, 100), Qt.ScrollPhase.NoScrollPhase
    QApplication.sendEvent(
        view, QWheelEvent(at, at, QPoint(*pixels), QPoint(*notches), Button.NoButton, held, phase, False)
    )


def shown(hands):
    return sorted(hands.chart.states[key].name for key in hands.view.scene.drawing.cards)


def test_a_trackpad_scrolls_both_ways_and_a_pinch_zooms_about_the_fingers(hands):
    hands.open(placed(FAR))
    scroll(hands.view, (30, -20))
    assert hands.view.camera == (1, 30, -20)
    at, device = QPointF(200, 100), QPointingDevice.primaryPointingDevice()
    under = hands.view.to_canvas(at)
    pinch = QNativeGestureEvent(Qt.NativeGestureType.ZoomNativeGesture, device, 2, at, at, at, 0.5, QPointF())
    QApplication.sendEvent(hands.view, pinch)
    assert hands.view.camera.zoom == 1.5 and hands.view.to_canvas(at) == pytest.approx(under)


def test_the_wheel_zooms_with_ctrl(hands):
    hands.open(placed(FAR))
    scroll(hands.view, (0, 0), (0, 120), Held.ControlModifier)
    assert hands.view.camera.zoom == 1.25


@pytest.mark.parametrize("button", [Button.MiddleButton, Button.RightButton])
def test_the_other_buttons_pan_and_open_no_menu(hands, button):
    hands.open(placed(FAR))
    hands.drag("A", (228, 146), button=button)
    assert hands.view.camera == (1, 100, 50) and hands.steps == 0 and not QApplication.activePopupWidget()


def test_zoom_to_fit_and_to_the_selection(hands):
    hands.open(placed(FAR))
    hands.click("A")
    hands.press("Ctrl+1")
    assert hands.view.visible_area.holds(hands.rect("Far")) and hands.view.visible_area.holds(hands.rect("A"))
    hands.press("Ctrl+2")
    assert hands.view.camera.zoom == 1.5 and hands.view.visible_area.holds(hands.rect("A"))


def test_the_minimap_shows_when_something_is_out_of_view_and_a_click_goes_there(hands, qtbot):
    hands.open(placed(FAR))
    minimap = hands.window.part(Minimap)
    qtbot.waitUntil(minimap.isVisible)
    QTest.mouseClick(minimap, Button.LeftButton, pos=QPoint(132, 94))
    assert hands.view.visible_area.holds(hands.rect("Far"))
    hands.press("Ctrl+1")
    assert not minimap.isVisible()


def test_the_chevron_collapses_and_expands(hands):
    hands.open(placed(NESTED, "B -> C: go"))
    hands.click(fold_rect(hands.rect("Outer")).centre)
    assert shown(hands) == ["C", "D", "Outer"]
    hands.click(fold_rect(hands.rect("Outer")).centre)
    assert shown(hands) == ["A", "B", "C", "D", "Outer"] and hands.rect("Outer").width == 320


def test_inside_a_state_only_it_and_its_neighbours_show_and_edits_land_in_it(hands):
    hands.open(placed(NESTED, "B -> C: go"))
    hands.click("Outer")
    hands.press("-")
    hands.double_click("Outer")
    assert shown(hands) == ["A", "B", "C", "Outer"]
    hands.double_click((hands.rect("A").centre[0], hands.rect("B").centre[1]))
    hands.type("New")
    click(hands.window.part(Breadcrumbs), "Whole chart")
    assert "Outer/New" in hands.paths and shown(hands) == ["C", "D", "Outer"]
    assert hands.rect("C")[:2] == (520, 80) and not hands.window.part(Breadcrumbs).isVisible()


def test_revealing_something_hidden_goes_into_its_state_and_undoing_that_state_comes_out(hands):
    hands.open(placed(FAR))
    hands.press("Ctrl+A", "Ctrl+G", "Return", "-")
    hands.document.reveal(hands.id("Far"))
    assert hands.view.scene.root == hands.id("Group") and hands.view.visible_area.holds(hands.rect("Far"))
    hands.document.undo_stack.setIndex(0)
    assert hands.view.scene.root is None and shown(hands) == ["A", "Far"]


def test_each_document_keeps_its_own_view(hands):
    hands.open(placed(FAR))
    first = hands.document
    scroll(hands.view, (30, -20))
    hands.open(placed(NESTED))
    hands.window.workspace.switch_to(first)
    assert hands.view.camera == (1, 30, -20) and shown(hands) == ["A", "Far"]


def test_double_clicking_a_linked_state_asks_for_its_chart(hands, qtbot):
    hands.open(placed(FAR, states={"A": {"link": "combat.chart.json"}}))
    with qtbot.waitSignal(hands.view.link_opened) as opened:
        hands.double_click("A")
    assert opened.args == [hands.id("A")]


def test_other_features_hear_of_clicks_but_not_drags_and_can_add_to_the_menu(hands):
    hands.open(placed(FAR))
    clicks = []
    hands.window.element_clicked.connect(clicks.append)
    hands.window.context_menu_opening.connect(lambda menu, key: menu.addAction(f"About {key}"))
    hands.drag("A", (300, 200))
    hands.click("A")
    assert clicks == [hands.id("A")]
    assert hands.menu_at("A").actions()[-1].text() == f"About {hands.id('A')}"


def test_controls_have_names_and_the_selection_is_described(hands):
    hands.open(placed(NESTED))
    hands.click("A")
    assert hands.view.accessibleDescription() == "State A, in Outer, starts here"
    assert all(each.accessibleName() or each.text() for each in hands.view.findChildren(QAbstractButton))
