"""The explorer on seconds, cooldowns, draws and kept timers: it never calls a possible thing impossible."""

import random

import pytest
from hypothesis import given, settings

from model.explorer.exploration import explore
from model.explorer.search import Budget
from model.simulation.playable import compile_playable
from model.simulation.playthrough import AdvanceTime, Choose, NextLine, Send, Tick
from model.simulation.runner import ChartRunner, replay
from tests.support.charts import DECISION, FINAL, PARALLEL, build
from tests.support.exploring import met_in
from tests.support.strategies import seeds
from tests.support.timed_strategies import timed_chart

ENDS = {"A": {}, "B": {}, "End": FINAL}
KEEPING = {"P/A": {}, "P/H": {"kind": "history", "keeps_timers": True}, "Away": {}, "End": FINAL}
POSSIBLE = {
    "a chain of timers": (ENDS, "A -> B: after 0.01 seconds", "B -> A: after 0.01 seconds", "B -> End: go"),
    "a stopwatch": (ENDS, "A -> B: go [elapsed_seconds() > 2.5]", "B -> End: go [elapsed_seconds() < 1]"),
    "a fraction": (ENDS, "A -> B: go [random(0.0, 1.0) < 0.01]", "B -> End: after random(1.5, 2) seconds"),
    "a cooldown": (ENDS, "A -> B: go cooldown 2 seconds / n += 1", "B -> A: back", "A -> End: win [n == 2]"),
    "a cooldown that holds": (ENDS, "A -> B: go cooldown 3", "B -> A: after 2", "A -> End: go"),
    "a race": (
        {"P": PARALLEL, "P/L/A": {}, "P/R/B": {}, "P/R/C": {}, "P/R/D": {}, "End": FINAL},
        'A -> End: after 2 seconds [active("C")]', "B -> C: go", "C -> D: after 1 second",
    ),
    "a wait against an arrow": (
        {"A": {"kind": "scene", "scene": ": Hm.\nwait 2"}, "B": {}, "End": FINAL},
        "A -> B: done", "A -> End: after 4 [n == 0]", "A -> : go / n = 0", "B -> A: back / n = 1",
    ),
    "a draw": (
        {"A": {}, "D": {**DECISION, "no_repeat": True}, "B": {}, "End": FINAL},
        "A -> D: go", "D -> B: weight 1000 / n = 1", "D -> End: weight n", "D -> A:", "B -> A: back",
    ),
    "a kept timer": (
        KEEPING, "A -> : after 1 second / n += 1", "P -> Away: go", "Away -> H: back", "Away -> P: anew",
        "A -> End: win [n == 2]",
    ),
}  # fmt: skip


@pytest.mark.parametrize("rate", [None, 2, 60])
@pytest.mark.parametrize("name", POSSIBLE)
def test_what_time_makes_possible_is_not_reported(name, rate):
    chart = build(*POSSIBLE[name], variables=[{"name": "n", "maximum": 2}]).but(ticks_per_second=rate)
    found = explore(chart, Budget(situations=3000))
    assert found.completeness != "cut off"
    locks = ["soft-lock"] * (name == "a race")
    assert [each.code for each in found.findings if each.code not in locks] == []


@pytest.mark.parametrize("rate", [None, 60])
def test_a_lock_behind_a_timer_in_seconds_is_found_and_replays(rate):
    chart = build(ENDS, "A -> End: go", "A -> B: after 2.51 seconds").but(ticks_per_second=rate)
    found = explore(chart)
    [lock] = found.findings
    assert (found.completeness, lock.code) == ("complete", "soft-lock")
    assert lock.playthrough.inputs == (AdvanceTime(2.51),)


def random_play(ready, dice):
    runner = ChartRunner(ready)
    sends = [Send(x.id, tuple((field.id, 2) for field in x.fields)) for x in ready.game_events]
    yield runner.opening
    for _ in range(40):
        waits = [Tick(), AdvanceTime(dice.random() / 3), AdvanceTime(0.02)]
        yield runner.apply(dice.choice([*sends, *waits, NextLine(), *map(Choose, runner.run_state.offered)]))


@settings(max_examples=30)
@given(seeds)
def test_play_meets_nothing_impossible_and_every_path_replays(seed):
    dice = random.Random(seed)
    chart = timed_chart(dice, size=dice.randint(2, 5))
    ready, verdicts = compile_playable(chart), explore(chart, Budget(situations=300, seconds=0.1)).verdicts
    met = met_in(list(random_play(ready, dice)))
    for key, verdict in verdicts.by_id.items():
        if verdict.outcome == "reached":
            assert key in met_in(list(replay(ready, verdicts.playthrough(key))))
        assert verdict.outcome != "impossible" or key not in met
