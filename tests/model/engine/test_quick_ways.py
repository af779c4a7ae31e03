"""The quick ways for events and ticks give exactly what the full way gives, which a listener forces."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exporters.conformance.protocol import ChangeEntry
from exporters.conformance.runtimes import RUNTIMES
from tests.support import strategies
from tests.support.charts import PARALLEL, build
from tests.support.dotnet import CSHARP
from tests.support.exports import python_class
from tests.support.godot import GODOT
from tests.support.plans import comparable, in_this_process, plan_for

GUARDS = (
    "a > 4", "6 // d > 6", "ask()", "count() > a + 2", "gold > 6", "6 // d < 0 or ask()", "x > 40",
    "elapsed() > 3", "chance(0.1)", 'active("L2") and b > 2',
)  # fmt: skip
ACTIONS = (
    "a += 1", "a -= 2",
    "b = (b + a) % 7", "b = 6 // d", "c = count()", "c += count() // d", "x = x * 1.5 + 1",
    "gold += 1", "gold = 6 // d", "c = random(1, 99)", "pay(a)", ": {a} {ask()}", "if ask():\n    a = 0",
    "big *= 94906267", "c = gold", "raise go after 2", "if a > 2:\n    b = b // d\nelse:\n    c += 1",
)  # fmt: skip
DECLARATIONS = {
    "queries": [{"name": "ask"}, {"name": "count", "type": "int"}],
    "commands": [{"name": "pay", "parameters": [{"name": "amount"}]}],
    "events": [{"name": "go"}, {"name": "hit", "fields": [{"name": "damage"}]}],
}
HOST = {
    "queries": {"ask": False, "count": 1},
    "variables": {"gold": 0},
    "commands": ["pay"],
    "takes": ["say"],
}
DISTURBANCES = (
    "set d 0", "set d 1", "set d 1", "set big 1", "set a 0", "game gold 0", "game gold 1.5",
    "answer ask true", "answer ask false", "answer count 9", "answer count 0.5", "answer count 1", "tick 3",
)  # fmt: skip
REACTIONS = ("throw", "get a", "get b", "get c", "get x", "snapshot", "can go", "tick", "set a 1", "send go")


def busy_chart(dice):
    """Two regions whose scripts may fault, ask the game and change the same variables."""

    def script(odds):
        return dice.sample(ACTIONS, dice.randint(1, 3)) if dice.random() < odds else []

    states = {"P": PARALLEL | {"during": script(0.4)}}
    transitions = []
    for region in "LR":
        for source, target in ("12", "21"):
            states[f"P/{region}/{region}{source}"] = {"during": script(0.6), "enter": script(0.15)}
            ends = f"{region}{source} -> {region}{target}:"
            if source == "1" and dice.random() < 0.6:
                transitions.append(f"{ends} [{dice.choice(GUARDS)}]")
            if dice.random() < 0.6:
                guard = dice.choice(["", "", f"[{dice.choice(GUARDS)}]"])
                transitions.append(f"{ends} go {guard} /\n" + "\n".join(script(0.5)))
    transitions.append("P -> : hit [6 // event.damage > 1] / b = b // d + event.damage")
    variables = [
        {"name": "a", "minimum": 0, "maximum": 9}, {"name": "b"}, {"name": "c"}, {"name": "d", "default": 1},
        {"name": "big", "default": 1}, {"name": "x", "type": "float"}, {"name": "gold", "game": True},
    ]  # fmt: skip
    return build(states, *transitions, variables=variables, **DECLARATIONS)


def busy_steps(dice):
    steps = []
    for _ in range(40):
        if dice.random() < 0.25:
            steps.append(dice.choice(DISTURBANCES))
        if dice.random() < 0.35:
            steps.append(f"at {dice.randint(1, 3)} {dice.choice(REACTIONS)}")
        steps.append(dice.choice(["tick"] * 4 + ["send go", f"send hit damage={dice.randint(0, 3)}"]))
        steps += ["snapshot", "game gold"]
    return steps


def assert_quick_equals_full(runtime, seeds):
    plans = []
    for seed in seeds:
        dice = random.Random(seed)
        chart, steps = busy_chart(dice), busy_steps(dice)
        for first in ("tick 0", "listen"):
            plans.append(plan_for(chart, ["start", 0, seed], first, *steps, host=HOST))
    runs = runtime(plans)
    for seed, plan, quick, full in zip(seeds, plans[::2], runs[::2], runs[1::2], strict=True):
        for seen in full:
            seen.log = [each for each in seen.log if not isinstance(each, ChangeEntry)]
        for number in range(2, 0 if quick[0].fault else len(quick)):
            assert comparable([quick[number]]) == comparable([full[number]]), (
                seed,
                plan.steps[number - 1 :][:2],
            )


def crowd_steps(dice, is_watched):
    """Three characters join a world, some of them out of step, and are given frames of uneven length."""
    steps = []
    for number in range(3):
        steps += [["start", 0, number], "listen" if is_watched else "tick 0", f"add c{number}"]
        steps.append(f"world_advance {dice.choice([0, 0, 0, 0.05, 0.0123, 0.0000004])}")
    for _ in range(30):
        if dice.random() < 0.25:
            steps.append(dice.choice([*DISTURBANCES, "send go"]))
        if dice.random() < 0.35:
            steps.append(f"at {dice.randint(1, 5)} {dice.choice([*REACTIONS, 'world_save slot'])}")
        frames = (f"world_advance {each}" for each in (1 / 60, 1 / 60, 1 / 60, 0.007, 0.1))
        steps += [dice.choice([*frames, "world_tick"]), "cast", "snapshot"]
    return steps


def assert_quick_crowd_equals_full(runtime, seeds):
    plans = []
    for seed in seeds:
        chart = busy_chart(random.Random(seed)).but(ticks_per_second=60)
        for is_watched in (False, True):
            plans.append(plan_for(chart, *crowd_steps(random.Random(seed), is_watched), host=HOST))
    runs = runtime(plans)
    for seed, quick, full in zip(seeds, runs[::2], runs[1::2], strict=True):
        for seen in full:
            seen.log = [each for each in seen.log if not isinstance(each, ChangeEntry)]
        for number in range(12, 0 if any(each.fault for each in quick[:12]) else len(quick)):
            assert comparable([quick[number]]) == comparable([full[number]]), (seed, number)


@given(strategies.seeds)
@settings(max_examples=40)
def test_a_crowd_in_a_world(seed):
    assert_quick_crowd_equals_full(in_this_process, [seed])


@given(strategies.seeds, st.booleans())
@settings(max_examples=60)
def test_in_the_simulators_engine_and_the_python_export(seed, is_export):
    def in_the_export(plans):
        return in_this_process(plans, lambda source: python_class(source.chart))

    assert_quick_equals_full(in_the_export if is_export and seed % 4 == 0 else in_this_process, [seed])


@pytest.mark.parametrize("runtime", ["lua5.4", "luajit", "js", CSHARP, GODOT])
def test_in_other_languages(runtime):
    assert_quick_equals_full(RUNTIMES[runtime], range(20))
    assert_quick_crowd_equals_full(RUNTIMES[runtime], range(5))
