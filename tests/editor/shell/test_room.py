"""How the panels share a small window."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTabBar

from editor.app import start
from editor.features import create_window
from editor.shell.tab_overflow import TabOverflow
from tests.editor.simulator.tester import Tester
from tests.editor.writing.writing_driver import WritingDriver
from tests.support.charts import build

FINE = build("A B", "A -> B: go", "B -> A: back")
FAULTY = build("A B Lost", "A -> B: go", "B -> A: back")


@pytest.fixture
def user(window, qtbot, tmp_path):
    return Tester(window, qtbot, tmp_path)


def showing(window):
    QApplication.processEvents()
    return {str(key) for key, dock in window.docks.items() if dock.showing}


def drag(window, start, by):
    handle, left = window.windowHandle(), Qt.MouseButton.LeftButton
    QTest.mouseMove(handle, start)
    QTest.mousePress(handle, left, pos=start)
    QTest.mouseMove(handle, start + by)
    QTest.qWait(20)
    QTest.mouseRelease(handle, left, pos=start + by)


def test_the_bottom_is_a_heading_until_there_is_a_problem_and_keeps_a_dragged_height(user, window, qtbot):
    dock = window.docks["Problems"]
    user.open(FINE)
    qtbot.waitUntil(lambda: dock.height() < 90)
    user.document.edit("Edit", FAULTY)
    qtbot.waitUntil(lambda: dock.height() > 120)
    height = dock.height()
    drag(window, QPoint(dock.geometry().center().x(), dock.y() - 1), QPoint(0, -60))
    assert dock.height() == height + 60
    user.press("Ctrl+Z")
    qtbot.waitUntil(lambda: dock.height() < 90)
    user.press("Ctrl+Shift+Z")
    qtbot.waitUntil(lambda: dock.height() == height + 60)


def test_no_tab_is_cut_and_those_left_out_are_in_a_list(user, window):
    for key in window.docks:
        user.show(key)
        user.wait()
        for bar in window.findChildren(QTabBar, options=Qt.FindChildOption.FindDirectChildrenOnly):
            tabs = [index for index in range(bar.count()) if bar.isVisible() and bar.isTabVisible(index)]
            assert all(bar.rect().contains(bar.tabRect(index)) for index in tabs), key
            assert all(bar.tabRect(index).width() == bar.tabSizeHint(index).width() for index in tabs)
            assert not tabs or bar.currentIndex() in tabs
    more = max(
        (x for x in window.findChildren(TabOverflow) if x.isVisible()), key=lambda x: x.parent().count()
    )
    more.menu().aboutToShow.emit()
    last = more.menu().actions()[-1]
    title, bar = last.text(), more.parent()
    last.trigger()
    user.wait()
    assert bar.tabText(bar.currentIndex()) == title and bar.isTabVisible(bar.currentIndex())
    assert title in {dock.windowTitle() for dock in window.docks.values() if dock.showing}


def test_one_key_steps_through_drawing_writing_and_debugging(user, window):
    writer = WritingDriver(window).start().open("Other")
    writer.press("Escape")
    user.document.select([])
    user.show("Declarations")
    user.press("F3")
    assert (showing(window), writer.text) == ({"Play"}, "Mira: Elsewhere.")
    assert QApplication.focusWidget() is writer.editor and window.commands["Write"].isChecked()
    user.press("F3")
    assert showing(window) == {"Simulator"} and QApplication.focusWidget() is user.view
    user.show("Timeline")
    user.press("F3")
    assert showing(window) == {"Declarations", "Inspector", "Problems"}
    user.command("Debug")
    assert showing(window) == {"Simulator", "Timeline"}
    user.press("Shift+F5")
    assert showing(window) == {"Declarations", "Inspector", "Problems"} and not user.simulator.wanted


def test_writing_in_a_chart_with_no_scene_shows_its_lines(user, window):
    user.open(FINE)
    user.press("F3")
    assert showing(window) == {"Play", "Script"}


def test_the_next_start_is_for_drawing_and_remembers_the_other_modes(user, window, qtbot):
    start(window, [])
    user.open(FINE)
    user.document.undo_stack.setClean()
    user.command("Debug")
    user.show("Timeline")
    assert window.close()
    qtbot.addWidget(second := create_window())
    start(second, [])
    assert showing(second) == {"Outline", "Inspector", "Problems"}
    second.commands["Debug"].trigger()
    assert showing(second) == {"Simulator", "Timeline"}
