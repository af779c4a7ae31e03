"""Charts for the explorer, and an exhaustive search on the simulator to judge it by."""

import random
from pathlib import Path

from model.project.linker import resolve
from model.project.loader import load_context
from model.simulation.playthrough import Choose, NextLine, Refresh, Send, SetVariable, Tick
from model.simulation.runner import ChartRunner
from model.storage.chart_file import load_chart
from tests.support.charts import FINAL, PARALLEL, build

_GUARDS = (
    "flag", "not flag", "n == 0", "n >= 2", "n < 2 or flag", "n != 1", "n + m == 3", "m > n", "m <= 1",
    "door", "rose in bag", "count(bag) == 2", "tea not in bag", 'word == "b"',
)  # fmt: skip
_ACTIONS = (
    "flag = true", "flag = not flag", "n += 1", "n -= 1", "m += 1", "m = n if flag else 2", "n = (n + 2) % 3",
    "bag += rose", "bag = [tea]", 'word = "b"', "raise ping", "raise ping after 2", "cancel ping", "wave()",
    "if n > 0:\n    raise ping\nelse:\n    : None.", "once:\n    m += 1\n    : First.",
    "sequence:\n    : One.\n    : Two.", "if flag and m == 1:\n    : Both.",
)  # fmt: skip
_SCENE = (
    ': Hello.\n"Ask" once [{0}]:\n    n += 1\n"Go" [{1}]:\n    wave()\n    m += 1\nelse:\n    : Nothing.',
    "if {0}:\n    : Yes.\nwait 2\nwave()\nif {1}:\n    raise ping\n: Done.",
    '== top\n: Well?\n"More" once:\n    m += 1\n    -> top\n"Stop" [{0}]:\n'
    "once:\n    : Bye.\ncycle:\n    : A.\n    : B.",
)
_DECLARED = {
    "enums": [{"name": "Gift", "options": ["rose", "tea"]}],
    "variables": [
        {"name": "flag", "type": "bool"},
        {"name": "n", "minimum": 0, "maximum": 2},
        {"name": "m", "maximum": 2},
        {"name": "bag", "type": "set of Gift"},
        {"name": "word", "type": "text"},
        {"name": "door", "type": "bool", "game": True},
    ],
    "commands": [{"name": "wave"}],
}


def character(key):
    """Mira, the guard or the boss, resolved. They are of real size, and Mira has two real soft-locks."""
    chart = load_chart(path := Path(__file__).parent / "characters" / f"{key}.chart.json")
    return resolve(chart, load_context(chart, path))


def mended_mira():
    """The star charts can be asked about again."""
    mira = character("mira")
    [asking] = (each for each in mira.transitions.values() if "star charts" in each.trigger)
    return mira.put(asking.but(trigger=asking.trigger.removesuffix(" once")))


def finite_chart(seed):
    """Small regions that share variables and events, with timers, scenes, a history, a goal and an ending."""
    dice = random.Random(seed)
    guards, actions = dice.sample(_GUARDS, 4), dice.sample(_ACTIONS, 4)
    regions = {
        region: [f"{region}{n}" for n in range(dice.randint(1, 3))] for region in "XYZ"[: dice.randint(2, 3)]
    }
    names = [name for each in regions.values() for name in each]
    guards += [f'active("{dice.choice(names)}")', f'visits("{dice.choice(names)}") == 1']
    states, transitions = {"P": PARALLEL}, []

    def label(triggers, guard_odds=0.5):
        trigger = dice.choice(triggers).replace("#", str(len(transitions)))
        guard = f" [{dice.choice(guards)}]" if not trigger or dice.random() < guard_odds else ""
        action = dice.choice(actions) if dice.random() < 0.6 else ""
        return (
            trigger
            + guard
            + (f" /\n{action}" if action and not (trigger == "ping" and "ping" in action) else "")
        )

    for region, members in regions.items():
        for place, name in enumerate(members):
            state = states[f"P/{region}/{name}"] = {}
            if dice.random() < 0.2:
                state.update(kind="scene", scene=dice.choice(_SCENE).format(*dice.choices(guards, k=2)))
            elif dice.random() < 0.3:
                state[dice.choice(["enter", "exit", "during"])] = dice.choice(actions)
            for _ in range(dice.randint(1, 2)):
                target = dice.choice([*members, ""])
                triggers = ["a", "b", "ping", "after 1", "after 3", '"Say #"', '"Try #" once']
                triggers += [""] * 2 * (target in members[place + 1 :]) + ["done"] * ("scene" in state)
                transitions.append(f"{name} -> {target}: {label(triggers)}")
    states[f"P/X/{dice.choice(regions['X'])}"]["goal"] = dice.random() < 0.7
    if dice.random() < 0.5:
        states["End"] = FINAL
        transitions.append(f"{dice.choice(['P', *names])} -> End: {label(['a', 'c', ''], 1)}")
    if dice.random() < 0.25:
        states |= {"P/H": {"kind": "deep_history", "keeps_timers": dice.random() < 0.5}, "Away": {}}
        transitions += [f"P -> Away: {label(['b', 'c'])}", "Away -> H: c"]
    return build(states, *transitions, **_DECLARED)


