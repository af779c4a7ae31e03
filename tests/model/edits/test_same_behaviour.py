"""Cut and paste in place, group, ungroup and lift give the same run, or are refused with a remedy."""

import os
import random
import re

import pytest
from hypothesis import given, settings

from model.chart import HISTORY_KINDS
from model.chart.diff import is_same
from model.compiler.analysis import analyse
from model.compiler.codegen.loading import character_class
from model.compiler.lowering import compile_chart
from model.edits.clipboard import cut, paste_in_place, with_new_ids
from model.edits.grouping import group
from model.edits.lifting import lift_transition
from model.edits.states import delete
from model.edits.ungrouping import ungroup
from model.errors import InputError
from model.importers.clipboard_text import clipping_text, read_clipping
from model.script.references import uses_of
from model.storage.chart_data import chart_from_data
from tests.model.edits.soundness import assert_sound
from tests.support.plans import TracedGame
from tests.support.strategies import random_data, random_steps, seeds

EXAMPLES = int(os.environ.get("CUECHART_EDIT_EXAMPLES", "25"))


def editable_chart(dice):
    """A random chart with deep starts, forks, states' own variables and parents that do little."""
    data = random_data(dice, 12)
    states, arrows = data["states"], data["transitions"]
    plain = chart_from_data(
        {"states": [{"id": s["id"], "name": s["id"], "parent": s["parent"]} for s in states]}
    )
    tree, kinds = plain.tree, {state["id"]: state["kind"] for state in states}
    for state in states:
        key = state["id"]
        inside = [each for each in tree.descendants(key) if kinds[each] not in HISTORY_KINDS]
        if inside and dice.random() < 0.7:
            state.update(enter=[], exit=[], during=[])
            arrows[:] = [each for each in arrows if each["source"] != key or dice.random() < 0.6]
        elif kinds[key] == "state":
            state["enter"] = [*state["enter"], f": in {key}"]
            state["during"] = [f": tick {key}"] * (dice.random() < 0.2)
        if inside and kinds[key] == "state" and dice.random() < 0.25:
            state["initial"] = dice.choice(inside)
        if kinds[key] == "state" and dice.random() < 0.08:
            data["variables"].append({"name": "n", "state": key})
        if kinds[key] == "parallel":
            regions = [each for each in tree.children(key) if kinds[each] not in HISTORY_KINDS]
            dice.choice(arrows)["targets"] = regions[:2]
    for arrow in arrows:
        if arrow.get("trigger") == "b" and dice.random() < 0.2:
            arrow["trigger"] = "*"
    return chart_from_data(data)


def run(chart, seed):
    player = TracedGame(character_class(compile_chart(chart)))
    trace = []
    for step in [["start", 0, 0], *random_steps(seed, 60)]:
        # A fault's message names a state by its path, which is meant to change.
        seen, fault, _ = player.row(step).partition("«npc")
        if fault:
            return [*trace, seen, "fault"]
        trace.append((seen, player.npc.vars.flag, player.npc.vars.x, player.npc.vars.n))
    return trace


def groupings(chart, dice):
    for parent in (None, *chart.states):
        if children := chart.tree.children(parent):
            members = dice.sample(children, dice.randint(1, len(children)))
            yield chart, lambda chart, members=members: group(chart, members)[0]


def ungroupings(chart, dice):
    """The commonest obstacles are mostly taken away first, so that the rarer ones are met."""
    tree = chart.tree
    for key in filter(tree.children, chart.states):
        obstacles = [
            *(each for each in tree.children(key) if chart.states[each].kind in HISTORY_KINDS),
            *(
                each
                for each in tree.outgoing(key)
                if re.search("after|done", chart.transitions[each].trigger)
            ),
            *(each.element.id for each in uses_of(chart, key)),
        ]
        bare = chart.put(chart.states[key].but(enter=(), exit=(), during=()))
        cleared = delete(bare, [each for each in obstacles if dice.random() < 0.95])
        yield cleared, lambda chart, key=key: ungroup(chart, key)


def liftings(chart, dice):
    """Most siblings are given the arrow first, as one that they lack is refused."""
    for arrow in dice.choices(list(chart.transitions.values()), k=4):
        siblings = map(chart.states.get, chart.tree.children(chart.states[arrow.source].parent))
        twins = [
            with_new_ids(arrow).but(source=each.id)
            for each in siblings
            if each.id != arrow.source and each.kind in ("state", "parallel") and dice.random() < 0.9
        ]
        yield chart.put(*twins), lambda chart, key=arrow.id: lift_transition(chart, key)


@pytest.mark.parametrize("edits", [groupings, ungroupings, liftings])
@settings(max_examples=EXAMPLES)
@given(seeds)
def test_an_edit_keeps_the_run_or_is_refused(edits, seed):
    dice = random.Random(seed)
    for chart, edit in edits(editable_chart(dice), dice):
        try:
            edited = edit(chart)
        except InputError:
            continue
        if not analyse(chart).problems:
            assert not analyse(edited).problems
            assert_sound(edited)
            assert run(edited, seed) == run(chart, seed)


@settings(max_examples=EXAMPLES * 2)
@given(seeds)
def test_cutting_anything_and_pasting_it_in_place_gives_the_same_chart(seed):
    dice = random.Random(seed)
    chart = editable_chart(dice)
    chart = chart.but(redirects={"gone": dice.choice(list(chart.states))})
    ids = dice.sample(list(chart.states), dice.randint(0, 2)) + dice.sample(list(chart.transitions), 1)
    pasted, _ = paste_in_place(delete(chart, ids), read_clipping(clipping_text(cut(chart, ids))))
    assert is_same(pasted, chart)
