import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from editor.files.files import Files
from editor.files.open_project import OpenProject
from editor.proofing.replace_dialog import ReplaceDialog
from editor.widgets.notices import Notices
from model.dialogue.lines import lines_of, revise
from model.errors import InputError
from model.project.project_file import Project, save_project
from model.storage.chart_file import load_chart, save_chart
from model.storage.stored import store
from tests.support.scenes import scene_chart

TEXTS = {"a": "Ann: The mill.", "b": "Ann: Mill dust.", "c": "Ann: A mill.\nAnn: Go.", "d": "Ann: My mill."}
BEFORE = ["The mill.", "Mill dust.", "A mill.", "My mill."]
AFTER = ["The forge.", "Forge dust.", "A forge.", "My forge."]


@pytest.fixture
def paths(window, qtbot, tmp_path):
    """A project in which b and a are open, with a in front."""
    save_project(Project(), tmp_path)
    paths = [tmp_path / f"{key}.chart.json" for key in TEXTS]
    for path, (key, text) in zip(paths, TEXTS.items(), strict=True):
        save_chart(scene_chart(text).but(key=key), path)
    for path in (paths[1], paths[0]):
        window.part(Files).open(path)
    qtbot.waitUntil(lambda: len(window.part(OpenProject).charts) == 4)
    return paths


@pytest.fixture
def preview(window, qtbot, paths):
    def show(find="mill", replacement="forge"):
        window.commands["Find and Replace…"].trigger()
        dialog = window.part(ReplaceDialog)
        qtbot.keyClicks(dialog.find_field, find)
        qtbot.keyClicks(dialog.replace_field, replacement)
        qtbot.waitUntil(dialog.go.isEnabled)
        return dialog

    return show


def first_lines(window, paths):
    return [lines_of(window.workspace.library().chart(path))[0].words for path in paths]


def test_one_undo_step_covers_open_and_closed_charts(window, paths, preview):
    paths[2].write_bytes(paths[2].read_bytes().replace(b"\n", b"\r\n"))
    original, dialog = paths[2].read_bytes(), preview()
    assert [row.change.after for row in dialog.model.rows] == [f"Ann: {each}" for each in AFTER]
    QTest.keyClick(dialog.replace_field, Qt.Key.Key_Return)
    assert dialog.isVisible() and first_lines(window, paths) == BEFORE
    dialog.go.click()
    assert first_lines(window, paths) == AFTER
    assert [each.modified for each in window.workspace.documents] == [True, True]
    window.workspace.document.undo_stack.undo()
    assert (first_lines(window, paths), paths[2].read_bytes()) == (BEFORE, original)
    assert [each.modified for each in window.workspace.documents] == [False, False]
    window.part(Files).document_at(paths[1]).undo_stack.redo()
    assert first_lines(window, paths) == AFTER


def test_an_unticked_line_stays_and_the_chart_in_front_can_still_undo(window, paths, preview):
    dialog = preview()
    dialog.model.setData(dialog.model.index(0, 0), Qt.CheckState.Unchecked, Qt.ItemDataRole.CheckStateRole)
    dialog.go.click()
    assert first_lines(window, paths) == [BEFORE[0], *AFTER[1:]]
    window.workspace.document.undo_stack.undo()
    assert first_lines(window, paths) == BEFORE


def test_undo_keeps_later_work_and_follows_charts_that_were_opened_or_closed(window, paths, preview):
    files, front = window.part(Files), window.workspace.document
    preview().go.click()
    assert files.save(second := files.document_at(paths[1])) and files.close(second)
    third = files.open(paths[2])
    third.edit("Type", revise(third.chart, {lines_of(third.chart)[1].id: {"words": "Stay."}}))
    fourth = load_chart(paths[3])
    save_chart(revise(fourth, {lines_of(fourth)[0].id: {"words": "Mine."}}), paths[3])
    front.undo_stack.undo()
    assert first_lines(window, paths) == [*BEFORE[:3], "Mine."]
    assert lines_of(third.chart)[1].words == "Stay."
    assert any("left out 1 line" in each for each in window.part(Notices).texts())


def test_a_chart_that_cannot_be_written_stops_all_of_it(window, paths, preview, monkeypatch):
    def store_or_refuse(chart, path, *rest):
        if path == paths[3]:
            raise InputError("cannot be written (the file is read-only)", path)
        return store(chart, path, *rest)

    monkeypatch.setattr("model.versions.project_replace.store", store_or_refuse)
    (dialog := preview()).go.click()
    assert "Nothing was replaced" in dialog.status.text() and "d.chart.json" in dialog.status.text()
    assert (first_lines(window, paths), window.workspace.document.undo_stack.count()) == (BEFORE, 0)
