"""Preconditions under which drawn states can become a scene that behaves as they do."""

from collections.abc import Iterable, Iterator
from itertools import chain

from model.chart import Chart, Element, State, Transition
from model.chart.titles import describe, one_line
from model.compiler.structure import by_priority, can_be_together
from model.edits.equivalence import is_jump, transition_title
from model.errors import InputError
from model.script.branches import is_conditional
from model.script.nodes import Assign, Expr, Raise, Say, Statement, expressions_in, statements_in, values_in
from model.script.references import uses_of
from model.script.scope import Names
from model.script.syntax.triggers import hears, parse_trigger
from model.script.typecheck.elements import check_element

_LEAVE_OUT = "Leave it out of the scene."


def is_choice(transition: Transition) -> bool:
    return parse_trigger(transition.trigger).kind == "choice"


def require_convertible(chart: Chart, members: list[str]) -> str:
    """Gives the state that the conversation starts at."""
    parents = {chart.states[key].parent for key in members}
    if len(parents) != 1:
        raise InputError("Only states that have the same parent can become one scene.")
    names = Names(chart)
    obstacles = chain(
        _surrounding_obstacles(chart, members[0]),
        *(_state_obstacles(chart, chart.states[key]) for key in members),
        *(_transition_obstacles(names, chart.states[key]) for key in members),
    )
    for obstacle in obstacles:
        raise InputError(obstacle)
    start = _start_of(chart, members)
    for obstacle in _ReactionOrder(names, members).obstacles():
        raise InputError(obstacle)
    return start


def _surrounding_obstacles(chart: Chart, member: str) -> Iterator[str]:
    for level, outer in enumerate(map(chart.states.__getitem__, chart.tree.ancestors(member))):
        if level == 0 and outer.kind == "parallel":
            yield f"These are regions of {outer.name}. Select the states inside one of them."
        for other in map(chart.states.__getitem__, chart.tree.children(outer.id)):
            if other.kind == "deep_history" or (other.kind == "history" and level == 0):
                yield (
                    f"{other.name} comes back to the start of one of these states, which it could not do in "
                    "a scene. Delete it first; a deep history added afterwards comes back to the same line."
                )


def _state_obstacles(chart: Chart, state: State) -> Iterator[str]:
    name, tree = state.name, chart.tree
    has_contents = tree.children(state.id) or any(x.parent == state.id for x in chart.stickies.values())
    if state.kind not in ("state", "decision") or state.link or has_contents or state.scene:
        yield f"{name} is not a simple state or a decision. {_LEAVE_OUT}"
    if state.exit or state.during or state.start:
        yield f"{name} has actions besides those on entering. Move them to its arrows first."
    if state.goal:
        yield f"{name} is a goal, which a part of a scene cannot be. {_LEAVE_OUT}"
    if state.leftovers or any(chart.transitions[key].leftovers for key in tree.outgoing(state.id)):
        yield f"{name} holds parts of an imported file, which would be lost. Deal with them first."
    for variable in chart.variables.values():
        if variable.state == state.id:
            yield f"{name} resets {variable.name} each time it is entered. Change its owner first."
    for mention in uses_of(chart, state.id):
        if not is_jump(mention):
            line = one_line(mention.line.strip(), 60)
            yield f"“{line}” asks about {name}, which would be gone. Use a variable for that first."


def _transition_obstacles(names: Names, state: State) -> Iterator[str]:
    name, transitions = state.name, by_priority(names.chart, state.id)
    for transition in transitions:
        subject, kind = f"{name}'s {transition_title(transition)}", parse_trigger(transition.trigger).kind
        if kind not in ("choice", "always"):
            yield f"{subject} is not a choice, and would apply to the whole scene. Leave {name} out of it."
        if len(transition.targets) > 1 or not all(key in names.chart.states for key in transition.targets):
            yield f"{subject} does not lead to one state, as a jump must. Leave {name} out of the scene."
        if kind == "always" and parse_trigger(transition.trigger).clauses:
            yield f"{subject} has a weight or a cooldown, as an if cannot. Leave {name} out of the scene."
        if kind == "always" and not transition.targets:
            yield f"{subject} has no target. Leave {name} out of the scene."
    if any(
        root.uses("elapsed", "elapsed_seconds")
        for each in (state, *transitions)
        for root in _expressions(each, names)
    ):
        yield f"{name} uses elapsed(), which would count the time in the whole scene. Use a variable first."
    choices = [each for each in transitions if is_choice(each)]
    certain = [x for x in transitions if not (is_conditional(x) or parse_trigger(x.trigger).once)]
    if choices and choices != transitions:
        yield f"{name} has both choices and an arrow with no trigger, which a menu cannot have. {_LEAVE_OUT}"
    elif choices and not certain:
        yield (
            f"{name} waits when none of its choices is on offer, and a scene would carry on. "
            "Give it a choice with no guard and no once first."
        )
    elif not certain:
        yield f"{name} can wait with no choices on offer, and a scene would carry on. {_LEAVE_OUT}"
    elif not choices and certain != transitions[-1:]:
        yield f"{name} has arrows after one that is always taken. Delete or reorder them first."


