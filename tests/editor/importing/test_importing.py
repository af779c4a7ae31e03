import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from editor.app import start
from editor.canvas.view import CanvasView
from editor.importing.controller import ImportController
from model.dialogue.lines import lines_of
from model.importers.sources import read_source
from model.storage.chart_file import save_chart
from tests.support.charts import build
from tests.support.designer import click, in_next_dialog, names

TABLE = "From,To,Event,Say\nShut,Open,push,Mañana\n"


@pytest.fixture
def preview(qtbot, window):
    def wait():
        importing = window.part(ImportController)
        qtbot.waitUntil(lambda: bool(importing.preview and not importing.preview.reading))
        return importing.preview

    return wait


def drop(window, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    rest = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(window, kind(QPointF(600, 300), *rest))


def test_a_table_named_at_the_start_is_offered_for_import(window, preview, tmp_path):
    (path := tmp_path / "door.csv").write_text(TABLE, "utf-8")
    start(window, [path])
    click(preview(), "Import")
    assert names(window.workspace.chart) == ["Shut", "Open"]
    assert window.part(CanvasView).isVisible()


def test_file_import_previews_the_text_in_the_encoding_named_and_opens_an_unsaved_chart(
    qtbot, window, preview, tmp_path
):
    (path := tmp_path / "door.csv").write_bytes(TABLE.encode("mac_roman"))

    def name_it(dialog):
        dialog.findChild(QLineEdit).setText(str(path))
        dialog.accept()

    in_next_dialog(name_it)
    window.commands["Import…"].trigger()
    preview().encoding.setCurrentIndex(preview().encoding.findData("mac-roman"))
    assert preview().model.index(0, 4).data() == "Mañana"
    click(preview(), "Import")
    document = window.workspace.document
    assert (document.chart.key, document.path, document.modified) == ("door", None, True)
    assert [line.words for line in lines_of(document.chart)] == ["Mañana"]
    assert document.chart.boxes.keys() == document.chart.states.keys()


@pytest.mark.parametrize("way", ["drop files", "drop folder", "start"])
def test_a_storys_files_or_folder_become_one_chart(window, preview, tmp_path, way):
    (tale := tmp_path / "tale").mkdir()
    (tale / "a.yarn").write_text("title: Start\n---\n<<jump Door>>\n===\n")
    (tale / "b.yarn").write_text("title: Door\n---\nShut.\n===\n")
    if way == "start":
        start(window, [tale])
    else:
        drop(window, *(tale.iterdir() if way == "drop files" else [tale]))
    click(preview(), "Import")
    assert window.workspace.chart.key == "tale"
    assert {"Start", "Door"} <= set(names(window.workspace.chart))
    assert not window.part(ImportController).preview


@pytest.mark.parametrize("is_open", [False, True])
def test_a_table_imported_again_keeps_the_ids_of_its_chart(window, preview, tmp_path, is_open):
    (path := tmp_path / "door.csv").write_text(TABLE, "utf-8")
    first = read_source(path).chart
    if is_open:
        window.workspace.add(first)
    else:
        save_chart(first, tmp_path / "door.chart.json")
    path.write_text(TABLE.replace("Shut,", "Shut,Shut,push,Stuck!\nShut,"), "utf-8")
    drop(window, path)
    click(preview(), "Import")
    ids = {line.words: line.id for line in lines_of(window.workspace.chart)}
    assert ids["Mañana"] == lines_of(first)[0].id != ids["Stuck!"]


def test_dropped_files_are_previewed_one_after_another(window, preview, tmp_path):
    (tmp_path / "bad.csv").write_text(TABLE + ",Open,x,", encoding="utf-8")
    (tmp_path / "m.scxml").write_text('<scxml><state id="a"><invoke/></state></scxml>')
    drop(window, tmp_path / "bad.csv", tmp_path / "m.scxml")
    assert preview().messages.toPlainText().startswith("Row 3: From is empty")
    assert not preview().go.isEnabled()
    click(preview(), "Cancel")
    assert preview().messages.toPlainText().startswith("Line 1: Invoking")
    click(preview(), "Import")
    assert names(window.workspace.chart) == ["a"]


def test_cells_pasted_on_the_canvas_join_the_chart_as_one_undo_step(qtbot, window, preview):
    document = window.workspace.add(build("Shut"))
    QApplication.clipboard().setText(TABLE.replace(",", "\t"))
    window.part(CanvasView).setFocus()
    qtbot.keyClick(window.part(CanvasView), Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    click(preview(), "Import")
    assert (names(document.chart), len(document.chart.transitions)) == (["Shut", "Open"], 1)
    document.undo_stack.undo()
    assert names(document.chart) == ["Shut"]
