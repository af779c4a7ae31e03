from pathlib import Path

import pytest
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QFileDialog

from editor.app import start
from editor.core.writing import ScriptPlace
from editor.importing.controller import ImportController
from editor.widgets.notices import Notices
from model.chart import script_text
from model.edits.scripts import set_script
from tests.editor.writing.writing_driver import WritingDriver
from tests.support.charts import id_of
from tests.support.designer import click, names
from tests.support.scenes import scene_chart

TALK = "Ann: The mill is shut.\nAnn: Nobody knows why.\nAnn: Good night."


@pytest.fixture
def document(window):
    return window.workspace.add(scene_chart(TALK))


@pytest.fixture
def opened(monkeypatch):
    paths = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: not paths.append(Path(url.toLocalFile())))
    return paths


def script(document):
    return document.chart.states[id_of(document.chart, "Talk")].scene


def retype(document, text):
    document.edit("Type", set_script(document.chart, id_of(document.chart, "Talk"), "scene", text))


@pytest.mark.parametrize(
    ("before", "text", "pasted"),
    [
        ("", "It rains.\n* Go\n-> Away", ': It rains.\n"Go":\n-> Away'),
        ("    ", "It rains.\n* Go\n", ': It rains.\n    "Go":\n'),
        ("Ann: ", "It rains.\nIt pours.", "It rains.\n: It pours."),
        ("", "Ann", "Ann"),
    ],
)
def test_pasted_prose_becomes_script_in_a_scene_only(window, document, before, text, pasted):
    [convert], key = window.workspace.writing.paste_filters, id_of(document.chart, "Talk")
    assert convert(text, before, ScriptPlace(key, "scene")) == pasted
    assert convert(text, before, ScriptPlace(key, "enter")) == text


def test_a_scene_file_is_previewed_and_opens_as_a_chart(qtbot, window, tmp_path):
    (path := tmp_path / "mill.scene.txt").write_text("It rains.\n* Go in", "utf-8")
    start(window, [path])
    importing = window.part(ImportController)
    qtbot.waitUntil(lambda: bool(importing.preview and not importing.preview.reading))
    assert [row[0].text for row in importing.preview.model.rows] == [": It rains.", '"Go in":']
    click(importing.preview, "Import")
    assert names(window.workspace.chart) == ["mill", "Finished"]


def test_each_save_in_another_program_comes_back_as_one_undo_step(qtbot, window, document, opened):
    first = script(document)
    window.commands["Edit in Another Program"].trigger()
    assert opened[0].read_text("utf-8") == TALK + "\n"
    retype(document, ours := TALK.replace("shut", "closed"))
    for ending in ("Good evening.", "Good evening to you."):
        opened[0].write_text(TALK.replace("Good night.", ending), "utf-8")
        qtbot.waitUntil(lambda ending=ending: script(document)[-1].text == f"Ann: {ending}")
    assert script(document)[0].text == "Ann: The mill is closed."
    assert [line.id for line in script(document)] == [line.id for line in first]
    document.undo_stack.setIndex(document.undo_stack.index() - 2)
    assert script_text(script(document)) == ours


def test_a_save_that_was_missed_is_taken_before_the_file_is_written_again(window, document, opened):
    window.commands["Edit in Another Program"].trigger()
    opened[0].write_text(TALK + "\nAnn: Wait.", "utf-8")
    window.commands["Edit in Another Program"].trigger()
    assert script_text(script(document)) == opened[1].read_text("utf-8").strip() == TALK + "\nAnn: Wait."


def test_a_scene_is_saved_as_text_and_taken_back_with_a_clash_kept(window, document, tmp_path, monkeypatch):
    path = tmp_path / "talk.scene.txt"
    for dialog in ("getSaveFileName", "getOpenFileName"):
        monkeypatch.setattr(QFileDialog, dialog, lambda *_: (str(path), ""))
    window.commands["Save Scene as Text…"].trigger()
    path.write_text(path.read_text("utf-8").replace("shut", "burnt"), "utf-8")
    retype(document, TALK.replace("shut", "closed"))
    window.commands["Take Scene Back from Text…"].trigger()
    [conflict] = document.chart.conflicts.values()
    assert "closed" in str(conflict.ours) and "burnt" in str(conflict.theirs)
    assert any("Both are kept" in each for each in window.part(Notices).texts())


def test_a_paste_in_the_writing_view_is_one_undo_step(window):
    writing = WritingDriver(window).start("Mira: Well?")
    writing.select_lines(0, 0)
    QApplication.clipboard().setText("It rains.\r\n•\t“Go”\r\n")
    writing.press("Ctrl+V")
    assert writing.texts() == [": It rains.", '"Go":', "Mira: Well?"]
    writing.press("Ctrl+Z")
    assert writing.texts() == ["Mira: Well?"]
    QApplication.clipboard().clear()
