"""Charts with tasks, and random games that play them."""

import random

from model.simulation.conversation import can_read_on
from model.simulation.playthrough import AdvanceTime, EndTask, NestedInput, NextLine, Send, ShutDown, Tick
from model.simulation.timeline import Timeline
from tests.support.charts import build

TASKS = [
    {"name": "walk", "task": True, "parameters": [{"name": "x"}]},
    {"name": "search", "task": True, "result": "int"},
    {"name": "rest"},
]


def scene(*lines, **fields):
    return {"kind": "scene", "scene": list(lines), **fields}


def errand(*more_transitions, handles_failure=True, **fields):
    """Walks, searches and says what it found."""
    states = {"Errand": scene("await walk(3)", "n = await search()", ": Found {n}"), "Home": {}, "Lost": {}}
    transitions = ["Errand -> Home: done", "Errand -> Home: stop", "Home -> Errand: go", "Lost -> Errand: go"]
    transitions += [*more_transitions, *["Errand -> Lost: failed"] * handles_failure]
    return build(states, *transitions, **{"commands": TASKS, "variables": [{"name": "n"}], **fields})


def random_chart(dice):
    lines = [
        "await walk(n)",
        "await walk(7)",
        "n = await search()",
        "rest()",
        ": Now {n}",
        "wait 1",
        "n += 1",
    ]

    def script():
        return scene("await walk(0)", *dice.choices(lines, k=3), exit=["rest()"] * dice.randrange(2))

    states = {"P": {"kind": "parallel"}, **{f"P/{x}": script() for x in ("L/A", "L/B", "R/C", "R/D")}}
    states |= {"P/H": {"kind": "deep_history"}, "Out": {}}
    optional = ["A -> B: failed", "B -> : failed / n = 2", "R -> Out: failed [n > 1]", "C -> D: after 2"]
    optional += ["A -> B: a", "D -> D: a", "B -> A: after 3"]
    transitions = [
        "A -> B: done",
        "B -> A: done",
        "C -> D: done",
        "D -> C: done",
        "P -> Out: b",
        "Out -> H: a",
    ]
    transitions += [each for each in optional if dice.random() < 0.7]
    rate = dice.choice([{}, {"ticks_per_second": 10}])
    return build(states, *transitions, commands=TASKS, variables=[{"name": "n"}], **rate)


def random_timeline(playable, seed, count=25):
    """Some tasks are answered during the call that starts them."""
    dice, timeline = random.Random(seed), Timeline(playable)
    for _ in range(count):
        runner = timeline.runner
        endings = [
            each.finishing(dice.randrange(4) if each.name == "search" else None) for each in runner.tasks
        ]
        options = [
            *endings * 3,
            *(each.failing() for each in runner.tasks),
            *[NextLine()] * can_read_on(runner),
        ]
        options += [Send("", (), "a"), Send("", (), "b"), Tick(dice.randint(1, 7)), AdvanceTime(0.25)]
        chosen = ShutDown() if dice.random() < 0.01 else dice.choice(options)
        nested = NestedInput(dice.randint(1, 2), EndTask(playable.tables.commands["walk"].id))
        with runner.at(runner.run_state):
            runner.apply(nested)
            runner.apply(chosen)
            is_answered = any(answer is nested.input for answer, _, _ in runner.trace.answered)
        for each in [nested, chosen] if is_answered and dice.random() < 0.5 else [chosen]:
            timeline.apply(each)
    return timeline
