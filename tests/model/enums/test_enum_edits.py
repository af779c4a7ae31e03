"""Renaming, pasting, sharing, comparing and merging enums."""

import pytest

from model.chart import Chart
from model.edits.clipboard import copy, paste
from model.edits.declarations import set_type
from model.edits.enums import add_enum, add_options, move_option_up, remove_option, suggested_options
from model.edits.renaming import rename
from model.edits.scripts import set_script
from model.errors import InputError
from model.project.linker import resolve
from model.project.loader import load_context
from model.project.sharing import with_used
from model.storage.chart_file import chart_bytes, parse_chart, save_chart
from model.versions.differences import differences
from model.versions.merge import merge
from model.versions.project_renames import follow_renames, repeat_renames
from tests.support.charts import build, id_of
from tests.support.enums import GIFT, MOOD, errors_in, labels, moody

CHART = moody('A -> B: give [event.item in [rose, tea] and Gift.tea in gifts] / gifts -= "tea"')


def options(chart, key="gift_enum"):
    return [each.name for each in chart.enums[key].options]


def with_gifts(chart, names):
    return add_options(chart, chart.enums["gift_enum"], names)


def without_gift(chart, name):
    enum = chart.enums["gift_enum"]
    return remove_option(chart, enum, enum.option(name))


def test_renames_reach_scripts_types_and_starting_values(tmp_path):
    chart = rename(rename(CHART, "tea", "chai"), "gift_enum", "Present")
    assert labels(chart) == ["give [event.item in [rose, chai] and Present.chai in gifts] / gifts -= chai"]
    assert (chart.variables["gifts"].type, chart.variables["gifts"].default) == ("set of Present", "chai")
    assert errors_in(chart) == []
    assert parse_chart(chart_bytes(chart), tmp_path / "npc.chart.json") == chart


@pytest.mark.parametrize(
    ("key", "name", "reason"),
    [
        ("tea", "rose", "Another option here"),
        ("tea", "gifts", "A variable of Gift"),
        ("gifts", "tea", "Gift has an option called tea"),
        ("gift_enum", "int", "starts with a capital"),
        ("tea", "green tea", "cannot be used in scripts"),
    ],
)
def test_a_name_that_would_change_a_meaning_is_refused(key, name, reason):
    with pytest.raises(InputError, match=reason):
        rename(CHART, key, name)


def test_moving_an_option_to_the_top_changes_no_starting_value():
    chart = moody(variables=[{"id": "m", "name": "mood", "type": "Mood"}])
    enum = chart.enums["mood_enum"]
    chart = move_option_up(chart, enum, enum.option("glad"))
    assert (options(chart, "mood_enum"), chart.variables["m"].default) == (["glad", "calm", "sad"], "calm")


def test_a_text_variable_becomes_an_enum_of_the_texts_that_it_had():
    variables = [{"id": "b", "name": "bond", "type": "text", "default": "new"}]
    chart = build("A B", 'A -> B: go [bond != "foe"] / bond = "pal"', variables=variables)
    chart, enum = add_enum(chart, "bond", ", ".join(suggested_options(chart, chart.variables["b"])))
    chart = set_type(chart, chart.variables["b"], enum.name)
    assert (enum.name, options(chart, enum.id)) == ("Bond", ["new", "pal", "foe"])
    assert labels(chart) == ["go [bond != foe] / bond = pal"] and errors_in(chart) == []


def test_a_misspelled_text_does_not_become_an_option():
    variables = [{"id": "b", "name": "bond", "type": "text", "default": "stranger"}]
    chart = build("A B", 'A -> B: go [bond == "freind"] / bond = "friend"', variables=variables)
    assert suggested_options(chart, chart.variables["b"]) == ["stranger", "friend"]
    chart, enum = add_enum(chart, "bond", "stranger, friend")
    [error] = errors_in(set_type(chart, chart.variables["b"], enum.name))
    assert "friend" in str(error)


def test_pasting_brings_the_enums_that_are_needed():
    pasted, _ = paste(build("X"), copy(CHART, [id_of(CHART, "A"), id_of(CHART, "B")]), None, (0, 0))
    assert [each.name for each in pasted.enums.values()] == ["Gift"] and errors_in(pasted) == []


def test_charts_follow_a_shared_enums_renames_and_get_only_the_enums_that_they_use():
    shared, chart = Chart().put(*CHART.enums.values()), CHART.without(*CHART.enums)
    swapped = rename(rename(rename(shared, "tea", "x"), "rose", "tea"), "tea", "rose")
    after = rename(swapped, "gift_enum", "Present")
    followed = follow_renames(chart, shared, after)
    assert labels(followed) == ["give [event.item in [tea, rose] and Present.rose in gifts] / gifts -= rose"]
    assert followed.variables["gifts"].default == "rose" and not followed.enums
    assert errors_in(with_used(followed, after)) == []
    assert repeat_renames(after, after, shared) == shared
    assert list(with_used(build("A", variables=[{"name": "m", "type": "Mood"}]), shared).enums) == [
        "mood_enum"
    ]


def test_a_link_takes_an_option_and_needs_enums_of_one_name_to_agree(tmp_path):
    parameter = {"name": "face", "type": "Mood", "parameter": True}
    outputs = [{"name": "shown", "expression": "face"}]
    save_chart(
        build("X", enums=[MOOD], variables=[parameter], outputs=outputs), tmp_path / "inner.chart.json"
    )

    def errors(**declared):
        outer = build({"L": {"link": "inner.chart.json", "arguments": {"face": "sad"}}}, **declared)
        return errors_in(resolve(outer, load_context(outer, tmp_path / "outer.chart.json")))

    assert errors() == errors(enums=[MOOD]) == []
    assert "its enum Mood has other options" in errors(enums=[GIFT | {"name": "Mood"}])[0]


def test_a_diff_names_each_change_to_the_options():
    edited = with_gifts(without_gift(rename(CHART, "tea", "chai"), "map"), "book")
    assert [each.text for each in differences(CHART, edited)] == [
        "Renamed tea of enum Gift to chai",
        "Added option book to enum Gift",
        "Removed option map from enum Gift",
    ]


def test_two_peoples_options_merge_with_no_conflict():
    [arrow] = CHART.transitions
    ours = with_gifts(rename(CHART, "tea", "chai"), "book, fern")
    theirs = set_script(
        with_gifts(without_gift(CHART, "map"), "fern key"), arrow, "actions", "gifts += [tea, fern]"
    )
    for merged in (merge(CHART, ours, theirs), merge(CHART, theirs, ours)):
        assert sorted(options(merged)) == ["book", "chai", "fern", "key", "rose"]
        assert labels(merged)[0].endswith("gifts += [chai, fern]") and errors_in(merged) == []


def test_using_an_option_that_the_other_side_deleted_is_a_conflict():
    theirs = set_script(CHART, next(iter(CHART.transitions)), "actions", "gifts += map")
    [conflict] = merge(CHART, without_gift(CHART, "map"), theirs).conflicts.values()
    assert "map" in conflict.note
