"""Properties of restoring. The examples are conformance cases."""

import json
import random

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from exporters.conformance.traces import parse_step
from model.compiler.codegen.loading import character_class
from model.compiler.lowering import compile_chart
from model.engine.errors import SnapshotError
from model.storage.chart_data import chart_from_data
from tests.support import strategies
from tests.support.charts import sample
from tests.support.exports import as_lua_sees
from tests.support.plans import TracedGame, observations


def kind_of(chart):
    return character_class(compile_chart(chart))


def saved(chart, *steps):
    game = TracedGame(kind_of(chart))
    for each in ("start 0 0", *steps):
        game.perform(parse_step(each))
    return json.loads(json.dumps(game.npc.snapshot()))


junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["id", "left", "line", "x"]), inner)
    ),
    max_leaves=4,
)
GUARD = kind_of(sample("town_guard"))
TALKING = saved(sample("town_guard"), "send noise", "send greet", "send hit damage=1", 'send "enemy gone"')


@given(st.sampled_from(sorted(TALKING)), junk)
@settings(max_examples=300)
def test_any_damage_is_either_refused_or_harmless(field, value):
    try:
        npc = GUARD.restore(TALKING | {field: value})
    except SnapshotError as error:
        assert "snapshot" in str(error)
    else:
        npc.tick(9)
        assert GUARD.restore(json.loads(json.dumps(npc.snapshot()))).states == npc.states


def assert_legal(chart, snapshot):
    active = {key for path in snapshot["states"] for key in path}
    for key in (None, *active):
        children = [c for c in chart.tree.children(key) if "history" not in chart.states[c].kind]
        inside = [each for each in children if each in active]
        assert (
            inside == children
            if key and chart.states[key].kind == "parallel"
            else len(inside) == bool(children)
        )
    assert {chart.states[key].kind for key in active} <= {"state", "parallel", "final"}


@given(strategies.seeds, strategies.steps)
@settings(max_examples=80)
def test_after_random_edits_an_old_snapshot_restores_to_a_legal_configuration_in_python_and_lua(seed, steps):
    dice = random.Random(seed)
    chart = chart_from_data(strategies.random_data(dice))
    player = TracedGame(kind_of(chart))
    player.row(["start", 0, seed])
    assume(player.npc)
    for each in steps[:12]:
        player.row(each)
    snapshot = player.npc.snapshot()
    for _ in range(8):
        chart = strategies.randomly_edited(chart, dice)
    player.npc = kind_of(chart).restore(snapshot)
    in_lua = observations("luajit", chart, "restore 0 old", "snapshot", saves={"old": snapshot})
    assert in_lua[1].result == as_lua_sees(player.npc.snapshot())
    for each in steps[12:]:
        assert_legal(chart, player.npc.snapshot())
        player.row(each)
