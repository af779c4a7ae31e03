"""Works out what a step does the first time it happens, and keeps the answer for every instance."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from model.engine.entry import Entry, exit_set, without_conflicts
from model.engine.tables import in_order
from model.engine.upkeep import entering, forgetting, leaving, remembering, seeing, using_up

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from model.engine.tables import Code, Data, StateRow, Tables, TransitionRow

CACHE_LIMIT = 500000
# Of more transitions than this on one cause, only those that are taken get a plan.
PLANNED_AHEAD = 32
# What sets a step off, besides an event's name and a single transition.
ALWAYS, DURING, OFFER = ("always",), ("during",), ("offer",)


def configuration_of(tables: Tables, states: Iterable[StateRow]) -> Configuration:
    active = frozenset(states)
    found = tables.configurations.get(active)
    if found is None:
        spend_cache(tables, len(active))
        found = tables.configurations[active] = Configuration(tables, active)
    return found


def spend_cache(tables: Tables, amount: int) -> None:
    tables.cached += amount + 10
    if tables.cached > CACHE_LIMIT:
        full, tables.configurations, tables.cached = tables.configurations, {}, 0
        for configuration in list(full.values()):
            configuration.routes.clear()
            configuration.plans.clear()


class Configuration(object):
    """One set of active states."""

    def __init__(self, tables: Tables, active: frozenset[StateRow]) -> None:
        self.tables, self.active = tables, active
        self.routes: dict[Any, Route] = {}
        self.plans: dict[Any, list[Plan]] = {}
        self.states = states = in_order(active)
        self.leaves = [state for state in states if not state.children]
        self.finished = any(state.kind == "final" and state.parent is tables.root for state in states)
        live = [] if self.finished else states
        self.during = [state.during for state in sorted(live, key=depth_of) if state.during]
        self.always = [each for state in live for each in state.transitions if each.kind == "always"]
        # Inner states first, so that a parent's "Goodbye" ends the menu.
        inner_first = sorted(
            live, key=lambda state: [s.order for s in state.ancestors[::-1] + (state,)] + [1e9]
        )
        self.choices = [each for state in inner_first for each in state.transitions if each.kind == "choice"]
        self.rolls = [key for each in self.always for key in each.rolls]
        self.live_choices = any(each.guard or tables.phrases[each.id].values for each in self.choices)
        self.calm = not (self.always or self.during or self.live_choices)
        self.restless = bool(self.during) or any(each.restless for each in self.always + self.choices)

    def route(self, cause: Any) -> Route:
        found = self.routes.get(cause)
        if found is None:
            spend_cache(self.tables, 0)
            # A configuration that outlived a full cache joins the new one, so that it is emptied too.
            if self.tables.configurations.setdefault(self.active, self) is not self:
                return self.tables.configurations[self.active].route(cause)
            found = self.routes[cause] = Route(self, cause)
        return found

    def plan(self, enabled: tuple[TransitionRow, ...], data: Data) -> Plan:
        for plan in self.plans.get(enabled, ()):
            if all(data.get(key) == memory for key, memory in plan.recalled):
                return plan
        plan = plan_transitions(self, enabled, data)
        spend_cache(self.tables, len(plan.operations) + len(plan.exits) + len(plan.entries))
        if self.tables.configurations.get(self.active) is self:
            self.plans[enabled] = [plan] + self.plans.get(enabled, [])[:15]
        return plan


def depth_of(state: StateRow) -> int:
    return len(state.ancestors)


class Plan(object):
    """One microstep: the functions to run, and the configuration that results."""

    def __init__(self, target: Configuration, operations: Sequence[Code]) -> None:
        self.target, self.operations = target, operations
        self.unsettled = bool(target.always or target.choices)
        self.exits: Sequence[StateRow] = ()
        self.transitions: Sequence[TransitionRow] = ()
        self.entries: Sequence[StateRow] = ()
        self.defaults: Sequence[TransitionRow] = ()  # the arrows out of empty histories that it follows
        self.recalled: Sequence[tuple[str, Any]] = ()


class Route(object):
    """What one cause may do in one configuration. Each field that is set is a quicker way to the answer."""

    def __init__(self, configuration: Configuration, cause: Any, plan: Plan | None = None) -> None:
        if cause in (DURING, OFFER):
            plan = Plan(configuration, configuration.during if cause == DURING else ())
        self.cause = cause
        self.chains = () if plan else candidates(configuration, cause)
        self.taken = bool(self.chains)
        # Where guards alone decide: each guard with its plan.
        self.options = [(None, plan)] if plan else options_of(configuration, self.chains)
        # Where there is nothing to decide.
        self.plan = self.options[0][1] if self.options and not self.options[0][0] else None
        # Where only the machine's own data can change, so a fault leaves nothing to undo.
        self.contained = contained_options(configuration.tables.contained, self.options or ())
        # Where nothing changes but the configuration.
        self.shortcut = None if self.taken else configuration
        if self.plan and not (self.plan.operations or self.plan.unsettled):
            self.shortcut = self.plan.target


def options_of(configuration: Configuration, chains: Sequence[Any]) -> Sequence[tuple[Any, Plan]] | None:
    if len(chains) == 1 and len(chains[0]) <= PLANNED_AHEAD:
        options = [(each.guard, configuration.plan((each,), {})) for each in chains[0]]
    elif any(chain[0].guard for chain in chains):
        return None
    else:
        options = [(None, configuration.plan(distinct(chain[0] for chain in chains), {}))] if chains else []
    return None if any(plan.recalled for _, plan in options) else options


def contained_options(
    contained: set[Any], options: Sequence[tuple[Any, Plan]]
) -> Sequence[tuple[Any, Any, Configuration]]:
    """Each guard with its one action and its target; or none at all."""
    for guard, plan in options:
        if plan.unsettled or guard not in contained or not contained.issuperset(plan.operations):
            return ()
    return [(guard, as_one(plan.operations), plan.target) for guard, plan in options]


def as_one(operations: Sequence[Code]) -> Code | None:
    if len(operations) < 2:
        return operations[0] if operations else None

    def run(m: Any, v: Data) -> None:
        for operation in operations:
            operation(m, v)

    return run


def distinct(items: Iterable[Any]) -> tuple[Any, ...]:
    seen, found = set(), []
    for item in items:
        if item not in seen:
            seen.add(item)
            found.append(item)
    return tuple(found)


def names_that_hear(event: str) -> set[str]:
    """`attack.melee` is also heard by `attack` and by `*`."""
    parts = event.split(".")
    return {"*"} | {".".join(parts[: end + 1]) for end in range(len(parts))}


def answering(state: StateRow, cause: Any, names: set[str]) -> list[TransitionRow]:
    kind = "always" if cause == ALWAYS else "done" if cause == "done.state." + state.id else ""
    return [each for each in state.transitions if each.kind == kind or not names.isdisjoint(each.events)]


def candidates(configuration: Configuration, cause: Any) -> Sequence[tuple[TransitionRow, ...]]:
    """For each innermost state, the transitions to try in turn: its own, then its ancestors'."""
    if hasattr(cause, "targets"):
        return [(cause,)]
    if cause != ALWAYS and not hasattr(cause, "startswith"):
        raise TypeError("an event is sent by its name, not as %r" % (cause,))
    names = set() if cause == ALWAYS else names_that_hear(cause)
    found = {state: answering(state, cause, names) for state in configuration.states if state.transitions}
    chains = []
    for leaf in [] if configuration.finished else configuration.leaves:
        chain = [each for state in (leaf,) + leaf.ancestors for each in found.get(state, ())]
        sure = [index for index, each in enumerate(chain) if not each.guard]
        if chain:
            chains.append(tuple(chain[: sure[0] + 1] if sure else chain))
    return distinct(chains)


