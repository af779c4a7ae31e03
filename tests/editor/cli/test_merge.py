"""Runs real git."""

import pytest

from editor.cli import main
from exporters.targets import TARGETS
from model.edits.renaming import rename
from model.edits.states import add_state
from model.project.project_file import Project, load_project, save_project
from model.storage.chart_file import load_chart, save_chart
from model.versions.conflicts import resolve_conflict
from tests.support.charts import build, id_of
from tests.support.designer import commit, git, names, repository, write


@pytest.fixture
def door(tmp_path):
    folder = repository(tmp_path / "my gäme")
    (folder / "editor.py").write_text("raise SystemExit('the game has an editor of its own')")
    path = write(folder / "cast list", "door")
    assert main(["setup-git", str(path.parent)]) == 0
    commit(folder)
    return path


def merge_branches(path, ours, theirs):
    for words, edit in ((("-b", "theirs"), theirs), (("main",), ours)):
        git(path.parent, "checkout", *words)
        save_chart(edit(load_chart(path)), path)
        commit(path.parent)
    return git(path.parent, "merge", "--no-edit", "theirs", check=False)


def test_git_merges_changes_that_would_clash_as_text(door):
    done = merge_branches(
        door, lambda c: add_state(c, "Ajar", None)[0], lambda c: add_state(c, "Locked", None)[0]
    )
    assert done.returncode == 0, done.stderr
    assert set(names(load_chart(door))) == {"Closed", "Open", "Ajar", "Locked"}
    assert git(door.parent, "status", "--porcelain").stdout == ""


def test_a_real_conflict_stops_git_and_export_until_it_is_settled(door, tmp_path):
    closed = id_of(load_chart(door), "Closed")
    done = merge_branches(door, lambda c: rename(c, closed, "Shut"), lambda c: rename(c, closed, "Barred"))
    assert done.returncode == 1
    assert "door.chart.json: Both sides changed the name of the state Shut." in done.stderr
    assert git(door.parent, "status", "--porcelain").stdout.startswith("UU")
    export = ["export", str(door), "-o", str(tmp_path / "out"), "--to"]
    assert [main([*export, each]) for each in TARGETS] == [1] * len(TARGETS)
    chart = load_chart(door)
    save_chart(resolve_conflict(chart, *chart.conflicts, "theirs"), door)
    assert main([*export, "python"]) == 0 and names(load_chart(door)) == ["Barred", "Open"]


def merge_projects(root, base, ours, theirs):
    for words, tables in ((("main",), base), (("-b", "theirs"), theirs), (("main",), ours)):
        git(root, "checkout", *words)
        save_project(Project(shared=build("", **tables)), root)
        commit(root)
    return git(root, "merge", "--no-edit", "theirs", check=False)


def test_git_merges_what_two_people_add_to_the_project(door):
    ours, theirs = ({"speakers": [{"name": x}], "variables": [{"name": "gold"}]} for x in ("Ann", "Bo"))
    done = merge_projects(door.parent, {}, ours, theirs)
    assert done.returncode == 0, done.stderr
    assert sorted(each.name for each in load_project(door.parent).shared.elements()) == ["Ann", "Bo", "gold"]


def test_a_conflict_in_the_project_leaves_it_readable_and_stops_export(door, tmp_path, capsys):
    done = merge_projects(door.parent, *({"variables": [{"name": "gold", "default": x}]} for x in (1, 2, 3)))
    assert done.returncode == 1
    assert "Both sides changed the starting value of the game variable gold." in done.stderr
    assert len(load_project(door.parent).shared.conflicts) == 1
    assert main(["export", str(door), "-o", str(tmp_path / "out"), "--to", "python"]) == 1
    assert "Settle them in Project > Project Settings" in capsys.readouterr().err


def test_setting_up_twice_adds_one_line_and_keeps_the_others(tmp_path):
    (repository(tmp_path) / ".gitattributes").write_bytes(b"*.png binary")
    assert main(["setup-git", str(tmp_path)]) == main(["setup-git", str(tmp_path)]) == 0
    assert (tmp_path / ".gitattributes").read_bytes() == (
        b"*.png binary\n*.chart.json merge=cuechart\ncuechart.project.json merge=cuechart\n"
    )


def test_setting_up_outside_a_repository_is_refused(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    assert main(["setup-git", str(tmp_path)]) == 1
    assert "is not in a git repository" in capsys.readouterr().err


def test_an_unreadable_side_leaves_ours_as_it_was(tmp_path, capsys):
    base, ours, theirs = (write(tmp_path, name) for name in ("base", "ours", "theirs"))
    theirs.write_text("{")
    before = ours.read_bytes()
    assert main(["merge", str(base), str(ours), str(theirs)]) == 1
    assert ours.read_bytes() == before and "theirs.chart.json" in capsys.readouterr().err


def test_a_chart_added_on_both_branches_merges_and_takes_no_key_from_a_temporary_name(tmp_path):
    texts = (
        "",
        '{"format": 1, "states": [{"name": "A"}]}',
        '{"format": 1, "states": [{"name": "A"}, {"name": "B"}]}',
    )
    files = [tmp_path / f".merge_file_{number}" for number in range(3)]
    for file, text in zip(files, texts, strict=True):
        file.write_text(text)
    assert main(["merge", *map(str, files)]) == 0
    assert names(load_chart(files[1])) == ["A", "B"] and '"key"' not in files[1].read_text()