def met_in(steps):
    """The ids of all that the simulator's steps entered, took and said."""
    microsteps = [each for step in steps for each in step.microsteps]
    lines = {cue.id for step in steps for cue in step.cues if cue.kind == "line"}
    return lines | {key for each in microsteps for key in (*each.entries, *each.transitions)}


def _identity(run_state, once):
    data = {key: value for key, value in run_state.variables.items() if key != "door"}
    data |= {key: min(value, 2) for key, value in data.items() if key.startswith("visits:")}
    checkpoint = run_state.checkpoint
    timers = [(x.due - checkpoint.now, x.transition or x.event.name) for x in checkpoint.timers]
    history = [(n, x.key, x.pause and tuple(x.pause.ticks.items())) for n, x in checkpoint.history.items()]
    used = [item for item in checkpoint.used.items() if once.get(item[0], True)]
    held = frozenset([*data.items(), *history, *used])
    return checkpoint.configuration.key, held, tuple(timers), tuple(run_state.offered)


def play_every_path(ready, start=None, inputs=(), most=400):
    """All that can be met in a `finite_chart` after these inputs, and whether that is certainly all."""
    runner = ChartRunner(ready, start)
    for each in inputs:
        runner.apply(each)
    met = set() if inputs else met_in([runner.opening])
    once = {key: each.once for key, each in ready.program.transitions.items()}
    [door] = (key for key, each in ready.program.variables.items() if each.game)
    seen, run_states, is_all = set(), [runner.run_state], not runner.opening.fault
    for run_state in run_states:
        moves = [
            *(Send(x.id) for x in ready.game_events),
            Tick(),
            Refresh(),
            NextLine(),
            *map(Choose, run_state.offered),
        ]
        for move, is_open in ((move, is_open) for move in moves for is_open in (False, True)):
            runner.run_state = run_state
            runner.apply(SetVariable(door, is_open))
            if (step := runner.apply(move)).fault:
                return met, False
            met |= met_in([step])
            if (identity := _identity(step.after, once)) not in seen:
                seen.add(identity)
                run_states.append(step.after)
        if len(run_states) > most:
            return met, False
    return met, is_all


def hub_of_topics(dice, topics, counters, lock="", in_scene=False):
    """Once-only topics that each move some counters, and an ending that needs trust and no grudge.

    The `lock` is a `grudge` that one reply leaves, or a reply that wastes `trust` which is needed in full.
    Also gives the words of that reply.
    """
    givers = dice.sample(range(topics), 5)
    culprit = givers[0] if lock == "trust" else dice.randrange(topics)
    replies = []
    for topic in range(topics):
        gift = ["trust += 2"] * (topic in givers)
        changes = [f"c{dice.randrange(counters)} {dice.choice('+-')}= {dice.randint(1, 3)}" for _ in range(2)]
        rude = {"grudge": [*gift, "grudge = true"], "trust": []}.get(lock, gift) if topic == culprit else gift
        replies.append({f"Agree {topic}": [changes[0], *gift], f"Scoff {topic}": [changes[1], *rude]})
    asides = {f"About c{n}": f"c{n} >= {dice.randint(2, 5)}" for n in range(counters)}
    variables = [{"name": x} for x in ("trust", *(f"c{n}" for n in range(counters)))]
    variables.append({"name": "grudge", "type": "bool"})
    goal = "trust >= 10 and not grudge"
    if in_scene:
        lines = ["== hub", "Ann: Yes?"]
        for topic, each in enumerate(replies):
            lines += [f'"Topic {topic}" once:', "    Ann: Well."]
            lines += (
                x for words, body in each.items() for x in (f'    "{words}":', *(" " * 8 + y for y in body))
            )
        lines += (x for words, test in asides.items() for x in (f'"{words}" [{test}]:', "    Ann: So."))
        lines += [f'"Propose" [{goal}]:', "    -> End", '"Wait":', "-> hub"]
        chart = build(
            {"Talk": {"kind": "scene", "scene": "\n".join(lines)}, "End": FINAL}, variables=variables
        )
        return chart, f"Scoff {culprit}"
    transitions = [
        f'Hub -> End: "Propose" [{goal}]',
        *(f'Hub -> : "{x}" [{y}] / : So.' for x, y in asides.items()),
    ]
    for topic, each in enumerate(replies):
        transitions.append(f'Hub -> T{topic}: "Topic {topic}" once')
        transitions += (f'T{topic} -> Hub: "{words}" /\n' + "\n".join(body) for words, body in each.items())
    states = {"Hub": {}, "End": FINAL} | {f"T{topic}": {} for topic in range(topics)}
    return build(states, *transitions, variables=variables), f"Scoff {culprit}"
