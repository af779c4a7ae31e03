"""However time is sliced, and whenever the game is saved and loaded, every runtime gives the same run."""

import random
from functools import cache

import pytest
from hypothesis import assume, example, given, settings

from exporters.conformance.runtimes import RUNTIMES, runtime_for
from tests.support import strategies
from tests.support.dotnet import CSHARP
from tests.support.exports import as_lua_sees
from tests.support.godot import GODOT
from tests.support.plans import JSON_INTERPRETER, in_this_process, plan_for
from tests.support.timed_strategies import sliced, timed_chart

HOST = {"commands": ["wave"], "takes": ["say", "broadcast"]}
INPUTS = ["send a", "send b", "send hit damage=2", "next", "choose 0", "tick", "time_left"]


def two_plans(seed):
    """One passes each stretch of time at once. The other slices it, and saves and loads between slices."""
    dice = random.Random(seed)
    chart, whole, parts = timed_chart(dice), [["start", 0, seed]], [["start", 0, seed]]
    for _ in range(6):
        seconds = dice.choice([0.05, 0.25, 1.0, dice.randrange(700_000) / 1e6])
        whole.append(["advance", seconds])
        for each in sliced(seconds, dice):
            parts += [["advance", each], *["save now", ["restore", 0, "now"]] * (dice.random() < 0.2)]
        ending = [dice.choice(INPUTS), "look", "snapshot"]
        whole += ending
        parts += ending
    return [plan_for(chart, *steps, host=HOST) for steps in (whole, parts)]


def story(plan, run):
    """All that the game saw, in order."""
    seen = []
    for step, observation in zip(plan.steps, run, strict=True):
        data = as_lua_sees(observation.model_dump())
        seen += [as_lua_sees(each.model_dump()) for each in observation.log]
        if step[0] == "snapshot" and "seconds" in data["result"]:
            # The game's own floats add up to within a few picoseconds.
            data["result"]["seconds"]["lead"] = pytest.approx(data["result"]["seconds"]["lead"], abs=100)
        if step[0] not in ("advance", "save", "restore") or observation.fault or observation.error:
            seen.append((step, data.get("result"), observation.fault, observation.error))
    return seen


def is_sound(run):
    """A fault drops the rest of its call's time, so it does depend on the slices."""
    return not any(each.fault for each in run)


@settings(max_examples=30)
@given(strategies.seeds)
@example(112146)  # It finishes while a deep history remembers a scene.
def test_slices_and_saves_do_not_change_a_run(seed):
    whole, parts = two_plans(seed)
    [expected] = in_this_process([whole])
    assume(is_sound(expected))
    assert story(parts, in_this_process([parts])[0]) == story(whole, expected)


@cache
def expected_stories():
    pairs = [two_plans(seed) for seed in range(10)]
    runs = in_this_process([whole for whole, _ in pairs])
    return [
        (parts, story(whole, run)) for (whole, parts), run in zip(pairs, runs, strict=True) if is_sound(run)
    ]


# `lua` is another name for one of the others.
@pytest.mark.parametrize(
    "runtime",
    [
        *sorted(RUNTIMES.keys() - {"lua", "csharp", "godot"}),
        CSHARP,
        GODOT,
        pytest.param(JSON_INTERPRETER, id="json"),
    ],
)
def test_every_runtime_gives_in_slices_what_the_engine_gives_at_once(runtime):
    games = expected_stories()
    assert len(games) >= 6
    for (plan, expected), run in zip(games, runtime_for(runtime)([plan for plan, _ in games]), strict=True):
        assert story(plan, run) == expected
