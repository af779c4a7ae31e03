"""What the checks and the explorer claim about random charts, against plain play on the simulator."""

import random

from hypothesis import given, settings

from model.checks.chart_checks import check_chart
from model.checks.wording import subject
from model.compiler.analysis import analyse
from model.explorer.exploration import explore
from model.explorer.search import Budget
from model.simulation.playable import compile_playable
from model.simulation.playthrough import (
    FAIL,
    SUCCEED,
    Answer,
    Choose,
    ForceRolls,
    Refresh,
    Send,
    SetVariable,
    Tick,
)
from model.simulation.runner import ChartRunner, replay
from model.storage.chart_data import chart_from_data
from tests.support.exploring import met_in
from tests.support.strategies import random_data, seeds

BUDGET = Budget(situations=300, seconds=0.1)


def guard_from(dice, depth=0):
    if depth < 2 and dice.random() < 0.45:
        parts = guard_from(dice, depth + 1), guard_from(dice, depth + 1)
        return dice.choice(["({} and {})", "({} and {})", "({} or {})", "not ({} and {})"]).format(*parts)
    comparison = dice.choice(["<", "<=", "==", "!=", ">=", ">"])
    return dice.choice(["flag", "ready()", *[f"{name} {comparison} {dice.randint(0, 4)}" for name in "nnng"]])


def tricky_chart(seed):
    """Has guards that contradict each other, a game, a goal, a rule and a division."""
    dice = random.Random(seed)
    data = random_data(dice, size=dice.randint(2, 7))
    # Arrows are dropped at random, so that much is out of reach.
    kinds = {state["id"]: state["kind"] for state in data["states"]}
    kept = [
        each for each in data["transitions"] if kinds[each["source"]] == "decision" or dice.random() < 0.85
    ]
    for transition in kept:
        if (transition["guard"] or transition.get("trigger")) and dice.random() < 0.35:
            transition["guard"] = guard_from(dice)
        if dice.random() < 0.04:
            transition["actions"] = [dice.choice([": {6 // n}", "g = 2"])]
    dice.choice(data["states"])["goal"] = True
    data["variables"].append({"name": "g", "game": True})
    rule = {"expression": "n == 2 and flag", "never": True}
    return chart_from_data({**data, "transitions": kept, "queries": [{"name": "ready"}], "rules": [rule]})


def inputs_in(ready, run_state):
    sends = [
        Send(event.id, tuple((field.id, value) for field in event.fields))
        for event in ready.game_events
        for value in ((0, 2) if event.fields else (0,))
    ]
    return [*sends, Tick(1), Refresh(), *(Choose(each) for each in run_state.offered)]


def brute_force(ready, runner, dice, most=40):
    """Every step from the nearest moments, with the game's values and the luck drawn at random."""
    [query], game = ready.program.queries, next(k for k, v in ready.program.variables.items() if v.game)
    unasked = {key for key, each in ready.program.transitions.items() if not each.once}
    moments, seen = [runner.run_state], set()
    for run_state in moments:
        for move in inputs_in(ready, run_state) * 2:
            runner.run_state = run_state
            runner.apply(Answer(query, None, dice.random() < 0.5))
            runner.apply(SetVariable(game, dice.randint(-1, 5)))
            runner.apply(ForceRolls(tuple(dice.choice([SUCCEED, FAIL, dice.random()]) for _ in range(4))))
            yield (step := runner.apply(move))
            if step.fault and "never settles" in step.fault.reason:
                return
            after = step.after
            values = [
                item
                for item in after.variables.items()
                if item[0] != "g" and item[0][:5] not in ("roll:", "since")
            ]
            timers = [
                (each.due - after.clock, each.transition or each.event.name)
                for each in after.checkpoint.timers
            ]
            past = [
                *(item for item in after.checkpoint.used.items() if item[0] not in unasked),
                *((k, m.key) for k, m in after.checkpoint.history.items()),
            ]
            key = (after.configuration, frozenset(values + past), tuple(timers), tuple(after.offered))
            if key not in seen and len(moments) < most:
                seen.add(key)
                moments.append(after)


