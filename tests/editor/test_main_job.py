"""The main job from end to end, with nothing but mouse and keys: draw the horn girl, run her, ship her."""

import json
import re
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialogButtonBox, QLineEdit, QTabBar

from exporters.targets import TARGETS
from tests.editor.canvas.canvas_driver import CanvasDriver
from tests.support.designer import click, in_next_dialog
from tests.support.renpy_harness.game import Game, needs_renpy

LINES = {
    "Greeted": "Oh! Hello. I didn't hear you coming.",
    "Explained": "I've lost my amulet.",
    "Promised": "Bring it back and my honey cake is yours.",
    "Pleading": "Please, keep looking.",
}
THANKS, CONTENT = "My amulet! Thank you!", "What a fine day."
EVENTS = ["query"] * 5 + ["received", "query", "received"]
SAID = [*LINES.values(), LINES["Pleading"], THANKS, CONTENT]

PYTHON_GAME = f"""
import importlib.util, json, sys
assert not any(map(importlib.util.find_spec, ["model", "exporters", "editor", "pydantic"]))
sys.path.insert(0, ".")
from horn_girl import HornGirl
npc, said = HornGirl(), []
for event in {EVENTS!r}:
    npc.send(event)
    said += [[line.speaker, line.text] for line in npc.take_cues()]
print(json.dumps(said))
"""


def draw(canvas):
    canvas.double_click((600, 400))
    canvas.type("Happy")
    canvas.press("R")
    canvas.type(f"query / Girl: {CONTENT}")
    canvas.double_click((120, 60))
    canvas.type("Sad")
    canvas.press("S")
    canvas.double_click((120, 320))
    canvas.type("Silent")
    canvas.drag("Silent", "Sad")
    canvas.drag(canvas.plus("Sad", (0, 1)), "Happy")
    canvas.type(f"received / Girl: {THANKS}")
    last = "Silent"
    for (name, line), side in zip(LINES.items(), [(1, 0), (0, 1), (1, 0), (0, 1)], strict=True):
        canvas.press("Ctrl+1")
        canvas.click(canvas.plus(last, side))
        canvas.type(last := name)
        canvas.type("query")
        canvas.press("L")
        canvas.type(f"Girl: {line}", then="Ctrl+Return")
    canvas.press("Ctrl+1")
    canvas.drag(canvas.plus(last), last)
    canvas.type("query")
    assert canvas.paths == sorted(["Happy", "Sad", "Sad/Silent", *(f"Sad/{name}" for name in LINES)])


def simulate(canvas, qtbot):
    [(bar, index)] = [
        (bar, index)
        for bar in canvas.window.findChildren(QTabBar)
        for index in range(bar.count())
        if bar.isVisible() and bar.tabText(index) == "Simulator"
    ]
    QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(index).center())
    panel = canvas.window.panel("Simulator")
    qtbot.waitUntil(lambda: any(each.isVisible() for each in panel.events.buttons.values()))
    for event in EVENTS:
        click(panel.events, event)
        QApplication.processEvents()
    assert [mark.kind for mark in canvas.document.marks_of(canvas.id("Happy"))].count("active") == 1
    return re.findall("|".join(map(re.escape, SAID)), panel.transcript.toPlainText())


def type_over(field, text):
    QTest.keySequence(field, "Ctrl+A")
    QTest.keyClicks(field, text)


def through_file_dialog(canvas, keys, path):
    def fill(dialog):
        dialog.setDirectory(str(path.parent))
        type_over(field := dialog.findChild(QLineEdit, "fileNameEdit"), path.name)
        field.completer().popup().hide()
        buttons = dialog.findChild(QDialogButtonBox)
        [accept] = [
            each for each in buttons.buttons() if buttons.buttonRole(each) == buttons.ButtonRole.AcceptRole
        ]
        QTest.mouseClick(accept, Qt.MouseButton.LeftButton)
        assert not dialog.isVisible(), (dialog.selectedFiles(), accept.isEnabled(), accept.text())

    seen = in_next_dialog(fill)
    canvas.press(keys)
    assert seen


def export(canvas, target, folder):
    canvas.press("Ctrl+E")
    dialog = QApplication.activeModalWidget()
    QTest.keyClick(dialog.format, Qt.Key.Key_Home)
    for _ in range(list(TARGETS).index(target)):
        QTest.keyClick(dialog.format, Qt.Key.Key_Down)
    type_over(dialog.folder, str(folder))
    click(dialog, "Export")
    assert dialog.verdict.text().startswith("Wrote")
    click(dialog, "Close")


def back_to_window(canvas, qtbot):
    """With no window manager, nothing gives the focus back when a dialog closes."""
    canvas.window.activateWindow()
    qtbot.waitUntil(canvas.window.isActiveWindow)


@pytest.fixture
def canvas(window, qapp, qtbot, tmp_path):
    """At a window where the horn girl has been drawn, run, saved, closed and opened again."""
    qapp.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    canvas, path = CanvasDriver(window), tmp_path / "horn_girl.chart.json"
    draw(canvas)
    assert simulate(canvas, qtbot) == SAID
    through_file_dialog(canvas, "Ctrl+S", path)
    drawn = canvas.chart
    assert path.exists() and not canvas.document.modified
    back_to_window(canvas, qtbot)
    canvas.press("Ctrl+W")
    assert not canvas.chart.states
    through_file_dialog(canvas, "Ctrl+O", path)
    assert canvas.chart == drawn and canvas.chart is not drawn
    back_to_window(canvas, qtbot)
    return canvas


def test_the_python_export_says_her_lines_where_cuechart_is_not_installed(canvas, tmp_path):
    export(canvas, "python", tmp_path / "game")
    command = [sys.executable, "-I", "-S", "-c", PYTHON_GAME]
    printed = subprocess.run(command, cwd=tmp_path / "game", capture_output=True, check=True).stdout
    assert json.loads(printed) == [["Girl", line] for line in SAID]


@needs_renpy
def test_the_renpy_export_says_her_lines_in_the_real_engine(canvas, tmp_path):
    steps = "".join(f'    $ npc_horn_girl.send("{event}")\n    call npc_horn_girl_play\n' for event in EVENTS)
    game = Game(tmp_path / "novel", f"label start:\n{steps}    return\n")
    export(canvas, "renpy", game.folder)
    assert game.play("run").transcript == [f"Girl: {line}" for line in SAID]
