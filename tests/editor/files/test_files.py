import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from editor.files.drops import DropHandler
from editor.files.files import Files
from editor.files.tabs import Tabs
from editor.widgets.file_dialogs import first_folder
from model.storage.chart_file import load_chart
from tests.support.charts import SAMPLES
from tests.support.designer import answer, click, draw, names, notices, open_new, write

CTRL = Qt.KeyboardModifier.ControlModifier


def choose(monkeypatch, path):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))


def test_a_new_chart_takes_its_key_from_its_first_file_name(window, qtbot, tmp_path, monkeypatch):
    document = window.workspace.document
    draw(document, "Idle")
    assert window.isWindowModified()
    choose(monkeypatch, tmp_path / "Old Miller")
    qtbot.keyClick(window, Qt.Key.Key_S, CTRL)
    saved = load_chart(tmp_path / "Old Miller.chart.json")
    assert (saved.key, names(saved)) == ("old_miller", ["Idle"])
    assert window.windowTitle().startswith("Old Miller") and not window.isWindowModified()
    document.undo_stack.undo()
    assert (document.chart.key, names(document.chart)) == ("old_miller", [])


def test_a_copy_under_a_new_name_gets_exports_of_its_own_and_says_so(window, tmp_path):
    open_new(window, tmp_path)
    (tmp_path / "door.fr.po").write_bytes(french := b'msgid ""\nmsgstr "Language: fr"\n')
    window.part(Files).save_as(tmp_path / "gate.chart.json")
    assert load_chart(tmp_path / "gate.chart.json").key == "gate"
    assert (tmp_path / "gate.fr.po").read_bytes() == french
    assert load_chart(tmp_path / "door.chart.json").key == "door"
    assert "exported as gate" in notices(window)


def test_keeping_the_old_key_warns_that_two_charts_share_it(window, qtbot, tmp_path):
    open_new(window, tmp_path)
    window.part(Files).save_as(tmp_path / "gate.chart.json")
    click(window, "Keep door")
    assert load_chart(tmp_path / "gate.chart.json").key == "door"
    qtbot.waitUntil(lambda: "are both exported as door" in notices(window))


def test_a_file_copied_outside_the_editor_is_offered_a_key_of_its_own(window, qtbot, tmp_path):
    (copy := tmp_path / "gate.chart.json").write_bytes(write(tmp_path, "door").read_bytes())
    window.part(Files).open(copy)
    qtbot.waitUntil(lambda: "are both exported as door" in notices(window))
    click(window, "Export This One as gate")
    assert load_chart(copy).key == "gate"


def test_save_as_does_not_write_over_a_chart_open_in_another_tab(window, tmp_path):
    gate = open_new(window, tmp_path, "gate")
    draw(open_new(window, tmp_path), "Stuck")
    assert not window.part(Files).save_as(gate.path)
    assert names(load_chart(gate.path)) == ["Closed", "Open"]


def test_a_suffix_added_to_the_typed_name_asks_before_replacing(window, tmp_path, monkeypatch):
    path = write(tmp_path, "door")
    choose(monkeypatch, tmp_path / "door")
    asked = answer("Cancel")
    assert not window.part(Files).save()
    assert asked and names(load_chart(path)) == ["Closed", "Open"]


def test_each_chart_has_one_tab_and_clicking_it_switches(window, qtbot, tmp_path):
    door, gate = open_new(window, tmp_path), open_new(window, tmp_path, "R&D")
    assert window.part(Files).open(tmp_path / "." / "door.chart.json") is door
    draw(gate, "Ajar")
    tabs = window.part(Tabs)
    assert [tabs.tabText(index) for index in range(tabs.count())] == ["door", "R&&D •"]
    qtbot.mouseClick(tabs, Qt.MouseButton.LeftButton, pos=tabs.tabRect(1).center() - QPoint(12, 0))
    assert window.workspace.document is gate


