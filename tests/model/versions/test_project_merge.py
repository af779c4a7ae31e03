import json
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from model.project.project_file import parse_project, project_bytes
from model.versions.conflicts import resolve_conflict
from model.versions.project_merge import merge_projects
from model.versions.wording import conflict_words


def project(**content):
    return parse_project(json.dumps({"format": 1, **content}).encode(), Path("project"))


def merged(base, ours, theirs):
    """As it reads back from its file."""
    return parse_project(project_bytes(merge_projects(base, ours, theirs)), Path("project"))


def test_what_each_side_adds_is_there():
    ours, theirs = (project(speakers=[{"name": x}], variables=[{"name": x.lower()}]) for x in ("Ann", "Bo"))
    shared = merged(project(), ours, theirs).shared
    assert {each.name for each in shared.elements()} == {"Ann", "Bo", "ann", "bo"}


def test_one_name_added_on_both_sides_is_joined_field_by_field():
    ours = project(speakers=[{"id": "a", "name": "Ann", "colour": "#112233"}])
    theirs = project(speakers=[{"id": "b", "name": "Ann", "display": "Annie"}])
    [ann] = merged(project(), ours, theirs).shared.elements()
    assert (ann.id, ann.colour, ann.display) == ("a", "#112233", "Annie")


def test_one_event_added_on_both_sides_has_each_field_once():
    sides = (
        project(events=[{"id": x, "name": "hit", "fields": [{"name": "damage"}], "note": note}])
        for x, note in (("a", ""), ("b", "Ouch"))
    )
    [hit] = merged(project(), *sides).shared.elements()
    assert [each.name for each in hit.fields] == ["damage"] and hit.note == "Ouch"


@pytest.mark.parametrize("ids", [({}, {}), ({"id": "a"}, {"id": "b"})])
def test_one_name_with_two_types_is_a_conflict(ids):
    ours = project(variables=[{"name": "mood", **ids[0]}])
    theirs = project(variables=[{"name": "mood", "type": "text", **ids[1]}])
    shared = merged(project(), ours, theirs).shared
    [conflict] = shared.conflicts.values()
    assert "Each side has its own game variable mood" in conflict_words(shared, conflict)
    assert {each.type for each in shared.variables.values()} == {"int", "text"}


def test_a_field_changed_on_both_sides_is_kept_in_both_versions():
    shared = merged(*(project(variables=[{"name": "gold", "default": x}]) for x in (1, 2, 3))).shared
    assert [(each.field, each.ours, each.theirs) for each in shared.conflicts.values()] == [("default", 2, 3)]


def test_export_targets_are_added_and_removed_by_either_side():
    sides = (
        project(exports=[{"to": "lua", "folder": x} for x in folders]) for folders in ("ab", "abce", "bde")
    )
    assert [each.folder for each in merged(*sides).exports] == ["b", "c", "e", "d"]


variables = st.lists(
    st.fixed_dictionaries(
        {
            "name": st.sampled_from("abc"),
            "type": st.sampled_from(["int", "float"]),
            "default": st.integers(0, 2),
        },
        optional={"id": st.sampled_from("xyz")},
    ),
    unique_by=(lambda row: row["name"], lambda row: row.get("id", row["name"])),
    max_size=3,
)


@example(
    [{"name": "a", "default": 1, "id": "y"}],
    [{"name": "b", "default": 0}, {"name": "a", "default": 0, "id": "y"}],
    [{"name": "a", "default": 0}, {"name": "b", "default": 2, "id": "y"}],
    "ours",
)
@given(variables, variables, variables, st.sampled_from(["ours", "theirs"]))
def test_any_merge_reads_back_keeps_every_new_name_and_can_be_settled(base, ours, theirs, side):
    shared = merged(*(project(variables=rows) for rows in (base, ours, theirs))).shared
    kept = {each.name for each in shared.variables.values()}
    kept |= {each.theirs for each in shared.conflicts.values() if each.field == "name"}
    assert {row["name"] for row in ours + theirs} - {row["name"] for row in base} <= kept
    while shared.conflicts:
        first = next(iter(shared.conflicts.values()))
        assert conflict_words(shared, first)
        shared = resolve_conflict(shared, first.id, None if first.field == "name" else side)
