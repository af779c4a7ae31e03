"""Two people make random edits to one sample."""

from contextlib import suppress
from pathlib import Path
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from model.chart import Box, ScriptLine, State, Transition, Variable
from model.chart.diff import is_same
from model.edits.ordering import in_order
from model.edits.renaming import rename
from model.edits.states import delete, reparent_state
from model.errors import InputError
from model.storage.chart_file import chart_bytes, parse_chart
from model.versions.conflicts import resolve_conflict
from model.versions.differences import differences
from model.versions.merge import merge
from model.versions.wording import conflict_words, value_words
from tests.support.charts import sample

BASES = st.sampled_from([sample(key) for key in ("horn_girl", "shopkeeper", "town_guard")])


def random_edit(base, dice, tag):
    """An edit, what it writes and what it relies on. Each of those is an id with a field, or "*" for all."""
    state, other = dice.choice(list(base.states)), dice.choice(list(base.states))
    arrow = dice.choice(list(base.transitions))
    owner = dice.choice([each.id for each in base.states.values() if each.enter])
    line = dice.randrange(len(base.states[owner].enter))
    named = dice.choice([*base.states, *base.variables, *base.events, *base.speakers])
    inside = [state, *base.tree.descendants(state)]
    taken = [*inside, *(a for s in inside for a in (*base.tree.outgoing(s), *base.tree.incoming(s)))]
    taken += [each.id for each in base.variables.values() if each.state in inside]
    starts = {(key, "initial") for s in (state, other) for key in (s, *base.tree.ancestors(s), "")}

    def change(key, **fields):
        return (lambda chart: chart.put(chart.find(key).but(**fields))), {(key, each) for each in fields}

    def on_script(edit):
        return lambda chart: chart.put(chart.states[owner].but(enter=edit(chart.states[owner].enter)))

    def reword(script):
        return (
            *script[:line],
            script[line].but(text=script[line].text + (tag if script[line].id else " ")),
            *script[line + 1 :],
        )

    def reverse(chart):
        old = base.tree.outgoing(state)[::-1]
        return chart.but(transitions=in_order(chart.transitions, [old]))

    box, said = Box(x=dice.randrange(999), y=0, width=99, height=50), ScriptLine(id=tag, text=f": {tag}")
    new_arrow = Transition(id=tag, source=state, targets=(other,), trigger="after 3")
    edit, writes, *needs = dice.choice(
        [
            change(state, note=tag),
            change(state, colour=f"#{dice.randrange(2**24):06x}"),
            change(arrow, guard=f"{dice.randrange(999)} > 1"),
            (*change(arrow, targets=(other,)), other),
            (on_script(reword), {(owner, line)}),
            (on_script(lambda script: (*script, said)), {(owner, "end")}),
            (lambda chart: rename(chart, named, tag), {(named, "name")}),
            (lambda chart: chart.put(State(id=tag, name=tag, parent=state)), set(), state),
            (lambda chart: chart.put(new_arrow), {(state, "timer")}, state, other),
            (lambda chart: chart.put(Variable(id=tag, name=tag, state=state)), set(), state),
            (lambda chart: chart.place({state: box}), {(state, "box")}),
            (reverse, {(state, "order")}, *base.tree.outgoing(state)),
            (lambda chart: delete(chart, [arrow]), {(arrow, "*")}),
            (lambda chart: delete(chart, [state]), {(key, "*") for key in taken} | starts),
            (lambda chart: reparent_state(chart, state, other), {(k, "*") for k in (*taken, other)} | starts),
        ]
    )
    return edit, writes, {(key, None) for key in needs}


def edited_sides(base, dice, edits):
    sides = [base, base]
    for number in range(edits):
        with suppress(InputError, IndexError):
            sides[number % 2] = random_edit(sides[number % 2], dice, f"new{number}")[0](sides[number % 2])
    return sides


def touches(one, other):
    return any(a == b and ("*" in (x, y) or x == y is not None) for a, x in one for b, y in other)


def reopened(chart):
    return parse_chart(chart_bytes(chart), Path("npc.chart.json"))


@settings(max_examples=120)
@given(BASES, st.integers())
def test_independent_edits_merge_with_neither_sides_changes_lost(base, seed):
    dice, sides, both, claimed = Random(seed), [base, base], base, set()
    for number in range(14):
        edit, writes, needs = random_edit(base, dice, f"new{number}")
        if not touches(writes | needs, claimed):
            with suppress(InputError):
                sides[number % 2], both = edit(sides[number % 2]), edit(both)
                claimed |= writes | needs
    for merged in (merge(base, *sides), merge(base, *sides[::-1])):
        assert reopened(merged) == both
        for key in both.states:
            old = [[a for a in chart.tree.outgoing(key) if a in base.transitions] for chart in (merged, both)]
            assert old[0] == old[1]


@settings(max_examples=80)
@given(BASES, st.integers())
def test_branches_that_merged_each_other_and_kept_their_own_sides_conflict_again(base, seed):
    """Git merges the two common ancestors, conflicts and all, and gives that as the base."""
    dice = Random(seed)
    sides = edited_sides(base, dice, 12)
    ancestor = merge(base, *sides)
    for key, found in ancestor.conflicts.items():
        with suppress(InputError):
            ours, theirs = (resolve_conflict(ancestor, key, side) for side in ("ours", "theirs"))
            if not is_same(ours.but(conflicts={}), theirs.but(conflicts={})):
                for merged in (merge(ancestor, ours, theirs), merge(ancestor, theirs, ours)):
                    assert merged.conflicts.keys() - (ours.conflicts.keys() & theirs.conflicts.keys()), found


@settings(max_examples=80)
@given(BASES, st.integers())
def test_any_edits_merge_into_a_chart_that_opens_and_can_be_settled(base, seed):
    dice = Random(seed)
    sides = edited_sides(base, dice, 24)
    merged = reopened(merge(base, *sides))
    for side in sides:
        assert bool(differences(base, side)) or side == base
        assert all(merged.find(each.id) for each in side.elements() if not base.find(each.id))
        assert is_same(merge(base, base, side), side)
    while merged.conflicts:
        key, found = next(iter(merged.conflicts.items()))
        assert conflict_words(merged, found) and value_words(merged, found.field, found.theirs)
        try:
            merged = reopened(resolve_conflict(merged, key, dice.choice(["ours", "theirs"])))
        except InputError as refusal:
            assert refusal.file is None
            merged = resolve_conflict(merged, key, None)
