"""What breadth-first search cannot do: charts with far too many situations to play."""

import pytest

from model.explorer.exploration import explore
from model.explorer.explorer import Explorer
from model.explorer.search import Budget
from model.explorer.way_there import way_to
from model.simulation.playable import compile_playable
from model.simulation.runner import replay
from tests.support.charts import FINAL, PARALLEL, build, id_of
from tests.support.exploring import character, met_in

ENDLESS = ("Idle -> : up / noise += 1", "Idle -> : down [noise % 9 == 1] / noise -= 1")


def beside_noise(states, *transitions, variables=()):
    """Another region counts for ever, so that only a proof can rule anything out."""
    regions = {f"P/Main/{name}": fields for name, fields in states.items()}
    declared = [{"name": "noise"}, *variables]
    return build({"P": PARALLEL, **regions, "P/Other/Idle": {}}, *transitions, *ENDLESS, variables=declared)


def test_miras_lock_is_found_as_the_search_goes_on():
    mira, found = character("mira"), []
    explore(mira, carry_on=lambda _: not found, on_findings=found.extend)
    assert found[0].message.startswith('After the arrow "That sounds exhausting" from Charts')
    assert 'used up the arrow "Ask about the star charts" once from Hub' in found[0].message
    *_, last = replay(compile_playable(mira), found[0].playthrough)
    assert found[0].element in last.transitions


def test_a_compliment_is_paid_as_often_as_it_takes():
    transitions = "Hub -> Chat: talk", "Chat -> Hub: praise / love += 1", "Hub -> Wed: ask [love >= 200]"
    chart = beside_noise(
        dict.fromkeys(["Hub", "Chat", "Wed"], ()), *transitions, variables=[{"name": "love"}]
    )
    way = way_to(chart, id_of(chart, "Wed"), "Wed").playthrough
    assert id_of(chart, "Wed") in met_in(list(replay(compile_playable(chart), way)))
    assert len(way.inputs) < 410


@pytest.mark.parametrize(
    ("needed", "reason"), [(20, ""), (21, "with love >= 21 true: love is from 0 to 20 there.")]
)
def test_once_only_gains_are_added_up(needed, reason):
    topics = (f'Hub -> : "Topic {n}" once / love += 1' for n in range(20))
    chart = beside_noise(
        {"Hub": {}, "Wed": {}}, *topics, f"Hub -> Wed: ask [love >= {needed}]", variables=[{"name": "love"}]
    )
    result = way_to(chart, id_of(chart, "Wed"), "Wed")
    assert result.summary.endswith(reason) and (result.playthrough is None) == bool(reason)


@pytest.mark.parametrize(("cooling", "is_possible"), [(9, False), (10, True)])
def test_a_proof_counts_ticks_when_it_must(cooling, is_possible):
    states = {
        "Ready": {},
        "Swing": {"enter": [f"heat = {cooling}"], "during": ["heat = max(0, heat - 1)"]},
        "Hot": {},
    }
    transitions = "Ready -> Swing: go", "Swing -> Ready: after 10", "Ready -> Hot: [heat > 0]"
    chart = beside_noise(states, *transitions, variables=[{"name": "heat"}])
    explorer = Explorer(chart)
    explorer.run(Budget(), until=[hot := id_of(chart, "Hot")])
    assert explorer.is_decided(hot) and explorer.is_impossible(hot) != is_possible


@pytest.mark.parametrize("rate", [None, 60])
def test_a_long_timer_in_seconds_is_waited_out_while_short_ones_come_and_go(rate):
    states = {"Fight/A": {}, "Fight/B": {}, "Enraged": {}}
    timers = "A -> B: after 0.7 seconds", "B -> A: after 0.4 seconds", "Fight -> Enraged: after 90 seconds"
    chart = beside_noise(states, *timers).but(ticks_per_second=rate)
    way = way_to(chart, id_of(chart, "Enraged"), "it").playthrough
    assert id_of(chart, "Enraged") in met_in(list(replay(compile_playable(chart), way)))


def test_an_unknown_names_the_variable_in_the_way():
    transitions = "A -> : go / n += 2", "A -> End: [n % 1000 == 7] / : Never."
    chart = build({"A": {}, "End": FINAL}, *transitions, variables=[{"name": "n"}])
    verdicts = explore(chart, Budget(situations=50)).verdicts.by_id.values()
    unknown = {each.kind: each.reason for each in verdicts if each.outcome == "unknown"}
    assert unknown.keys() == {"arrow", "goal", "line"}
    assert all("could not get past n," in each for each in unknown.values())


def test_a_scenes_choice_keeps_its_roll_as_time_passes():
    scene = {
        "kind": "scene",
        "scene": '"Lucky" [chance(0.5) and elapsed() > 0]:\n"Both" [chance(0.5)]:\n    : Hm.\n"Wait":',
    }
    chart = build({"Talk": scene})
    verdicts, ready = explore(chart).verdicts, compile_playable(chart)
    assert all(key in met_in(list(replay(ready, verdicts.playthrough(key)))) for key in verdicts.by_id)