def _start_of(chart: Chart, members: list[str]) -> str:
    tree, inside = chart.tree, set(members)
    initial = {key for outer in (*tree.ancestors(members[0]), None) for key in chart.initial_of(outer)}
    entrances = [
        key
        for key in members
        if key in initial
        or uses_of(chart, key)
        or any(chart.transitions[each].source not in inside for each in tree.incoming(key))
    ]
    if len(entrances) > 1:
        first, second = (chart.states[key].name for key in entrances[:2])
        raise InputError(
            f"The conversation can start at {first} or at {second}, and a scene starts only at its top. "
            "Leave one of them out."
        )
    reached = (entrances or members)[:1]
    for key in reached:  # Breadth first: the list grows.
        targets = {target: None for each in by_priority(chart, key) for target in each.targets}
        reached += [target for target in targets if target in inside and target not in reached]
    for key in members:
        if key not in reached:
            start = chart.states[reached[0]].name
            raise InputError(f"{chart.states[key].name} cannot be reached from {start}. {_LEAVE_OUT}")
    return reached[0]


def _statements(element: Element, names: Names) -> list[Statement]:
    return [each for block in check_element(element, names).blocks.values() for each in statements_in(block)]


def _expressions(element: Element, names: Names) -> list[Expr]:
    scripts = check_element(element, names)
    roots = [root for block in scripts.blocks.values() for root in expressions_in(block)]
    return [*filter(None, [scripts.guard]), *values_in(scripts.choice), *roots]


def _reads(roots: Iterable[Expr]) -> set[str]:
    """The ids of the variables and states."""
    return {str(x.value) for root in roots for x in root.walk() if x.op in ("var", "active", "visits")}


class _ReactionOrder:
    """The rest of the chart reacts to drawn states once they settle, but to a scene after each statement.

    That shows only if the reaction touches what the conversation goes on to do before its next menu.
    """

    def __init__(self, names: Names, members: list[str]) -> None:
        self._names, self._chart, self._members = names, names.chart, members
        self._outside = [each for each in self._chart.transitions.values() if each.source not in members]
        self._around = self._chart.tree.ancestors(members[0])

    def obstacles(self) -> Iterator[str]:
        for key in self._members:
            elements: list[State | Transition] = [self._chart.states[key], *by_priority(self._chart, key)]
            for element in elements:
                statements = _statements(element, self._names)
                for place, statement in enumerate(statements):
                    if reactions := self._reactions_to(statement):
                        yield from self._conflicts(element, statements[place + 1 :], reactions)

    def _triggered_by(self, statements: list[Statement], states: set[str]) -> list[Transition]:
        events = {x.event for x in statements if isinstance(x, Raise) and not x.delay}
        changed = states | {x.variable for x in statements if isinstance(x, Assign)}
        found = []
        for transition in self._outside if events or changed else ():
            trigger = parse_trigger(transition.trigger)
            if trigger.kind == "always" and transition.guard:
                guard = check_element(transition, self._names).guard
                is_triggered = not changed.isdisjoint(_reads(filter(None, [guard])))
            elif trigger.kind == "always":
                is_triggered = transition.source in states
            else:
                is_triggered = any(hears(name, event) for name in trigger.events for event in events)
            if is_triggered and self._may_be_active(transition.source):
                found.append(transition)
        return found

    def _may_be_active(self, state: str) -> bool:
        return state in self._around or can_be_together(self._chart, [state, self._members[0]])

    def _reactions_to(self, statement: Statement) -> list[Transition]:
        reactions = self._triggered_by([statement], set())
        for reaction in reactions:  # The list grows by what each sets off in turn.
            reactions += [x for x in self._triggered_by(*self._effects(reaction)) if x not in reactions]
        return reactions

    def _effects(self, transition: Transition) -> tuple[list[Statement], set[str]]:
        """What it may run, and the states that it may leave or enter."""
        tree = self._chart.tree
        ends = [key for key in (transition.source, *transition.targets) if key in self._chart.states]
        states = {x for key in ends for x in (key, *tree.descendants(key), *tree.ancestors(key))}
        states = states - {tree.common_parent(ends) or "", *self._around} if transition.targets else set()
        elements = [transition, *map(self._chart.states.__getitem__, states)]
        return [each for element in elements for each in _statements(element, self._names)], states

    def _conflicts(
        self, element: State | Transition, rest: list[Statement], reactions: list[Transition]
    ) -> Iterator[str]:
        later, guards = self._until_next_menu(element)
        later += rest
        read = _reads([*expressions_in(later), *guards])
        written = {x.variable for x in later if isinstance(x, Assign)}
        for reaction in reactions:
            statements, states = self._effects(reaction)
            changed = states | {x.variable for x in statements if isinstance(x, Assign)}
            depends = _reads([*expressions_in(statements), *_expressions(reaction, self._names)])
            interrupts = reaction.source in self._around and reaction.targets
            both_speak = all(any(isinstance(x, Say) for x in each) for each in (statements, later))
            if interrupts or both_speak or changed & (read | written) or depends & written:
                yield (
                    f"{describe(self._chart, element)} sets off the {transition_title(reaction)} from "
                    f"{self._chart.states[reaction.source].name}. In a scene that would happen sooner, "
                    "before what follows it. Leave that part out of the scene."
                )

    def _until_next_menu(self, element: State | Transition) -> tuple[list[Statement], list[Expr]]:
        """The statements and the guards that may follow an element's own in one step."""
        steps, guards = [element], list[Expr]()
        for step in steps:  # The list grows.
            following: list[State | Transition]
            if isinstance(step, Transition):
                following = [self._chart.states[key] for key in step.targets if key in self._members]
            else:
                following = [each for each in by_priority(self._chart, step.id) if not is_choice(each)]
                guards += filter(None, (check_element(each, self._names).guard for each in following))
            steps += [each for each in following if each not in steps]
        return [each for step in steps[1:] for each in _statements(step, self._names)], guards
