import pytest

from model.edits.grouping import group, make_parallel
from model.edits.lifting import lift_transition
from model.edits.ungrouping import ungroup
from model.errors import InputError
from tests.model.edits.soundness import assert_sound
from tests.support.charts import build, id_of


def arrows(chart):
    path = chart.tree.path
    return [
        (path(each.source), *map(path, each.targets), each.trigger) for each in chart.transitions.values()
    ]


def test_a_group_starts_where_the_chart_did():
    chart = build("B A C")
    grouped, key = group(chart, [id_of(chart, "A"), id_of(chart, "B")])
    assert grouped.initial == (key,) and grouped.states[key].initial == (id_of(chart, "B"),)
    assert_sound(grouped)


def test_grouping_other_states_leaves_the_start_alone():
    chart = build("A B C")
    assert group(chart, [id_of(chart, "B")])[0].initial == chart.initial


def test_states_with_different_parents_are_not_grouped():
    chart = build("P/A B")
    with pytest.raises(InputError, match="same parent"):
        group(chart, [id_of(chart, "A"), id_of(chart, "B")])


def test_several_states_become_the_regions_of_a_parallel_one():
    chart = build("Move/Walk Mood/Calm")
    result, key = make_parallel(chart, chart.tree.children(None))
    assert (result.states[key].kind, result.states[key].initial, result.initial) == ("parallel", (), (key,))


def test_ungrouping_hands_the_parents_arrows_to_its_children_after_their_own():
    chart = build("Z P/A P/P", "Z -> P: in", "P -> Z: out / Guard: Bye.", "A -> P/P: out")
    result = ungroup(chart, id_of(chart, "P"))
    assert arrows(result) == [("Z", "A", "in"), ("A", "P", "out"), ("A", "Z", "out"), ("P", "Z", "out")]
    assert_sound(result)


@pytest.mark.parametrize(
    ("fields", "label", "reason"),
    [
        ({"enter": "Guard: Hi."}, "go", "would be lost"),
        ({}, "after 3", "waits from when P is entered"),
        ({"kind": "parallel"}, "go", "parallel"),
    ],
)
def test_ungrouping_is_refused_where_it_would_lose_behaviour(fields, label, reason):
    chart = build({"P": fields, "P/A": {}, "Z": {}}, f"P -> Z: {label}")
    with pytest.raises(InputError, match=reason):
        ungroup(chart, id_of(chart, "P"))


def test_regions_that_are_grouped_go_on_running_together():
    chart = build({"P": {"kind": "parallel"}, "P/A": {}, "P/B": {}, "P/C": {}})
    result, key = group(chart, [id_of(chart, "A"), id_of(chart, "B")])
    assert result.states[key].kind == "parallel"
    assert list(ungroup(result, key).states.values()) == list(chart.states.values())
    with pytest.raises(InputError, match="The region B takes its turn between these"):
        group(chart, [id_of(chart, "A"), id_of(chart, "C")])


@pytest.mark.parametrize(
    ("kind", "members", "reason"),
    [
        ("history", "AB", "X would remember only the group.*deep history"),
        ("deep_history", "AX", "X would remember only the group.*Leave it out"),
        ("final", "AX", "X would end only the group.*Leave it out"),
    ],
)
def test_grouping_is_refused_where_a_history_or_an_ending_would_change(kind, members, reason):
    chart = build({"P/A": {}, "P/B": {}, "P/X": {"kind": kind}, "Z": {}}, "Z -> X: go", "P -> Z: done")
    with pytest.raises(InputError, match=reason):
        group(chart, [id_of(chart, each) for each in members])


@pytest.mark.parametrize(
    ("label", "reason"),
    [
        ('"Claim the reward" once', "only one copy would know that it was chosen"),
        ("go [elapsed() > 2]", "uses elapsed"),
        ('go [visits("P") > 2]', "asks about P"),
        ("go [n > 2]", "uses n, which is not the same variable in B"),
        ('"Leave"', "would have no translations"),
    ],
)
def test_ungrouping_is_refused_where_copies_of_an_arrow_would_differ(label, reason):
    chart = build("P/A P/B Z", f"P -> Z: {label}", variables=[{"name": "n"}, {"name": "n", "state": "B"}])
    with pytest.raises(InputError, match=reason):
        ungroup(chart, id_of(chart, "P"), translated=True)


def test_saves_that_were_redirected_to_an_ungrouped_state_go_to_its_start():
    chart = build("Z P/A P/B")
    result = ungroup(chart.but(redirects={"gone": id_of(chart, "P")}), id_of(chart, "P"))
    assert result.redirects == {"gone": id_of(chart, "A")}


@pytest.mark.parametrize(
    ("labels", "reason"),
    [
        (["A -> Z: hit"], "B does not have this arrow"),
        (["A -> Z: hit [chance(0.5)]", "A -> B: hit", "B -> Z: hit [chance(0.5)]"], "Use Try Later"),
        (["A -> Z: after 2", "B -> Z: after 2"], "waits from when A is entered"),
        (['A -> Z: "Pay" once', 'B -> Z: "Pay" once'], "remembers for itself"),
    ],
)
def test_lifting_is_refused_where_the_chart_would_run_differently(labels, reason):
    chart = build("P/A P/B Z", *labels)
    with pytest.raises(InputError, match=reason):
        lift_transition(chart, next(iter(chart.transitions)))


def test_a_lifted_arrow_replaces_its_twins_and_still_wins_over_the_parents_own():
    chart = build("P/A P/B P/C Z", "P -> Z: hit", "A -> C: hit", "B -> C: hit", "C -> A: hit")
    lifted = lift_transition(chart, key := list(chart.transitions)[1])
    assert arrows(lifted) == [("P", "P/C", "hit"), ("P/C", "P/A", "hit"), ("P", "Z", "hit")]
    assert lifted.transitions[key].local


def test_the_notes_of_an_ungrouped_state_and_of_a_lifted_arrows_twins_are_kept():
    chart = build({"P": {"note": "Town"}, "P/A": {"note": "Day"}, "P/B": {}}, "A -> A: go", "B -> A: go")
    assert ungroup(chart, id_of(chart, "P")).states[id_of(chart, "A")].note == "Day\n\nTown"
    first, twin = chart.transitions.values()
    assert lift_transition(chart.put(twin.but(note="Why")), first.id).transitions[first.id].note == "Why"
