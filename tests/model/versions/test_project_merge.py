import json
from pathlib import Path

import pytest

from model.project.project_file import parse_project, project_bytes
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
