import pytest

from model import limits
from model.edits.states import add_state, delete, reparent_state, set_initial, set_kind
from model.edits.transitions import connect, promote, reconnect
from model.errors import InputError
from tests.model.edits.soundness import assert_sound
from tests.support.charts import build, id_of


def test_deleting_a_state_takes_its_contents_variables_and_arrows_but_only_its_arm_of_a_fork():
    chart = build(
        "P/A P/B C D",
        "A -> C: go",
        "C -> B: back",
        "C -> A, D: both",
        variables=[{"name": "n", "state": "A"}],
    )
    left = delete(chart.but(redirects={"old": id_of(chart, "A")}), [id_of(chart, "P")])
    assert [(arrow.trigger, arrow.targets) for arrow in left.transitions.values()] == [
        ("both", (id_of(chart, "D"),))
    ]
    assert not left.variables and not left.redirects and left.initial == (id_of(chart, "C"),)
    assert_sound(left)


def test_nesting_beside_a_namesake_renames_and_scripts_follow():
    chart = build("P/A Q/A", 'P -> Q: go [active("Q/A")]')
    moved = reparent_state(chart, id_of(chart, "Q/A"), id_of(chart, "P"))
    assert [arrow.guard for arrow in moved.transitions.values()] == ['active("A 2")']
    assert_sound(moved)


def test_a_new_namesake_does_not_confuse_a_script():
    chart = build("P/A Q", 'P -> Q: go [active("A")]')
    grown, _ = add_state(chart, "A", id_of(chart, "Q"))
    assert [arrow.guard for arrow in grown.transitions.values()] == ['active("P/A")']


def test_a_history_is_never_made_the_start_by_itself():
    chart = build("P")
    chart, _ = add_state(chart, "H", parent := id_of(chart, "P"), kind="history")
    chart, first = add_state(chart, "A", parent)
    assert chart.states[parent].initial == (first,)


def test_impossible_edits_are_refused_with_the_reason():
    chart = build({"P": {"kind": "parallel"}, "P/A": {}, "End": {"kind": "final"}})
    p, a, end = (id_of(chart, name) for name in ("P", "A", "End"))
    for edit, reason in (
        (lambda: reparent_state(chart, p, a), "inside itself"),
        (lambda: reparent_state(chart, a, end), "cannot hold"),
        (lambda: set_initial(chart, a), "start together"),
        (lambda: set_kind(chart, p, "decision"), "Move them out"),
        (lambda: connect(chart, end, [a]), "an ending"),
    ):
        with pytest.raises(InputError, match=reason):
            edit()


def test_nesting_stops_at_the_depth_that_a_file_may_have():
    chart, parent = build({}), None
    for _ in range(limits.NESTING):
        chart, parent = add_state(chart, "Level", parent)
    assert_sound(chart)
    with pytest.raises(InputError, match="64 levels"):
        add_state(chart, "Level", parent)


def test_a_new_branch_of_a_decision_goes_before_the_else():
    chart = build({"D": {"kind": "decision"}, "A": {}}, "D -> A: [true]", "D -> A:")
    first, otherwise = chart.transitions
    chart, new = connect(chart, id_of(chart, "D"), [id_of(chart, "A")])
    assert list(chart.transitions) == [first, new, otherwise]


def test_promoting_passes_one_rival_however_many_strangers_lie_between():
    chart = build("A B", "A -> B: hit", "B -> A: hit", "A -> B: rest", "A -> : hit")
    hit, _, rest, last = chart.transitions
    assert promote(chart, last, 1).tree.outgoing(id_of(chart, "A")) == [last, hit, rest]
    assert promote(chart, hit, -1).tree.outgoing(id_of(chart, "A")) == [rest, last, hit]
    assert reconnect(chart, hit) is chart
