import shutil

import pytest

from editor.app import start
from editor.cli import main
from editor.exporting.project_exporter import set_exports_on_save
from editor.features import create_window
from editor.files.files import Files
from editor.files.open_project import OpenProject
from editor.projects.settings import ProjectSettings
from exporters.targets import TARGETS
from model.chart import Command
from model.checks.chart_checks import check_chart
from model.edits.scripts import set_script
from model.project.project_file import ExportTarget, export_targets, load_project, save_project
from model.storage.chart_file import load_chart
from model.versions.project_merge import merge_projects
from tests.support.charts import id_of
from tests.support.context import with_context
from tests.support.designer import (
    answer,
    click,
    click_row,
    draw,
    named,
    names,
    notices,
    press,
    retype,
    rows_of,
    write,
)


def settings_of(window):
    window.commands["Project Settings…"].trigger()
    [dialog] = [each for each in window.findChildren(ProjectSettings) if each.isVisible()]
    return dialog


@pytest.fixture
def exported(village):
    """Where the village's only target is."""
    save_project(load_project(village).but(exports=(ExportTarget(to="python", folder="../game"),)), village)
    return village.parent / "game"


def test_a_folder_opens_as_a_list_of_charts(window, qtbot, tmp_path):
    write(tmp_path, "door"), write(tmp_path / "town", "gate")
    window.part(Files).open(tmp_path)
    rows = window.panel("Project").rows
    qtbot.waitUntil(lambda: rows_of(rows) == ["door", "town/gate"])
    assert window.workspace.chart.key == "door"
    click_row(rows, "town/gate")
    assert window.workspace.chart.key == "gate"


def test_search_leads_to_a_line_in_a_chart_that_is_not_open(window, qtbot, village):
    window.commands["Find in Project…"].trigger()
    panel = window.panel("Project Search")
    qtbot.keyClicks(panel.field, "SHUTTERS")
    qtbot.waitUntil(lambda: rows_of(panel.rows) == ["Odile: Shutters down! We are closed!"])
    click_row(panel.rows, "Odile")
    assert window.workspace.document.selection == (id_of(window.workspace.chart, "Hiding"),)


def test_problems_are_listed_across_charts(window, qtbot, village):
    shutil.copy(village / "baker.chart.json", village / "miller.chart.json")
    (village / "combat.chart.json").write_text("")
    window.part(OpenProject).rescan()
    window.commands["Check All Charts"].trigger()
    rows = window.panel("Project Problems")
    for words in (
        "miller: baker.chart.json is also exported as baker",
        "combat.chart.json: is empty",
        "night_watch: Fighting cannot",
    ):
        qtbot.waitUntil(lambda words=words: words in "\n".join(rows_of(rows)))
    click_row(rows, "night_watch: Fighting cannot")
    assert window.workspace.document.selection == (id_of(window.workspace.chart, "Fighting"),)


def test_renaming_a_shared_variable_updates_every_chart_and_saves_nothing_else(window, village):
    guard = window.workspace.document
    draw(guard, "Unsaved")
    (by_hand := village / "baker.by_hand.scenario.txt").write_text(
        "cuechart scenario 1\nsend talk\n  now gold = 4\n"
    )
    dialog = settings_of(window)
    click_row(dialog.shared.rows, "gold")
    retype(named(dialog, "Name"), "coins")
    click(dialog, "Save")
    assert [each.name for each in load_project(village).shared.variables.values()] == ["coins"]
    for path in (village / "baker.chart.json", guard.path):
        assert "coins >= " in path.read_text(encoding="utf-8") and not check_chart(
            *with_context(load_chart(path), path)
        )
    assert "now coins = 4" in by_hand.read_text(encoding="utf-8") and main(["test", str(village)]) == 0
    assert "Unsaved" in names(guard.chart) and "Unsaved" not in names(load_chart(guard.path))
    assert (
        guard.modified
        and window.part(Files).save()
        and "coins -= 5" in guard.path.read_text(encoding="utf-8")
    )


def test_removing_a_shared_declaration_in_use_asks_first(window, village):
    dialog = settings_of(window)
    click_row(dialog.shared.rows, "gold")
    click(dialog, "Remove")
    asked = answer("Cancel")
    click(dialog, "Save")
    assert asked and load_project(village).shared.variables
    click(dialog, "Cancel")


