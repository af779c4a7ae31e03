"""Finds the transitions that one cause may take in one configuration, and selects among them."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from model.engine.core.configurations import cached_twin, spend_cache
from model.engine.core.plans import Operation, Plan, plan_for
from model.engine.primitives import split

if TYPE_CHECKING:
    from model.engine.core.configurations import Configuration
    from model.engine.core.machine import Guard, Machine
    from model.engine.core.tables import Beat, StateRow, Tables, TransitionRow

CauseKind = Literal["event", "timer", "always", "during", "menu", "planned", "beat", "task"]

# With these, a timer is known by the index of its transition.
ALWAYS: int = -1
DURING: int = -2
MENU: int = -3
# Of more transitions than this on one cause, only those that are taken get a plan.
_PLANNED_AHEAD: int = 32


@dataclass(eq=False, slots=True)
class Option:
    """A guard and what follows if it holds; or else the next option."""

    guard: Guard | None
    plan: Plan
    otherwise: Option | None


@dataclass(eq=False, slots=True)
class Dispatch:
    cause: CauseKind
    event: str = ""
    beat: Beat | None = None
    """The one that has been played, or whose task has been answered. None for the end of a scene."""
    chains: list[list[TransitionRow]] = field(default_factory=list)
    """For each innermost state, the transitions to try in turn: its own, then its ancestors'."""
    first: Option | None = None
    """Set where guards alone decide the plan."""
    was_sent: bool = False
    """Whether the game has sent the event here, so that its shortcut has been looked for."""
    verdicts: dict[int, bool] | None = None
    """For one use only: what guards have already answered, by their transitions' indexes."""


def names_that_hear(event: str) -> list[str]:
    """`attack.melee` is also heard by `attack` and by `*`."""
    parts = split(event, ".")
    names = ["*"]
    for count in range(1, len(parts) + 1):
        names.append(".".join(parts[:count]))
    return names


def done_event(state: StateRow) -> str:
    return f"done.state.{state.id}"


def planned(plan: Plan) -> Dispatch:
    return Dispatch(cause="planned", first=Option(guard=None, plan=plan, otherwise=None))


def dispatch_event(tables: Tables, configuration: Configuration, event: str) -> Dispatch:
    dispatch = configuration.events.get(event)
    if dispatch is None:
        spend_cache(tables, 0)
        home = cached_twin(tables, configuration)
        dispatch = home.events.get(event)
        if dispatch is None:
            dispatch = Dispatch(cause="event", event=event)
            _find_chains(home, dispatch)
            _plan_ahead(tables, home, dispatch)
            home.events[event] = dispatch
    return dispatch


def dispatch_cause(tables: Tables, configuration: Configuration, cause: int) -> Dispatch:
    dispatch = configuration.causes.get(cause)
    if dispatch is None:
        spend_cache(tables, 0)
        home = cached_twin(tables, configuration)
        dispatch = home.causes.get(cause)
        if dispatch is None:
            dispatch = _new_dispatch(tables, home, cause)
            home.causes[cause] = dispatch
    return dispatch


def _new_dispatch(tables: Tables, configuration: Configuration, cause: int) -> Dispatch:
    if cause == DURING or cause == MENU:
        plan = Plan(
            target=configuration, unsettled=len(configuration.choices) + len(configuration.scenes) > 0
        )
        for action in configuration.during if cause == DURING else []:
            plan.operations.append(Operation(kind="run", state=tables.states[0], action=action))
        staying = planned(plan)
        staying.cause = "during" if cause == DURING else "menu"
        return staying
    dispatch = Dispatch(cause="always" if cause == ALWAYS else "timer")
    if cause == ALWAYS:
        _find_chains(configuration, dispatch)
    else:
        dispatch.chains.append([tables.transitions[cause]])
    _plan_ahead(tables, configuration, dispatch)
    return dispatch


def _find_chains(configuration: Configuration, dispatch: Dispatch) -> None:
    """A chain ends at its first transition with no guard. Regions with the same chain share it."""
    names = names_that_hear(dispatch.event)
    answering: dict[int, list[TransitionRow]] = {}
    for state in configuration.states:
        answering[state.index] = []
        for transition in state.transitions:
            if not configuration.finished and _answers(state, transition, dispatch, names):
                answering[state.index].append(transition)
    begun: dict[int, bool] = {}
    for leaf in configuration.leaves:
        chain: list[TransitionRow] = []
        for state in [leaf] + leaf.ancestors:
            for transition in answering.get(state.index, []):
                if not chain or chain[-1].guard is not None:
                    chain.append(transition)
        if chain and chain[0].index not in begun:
            begun[chain[0].index] = True
            dispatch.chains.append(chain)


def _answers(state: StateRow, transition: TransitionRow, dispatch: Dispatch, names: list[str]) -> bool:
    if dispatch.cause == "always":
        return transition.kind == "always"
    for name in transition.events:
        if name in names:
            return True
    return transition.kind == "done" and dispatch.event == done_event(state)


def _plan_ahead(tables: Tables, configuration: Configuration, dispatch: Dispatch) -> None:
    """Links the options, unless the plan depends on several guards together, or on a history."""
    alternatives: list[list[TransitionRow]] = []
    if len(dispatch.chains) == 1 and len(dispatch.chains[0]) <= _PLANNED_AHEAD:
        for transition in dispatch.chains[0]:
            alternatives.append([transition])
    elif dispatch.chains:
        alternatives.append([])
        for chain in dispatch.chains:
            if chain[0].guard is not None:
                return
            alternatives[0].append(chain[0])
    first: Option | None = None
    for enabled in alternatives[::-1]:
        plan = plan_for(tables, configuration, enabled, {})
        if plan.histories:
            return
        first = Option(guard=enabled[0].guard, plan=plan, otherwise=first)
    dispatch.first = first


def select(m: Machine, dispatch: Dispatch) -> Plan | None:
    """Asks the guards, and gives the plan of the transitions that are taken."""
    option = dispatch.first
    if option is None:
        return _select_in_regions(m, dispatch, {} if dispatch.verdicts is None else dispatch.verdicts)
    while option is not None:
        if option.guard is None or option.guard(m, m.variables):
            return option.plan
        option = option.otherwise
    return None


def _select_in_regions(m: Machine, dispatch: Dispatch, verdicts: dict[int, bool]) -> Plan | None:
    """A guard is asked at most once, though regions may share it, since it may roll dice or ask the game."""
    enabled: list[TransitionRow] = []
    chosen: dict[int, bool] = {}
    for chain in dispatch.chains:
        for transition in chain:
            if transition.index not in verdicts:
                verdicts[transition.index] = transition.guard is None or transition.guard(m, m.variables)
            if verdicts[transition.index]:
                if transition.index not in chosen:
                    chosen[transition.index] = True
                    enabled.append(transition)
                break
    if not enabled:
        return None
    return plan_for(m.tables, m.configuration, enabled, m.history)
