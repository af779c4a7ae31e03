"""The engine beside a slow, direct reading of appendix D of the SCXML recommendation."""

import random

from hypothesis import given, settings

from model.compiler.analysis import analyse
from model.compiler.codegen.loading import character_class
from model.compiler.lowering import compile_chart
from model.storage.chart_data import chart_from_data
from tests.support import strategies


class Plainly:
    def __init__(self, chart):
        self.chart, self.tree, self.active, self.memory = chart, chart.tree, set(), {}
        self.order = list(chart.tree.descendants(None))
        self.enter([(chart.initial, None)])

    def kind(self, state):
        return self.chart.states[state].kind if state else "state"

    def regions(self, state):
        return [each for each in self.tree.children(state) if "history" not in self.kind(each)]

    def effective(self, targets):
        for state in targets:
            if "history" in self.kind(state):
                parent = self.chart.states[state].parent
                start = (
                    self.regions(parent) if self.kind(parent) == "parallel" else self.chart.initial_of(parent)
                )
                yield from self.memory.get(state) or start
            else:
                yield state

    def domain(self, arrow):
        targets = list(self.effective(arrow.targets))
        outer = [each for each in self.tree.ancestors(arrow.source) if self.kind(each) == "state"]
        holders = (each for each in [arrow.source] * arrow.local + outer)
        return next((each for each in holders if all(self.tree.is_inside(t, each) for t in targets)), None)

    def exits(self, arrow):
        return {
            each for each in self.active if arrow.targets and self.tree.is_inside(each, self.domain(arrow))
        }

    def send(self, event):
        enabled, kept = [], []
        for leaf in (each for each in self.order if each in self.active and not self.regions(each)):
            arrows = (
                self.chart.transitions[t]
                for s in (leaf, *self.tree.ancestors(leaf))
                for t in self.tree.outgoing(s)
            )
            enabled += [
                each
                for each in [next((a for a in arrows if a.trigger == event), None)]
                if each and each not in enabled
            ]
        for arrow in enabled:
            rivals = [each for each in kept if self.exits(each) & self.exits(arrow)]
            if all(self.tree.is_inside(arrow.source, each.source) for each in rivals):
                kept = [each for each in kept if each not in rivals] + [arrow]
        left = [each for each in reversed(self.order) if any(each in self.exits(arrow) for arrow in kept)]
        moves = [(arrow.targets, self.domain(arrow)) for arrow in kept if arrow.targets]
        for state in left:
            for history in set(self.tree.children(state)) - set(self.regions(state)):
                deep = [each for each in self.tree.descendants(state) if not self.regions(each)]
                candidates = deep if self.kind(history) == "deep_history" else self.regions(state)
                self.memory[history] = [each for each in candidates if each in self.active]
        self.active -= set(left)
        return [*left, *(each.id for each in kept), *self.enter(moves)]

    def enter(self, moves):
        entering = set()

        def complete(state):
            for region in self.regions(state) if self.kind(state) == "parallel" else ():
                if not any(self.tree.is_inside(each, region) for each in entering):
                    descend(region)

        def descend(state):
            entering.add(state)
            if self.kind(state) == "state" and self.regions(state):
                add(self.chart.initial_of(state), state)
            complete(state)

        def add(targets, domain):
            targets = list(self.effective(targets))
            for target in targets:
                descend(target)
            for outer in (
                a for t in targets for a in self.tree.ancestors(t) if self.tree.is_inside(a, domain)
            ):
                entering.add(outer)
                complete(outer)

        for move in moves:
            add(*move)
        self.active |= entering
        return [each for each in self.order if each in entering]


def bare_chart(dice):
    """Only nesting, regions, histories, forks and local arrows."""
    data = strategies.random_data(dice, size=18)
    for state in data["states"]:
        state.update(
            enter=[],
            exit=[],
            during=[],
            kind={"final": "state", "decision": "state"}.get(state["kind"], state["kind"]),
        )
    sources = [each["id"] for each in data["states"] if "history" not in each["kind"]]
    ids = [each["id"] for each in data["states"]]
    data["transitions"] = [
        {
            "source": dice.choice(sources),
            "trigger": dice.choice("abc"),
            "targets": dice.sample(ids, dice.choice([0, 1, 1, 1, 2, 2])),
        }
        for _ in range(len(ids) * 3)
    ]
    chart = chart_from_data(data)
    chart = chart.without(*(each.element for each in analyse(chart).problems))
    inward = (
        t
        for t in chart.transitions.values()
        if all(chart.tree.is_inside(each, t.source) for each in t.targets)
    )
    return chart.put(
        *(t.but(local=dice.random() < 0.5) for t in inward if chart.states[t.source].kind == "state")
    )


@given(strategies.seeds)
@settings(max_examples=150)
def test_exits_transitions_and_entries_are_those_of_the_standard(seed):
    dice = random.Random(seed)
    chart = bare_chart(dice)
    npc, plain, heard = character_class(compile_chart(chart))(), Plainly(chart), []
    npc.listen(lambda change: heard.append(change.id))
    for event in dice.choices("abc", k=20):
        heard.clear()
        npc.send(event)
        assert heard == plain.send(event)