@pytest.mark.parametrize(
    ("reply", "closes", "kept"), [("Save", True, True), ("Don't Save", True, False), ("Cancel", False, False)]
)
@pytest.mark.parametrize("command", ["Close Chart", "Quit"])
def test_closing_asks_before_losing_changes(window, tmp_path, command, reply, closes, kept):
    document = open_new(window, tmp_path)
    path = document.path
    draw(document, "Locked")
    answer(reply)
    window.commands[command].trigger()
    assert (window.isHidden() or document not in window.workspace.documents) == closes
    assert ("Locked" in names(load_chart(path))) == kept


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "is empty"),
        (b'{"format": 1, "states": [{"na', "cut off"),
        (b"\x89PNG\r\n", "UTF-8"),
        (b'{"format": 99, "states": []}', "update Cuechart"),
    ],
)
def test_a_bad_file_gets_a_one_line_reason(window, tmp_path, content, reason):
    (path := tmp_path / "bad.chart.json").write_bytes(content)
    assert window.part(Files).open(path) is None
    assert reason in notices(window) and "bad.chart.json" in notices(window) and "\n" not in notices(window)


@pytest.mark.parametrize(("call", "code"), [("fsync", errno.ENOSPC), ("replace", errno.EACCES)])
def test_a_failed_save_leaves_the_old_file_and_says_so(window, tmp_path, monkeypatch, call, code):
    document = open_new(window, tmp_path)
    before = document.path.read_bytes()
    draw(document, "Locked")

    def fail(*_):
        raise OSError(code, os.strerror(code))

    with monkeypatch.context() as patch:
        patch.setattr(os, call, fail)
        assert not window.part(Files).save()
    assert document.modified and document.path.read_bytes() == before
    assert [each.name for each in tmp_path.iterdir()] == ["door.chart.json"]
    assert "Not saved" in notices(window) and os.strerror(code) in notices(window)
    assert window.part(Files).save() and "Not saved" not in notices(window)


def test_a_chart_that_would_not_open_again_is_not_saved(window, tmp_path):
    document = open_new(window, tmp_path)
    document.edit("Note", document.chart.but(note="x" * 70_000))
    assert not window.part(Files).save()
    assert load_chart(document.path).note == "" and "would not open again" in notices(window)


def test_dropped_charts_open_and_other_files_are_handed_on(window, qtbot, tmp_path):
    (folder := tmp_path / "elsewhere").mkdir()
    (table := folder / "table.csv").write_text("from,event,to\nA,go,B\n")
    drops, data, handed = window.part(DropHandler), QMimeData(), []
    drops.others_dropped.disconnect()
    drops.others_dropped.connect(handed.extend)
    data.setUrls([QUrl.fromLocalFile(write(tmp_path, "door")), QUrl.fromLocalFile(table)])
    how = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(
            window.windowHandle(), kind(QPointF(window.centralWidget().geometry().center()), *how)
        )
    qtbot.waitUntil(lambda: handed == [table])
    assert window.workspace.chart.key == "door"


def test_file_dialogs_start_in_the_folder_that_the_designer_started_from(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert first_folder() == tmp_path.resolve()
    for unchosen in (Path(tmp_path.anchor), SAMPLES.parent):
        monkeypatch.chdir(unchosen)
        assert first_folder() != unchosen


def test_two_names_for_one_file_open_one_tab(window, tmp_path):
    door = window.part(Files).open(write(tmp_path, "door"))
    os.link(door.path, other := tmp_path / "other.chart.json")
    assert window.part(Files).open(other) is door


FROM_THE_FINDER = """
import sys
from PySide6.QtGui import QFileOpenEvent
from editor.files.drops import Application
from editor.features import create_window
application, window = Application([]), create_window()
application.sendEvent(application, QFileOpenEvent(sys.argv[1]))
application.processEvents()
print(window.workspace.chart.key)
"""


def test_a_file_that_the_system_hands_to_the_application_opens(tmp_path):
    command = [sys.executable, "-c", FROM_THE_FINDER, write(tmp_path, "door")]
    assert subprocess.check_output(command, cwd=SAMPLES.parent, text=True) == "door\n"
