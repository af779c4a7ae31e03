"""What a designer does in the window, for tests of files, dialogs and panels."""

import os
import shutil
import subprocess

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from editor.files.files import Files
from editor.widgets.notices import Notices
from model.chart.ids import key_from
from model.edits.states import add_state
from model.storage.chart_file import save_chart, stem_of
from tests.support.charts import build


def write(folder, stem, chart=None):
    path = folder / f"{stem}.chart.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    save_chart((chart or build("Closed Open", "Closed -> Open: push")).but(key=key_from(stem_of(path))), path)
    return path


def open_new(window, folder, stem="door", chart=None):
    return window.part(Files).open(write(folder, stem, chart))


def draw(document, name):
    document.edit("Add", add_state(document.chart, name, None)[0])


def names(chart):
    return [state.name for state in chart.states.values()]


def notices(window):
    return "\n".join(window.part(Notices).texts())


def click(parent, title):
    [button] = [b for b in parent.findChildren(QAbstractButton) if b.text() == title and b.isVisible()]
    click_on(button)


def click_on(control):
    """Near its left, where a tick box is however wide it has been stretched."""
    QTest.mouseClick(control, Qt.MouseButton.LeftButton, pos=QPoint(6, control.height() // 2))


def in_next_dialog(act):
    """Calls `act` with the next modal dialog. The list that it returns then holds the dialog's title."""
    seen, timer = [], QTimer(QApplication.instance(), interval=5)

    def look():
        if dialog := QApplication.activeModalWidget():
            timer.stop()
            seen.append(dialog.windowTitle())
            try:
                act(dialog)
            except BaseException:
                dialog.reject()
                raise

    timer.timeout.connect(look)
    timer.start()
    return seen


def answer(title):
    return in_next_dialog(lambda dialog: click(dialog, title))


def git(folder, *words, check=True):
    """Real git, with none of this person's settings."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    plain = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    command = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", *words]
    return subprocess.run(command, cwd=folder, env=plain, check=check, capture_output=True, encoding="utf-8")


def repository(folder):
    folder.mkdir(exist_ok=True)
    git(folder, "init", "-b", "main")
    return folder


def commit(folder):
    git(folder, "add", "--all")
    git(folder, "commit", "-m", "Work")


def named(parent, name):
    """The one visible widget with this accessible name."""
    [found] = [w for w in parent.findChildren(QWidget) if w.accessibleName() == name and w.isVisible()]
    return found


def press(parent, name):
    click_on(named(parent, name))


def retype(field, text):
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)


def rows_of(rows):
    return [rows.topLevelItem(index).text(0) for index in range(rows.topLevelItemCount())]


def click_row(rows, start):
    item = rows.topLevelItem(next(n for n, text in enumerate(rows_of(rows)) if text.startswith(start)))
    click_item(rows, item)


def click_item(rows, item):
    QApplication.processEvents()
    rows.scrollToItem(item)
    QTest.mouseClick(rows.viewport(), Qt.MouseButton.LeftButton, pos=rows.visualItemRect(item).center())
