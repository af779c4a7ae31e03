"""Works out which events and ticks can take a quick way, with no checkpoint and no copy of the variables."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from model.engine.core.configurations import outermost_first
from model.engine.core.dispatch import ALWAYS, dispatch_cause
from model.engine.core.tables import entry_time_index

if TYPE_CHECKING:
    from model.engine.core.configurations import Configuration
    from model.engine.core.dispatch import Dispatch, Option
    from model.engine.core.machine import Action, Guard
    from model.engine.core.tables import Tables, TransitionRow

_MOST_ARRIVALS: int = 100


@dataclass(eq=False, slots=True)
class Arrival:
    """A state that a shortcut enters. These lists are linked, which scripting languages walk fastest."""

    index: int
    time_index: int
    following: Arrival | None


@dataclass(eq=False, slots=True)
class Shortcut:
    """What an event does, where that is at most one atomic action, so a failure leaves nothing to undo."""

    target: Configuration
    taken: bool
    scripted: bool
    """Whether it, or one that is tried before it, runs any script."""
    guard: Guard | None = None
    action: Action | None = None
    arrivals: Arrival | None = None
    otherwise: Shortcut | None = None


@dataclass(eq=False, slots=True)
class Frame:
    """What a quick tick runs: an always-transition's guard, then a `during` action, then the next frame."""

    guard: Guard | None = None
    asks_host: bool = False
    transition: int = 0
    during: Action | None = None
    following: Frame | None = None


def shortcut_for(tables: Tables, configuration: Configuration, dispatch: Dispatch) -> Shortcut | None:
    if dispatch.first is None:
        return None if dispatch.chains else Shortcut(target=configuration, taken=False, scripted=False)
    return _shortcut_from(tables, configuration, dispatch.first, False)


def _shortcut_from(
    tables: Tables, configuration: Configuration, option: Option, follows_guard: bool
) -> Shortcut | None:
    plan = option.plan
    if (
        plan.unsettled
        or len(plan.operations) > 1
        or (option.guard is not None and not plan.transitions[0].atomic)
    ):
        return None
    scripted = follows_guard or option.guard is not None or len(plan.operations) > 0
    shortcut = Shortcut(target=plan.target, taken=True, scripted=scripted, guard=option.guard)
    for operation in plan.operations:
        if not operation.atomic:
            return None
        shortcut.action = operation.action
    if len(plan.entries) > _MOST_ARRIVALS:
        return None
    for state in plan.entries:
        shortcut.arrivals = Arrival(state.index, entry_time_index(tables, state), shortcut.arrivals)
    if option.otherwise is None:
        shortcut.otherwise = Shortcut(target=configuration, taken=False, scripted=True)
    else:
        shortcut.otherwise = _shortcut_from(tables, configuration, option.otherwise, True)
    return None if shortcut.otherwise is None else shortcut


def frame_for(tables: Tables, configuration: Configuration) -> Frame | None:
    """None unless every script of a tick can be undone from the backup."""
    if configuration.live_choices:
        return None
    frame: Frame | None = None
    backed_up: dict[str, bool] = {}
    for state in outermost_first(configuration.states)[::-1]:
        if state.during is not None:
            if state.backs_up is None:
                return None
            for slot in state.backs_up:
                if slot in backed_up:
                    return None
                backed_up[slot] = True
            frame = Frame(during=state.during, following=frame)
    for transition in _in_order_of_asking(dispatch_cause(tables, configuration, ALWAYS))[::-1]:
        if not transition.atomic:
            return None
        if frame is None or frame.guard is not None:
            frame = Frame(following=frame)
        frame.guard = transition.guard
        frame.asks_host = transition.asks_host
        frame.transition = transition.index
    return frame


def _in_order_of_asking(dispatch: Dispatch) -> list[TransitionRow]:
    asked: dict[int, bool] = {}
    transitions: list[TransitionRow] = []
    for chain in dispatch.chains:
        for transition in chain:
            if transition.index not in asked:
                asked[transition.index] = True
                transitions.append(transition)
    return transitions
