import json
import random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from exporters.lua.bridge import running_in_lua
from model.chart import State
from model.compiler.analysis import analyse
from model.compiler.codegen.loading import character_class
from model.compiler.lowering import compile_chart
from model.engine.errors import SnapshotError
from model.storage.chart_data import chart_from_data
from tests.behaviour import driver
from tests.behaviour.case import DECISION, PARALLEL, step
from tests.support import strategies
from tests.support.charts import build, id_of, sample
from tests.support.exports import as_lua_sees, exported


def kind_of(chart):
    return character_class(compile_chart(chart))


def saved(chart, *steps):
    player = driver.Player(kind_of(chart), None, 0)
    for each in ("start", *steps):
        player.act(*step(each))
    return json.loads(json.dumps(player.npc.snapshot()))


@pytest.fixture(params=["python", "lua5.1"])
def restore(request):
    def in_python(chart, snapshot):
        return kind_of(chart).restore(snapshot)

    def in_lua(chart, snapshot):
        running = running_in_lua(exported(chart, "lua"), request.param)
        request.addfinalizer(lambda: running.__exit__(None, None, None))
        return running.__enter__().restore(snapshot)

    return in_python if request.param == "python" else in_lua


def test_a_renamed_and_moved_state_is_found_again_and_no_entry_action_runs(restore):
    old = build({"A": {}, "B": {"id": "b"}}, "A -> B: go")
    new = build(
        {"A": {}, "Outer": {"enter": ": outer"}, "Outer/First": {}, "Outer/C": {"id": "b", "enter": ": c"}}
    )
    npc = restore(new, saved(old, "send go"))
    assert (npc.states, npc.take_cues()) == (["C"], [])


def test_a_state_that_was_given_children_resumes_at_their_start(restore):
    assert restore(build("A B/X/Y B/Z"), saved(build("A B", "A -> B: go"), "send go")).states == ["Y"]


def test_a_deleted_state_falls_back_to_its_redirect_or_else_its_nearest_parents_start(restore):
    old, new = build("A P/Q/R P/Q/S P/T", "A -> S: go"), build("A P/T P/U")
    snapshot = saved(old, "send go")
    assert restore(new, snapshot).states == ["T"]
    assert restore(new.but(redirects={id_of(old, "S"): id_of(new, "U")}), snapshot).states == ["U"]
    assert restore(
        new.but(redirects={id_of(old, "Q"): "gone", "gone": id_of(new, "U")}), snapshot
    ).states == ["U"]
    assert restore(build("A"), snapshot).states == ["A"]


def test_a_fallback_into_a_decision_is_decided_with_the_saved_values(restore):
    n = {"variables": [{"name": "n"}]}
    new = build({"D": DECISION, "Low": {}, "High": {}}, "D -> High: [n > 1] / : said", "D -> Low:", **n)
    npc = restore(new, saved(build("A", **n), "set n 2"))
    assert (npc.states, npc.take_cues()) == (["High"], [])


def test_variables_follow_their_ids(restore):
    old = build("A", variables=[{"id": "1", "name": "a"}, {"name": "b"}, {"name": "c", "type": "float"}])
    variables = [{"id": "1", "name": "z", "maximum": 4}, {"name": "c"}, {"name": "d", "default": 8}]
    npc = restore(build("A", variables=variables), saved(old, "set a 5", "set c 2.5"))
    assert (npc.vars.z, npc.vars.c, npc.vars.d) == (4, 3, 8)


def test_running_timers_keep_their_time_while_new_regions_and_timers_start_fresh(restore):
    old = build({"P": PARALLEL, "P/L/A": {}}, "A -> : after 10 / : old")
    new = build(
        {"P": PARALLEL, "P/L/A": {}, "P/R/B": {}}, "A -> : after 99 / : old", "B -> : after 5 / : new"
    )
    player = driver.Player(None, None, 0)
    player.npc = restore(new, saved(old, "tick 7"))
    assert [player.observe(["tick", n]) for n in (2, 1, 1, 1)] == ["A, B", "A, B | old", "A, B", "A, B | new"]


