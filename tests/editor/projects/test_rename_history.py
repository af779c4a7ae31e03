"""Undoing a shared rename undoes it everywhere, and loses nothing else."""

import pytest

from editor.files.files import Files
from model.chart import Variable
from model.checks.chart_checks import check_chart
from model.edits.renaming import rename
from model.project.project_file import load_project, save_project
from model.storage.chart_file import load_chart, save_chart
from tests.editor.projects.test_project import settings_of, with_gold
from tests.support.context import with_context
from tests.support.designer import click, click_row, draw, named, names, notices, retype

SCENARIO = "cuechart scenario 1\nsend talk\n  now gold = 4\n"


def rename_shared(window, old, *new):
    dialog = settings_of(window)
    for name in new:
        click_row(dialog.shared.rows, old)
        retype(named(dialog, "Name"), old := name)
        dialog.shared.form.finish()
    click(dialog, "Save")


def undo(window):
    window.commands["Undo"].trigger()


def redo(window):
    window.commands["Redo"].trigger()


def contents(root):
    return {each.name: each.read_bytes() for each in root.glob("*.chart.json")}


def mentions(chart, word):
    return any(word in each.guard for each in chart.transitions.values())


def test_undo_and_redo_reach_the_project_its_scenarios_and_charts_that_are_open_or_not(window, village):
    (scenario := village / "baker.by_hand.scenario.txt").write_text(SCENARIO)
    document, before, project = window.workspace.document, contents(village), load_project(village)
    chart = document.chart
    rename_shared(window, "gold", "coins")
    after = contents(village)
    undo(window)
    assert (contents(village), load_project(village), document.chart) == (before, project, chart)
    assert "now gold = 4" in scenario.read_text() and not document.modified
    redo(window)
    assert contents(village) == after != before and "now coins = 4" in scenario.read_text()
    assert mentions(document.chart, "coins") and not document.modified and not notices(window)


def test_it_is_undone_in_one_tab_and_redone_in_another(window, village):
    guard, baker = window.workspace.document, window.part(Files).open(village / "baker.chart.json")
    rename_shared(window, "gold", "coins")
    undo(window)
    assert mentions(guard.chart, "gold") and not guard.undo_stack.canUndo()
    window.workspace.switch_to(guard)
    redo(window)
    assert mentions(baker.chart, "coins") and not baker.undo_stack.canRedo()


def test_another_tab_keeps_its_later_edits_and_its_history_never_brings_the_name_back(window, village):
    guard = window.workspace.document
    draw(guard, "Earlier")
    window.part(Files).open(village / "baker.chart.json")
    rename_shared(window, "gold", "coins")
    draw(guard, "Later")
    undo(window)
    assert {"Earlier", "Later"} <= set(names(guard.chart)) and guard.modified
    assert "Earlier" not in names(load_chart(guard.path))
    while guard.undo_stack.canUndo():
        guard.undo_stack.undo()
        assert not mentions(guard.chart, "coins")
    assert guard.chart == load_chart(guard.path) and not guard.modified


def test_what_changed_on_disk_meanwhile_is_kept(window, village):
    rename_shared(window, "gold", "coins")
    save_chart(load_chart(baker := village / "baker.chart.json").but(note="Pulled"), baker)
    save_project(with_gold(load_project(village), 9), village)
    undo(window)
    [gold] = load_project(village).shared.variables.values()
    assert (gold.name, gold.default, load_chart(baker).note) == ("gold", 9, "Pulled")
    assert not check_chart(*with_context(load_chart(baker), baker))


def test_an_undo_that_one_chart_cannot_follow_changes_nothing_and_can_be_tried_again(window, village):
    rename_shared(window, "gold", "coins")
    chart = load_chart(baker := village / "baker.chart.json")
    save_chart(chart.put(Variable(id="own", name="gold")), baker)
    before = contents(village)
    undo(window)
    assert "was not undone. baker.chart.json" in notices(window) and contents(village) == before
    save_chart(chart, baker)
    click(window, "Try Again")
    assert mentions(load_chart(baker), "gold") and mentions(window.workspace.chart, "gold")


def test_a_name_that_someone_has_changed_again_is_left_alone(window, village):
    rename_shared(window, "gold", "coins")
    project = load_project(village)
    save_project(
        pulled := project.but(shared=rename(project.shared, *project.shared.variables, "cash")), village
    )
    undo(window)
    assert "has since been renamed to cash" in notices(window) and load_project(village) == pulled


@pytest.mark.parametrize("on_the_way", [(), ("al",)])
def test_a_shared_event_remembers_its_saved_name_until_the_rename_is_undone(window, village, on_the_way):
    def former_names():
        return [name for each in load_project(village).shared.events.values() for name in each.former_names]

    rename_shared(window, "alarm", *on_the_way, "alert")
    assert former_names() == ["alarm"] and "“alarm” is now “alert”" in notices(window)
    undo(window)
    assert not former_names() and not notices(window)
