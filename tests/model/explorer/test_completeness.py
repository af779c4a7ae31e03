"""A complete search against an exhaustive one on the simulator, which sends only the game's events."""

import random

import networkx as nx
import pytest
from hypothesis import given, settings

from model.checks.chart_checks import check_chart
from model.explorer.exploration import explore
from model.explorer.search import Budget
from model.project.context import NO_CONTEXT
from model.simulation.playable import compile_playable
from model.simulation.playthrough import Choose, Refresh, Send, SetVariable, Tick
from model.simulation.runner import ChartRunner
from tests.support.charts import build, id_of
from tests.support.strategies import seeds

EVENTS = ("a", "b", "c")
GUARDS = ("flag", "not flag", "n == 0", "n > 0", "gold >= 2", "gold < 1", "gold == 3")
ACTIONS = ("flag = true", "n += 1", "gold -= 2", "gold += 1", "raise a", "raise b", "raise b after 1")
HUB = {"Hub": {}, "End": {"kind": "final"}}


def small_chart(seed):
    """Also gives the events that the game sends, worked out from the text."""
    dice = random.Random(seed)
    names, transitions = ["A", "B", "C"][: dice.randint(1, 3)], []
    for number in range(dice.randint(3, 6)):
        trigger = dice.choice([*EVENTS, f'"Say {number}"', f'"Say {number}" once'])
        guard = f" [{dice.choice(GUARDS)}]" if dice.random() < 0.4 else ""
        # Nothing that answers a raised event raises one, so every step settles.
        pool = ACTIONS[:4] if trigger in ("a", "b") else ACTIONS
        actions = f" / {dice.choice(pool)}" if dice.random() < 0.7 else ""
        target = "End" if number == 0 else dice.choice([*names, ""])
        transitions.append(f"{dice.choice(names)} -> {target}: {trigger}{guard}{actions}")
    ticked = {name for name in EVENTS if dice.random() < 0.25}
    chart = build(
        {**{name: {} for name in names}, "End": {"kind": "final"}},
        *transitions,
        variables=[
            {"name": "flag", "type": "bool"},
            {"name": "n", "maximum": 1},
            {"name": "gold", "game": True, "minimum": 0, "maximum": 6},
        ],
        events=[{"name": name, "from_game": name in ticked} for name in EVENTS],
    )
    return chart, [name for name in EVENTS if name in ticked or f"raise {name}" not in " ".join(transitions)]


def exhaust(chart, events):
    """The arrows that can be taken, and whether the ending can be put out of reach."""
    runner = ChartRunner(compile_playable(chart))
    gold = next(key for key, each in chart.variables.items() if each.game)
    gold_key = runner.playable.tables.variables[gold].slot

    def identity(run_state):
        data = frozenset(item for item in run_state.variables.items() if item[0] != gold_key)
        timers = frozenset(each.due - run_state.clock for each in run_state.checkpoint.timers)
        return (
            tuple(run_state.states),
            data,
            frozenset(run_state.checkpoint.used.items()),
            timers,
            tuple(run_state.offered),
        )

    graph, taken, moments = nx.DiGraph(), set(), [runner.run_state]
    graph.add_nodes_from([identity(runner.run_state), "won"])
    for run_state in moments:
        if id_of(chart, "End") in run_state.states:
            graph.add_edge(identity(run_state), "won")
            continue
        moves = [
            Tick(),
            Refresh(),
            *(Send("", (), x) for x in events),
            *(Choose(each) for each in run_state.offered),
        ]
        for move, amount in ((move, amount) for move in moves for amount in range(7)):
            runner.run_state = run_state
            runner.apply(SetVariable(gold, amount))
            step = runner.apply(move)
            taken.update(step.transitions)
            if identity(step.after) not in graph:
                moments.append(step.after)
            graph.add_edge(identity(run_state), identity(step.after))
    return taken, len(nx.ancestors(graph, "won")) < len(graph) - 1


@settings(max_examples=80, derandomize=True)
@given(seeds)
def test_a_complete_search_agrees_with_an_exhaustive_one(seed):
    chart, events = small_chart(seed)
    result = explore(chart, Budget(situations=200))
    if result.completeness != "complete":
        return
    taken, locked = exhaust(chart, events)
    findings = check_chart(chart, NO_CONTEXT, result.findings)
    assert any(each.code == "soft-lock" for each in findings) == locked
    assert taken.isdisjoint(x.element for x in findings if x.code in ("never-taken", "never-raised"))
    assert findings or taken == chart.transitions.keys()


def test_an_event_that_the_chart_raises_does_not_hide_a_lock_until_the_game_sends_it_too():
    transitions = (
        'Hub -> : "Give the ring" once /\nif trust > 0:\n    raise quest_done',
        'Hub -> : "Flatter" once / trust += 1',
        "Hub -> End: quest_done",
    )
    chart = build(HUB, *transitions, variables=[{"name": "trust"}])
    [lock] = explore(chart).findings
    assert (lock.code, lock.element) == ("soft-lock", next(iter(chart.transitions)))
    ticked = lock.fixes[0].apply(chart)
    assert explore(ticked).findings == []
    assert compile_playable(ticked).events.keys() == compile_playable(chart).events.keys()


@pytest.mark.parametrize("shop", [(), ('Hub -> : "Buy" [gold >= 5] / gold -= 5',)])
def test_a_shop_does_not_hide_a_lock(shop):
    transitions = 'Hub -> : "Insult" once / angry = true', 'Hub -> End: "Ask for the key" [not angry]', *shop
    variables = [{"name": "angry", "type": "bool"}, {"name": "gold", "game": True}]
    result = explore(build(HUB, *transitions, variables=variables))
    assert (result.completeness, [each.code for each in result.findings]) == ("complete", ["soft-lock"])


def test_paying_twice_in_one_step_is_admitted_to_be_sampled():
    transitions = "Hub -> Till: buy / gold -= 5", "Till -> Paid: / gold -= 5", "Paid -> Hub: [gold == 1]"
    chart = build("Hub Till Paid", *transitions, variables=[{"name": "gold", "game": True}])
    assert explore(chart).completeness == "sampled"
