"""Work in a dialog or a translation cell outlives the process."""

import shutil

import pytest

from editor.files.recovery import Recovery
from editor.projects.settings import ProjectSettings
from model.project.project_file import Project, load_project, save_project
from model.versions.drafts import drafts_in, write_form
from model.versions.form_drafts import TranslationDraft
from tests.editor.translation.translator import Translator
from tests.support.charts import build
from tests.support.designer import click, named, notices, open_new, press, retype, write


def leave_behind(window, home):
    """Copies the drafts to where those of a killed process would be."""
    assert window.part(Recovery).flush()
    [session] = [each for each in home.glob("recovery/*") if each.is_dir()]
    return shutil.copytree(session, home / "recovery" / "dead")


def shown_settings(window):
    [dialog] = [each for each in window.findChildren(ProjectSettings) if each.isVisible()]
    return dialog


def test_project_settings_come_back_unsaved_and_join_what_was_pulled_since(window, private_home, tmp_path):
    save_project(Project(), tmp_path)
    open_new(window, tmp_path)
    window.commands["Project Settings…"].trigger()
    dialog = shown_settings(window)
    dialog.shared.menu.actions()[0].trigger()
    retype(named(dialog, "Name"), "Odi")
    dialog.tabs.setCurrentWidget(dialog.targets)
    press(dialog, "Add a target")
    retype(named(dialog, "Folder"), "../ga")
    dead = leave_behind(window, private_home)
    click(dialog, "Cancel")
    assert window.part(Recovery).flush() and list(private_home.glob("recovery/*/*/unsaved.*")) == [
        *dead.glob("*/unsaved.*")
    ]

    save_project(Project(shared=build("", variables=[{"name": "gold"}])), tmp_path)
    window.part(Recovery).offer()
    assert f"the settings of the project {tmp_path.name}" in notices(window)
    click(window, "Recover")
    assert named(shown_settings(window), "Name").text() == "Odi" and not dead.exists()
    assert not load_project(tmp_path).shared.speakers
    click(shown_settings(window), "Save")
    project = load_project(tmp_path)
    assert [each.name for each in project.shared.elements()] == ["Odi", "gold"]
    assert [each.folder for each in project.exports] == ["../ga"]


def test_a_half_typed_translation_comes_back_and_can_be_undone(window, qtbot, private_home, tmp_path):
    translator = Translator(window, qtbot, tmp_path)
    translator.start_typing(1, "Adie")
    dead = leave_behind(window, private_home)
    translator.escape()
    window.part(Recovery).offer()
    assert "a translation of door (fr)" in notices(window)
    click(window, "Recover")
    assert translator.shipped()["fr"]["bye"] == "Adie" and not dead.exists()
    window.commands["Undo"].trigger()
    translator.sees("1 missing")
    assert "bye" not in translator.shipped()["fr"]


@pytest.mark.parametrize("stem", ["door", "gone"])
def test_a_translation_with_nowhere_to_go_is_shown_and_kept(window, private_home, tmp_path, stem):
    door, path = write(tmp_path, "door"), tmp_path / f"{stem}.chart.json"
    draft = TranslationDraft(path=str(path), language="fr", line="deleted", text="Adieu.")
    write_form(private_home / "recovery" / "dead" / "one", draft)
    window.part(Recovery).offer()
    click(window, "Recover")
    assert "You had typed: Adieu." in notices(window) and drafts_in(private_home / "recovery" / "dead")
    assert list(tmp_path.iterdir()) == [door]