def test_a_plain_folder_gets_a_project_file_from_its_settings(window, tmp_path):
    window.part(Files).open(write(tmp_path, "door"))
    window.commands["Project Settings…"].trigger()
    click(window, "Make Its Folder a Project")
    [dialog] = window.findChildren(ProjectSettings)
    dialog.shared.menu.actions()[1].trigger()
    retype(named(dialog, "Name"), "gold")
    dialog.tabs.setCurrentWidget(dialog.targets)
    press(dialog, "Add a target")
    click(dialog, "Save")
    assert [(each.name, each.game) for each in load_project(tmp_path).shared.variables.values()] == [
        ("gold", True)
    ]
    assert export_targets(tmp_path) == [("renpy", tmp_path / "export")]


def test_a_declaration_moves_from_a_chart_to_its_project(window, village):
    document = window.workspace.document
    document.edit("Declare", document.chart.put(Command(id="salute", name="salute")), select=["salute"])
    window.commands["Share with Project"].trigger()
    assert "salute" in load_project(village).shared.commands and not document.chart.commands


def test_export_all_rewrites_only_what_changed_and_satisfies_the_check(window, village, exported):
    check = ["export", str(village), "--check"]
    window.commands["Export All"].trigger()
    before = {each.name: each.stat().st_ino for each in exported.iterdir()}
    assert len(before) == 9 and main(check) == 0
    combat = window.part(Files).open(village / "combat.chart.json")
    combat.edit("Reword", set_script(combat.chart, id_of(combat.chart, "Beaten"), "enter", ": It is over."))
    window.part(Files).save()
    assert main(check) == 1
    window.commands["Export All"].trigger()
    rewritten = [each.name for each in exported.iterdir() if each.stat().st_ino != before[each.name]]
    assert sorted(rewritten) == ["combat.py", "gate_guard.py", "night_watch.py"]
    assert main(check) == 0


def test_saving_exports_the_chart_and_those_that_link_it_only_if_asked(window, village, exported):
    files = window.part(Files)
    files.save()
    set_exports_on_save(village, True)
    draw(window.workspace.document, "Unsaved")
    files.save(files.open(village / "combat.chart.json"))
    answer("Don't Save")
    assert window.close()
    assert sorted(each.stem for each in exported.glob("*.py")) == [
        "_cuechart_runtime",
        "combat",
        "gate_guard",
        "night_watch",
    ]
    assert "Unsaved" not in (exported / "gate_guard.py").read_text(encoding="utf-8")


def test_a_chart_that_cannot_run_does_not_stop_the_others_being_exported(window, village, exported):
    guard = window.workspace.document
    guard.edit("Break", set_script(guard.chart, id_of(guard.chart, "Asking"), "enter", "toll += 1"))
    window.commands["Export All"].trigger()
    assert "gate_guard.chart.json: cannot run" in notices(window) and len(list(exported.glob("*.pyi"))) == 3


def test_the_village_exports_to_every_target(window, village):
    window.commands["Export All"].trigger()
    assert not notices(window)
    assert {each.parent.name for each in village.glob("export/*/night_watch.*")} == set(TARGETS)


def test_the_next_start_has_the_same_tabs_and_panels(window, qtbot, village):
    start(window, [village / "baker.chart.json", village / "gate_guard.chart.json"])
    window.show_panel("Project Search")
    assert window.close()
    qtbot.addWidget(later := create_window())
    start(later, [])
    assert [each.chart.key for each in later.workspace.documents] == ["gate_guard", "baker"]
    assert later.workspace.chart.key == "gate_guard" and later.docks["Project Search"].isVisible()
    recent = later.menus.by_name["Open Recent"]
    recent.aboutToShow.emit()
    assert [each.text().split()[0] for each in recent.actions()] == [
        "gate_guard.chart.json",
        "baker.chart.json",
    ]


def with_gold(project, amount):
    [gold] = project.shared.variables.values()
    return project.but(shared=project.shared.put(gold.but(default=amount)))


def test_a_merges_conflict_in_the_project_is_settled_in_its_settings(window, village):
    base = load_project(village)
    save_project(merge_projects(base, with_gold(base, 7), with_gold(base, 9)), village)
    dialog = settings_of(window)
    assert [named(dialog, side).toPlainText() for side in ("Ours", "Theirs")] == ["7", "9"]
    click(dialog, "Take Theirs")
    click(dialog, "Save")
    assert load_project(village) == with_gold(base, 9)


def test_a_clash_with_what_was_pulled_meanwhile_is_settled_without_starting_again(window, village):
    base, dialog = load_project(village), settings_of(window)
    click_row(dialog.shared.rows, "gold")
    retype(named(dialog, "Starts as"), "7")
    save_project(with_gold(base, 9).but(exports=()), village)
    click(dialog, "Save")
    assert "Not saved" in dialog.complaint.text()
    click(dialog, "Keep Ours")
    click(dialog, "Save")
    assert load_project(village) == with_gold(base, 7).but(exports=())
