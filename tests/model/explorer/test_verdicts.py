"""Verdicts and soft locks on random charts, against an exhaustive search on the simulator."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st

from model.explorer.exploration import explore
from model.explorer.search import Budget
from model.simulation.playable import compile_playable
from model.simulation.runner import replay
from tests.support.exploring import finite_chart, hub_of_topics, met_in, play_every_path
from tests.support.strategies import seeds


def assert_verdicts_are_true(chart, budget):
    ready, result = compile_playable(chart), explore(chart, budget)
    met, is_all = play_every_path(ready, most=150)
    for key, verdict in result.verdicts.by_id.items():
        if verdict.outcome == "reached":
            steps = list(replay(ready, result.verdicts.playthrough(key)))
            assert key in met_in(steps) and not any(step.problem for step in steps)
            assert key in met or not is_all
        else:
            assert verdict.reason and (verdict.outcome == "unknown" or key not in met)
    for lock in (each for each in result.findings if each.code == "soft-lock"):
        named = lock.message.partition(" reach ")[2].partition(". ")[0].split(" or ")
        later, _ = play_every_path(ready, lock.playthrough.start, lock.playthrough.inputs, most=60)
        assert later.isdisjoint(chart.tree.lookup(name)[0] for name in named)
    return result


@settings(max_examples=12)
@given(seeds, st.sampled_from([8, 400]))
def test_every_verdict_and_every_lock_is_true(seed, situations):
    assert_verdicts_are_true(finite_chart(seed), Budget(situations=situations, seconds=0.2))


@settings(max_examples=6)
@given(seeds, st.sampled_from(["grudge", "trust"]), st.booleans())
def test_a_planted_lock_is_found_at_the_reply_that_causes_it(seed, kind, in_scene):
    chart, culprit = hub_of_topics(random.Random(seed), 14, 3, kind, in_scene)
    found = []
    explore(chart, carry_on=lambda _: not found, on_findings=found.extend)
    [lock] = found
    assert lock.code == "soft-lock" and f'"{culprit}"' in lock.message
    assert not any(step.problem for step in replay(compile_playable(chart), lock.playthrough))


def test_with_no_lock_planted_none_is_found_and_everything_is_reached():
    chart, _ = hub_of_topics(random.Random(1), 14, 3)
    result = explore(chart, Budget(situations=3000))
    assert (result.findings, result.completeness) == ([], "cut off")
    assert {each.outcome for each in result.verdicts.by_id.values()} == {"reached"}