def plan_transitions(configuration: Configuration, enabled: Sequence[TransitionRow], data: Data) -> Plan:
    survey, entry = Entry(configuration.tables, data), Entry(configuration.tables, data)
    domains = {each: survey.domain(each) for each in enabled}
    exits = {each: exit_set(configuration.states, domains[each]) for each in enabled}
    transitions = without_conflicts(enabled, exits)
    left = in_order({state for each in transitions for state in exits[each]})[::-1]
    # Histories are recorded on the way out, so the way in sees the new memories.
    memories = memories_of(configuration, left)
    entry.data = dict(data)
    entry.data.update(memories)
    for transition in transitions:
        domain = domains[transition]
        if domain is not None:
            entry.add(transition.targets, domain)
    plan = assemble(configuration, left, transitions, entry, memories)
    plan.recalled = [(key, data.get(key)) for key in set(survey.recalled) | set(entry.recalled)]
    return plan


def plan_start(tables: Tables) -> Plan:
    entry = Entry(tables, {})
    entry.add([tables.states[each] for each in tables.root.initial], tables.root)
    return assemble(configuration_of(tables, ()), [], [], entry, {})


def memories_of(configuration: Configuration, left: Sequence[StateRow]) -> Data:
    memories = {}
    for state in left:
        for history in state.histories:
            if history.kind == "deep_history":
                kept = [each for each in configuration.leaves if state in each.ancestors]
            else:
                kept = [each for each in state.children if each in configuration.active]
            memories["history:" + history.id] = tuple(kept)
    return memories


def assemble(
    start: Configuration, left: list[StateRow], transitions: list[TransitionRow], entry: Entry, memories: Data
) -> Plan:
    """Exits innermost first, then the transitions' actions, then entries outermost first."""
    tables, active = start.tables, set(start.active)
    operations: list[Code] = [remembering(memories)] if memories else []

    def run(steps: Sequence[Code | None]) -> None:
        wanted = [step for step in steps if step]
        if wanted and tables.looks:
            operations.append(seeing(configuration_of(tables, active)))
        operations.extend(wanted)

    for state in left:
        run(leaving(state))
        active.remove(state)
    for transition in transitions:
        run([using_up(transition) if transition.kind == "choice" else None, transition.actions])
    entered = in_order(entry.states)
    for state in entered:
        active.add(state)
        default = entry.defaults.get(state)
        starting = [state.start if state in entry.started else None, default.actions if default else None]
        run(entering(state, starting, active))
    operations.extend(forgetting([state for state in left if state not in active]))
    plan = Plan(configuration_of(tables, active), tuple(operations))
    plan.unsettled = plan.unsettled or bool(start.choices)
    plan.defaults = [entry.defaults[state] for state in entered if state in entry.defaults]
    plan.exits, plan.transitions, plan.entries = left, transitions, entered
    return plan