def test_waiting_cues_and_events_follow_rewording_and_renames(restore):
    def chart(event, command, script):
        declared = {"events": [{"id": "e", "name": event}], "commands": [{"id": "c", "name": command}]}
        enter = [*script, f"{command}()", f"raise {event} after 1"]
        return build(
            {"A": {"enter": enter}},
            f"A -> : {event} / : rang",
            variables=[{"name": "n", "default": 3}],
            **declared,
        )

    old = chart("bell", "wave", [{"id": "x", "text": ": Helo {n}"}, {"id": "y", "text": ": Cut"}])
    npc = restore(chart("gong", "bow", [{"id": "x", "text": ": {n * 2}, hello {n}"}]), saved(old, "set n 5"))
    npc.tick()
    assert [driver.spell_cue(each) for each in npc.take_cues()] == ["10, hello 3", "bow()", "rang"]


def test_used_choices_stay_used_and_new_ones_are_offered(restore):
    old = build("A", 'A -> : "Ask" once', 'A -> : "Locked" [false]')
    new = build("A", 'A -> : "Ask" once', 'A -> : "Locked" [true]', 'A -> : "New"')
    assert [each.text for each in restore(new, saved(old, "choose 0")).choices] == ["Locked", "New"]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"chart": "other"}, "is of the chart other, not town_guard"),
        ({"format": 3}, "format 3, which is newer"),
        ({"format": None}, "not a snapshot"),
        ({"timers": [{"left": 1}]}, "damaged: timers/transition is missing or wrong"),
        ({"chance": 0}, "damaged: chance is missing or wrong"),
        ({"states": []}, "names no state"),
        ({"states": [["nowhere"]]}, "cannot be active together"),
        ({"variables": {"x": [1]}}, "damaged: variables/x is missing or wrong"),
    ],
)
def test_a_damaged_snapshot_or_another_charts_is_refused_with_the_reason(restore, change, reason):
    chart = sample("town_guard")
    with pytest.raises(ValueError, match=reason):
        restore(chart, saved(chart) | change)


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


def edited(chart, dice):
    """One random edit that leaves the chart able to run, or none."""
    state, other = (chart.states[dice.choice(list(chart.states))] for _ in range(2))
    new = State(id=f"new{dice.random()}", name=f"N{dice.randrange(10**6)}", parent=state.id)
    gone = {state.id, *chart.tree.descendants(state.id)}
    arrows = [
        k
        for k, each in chart.transitions.items()
        if gone & {each.source, *each.targets} or '"S' in each.guard
    ]
    result = dice.choice(
        [
            chart.without(*gone, *arrows),
            chart.without(*gone, *arrows).but(redirects=chart.redirects | {state.id: other.id}),
            chart.put(new, state.but(initial=(new.id,))),
            chart.put(new.but(parent=state.parent, initial=(state.id,)), state.but(parent=new.id)),
            chart.put(state.but(kind=dice.choice(["state", "parallel", "final", "history", "deep_history"]))),
            chart if other.id in gone else chart.put(state.but(parent=other.id)),
            chart.without(dice.choice([*chart.transitions, ""])),
        ]
    )
    starts = {
        key: [c for c in result.tree.children(key) if result.states[c].kind == "state"][:1]
        for key in (None, *result.states)
    }
    result = result.put(*(each.but(initial=tuple(starts[key])) for key, each in result.states.items()))
    result = result.but(initial=tuple(starts[None]))
    return chart if analyse(result).problems else result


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
    player = driver.Player(kind_of(chart), None, seed)
    player.observe(["start"])
    assume(player.npc)
    for each in steps[:12]:
        player.observe(each)
    snapshot = player.npc.snapshot()
    for _ in range(8):
        chart = edited(chart, dice)
    player.npc = kind_of(chart).restore(snapshot)
    with running_in_lua(exported(chart, "lua"), "luajit") as kind:
        assert kind.restore(snapshot).snapshot() == as_lua_sees(player.npc.snapshot())
    for each in steps[12:]:
        assert_legal(chart, player.npc.snapshot())
        player.observe(each)
