from PySide6.QtWidgets import QFileDialog

from editor.files.files import Files
from model.chart import Variable
from model.edits.renaming import rename
from model.edits.states import delete
from model.versions.merge import merge
from tests.support.charts import build, id_of
from tests.support.designer import (
    click,
    click_row,
    commit,
    draw,
    git,
    names,
    notices,
    open_new,
    repository,
    rows_of,
    write,
)

DOOR = build("Closed Open Broken", "Closed -> Open: push")
CLOSED, OPEN, BROKEN = DOOR.states


def test_changes_since_the_last_commit_show_in_colour_and_follow_edits(window, tmp_path):
    door = open_new(window, repository(tmp_path), chart=DOOR)
    commit(tmp_path)
    door.edit("Edit", delete(rename(door.chart, CLOSED, "Shut"), [BROKEN]))
    window.commands["Compare with Last Commit"].trigger()
    view, changes = window.workspace.document, window.panel("Changes")
    assert rows_of(changes)[:2] == ["Renamed state Closed to Shut", "Removed state Broken"]
    window.workspace.switch_to(door)
    draw(door, "Ajar")
    window.workspace.switch_to(view)
    kinds = {
        name: {each.kind for each in view.marks_of(id_of(view.chart, name))} & {"added", "changed", "removed"}
        for name in names(view.chart)
    }
    assert kinds == {"Shut": {"changed"}, "Open": set(), "Ajar": {"added"}, "Broken": {"removed"}}
    click_row(changes, "Removed")
    assert view.selection == (BROKEN,)


def test_a_chart_is_compared_with_a_file(window, tmp_path, monkeypatch):
    old = write(tmp_path / "old", "door", DOOR)
    open_new(window, tmp_path, chart=rename(DOOR, OPEN, "Wide"))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(old), ""))
    window.commands["Compare with a File…"].trigger()
    assert rows_of(window.panel("Changes"))[0] == "Renamed state Open to Wide"


def test_conflicts_are_shown_on_opening_and_settled_one_by_one(window, tmp_path):
    ours, theirs = (
        rename(rename(DOOR, CLOSED, a), OPEN, b) for a, b in (("Shut", "Wide"), ("Barred", "Ajar"))
    )
    door = open_new(window, tmp_path, chart=merge(DOOR, ours, theirs))
    panel = window.panel("Conflicts")
    assert panel.isVisible() and [each.toPlainText() for each in panel.versions.values()] == [
        "Shut",
        "Barred",
    ]
    click(panel, "Take Theirs")
    click(panel, "Keep Ours")
    assert names(door.chart) == ["Barred", "Wide", "Broken"] and not door.chart.conflicts
    door.undo_stack.undo()
    assert len(rows_of(panel.rows)) == 1


def test_a_variable_that_both_sides_added_is_kept_apart_or_shared(window, tmp_path):
    ours, theirs = (DOOR.put(Variable(id=key, name="asked")) for key in "ab")
    door = open_new(window, tmp_path, chart=merge(DOOR, ours, theirs))
    for title, left in (("Keep Them Apart", ["asked", "asked2"]), ("Share the Name", ["asked"])):
        click(window.panel("Conflicts"), title)
        assert (
            sorted(each.name for each in door.chart.variables.values()) == left and not door.chart.conflicts
        )
        door.undo_stack.undo()


def test_git_is_set_up_from_the_menu(window, tmp_path):
    window.part(Files).open(write(repository(tmp_path), "door"))
    window.commands["Set Up Git Merging"].trigger()
    assert "Git now merges" in notices(window)
    assert git(tmp_path, "check-attr", "merge", "door.chart.json").stdout.endswith("cuechart\n")


def test_an_outdated_git_setup_is_renewed_from_a_notice(window, tmp_path, qtbot):
    git(repository(tmp_path), "config", "merge.cuechart.driver", "/moved/cuechart merge %O %A %B --name=%P")
    window.part(Files).open(write(tmp_path, "door"))
    qtbot.waitUntil(lambda: "set up by an older Cuechart" in notices(window))
    click(window, "Set Up Again")
    assert "/moved" not in git(tmp_path, "config", "merge.cuechart.driver").stdout
