"""Generated charts that are shaped like a designer's: nested, with most arrows between siblings."""

from random import Random

from model.chart import Bend, Chart, ScriptLine, State, Sticky, Transition

_WORDS = [
    "idle",
    "patrol",
    "chase",
    "attack",
    "flee",
    "search",
    "greet",
    "haggle",
    "sleep",
    "eat",
    "wander",
    "guard",
    "alert",
    "follow",
    "rest",
]
_EVENTS = ["hit", "seen", "lost", "heard", "arrive", "talk", "timeout", "give_item", "low_health", "reset"]


def nested_chart(size, seed=0, anywhere=0.0, depth=4):
    """Has 1.7 arrows to a state. One in seven crosses a level, and `anywhere` of them go to any state."""
    random = Random(seed)
    children, levels, states = {None: []}, {None: 0}, {}
    pending = [None]
    while len(states) < size:
        parent = pending.pop(random.randrange(len(pending))) if pending else None
        for _ in range(min(random.randint(4, 8), size - len(states))):
            key = f"s{len(states)}"
            states[key] = State(id=key, name=f"{random.choice(_WORDS).title()} {len(states)}", parent=parent)
            children.setdefault(parent, []).append(key)
            levels[key] = levels[parent] + 1
            if levels[key] < depth and random.random() < 0.5:
                pending.append(key)
    pairs = [
        (random.choice(group[max(0, n - 3) : n]), key)
        for group in children.values()
        for n, key in enumerate(group)
        if n
    ]
    keys = list(states)
    while len(pairs) < round(1.7 * size):
        source = random.choice(keys)
        parent = states[source].parent
        pool = children[parent]
        if parent and random.random() < 1 / 3:
            uncle = random.choice(children[states[parent].parent])
            pool = random.choice([[uncle], children.get(uncle, [uncle])]) if uncle != parent else pool
        pairs.append((source, random.choice(pool)))
    arrows = {}
    for number, (source, target) in enumerate(pairs):
        arrows[f"t{number}"] = Transition(
            id=f"t{number}",
            source=source,
            targets=(random.choice(keys) if random.random() < anywhere else target,),
            trigger=random.choice(_EVENTS),
            guard="mood > 3" if random.random() < 0.2 else "",
        )
    for parent, group in children.items():
        if parent:
            states[parent] = states[parent].but(initial=(group[0],))
    return Chart(key="generated", initial=(keys[0],), states=states, transitions=arrows)


def wordy_chart(size, seed):
    """A nested chart with every kind of state and arrow, long labels and a sticky."""
    chart, random = nested_chart(size, seed), Random(seed)

    def lines():
        words = (
            " ".join(random.choices(_WORDS, k=random.randint(1, 9))) for _ in range(random.randint(0, 3))
        )
        return tuple(ScriptLine(text=f"Guard: {each}") for each in words)

    states = [
        state.but(kind=random.choice(["state", "parallel"]), enter=lines())
        if chart.tree.children(key)
        else state.but(kind=random.choice(["state"] * 5 + ["decision", "history", "final"]), enter=lines())
        for key, state in chart.states.items()
    ]
    arrows = []
    for arrow in chart.transitions.values():
        other = random.choice(states)
        targets = random.choice(
            [arrow.targets] * 12 + [(), (*arrow.targets, other.id), (other.parent or "gone",)]
        )
        arrows.append(arrow.but(targets=targets, actions=lines()))
    sticky = Sticky(id="note", note=" ".join(_WORDS), parent=random.choice(states).parent)
    return chart.put(*states, *arrows, sticky).but(bends={random.choice(arrows).id: Bend(stubs=True)})
