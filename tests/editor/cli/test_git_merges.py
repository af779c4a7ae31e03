"""Real git, in the histories and the setups in which a merge driver can lose one side."""

import shlex
import shutil
import sys

import pytest

from editor.cli import main
from model.chart import Transition
from model.edits.renaming import rename
from model.edits.states import add_state
from model.errors import InputError
from model.project.project_file import Project, load_project, save_project
from model.storage.chart_file import load_chart, save_chart
from model.versions.conflicts import resolve_conflict
from model.versions.git_setup import is_outdated, set_up_merging
from model.versions.project_renames import change_project
from tests.support.charts import build
from tests.support.designer import commit, git, names, repository, write

DOOR = build("Closed Open", "Closed -> Open: push [gold > 1]")
CLOSED, OPEN = DOOR.states
[PUSH] = DOOR.transitions


@pytest.fixture
def door(tmp_path):
    path = write(repository(tmp_path / "my gäme") / "cast list", "door", DOOR)
    save_project(Project(shared=build("", variables=[{"name": "gold"}])), path.parent)
    assert main(["setup-git", str(path.parent)]) == 0
    commit(path.parents[1])
    git(path.parent, "branch", "theirs")
    return path


@pytest.fixture(params=["current", "0.1.0"])
def either_setup(request, door):
    """The first release registered the bare command, and nothing else."""
    if request.param == "0.1.0":
        driver = git(door.parent, "config", "merge.cuechart.driver").stdout
        git(door.parent, "config", "merge.cuechart.driver", driver.partition(" --conflict-status")[0])
        git(door.parent, "config", "--unset", "merge.cuechart.recursive")
        shutil.rmtree(door.parents[1] / ".git/hooks")


def on(branch, path, edit):
    git(path.parent, "checkout", branch)
    save_chart(edit(load_chart(path)), path)
    commit(path.parent)


def guard(text):
    return lambda chart: chart.put(chart.transitions[PUSH].but(guard=text))


def state(name):
    return lambda chart: add_state(chart, name, None)[0]


def merge(path, branch="theirs"):
    return git(path.parent, "merge", "--no-edit", branch, check=False)


def criss_cross(path, ours, theirs, sides):
    """Each branch merges the other's first commit, and settles any conflict for the side given."""
    on("theirs", path, theirs)
    on("main", path, ours)
    git(path.parent, "tag", "first")
    for branch, other, side in zip(("main", "theirs"), ("theirs", "first"), sides, strict=True):
        git(path.parent, "checkout", branch)
        if merge(path, other).returncode:
            on_disk = load_chart(path)
            save_chart(resolve_conflict(on_disk, *on_disk.conflicts, side), path)
            commit(path.parent)
    git(path.parent, "checkout", "main")
    assert len(git(path.parent, "merge-base", "--all", "main", "theirs").stdout.split()) == 2


def test_branches_that_settled_one_conflict_differently_conflict_again(door, either_setup):
    criss_cross(door, guard("gold > 2"), guard("gold > 3"), ("ours", "ours"))
    assert merge(door).returncode == 1
    assert [(x.ours, x.theirs) for x in load_chart(door).conflicts.values()] == [("gold > 2", "gold > 3")]


def test_a_criss_cross_merge_keeps_later_changes_even_one_that_goes_back(door):
    criss_cross(door, guard("gold > 2"), state("Ajar"), ("ours", "ours"))
    on("theirs", door, guard("gold > 1"))
    on("main", door, state("Locked"))
    assert merge(door).returncode == 0
    assert load_chart(door).transitions[PUSH].guard == "gold > 1" and len(names(load_chart(door))) == 4


def test_a_rebase_merges_each_commit_and_stops_at_a_conflict(door):
    on("main", door, guard("gold > 2"))
    on("theirs", door, state("Ajar"))
    on("theirs", door, guard("gold > 3"))
    assert git(door.parent, "rebase", "main", check=False).returncode == 1
    chart = load_chart(door)
    save_chart(resolve_conflict(chart, *chart.conflicts, "theirs"), door)
    git(door.parent, "add", ".")
    git(door.parent, "-c", "core.editor=true", "rebase", "--continue")
    assert load_chart(door).transitions[PUSH].guard == "gold > 3" and "Ajar" in names(load_chart(door))


def assert_holds_both_and_does_not_open(path):
    assert "Ajar" in path.read_text() and "Locked" in path.read_text()
    with pytest.raises(InputError, match="conflict marks of an unfinished merge"):
        load_chart(path)


