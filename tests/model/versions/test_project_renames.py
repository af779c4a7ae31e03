import pytest

from model.chart import script_text
from model.edits.renaming import rename
from model.errors import InputError
from model.project.project_file import Project, load_project, save_project
from model.storage.chart_file import load_chart
from model.versions.project_renames import change_project, follow_renames
from model.versions.renames import names_in
from tests.support.charts import build
from tests.support.designer import write

SHARED = build(
    {},
    key="",
    speakers=[{"id": "mara", "name": "Mara", "display": "Old Mara"}],
    variables=[{"id": "gold", "name": "gold", "game": True}, {"id": "fame", "name": "fame", "game": True}],
    events=[{"id": "hit", "name": "hit", "fields": [{"id": "damage", "name": "damage"}]}],
)


def npc(script, **rest):
    return build({"A": {"enter": script}}, **rest)


def entering(chart):
    return script_text(next(iter(chart.states.values())).enter)


def test_every_use_follows_and_nothing_shared_is_copied_into_the_chart():
    new = SHARED
    for key, name in {"mara": "Nan", "gold": "coins", "hit": "struck", "damage": "force"}.items():
        new = rename(new, key, name)
    chart = follow_renames(npc("Mara: {gold} gold.\nraise hit(damage=gold)"), SHARED, new)
    assert entering(chart) == "Nan: {coins} gold.\nraise struck(force=coins)"
    assert list(names_in(chart).values()) == ["A"]


def test_two_names_can_change_places():
    swapped = SHARED.put(SHARED.variables["gold"].but(name="fame"), SHARED.variables["fame"].but(name="gold"))
    assert entering(follow_renames(npc("gold = fame + 1"), SHARED, swapped)) == "fame = gold + 1"


def test_a_chart_that_declares_the_same_speaker_follows_but_its_own_variable_does_not():
    chart = npc("Mara: {gold}", speakers=[{"id": "own", "name": "Mara"}], variables=[{"name": "gold"}])
    followed = follow_renames(chart, SHARED, rename(rename(SHARED, "mara", "Nan"), "gold", "coins"))
    assert entering(followed) == "Nan: {gold}"
    assert followed.speakers == {"own": chart.speakers["own"].but(name="Nan")}


def full(*_):
    raise InputError("cannot be written (No space left on device)", "zed")


@pytest.mark.parametrize("obstacle", ["clash", "unreadable", "full disk"])
def test_if_one_chart_cannot_follow_no_file_changes(tmp_path, private_home, monkeypatch, obstacle):
    save_project(old := Project(shared=SHARED), tmp_path)
    first = write(tmp_path, "ann", npc("gold += 1"))
    last = write(tmp_path, "zed", npc("gold += 1", variables=[{"name": "coins"}] * (obstacle == "clash")))
    if obstacle == "unreadable":
        last.write_text("{")
    if obstacle == "full disk":
        monkeypatch.setattr("model.versions.project_renames.save_project", full)
    with pytest.raises(InputError, match="zed"):
        change_project(tmp_path, old, Project(shared=rename(SHARED, "gold", "coins")), private_home)
    assert entering(load_chart(first)) == "gold += 1" and load_project(tmp_path) == old
    assert not list(private_home.iterdir())


def test_a_chart_that_cannot_be_put_back_is_named(tmp_path, private_home, monkeypatch):
    save_project(old := Project(shared=SHARED), tmp_path)
    write(tmp_path, "ann", npc("gold += 1"))
    for name in ("save_project", "write_atomically"):
        monkeypatch.setattr(f"model.versions.project_renames.{name}", full)
    with pytest.raises(InputError, match=r"The new names stay in ann\.chart\.json"):
        change_project(tmp_path, old, Project(shared=rename(SHARED, "gold", "coins")), private_home)


def test_a_chart_with_a_variable_of_its_own_by_the_old_name_does_not_stop_an_undo():
    chart = npc("gold += 1", variables=[{"name": "gold"}])
    assert follow_renames(chart, rename(SHARED, "gold", "coins"), SHARED, undoing=True) == chart


def test_a_charts_own_events_remember_their_names_until_the_rename_is_undone():
    chart, new = (
        npc("raise hit.hard", events=[{"id": "own", "name": "hit.hard"}]),
        rename(SHARED, "hit", "hurt"),
    )
    followed = follow_renames(chart, SHARED, new)
    assert followed.events["own"].former_names == ("hit.hard",)
    assert follow_renames(followed, new, SHARED, undoing=True) == chart


def test_a_project_inside_the_project_is_left_alone(tmp_path, private_home):
    inner = write(tmp_path / "inner", "ann", npc("gold += 1"))
    for root in (tmp_path, inner.parent):
        save_project(Project(shared=SHARED), root)
    renamed = Project(shared=rename(SHARED, "gold", "coins"))
    assert not change_project(tmp_path, Project(shared=SHARED), renamed, private_home)
