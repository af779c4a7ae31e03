import sys

import pytest
from PySide6.QtWidgets import QInputDialog

from editor.files.files import Files
from editor.widgets.notices import Notices
from model.project.project_file import Project, save_project
from model.storage.chart_file import save_chart
from tests.support.scenes import scene_chart

LINE = "Quillon: Quillon took teh zorb."


@pytest.fixture
def underlined(window, tmp_path):
    save_project(Project(), tmp_path)
    (folder := tmp_path / "people").mkdir()
    save_chart(scene_chart(LINE, speakers=[{"name": "Quillon"}]), folder / "a.chart.json")
    window.part(Files).open(folder / "a.chart.json")
    [annotate] = window.workspace.writing.annotators
    return lambda: {LINE[each.start : each.end]: each for each in annotate(LINE)}


def test_misspelt_words_are_underlined_once_the_dictionary_has_loaded(qtbot, window, underlined, tmp_path):
    assert underlined() == {}
    qtbot.waitUntil(lambda: list(underlined()) == ["teh", "zorb"])
    assert "the" in [each.replacement for each in underlined()["teh"].fixes()]
    [*underlined()["zorb"].fixes()][-1].run()
    qtbot.waitUntil(lambda: list(underlined()) == ["teh"])
    assert (tmp_path / "cuechart.words.txt").read_text("utf-8") == "zorb\n"
    window.commands["Check Spelling"].trigger()
    assert underlined() == {}


def test_a_missing_dictionary_is_said_once(qtbot, window, underlined, monkeypatch):
    notices, stack = window.part(Notices), window.workspace.document.undo_stack
    monkeypatch.setattr(QInputDialog, "getItem", lambda *_: ("tlh", True))
    window.commands["Chart Language…"].trigger()
    qtbot.waitUntil(lambda: not underlined() and "no dictionary for tlh" in "".join(notices.texts()))
    notices.dismiss("spelling")
    stack.undo()
    qtbot.waitUntil(lambda: bool(underlined()))
    stack.redo()
    qtbot.waitUntil(lambda: not underlined())
    assert "dictionary" not in "".join(notices.texts())


def test_without_the_spelling_library_the_window_says_what_is_missing(qtbot, window, underlined, monkeypatch):
    monkeypatch.setitem(sys.modules, "hunspell", None)
    said = "Spelling is not checked. It needs the Python package chunspell, which is not installed."
    qtbot.waitUntil(lambda: not underlined() and said in window.part(Notices).texts())
