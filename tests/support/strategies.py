"""Random charts that run, and random inputs for them. Hypothesis picks the seed."""

import random

from hypothesis import strategies as st

from model.chart import State
from model.compiler.analysis import analyse
from model.storage.chart_data import chart_from_data

EVENTS = ("a", "b", "b.sub", "hit")
AWKWARD = (
    'say "hi"',
    "it's",
    "100% [sure]",
    "{braces}",
    "back\\slash\\",
    "<b>bold</b> &amp;",
    "=1+1",
    "a/b",
    "__init__",
    "日本語",
    "🙂",
    "two  spaces",
    "end",
    "class",
    "]]--",
    '"""',
    "a: b",
    "# not a comment",
    "Zoë",
    "%s %(x)s",
    "`",
)
_GUARDS = (
    "n < 2",
    "n == 3",
    "n >= 1 and not flag",
    "flag",
    "chance(0.5)",
    "random(1, 3) > n",
    "x > 1.5",
    "elapsed() > 1",
)
_ACTIONS = (
    "n += 1",
    "n -= 1",
    "flag = not flag",
    "x = (x * 3 + n) % 7 / 2",
    "n = random(0, 3)",
    "Npc: n is {n}, x is {x}",
    "wave(n)",
    "raise b after 2",
    "raise hit(damage=n) after 1",
    "if flag:\n    : yes\nelse:\n    n = 0",
    "shuffle:\n    Npc: one\n    Npc: two\n    Npc: three",
    "cycle:\n    : tick\n    : tock",
    "broadcast a",
)


def random_data(dice, size=10):
    """The plain data of a chart with regions, histories, endings, decisions, timers, choices and chance."""
    states, arrows = [], []

    def script(odds):
        return [dice.choice(_ACTIONS) for _ in range(dice.randint(1, 2))] if dice.random() < odds else []

    def add(parent, kind="state"):
        name = f"S{len(states)}"
        states.append({"id": name, "name": name, "kind": kind, "parent": parent and parent["id"]})
        return states[-1]

    def fill(parent, depth):
        regions = parent is not None and parent["kind"] == "parallel"
        children = []
        for place in range(dice.randint(2, 3)):
            grows = depth < 3 and len(states) < size and dice.random() < (0.9 if regions else 0.45)
            plain = place == 0 or regions or dice.random() < (0.75 if parent else 0.9)
            kind = "parallel" if grows and dice.random() < 0.35 else "state"
            child = add(parent, kind if grows or plain else dice.choice(["final", "final", "decision"]))
            child.update(enter=script(0.3), exit=script(0.15), during=script(0.08))
            children.append(child)
            if grows:
                fill(child, depth + 1)
        if parent and not regions:
            parent["initial"] = children[0]["id"]
        if parent and dice.random() < 0.5:
            add(parent, dice.choice(["history", "deep_history"]))

    fill(None, 0)
    for state in states:
        others = [each["id"] for each in states if each["kind"] != "decision"]
        if state["kind"] == "decision":
            for guard in (dice.choice(_GUARDS), ""):
                arrows.append({"source": state["id"], "targets": [dice.choice(others)], "guard": guard})
        for _ in range(dice.randint(1, 3) if state["kind"] in ("state", "parallel") else 0):
            trigger = dice.choice(
                [
                    *EVENTS,
                    *EVENTS,
                    "after 1",
                    "after 3",
                    "after n + 1",
                    "done",
                    '"Pick {n}"',
                    '"Try" once',
                    "",
                ]
            )
            other = dice.choice(states)["id"]
            guards = [*_GUARDS, f'active("{other}")', f'visits("{other}") == 1']
            guards += ["event.damage > 1"] * 5 if trigger == "hit" else []
            arrows.append(
                {
                    "source": state["id"],
                    "targets": [dice.choice(states)["id"]] if not trigger or dice.random() < 0.88 else [],
                    "trigger": trigger,
                    "guard": dice.choice(guards) if dice.random() < 0.4 else "" if trigger else "chance(0.2)",
                    "actions": script(0.4) + (["raise a"] if trigger == "b.sub" else []),
                    "local": dice.random() < 0.2,
                }
            )
    return {
        "key": "npc",
        "initial": "S0",
        "states": states,
        "transitions": arrows,
        "variables": [
            {"name": "n", "minimum": 0, "maximum": 3},
            {"name": "flag", "type": "bool"},
            {"name": "x", "type": "float", "default": 0.5},
        ],
        "events": [
            {"name": name, "fields": [{"name": "damage"}] if name == "hit" else []} for name in EVENTS
        ],
        "commands": [{"name": "wave", "parameters": [{"name": "times"}]}],
        "speakers": [{"name": "Npc"}],
    }


def random_chart(seed, size=10):
    """It compiles, though a step of it may fault by never settling."""
    chart = chart_from_data(random_data(random.Random(seed), size))
    assert not analyse(chart).problems
    return chart


def randomly_edited(chart, dice):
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


def random_steps(seed, count=30):
    """Steps of a driver's plan."""
    dice = random.Random(seed)
    options = [["send", name, {}] for name in EVENTS[:3]] + [
        ["tick", 1],
        ["tick", 3],
        ["choose", 0],
        ["choose", 1],
    ]
    return [dice.choice([*options, ["send", "hit", {"damage": dice.randint(0, 3)}]]) for _ in range(count)]


seeds = st.integers(0, 2**32)
charts = seeds.map(random_chart)
steps = seeds.map(random_steps)
awkward_text = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=3).map(" ".join)