def test_a_side_that_cannot_be_read_leaves_both_versions_in_the_file(door, either_setup):
    on("theirs", door, state("Ajar"))
    door.write_text(door.read_text().replace('"format": ', '"format": 99'))
    commit(door.parent)
    on("main", door, state("Locked"))
    done = merge(door)
    assert done.returncode == 1 and "door.chart.json (theirs)" in done.stderr
    assert_holds_both_and_does_not_open(door)
    assert door.read_text().count("<<<<<<<") == 1


@pytest.mark.parametrize("words", [["/moved/100%/cuechart"], [sys.executable, "-c", "import uninstalled"]])
def test_a_driver_that_is_gone_leaves_both_versions_until_it_is_set_up_again(door, words):
    set_up_merging(door.parent, shlex.join(words))
    on("theirs", door, state("Ajar"))
    on("main", door, state("Locked"))
    done = merge(door)
    assert done.returncode == 1 and "Run cuechart setup-git again" in done.stderr
    assert_holds_both_and_does_not_open(door)
    assert main(["setup-git", str(door.parent)]) == 0
    git(door.parent, "checkout", "--merge", "--", door.name)
    assert set(names(load_chart(door))) == {"Closed", "Open", "Ajar", "Locked"}


def test_a_hook_whose_program_is_gone_holds_up_no_merge(door):
    assert not is_outdated(door.parent)
    set_up_merging(door.parent, "/moved/cuechart")
    assert is_outdated(door.parent)
    on("theirs", door, state("Ajar"))
    git(door.parent, "checkout", "main")
    write(door.parent, "gate")
    commit(door.parent)
    done = merge(door)
    assert done.returncode == 0 and "Run cuechart setup-git again" in done.stderr


def test_someone_elses_hook_is_left_alone(tmp_path, capsys):
    hook = repository(tmp_path) / ".git/hooks/prepare-commit-msg"
    hook.parent.mkdir(exist_ok=True)
    hook.write_text("#!/bin/sh\n")
    assert main(["setup-git", str(tmp_path)]) == 0
    assert hook.read_text() == "#!/bin/sh\n" and "follow-renames" in capsys.readouterr().out


def rename_gold(branch, folder, versions):
    git(folder, "checkout", branch)
    old = load_project(folder)
    change_project(folder, old, old.but(shared=rename(old.shared, *old.shared.variables, "coins")), versions)
    commit(folder)


@pytest.mark.parametrize("command", ["merge", "rebase", "cherry-pick"])
@pytest.mark.parametrize(("renamer", "user"), [("main", "theirs"), ("theirs", "main")])
def test_a_shared_rename_reaches_a_chart_that_only_the_other_side_has(door, tmp_path, command, renamer, user):
    rename_gold(renamer, door.parent, tmp_path / "versions")
    git(door.parent, "checkout", user)
    gate = write(door.parent, "gate", DOOR)
    commit(door.parent)
    git(door.parent, "checkout", "main")
    done = git(door.parent, "-c", "core.editor=true", command, "theirs", check=False)
    assert "gate.chart.json: used a name" in done.stderr
    if command != "rebase":
        assert done.returncode and git(door.parent, "commit", "-m", "Too soon", check=False).returncode
    commit(door.parent)
    assert git(door.parent, "status", "--porcelain", "--branch").stdout == "## main\n"
    assert [load_chart(each).transitions[PUSH].guard for each in (door, gate)] == ["coins > 1"] * 2


@pytest.mark.parametrize("command", ["merge", "rebase"])
def test_a_renamed_state_reaches_a_chart_that_the_other_side_made_read_it(door, command):
    on("main", door, lambda chart: rename(chart, OPEN, "Wide"))
    git(door.parent, "checkout", "theirs")
    cat = write(
        door.parent, "cat", build("In Out", 'In -> Out: [active("door/Open") or active("door/Closed")]')
    )
    commit(door.parent)
    git(door.parent, "checkout", "main")
    done = git(door.parent, "-c", "core.editor=true", command, "theirs", check=False)
    assert "cat.chart.json: used a name" in done.stderr
    [transition] = load_chart(cat).transitions.values()
    assert transition.guard == 'active("door/Wide") or active("door/Closed")'


def test_a_shared_rename_against_a_new_use_in_the_same_chart_is_a_conflict(door, tmp_path):
    on("theirs", door, lambda c: c.put(Transition(id="pull", source=OPEN, trigger="pull", guard="gold < 1")))
    rename_gold("main", door.parent, tmp_path / "versions")
    assert "replaced the project's variable gold with coins" in merge(door).stderr
    chart = load_chart(door)
    save_chart(resolve_conflict(chart, *chart.conflicts, "ours"), door)
    commit(door.parent)
    assert [each.guard for each in load_chart(door).transitions.values()] == ["coins > 1", "coins < 1"]
