import shutil
import sys

import pytest
from PySide6.QtCore import QLockFile, QTimer
from PySide6.QtWidgets import QApplication

from editor.files.crashes import CrashHandler
from editor.files.disk_changes import FileWatcher
from editor.files.files import Files
from editor.files.recovery import Recovery
from model.edits.renaming import rename
from model.edits.states import add_state
from model.errors import InputError
from model.storage.backups import KEPT
from model.storage.chart_file import load_chart, save_chart
from model.storage.stored import read_stored
from model.versions.drafts import Draft, drafts_in, write_draft
from tests.support.charts import id_of
from tests.support.designer import click, draw, names, notices, open_new, write


@pytest.fixture
def door(window, tmp_path):
    window.part(FileWatcher).timer.setInterval(10)
    return open_new(window, tmp_path)


def pull(path, name):
    save_chart(add_state(load_chart(path), name, None)[0], path)


def drafts(home):
    return [draft for session in home.glob("recovery/*") for draft in drafts_in(session)]


def leave_draft(home, path, name):
    stored = read_stored(path)
    write_draft(
        home / "recovery" / "dead" / "one", Draft(add_state(stored.chart, name, None)[0], path, stored)
    )


def test_a_file_changed_on_disk_reloads_when_there_are_no_local_changes(qtbot, door):
    pull(door.path, "Theirs")
    qtbot.waitUntil(lambda: "Theirs" in names(door.chart))
    assert not door.modified


def test_a_closed_window_no_longer_reads_its_files(window, door):
    assert window.close()
    pull(door.path, "Theirs")
    window.part(FileWatcher).timer.timeout.emit()
    assert "Theirs" not in names(door.chart)


def test_the_mark_of_unsaved_changes_goes_on_saving_and_stays_away_on_reloading(window, qtbot, door):
    draw(door, "Mine")
    assert window.isWindowModified()
    assert window.part(Files).save() and not window.isWindowModified()
    pull(door.path, "Theirs")
    qtbot.waitUntil(lambda: "Theirs" in names(door.chart))
    assert not window.isWindowModified()


def test_a_file_changed_on_disk_is_merged_with_local_changes(window, qtbot, door):
    draw(door, "Mine")
    pull(door.path, "Theirs")
    qtbot.waitUntil(lambda: {"Mine", "Theirs"} <= set(names(door.chart)))
    assert door.modified and "Mine" not in names(load_chart(door.path))
    click(window, "Keep Only Mine")
    assert names(door.chart) == ["Closed", "Open", "Mine"]


def test_saving_just_after_a_change_on_disk_merges_and_overwrites_nothing(window, door):
    closed = id_of(door.chart, "Closed")
    door.edit("Rename", rename(door.chart, closed, "Shut"))
    save_chart(rename(load_chart(door.path), closed, "Barred"), door.path)
    assert not window.part(Files).save()
    assert "Barred" in names(load_chart(door.path))
    assert [(each.ours, each.theirs) for each in door.chart.conflicts.values()] == [("Shut", "Barred")]
    assert "Not saved yet" in notices(window) and window.part(Files).save()


def test_a_file_that_became_unreadable_is_replaced_only_when_asked(window, qtbot, door):
    draw(door, "Mine")
    door.path.write_text("<<<<<<< HEAD")
    qtbot.waitUntil(lambda: "changed on disk" in notices(window))
    assert not window.part(Files).save() and door.path.read_text() == "<<<<<<< HEAD"
    click(window, "Replace It with Mine")
    assert "Mine" in names(load_chart(door.path))


def test_a_deleted_file_can_be_put_back(window, qtbot, door):
    door.path.unlink()
    qtbot.waitUntil(lambda: "deleted or moved" in notices(window))
    assert window.part(Files).save() and names(load_chart(door.path)) == ["Closed", "Open"]


def test_an_earlier_version_is_restored_from_the_file_menu(window, tmp_path, door):
    for number in range(KEPT + 2):
        draw(door, f"Step {number}")
        window.part(Files).save()
    menu = window.menus.by_name["Earlier Versions"]
    menu.aboutToShow.emit()
    assert len(menu.actions()) == KEPT and list(tmp_path.iterdir()) == [door.path]
    menu.actions()[1].trigger()
    assert names(door.chart)[-1] == f"Step {KEPT - 1}" and door.modified
    assert names(load_chart(door.path))[-1] == f"Step {KEPT + 1}"


def test_a_draft_lasts_only_until_the_chart_is_saved(window, private_home, door):
    draw(door, "Mine")
    assert window.part(Recovery).flush() and len(drafts(private_home)) == 1
    window.part(Files).save()
    assert window.part(Recovery).flush() and not drafts(private_home)


def test_the_drafts_of_a_running_editor_are_not_offered(window, door):
    draw(door, "Mine")
    window.part(Recovery).flush()
    Recovery(window).offer()
    assert not notices(window)


def test_recovered_work_is_merged_with_what_was_pulled_since(window, qtbot, private_home, door):
    path = door.path
    leave_draft(private_home, path, "Mine")
    pull(path, "Theirs")
    window.part(Recovery).offer()
    click(window, "Recover")
    qtbot.waitUntil(lambda: {"Mine", "Theirs"} <= set(names(window.workspace.chart)))
    assert [each.path for each in window.workspace.documents] == [path]
    assert not (private_home / "recovery" / "dead").exists()


def test_a_draft_is_kept_until_it_is_discarded(window, private_home, tmp_path):
    leave_draft(private_home, write(tmp_path, "door"), "Mine")
    window.part(Recovery).offer()
    assert "door" in notices(window) and drafts(private_home)
    click(window, "Discard")
    assert not drafts(private_home)


def test_the_designer_is_told_when_no_draft_can_be_kept(window, private_home, door):
    shutil.rmtree(private_home / "recovery", ignore_errors=True)
    (private_home / "recovery").write_text("in the way")
    draw(door, "Mine")
    assert not window.part(Recovery).flush() and "save often" in notices(window)
    (private_home / "recovery").unlink()
    assert window.part(Recovery).flush() and drafts(private_home) and not notices(window)


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_keeps_the_work_and_offers_details(
    window, qtbot, monkeypatch, private_home, door
):
    monkeypatch.setattr(sys, "excepthook", CrashHandler(window).hook)
    draw(door, "Mine")
    QTimer.singleShot(0, lambda: 1 / 0)
    qtbot.waitUntil(lambda: "ZeroDivisionError" in notices(window))
    assert window.isVisible() and drafts(private_home)
    click(window, "Copy Details")
    assert "Traceback" in QApplication.clipboard().text()


def test_failed_saves_push_out_no_earlier_version(window, monkeypatch, private_home, door):
    def full(path, _):
        raise InputError("cannot be written (No space left on device)", path)

    draw(door, "Saved")
    window.part(Files).save()
    draw(door, "Unsaved")
    monkeypatch.setattr("model.storage.stored.write_atomically", full)
    assert not any(window.part(Files).save() for _ in range(KEPT))
    [version] = private_home.glob("versions/*/*")
    assert names(load_chart(version)) == ["Closed", "Open"]


def test_drafts_are_offered_although_their_lock_cannot_be_written(
    window, monkeypatch, private_home, tmp_path
):
    class Unwritable(QLockFile):
        def __init__(self, _):
            super().__init__(str(tmp_path / "no such folder" / "lock"))

    leave_draft(private_home, write(tmp_path, "door"), "Mine")
    monkeypatch.setattr("editor.files.draft_folder.QLockFile", Unwritable)
    window.part(Recovery).offer()
    assert "unsaved changes to door" in notices(window)
