from pathlib import Path

import pytest

from model.chart import Box, Variable, script_text
from model.compiler.analysis import analyse
from model.edits.ordering import in_order
from model.edits.renaming import rename
from model.edits.scripts import set_script
from model.edits.states import add_state, delete, reparent_state
from model.edits.transitions import connect
from model.errors import InputError
from model.storage.chart_file import chart_bytes, parse_chart
from model.versions.conflicts import conflict, resolve_conflict
from model.versions.merge import merge
from model.versions.wording import conflict_words
from tests.support.charts import build, id_of
from tests.support.editing import set_label

BASE = build(
    {"Sad/Quiet": {"enter": "Girl: One.\nGirl: Two.\ngold += 1"}, "Sad/Asked": {}, "Happy": {}, "Gone": {}},
    "Quiet -> Asked: query [gold > 1]",
    "Quiet -> Happy: query",
    "Quiet -> Gone: leave",
    variables=[{"name": "gold"}, {"name": "spare"}],
    speakers=[{"name": "Girl"}],
    events=[{"name": "query"}, {"name": "leave"}],
)
SAD, QUIET, ASKED, HAPPY, GONE = (id_of(BASE, each) for each in ("Sad", "Quiet", "Asked", "Happy", "Gone"))
FIRST, SECOND, THIRD = BASE.transitions
GOLD, SPARE = BASE.variables


def joined(ours, theirs, base=BASE):
    """The merge, as it comes back from its file."""
    return parse_chart(chart_bytes(merge(base, ours, theirs)), Path("npc.chart.json"))


def settled(chart, side):
    [key] = chart.conflicts
    return resolve_conflict(chart, key, side)


def entering(text):
    return set_script(BASE, QUIET, "enter", text)


def arrow(key, **changes):
    return BASE.put(BASE.transitions[key].but(**changes))


def test_different_fields_of_one_arrow_merge():
    merged = joined(arrow(FIRST, guard="gold > 5"), arrow(FIRST, targets=(GONE,)))
    assert merged == arrow(FIRST, guard="gold > 5", targets=(GONE,))


def test_different_lines_of_one_script_merge():
    merged = joined(
        entering("Girl: One!\nGirl: Two.\ngold += 2"),
        entering("Girl: One.\nGirl: Half.\nGirl: Two?\ngold += 1"),
    )
    assert script_text(merged.states[QUIET].enter) == "Girl: One!\nGirl: Half.\nGirl: Two?\ngold += 2"
    assert not merged.conflicts


def test_a_clash_in_a_script_keeps_the_other_changes_in_both_versions():
    merged = joined(
        entering("Girl: One!\nGirl: Two.\ngold += 2"), entering("Girl: One?\nGirl: Two!\ngold += 1")
    )
    assert script_text(settled(merged, "ours").states[QUIET].enter) == "Girl: One!\nGirl: Two!\ngold += 2"
    assert script_text(settled(merged, "theirs").states[QUIET].enter) == "Girl: One?\nGirl: Two!\ngold += 2"


def test_a_line_deleted_here_and_reworded_there_is_a_conflict():
    merged = joined(entering("Girl: Two.\ngold += 1"), entering("Girl: One!\nGirl: Two.\ngold += 1"))
    assert settled(merged, "theirs").states[QUIET].enter[0] == BASE.states[QUIET].enter[0].but(
        text="Girl: One!"
    )


def test_a_rename_reaches_the_uses_that_the_other_side_added():
    merged = joined(rename(BASE, GOLD, "coins"), arrow(FIRST, guard="gold > 1 and gold < 9"))
    assert merged.transitions[FIRST].guard == "coins > 1 and coins < 9" and not analyse(merged).problems


def test_two_renames_of_one_variable_are_one_conflict():
    merged = joined(rename(BASE, GOLD, "coins"), rename(BASE, GOLD, "cash"))
    assert settled(merged, "theirs") == rename(BASE, GOLD, "cash")


def test_positions_never_conflict():
    def at(x, width=100):
        return BASE.place({HAPPY: Box(x=x, y=0, width=width, height=50)})

    assert joined(at(10), at(20, width=300), base=at(0)) == at(10, width=300)


def test_a_conflict_holds_both_versions_and_the_chart_cannot_run():
    merged = joined(arrow(FIRST, targets=(HAPPY,)), arrow(FIRST, targets=(GONE,)))
    [found] = merged.conflicts.values()
    assert conflict_words(merged, found) == "Both sides changed the target of the arrow Quiet → Happy: query."
    assert analyse(merged).problems
    assert settled(merged, "theirs") == arrow(FIRST, targets=(GONE,))


@pytest.mark.parametrize("deleter", ["ours", "theirs"])
def test_a_state_deleted_while_the_other_side_built_in_it_comes_back_whole(deleter):
    gone, grown = delete(BASE, [SAD]), add_state(BASE, "Crying", SAD)[0]
    merged = joined(gone, grown) if deleter == "ours" else joined(grown, gone)
    assert settled(merged, "theirs" if deleter == "ours" else "ours") == grown
    assert settled(merged, deleter) == gone


def test_a_variable_deleted_while_the_other_side_began_to_use_it_is_a_conflict():
    merged = joined(delete(BASE, [SPARE]), arrow(SECOND, guard="spare > 0"))
    assert [conflict_words(merged, each) for each in merged.conflicts.values()] == [
        "Ours deleted the variable spare, which theirs changed or began to use."
    ]


def test_a_deleted_state_that_the_other_side_only_shifted_stays_deleted():
    shifted = BASE.place({GONE: Box(x=1, y=2, width=90, height=40)})
    assert joined(delete(BASE, [GONE]), shifted) == delete(BASE, [GONE])


def test_states_put_inside_each_other_are_a_conflict_in_a_file_that_opens():
    merged = joined(reparent_state(BASE, HAPPY, GONE), reparent_state(BASE, GONE, HAPPY))
    assert (merged.states[HAPPY].parent, merged.states[GONE].parent) == (GONE, None)
    assert [(each.element, each.theirs) for each in merged.conflicts.values()] == [(GONE, HAPPY)]


def test_the_same_event_typed_on_both_sides_is_declared_once():
    merged = joined(set_label(BASE, SECOND, "wave"), set_label(BASE, THIRD, "wave"))
    assert [each.name for each in merged.events.values()].count("wave") == 1 and not merged.conflicts


def test_two_different_variables_of_one_name_are_a_conflict():
    merged = joined(
        BASE.put(Variable(id="a", name="mood")), BASE.put(Variable(id="b", name="mood", type="text"))
    )
    assert {"a", "b"} <= merged.variables.keys() and len(merged.conflicts) == 1


def test_one_sides_priorities_survive_the_others_new_arrow():
    def ordered(*keys):
        return BASE.but(transitions=in_order(BASE.transitions, [list(keys)]))

    grown, new = connect(BASE, QUIET, [SAD])
    assert list(joined(grown, ordered(SECOND, FIRST)).transitions) == [SECOND, FIRST, THIRD, new]
    merged = joined(ordered(SECOND, FIRST), ordered(THIRD, SECOND))
    assert list(settled(merged, "theirs").transitions) == [FIRST, THIRD, SECOND]


@pytest.mark.parametrize("field", ["guard", "parent", "id", "nonsense", "arrow order", "enter"])
def test_a_conflict_whose_value_does_not_fit_is_refused(field):
    chart = BASE.put(conflict(QUIET, field, None, 7))
    with pytest.raises(InputError):
        settled(chart, "theirs")