@settings(max_examples=30)
@given(seeds)
def test_nothing_that_is_called_impossible_ever_happens(seed):
    chart = tricky_chart(seed)
    runner = ChartRunner(ready := compile_playable(chart))
    met = met_in([runner.opening, *brute_force(ready, runner, random.Random(seed))])
    impossible = [
        each
        for each in check_chart(chart)
        if each.code in ("unreachable", "never-true", "shadowed", "never-done", "never-raised")
    ]
    assert [each for each in impossible if each.element in met] == []
    outcomes = {key: each.outcome for key, each in explore(chart, BUDGET).verdicts.by_id.items()}
    assert [each for each in impossible if outcomes.get(each.element) == "reached"] == []
    assert [key for key in met if outcomes.get(key) == "impossible"] == []


@settings(max_examples=30)
@given(seeds)
def test_every_playthrough_replays_to_its_claim(seed):
    chart = tricky_chart(seed)
    ready, result = compile_playable(chart), explore(chart, BUDGET)
    for key in (key for key, each in result.verdicts.by_id.items() if each.outcome == "reached"):
        steps = list(replay(ready, result.verdicts.playthrough(key)))
        assert key in met_in(steps[-1:])
        assert not any(step.problem for step in steps)
    goals = [key for key, each in result.verdicts.by_id.items() if each.kind == "goal"]
    for finding in result.findings:
        if finding.playthrough:
            assert_shown(ready, finding, goals, random.Random(seed))


def assert_shown(ready, finding, goals, dice):
    runner = ChartRunner(ready, finding.playthrough.start)
    *earlier, last = runner.opening, *map(runner.apply, finding.playthrough.inputs)
    assert not any(step.problem for step in earlier)
    if finding.code == "broken-rule":
        assert runner.preview(ready.load(analyse(ready.chart).scripts[finding.element].expression))
    elif finding.code == "soft-lock":
        named = finding.message.partition(" reach ")[2].partition(". ")[0]
        alone = [key for key in goals if subject(ready.chart, key) == named]
        assert met_in([*earlier, last, *brute_force(ready, runner, dice)]).isdisjoint(alone or goals)
    elif finding.code == "fault":
        assert last.fault.element == finding.element
    else:
        assert "never settles" in last.fault.reason


@given(seeds)
def test_a_chart_with_pieces_missing_is_checked_without_a_crash(seed):
    dice, chart = random.Random(seed), tricky_chart(seed)
    childless = [each.id for each in chart.elements() if not chart.tree.children(each.id)]
    chart = chart.without(*dice.sample(childless, 3))
    for transition in dice.sample(list(chart.transitions.values()), min(2, len(chart.transitions))):
        chart = chart.put(
            transition.but(**{dice.choice(["guard", "trigger"]): dice.choice(["n >", '"', "after", "1"])})
        )
    state = dice.choice(list(chart.states.values()) or [None])
    kind = dice.choice(["state", "parallel", "final", "history", "deep_history", "decision"])
    chart = chart.put(state.but(kind=kind)) if state else chart
    errors = [each for each in check_chart(chart) if each.severity == "error"]
    assert len(errors) == len(analyse(chart).problems)


@settings(max_examples=30)
@given(seeds)
def test_a_dead_end_is_never_left_and_an_endless_loop_is_never_rested_in(seed):
    chart = tricky_chart(seed)
    findings = check_chart(chart)
    dead = {each.element for each in findings if each.code == "dead-end"}
    loops = [e for e in findings if e.code == "endless-loop" and " when " not in e.message]
    restless = {
        a.source for each in loops if not (a := chart.transitions[each.element]).trigger and not a.guard
    }
    runner = ChartRunner(ready := compile_playable(chart))
    for step in brute_force(ready, runner, random.Random(seed)) if dead or restless else ():
        assert dead.intersection(step.before.states) <= set(step.after.states)
        assert restless.isdisjoint(step.after.states)
