from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from model.chart import Event
from model.edits.declarations import add_declaration
from model.edits.keystrokes import Keystrokes
from model.edits.renaming import rename
from model.edits.undeclared import rename_undeclared, undeclared_in
from model.errors import InputError
from model.project.sharing import NO_SHARED
from model.versions.differences import differences
from model.versions.merge import merge
from tests.model.edits.soundness import assert_sound
from tests.support.charts import build


def guard(*events):
    return build("A B", "A -> B: hit", events=[{"id": name, "name": name} for name in ("hit", *events)])


def former(chart):
    return {each.name: each.former_names for each in chart.events.values() if each.former_names}


@given(st.lists(st.tuples(st.sampled_from(["hit", "hit.hard", "call"]), st.sampled_from("abc")), max_size=8))
def test_every_name_that_an_event_had_is_either_in_use_or_a_former_name_of_one_event(renames):
    chart = guard("hit.hard", "call")
    had = {each.name for each in chart.events.values()}
    for key, name in renames:
        with suppress(InputError):
            chart = rename(chart, key, name)
        had |= {each.name for each in chart.events.values()}
    known = [name for each in chart.events.values() for name in (each.name, *each.former_names)]
    assert sorted(known) == sorted(had)
    assert_sound(chart)


def test_an_event_and_those_that_follow_it_remember_their_names():
    assert former(rename(guard("hit.hard"), "hit", "hurt")) == {"hurt": ("hit",), "hurt.hard": ("hit.hard",)}


def test_an_event_that_was_only_used_remembers_its_name():
    chart = build("A B", "A -> B: knock")
    [knock] = undeclared_in(chart)
    assert former(rename_undeclared(chart, knock, "rap")) == {"rap": ("knock",)}


def test_naming_a_new_event_is_no_rename():
    chart, key = add_declaration(guard(), Event)
    assert not former(rename(chart, key, "call"))


def test_typing_a_former_name_takes_it_but_typing_through_it_does_not():
    chart = rename(guard(), "hit", "hurt")
    typing = Keystrokes(chart, next(iter(chart.transitions)), "trigger", NO_SHARED, {})
    assert [former(typing.type(text)) for text in ("hit", "hitch")] == [{}, {"hurt": ("hit",)}]


def test_a_rename_is_one_difference_and_forgetting_a_name_is_another():
    chart = rename(guard(), "hit", "hurt")
    assert [each.text for each in differences(guard(), chart)] == ["Renamed event hit to hurt"]
    [change] = differences(chart, chart.put(chart.events["hit"].but(former_names=())))
    assert change.text == "Changed the former names of event hurt from hit to nothing"


def test_a_merge_joins_the_former_names_of_both_sides():
    base = guard()
    ours, theirs = (rename(rename(base, "hit", name), "hit", "hurt") for name in ("bash", "strike"))
    merged = merge(base, ours, theirs)
    assert sorted(merged.events["hit"].former_names) == ["bash", "hit", "strike"] and not merged.conflicts
