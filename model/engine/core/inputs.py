"""Making a character, and what the game tells it, apart from time. Each call reports its own failure."""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.configurations import configuration_of
from model.engine.core.delivery import deliver_effects, renew_menu
from model.engine.core.dice import first_roll, roll_for
from model.engine.core.dispatch import ALWAYS, dispatch_cause, dispatch_event, planned
from model.engine.core.enums import as_declared
from model.engine.core.failures import is_free, refuse, succeeded, wake_in_world
from model.engine.core.fast_paths import shortcut_for
from model.engine.core.host import is_complete_host
from model.engine.core.machine import (
    NO_FIELDS,
    NO_OFFERS,
    STALLED,
    ForcedRolls,
    Machine,
    PendingEffect,
    announce_machine,
    observe,
    observers_of,
    tap_of,
)
from model.engine.core.menus import has_own_offer
from model.engine.core.plans import Operation, Plan, plan_entry, plan_for, plan_restart
from model.engine.core.recording import is_recorded, record_input
from model.engine.core.scenes import beat_of, can_continue, line_values, speaking_scene
from model.engine.core.stepping import run_step
from model.engine.core.tables import labelled
from model.engine.core.unknown_events import is_known_event, warn_if_unknown
from model.engine.core.values import as_int
from model.engine.primitives import describe, text_in

if TYPE_CHECKING:
    from model.engine.core.dispatch import Dispatch
    from model.engine.core.fast_paths import Arrival, Shortcut
    from model.engine.core.machine import Facade, Fields, Listener, Memory, Offer, Timer, Variables
    from model.engine.core.tables import Tables
    from model.engine.primitives import Host, Json

# Shared by every new character, since they are only ever replaced.
_NO_HISTORY: dict[int, Memory] = {}
_NO_MARKS: dict[str, int] = {}
_NOTHING_ASSIGNED: dict[str, bool] = {}
_NO_TIMERS: list[Timer] = []
_NO_BACKUP: Variables = {}


def new_machine(tables: Tables, facade: Facade, host: Host | None, seed: int) -> Machine:
    """It is in no state until `start_machine` or `restore_machine`."""
    if host is not None:
        is_complete_host(tables, host)
    variables: Variables = {}
    for variable in tables.states[0].variables:
        if host is None or not variable.game:
            variables[variable.slot] = variable.default
    m = Machine(
        tables=tables,
        facade=facade,
        host=host,
        game=host,
        configuration=configuration_of(tables, {}),
        variables=variables,
        backup={} if tables.backs_up else _NO_BACKUP,
        history=_NO_HISTORY,
        used=_NO_MARKS,
        assigned=_NOTHING_ASSIGNED,
        timers=_NO_TIMERS,
        offers=NO_OFFERS,
        tallies=[0] * (len(tables.states) + tables.lanes - 1),
        dice=first_roll(seed),
        fields=NO_FIELDS,
    )
    observe(m, None)
    return m


def start_machine(m: Machine) -> None:
    announce_machine(m)
    take_step(m, planned(plan_entry(m.tables, labelled(m.tables, m.tables.states[0].initial))), NO_FIELDS)
    announce_machine(m)


def take_step(m: Machine, dispatch: Dispatch, fields: Fields) -> bool:
    """Runs a step, delivers its effects and reports any failure. True if something took the cause."""
    taken = run_step(m, dispatch, fields)
    if m.effects is not None:
        deliver_effects(m)
    if m.failure is None and m.member is None:
        return taken
    return succeeded(m) and taken


def send_event(m: Machine, _event: str, fields: Fields) -> bool:
    """True if a transition took the event. This is the quick way, which falls back on the full one."""
    shortcut = m.configuration.shortcuts.get(_event)
    if shortcut is None or m.quick_until == 0 or m.busy:
        return _send_in_full(m, _event, fields)
    if shortcut.scripted:
        m.fields = fields
        if shortcut.guard is not None and not shortcut.guard(m, m.variables):
            shortcut = _next_that_holds(m, shortcut)
        if shortcut.action is not None and m.failure is None:
            shortcut.action(m, m.variables)
        if m.failure is not None:
            return succeeded(m)
    m.configuration = shortcut.target
    arrival = shortcut.arrivals
    if arrival is not None:
        m.tallies[arrival.index] += 1
        m.tallies[arrival.time_index] = m.now
        if arrival.following is not None:
            _count_arrivals(m, arrival.following)
    return shortcut.taken


def _next_that_holds(m: Machine, failed: Shortcut) -> Shortcut:
    """The last one has no guard. This and the next recurse, since short loops defeat LuaJIT."""
    shortcut = failed if failed.otherwise is None else failed.otherwise
    if shortcut.guard is None or shortcut.guard(m, m.variables):
        return shortcut
    return _next_that_holds(m, shortcut)


def _count_arrivals(m: Machine, arrival: Arrival) -> None:
    m.tallies[arrival.index] += 1
    m.tallies[arrival.time_index] = m.now
    if arrival.following is not None:
        _count_arrivals(m, arrival.following)


def _send_in_full(m: Machine, given: Json, fields: Fields) -> bool:
    name = event_name(m, given)
    if name is None or not is_free(m):
        return False
    if m.observers is not None and is_recorded(m):
        record_input(m, _described_event(m.tables, name, fields))
    configuration = m.configuration
    dispatch = dispatch_event(m.tables, configuration, name)
    # A tap would not hear of an event that took a shortcut.
    if not dispatch.was_sent and tap_of(m) is None and is_known_event(m.tables, name):
        dispatch.was_sent = True
        shortcut = shortcut_for(m.tables, configuration, dispatch)
        if shortcut is not None and name in configuration.events:
            configuration.shortcuts[name] = shortcut
    return take_step(m, dispatch, fields)


def event_name(m: Machine, given: Json) -> str | None:
    """Refuses what is no name, and warns of an unknown one."""
    name = text_in(given)
    if name is None:
        refuse("type", f"an event is sent by its name, not as {describe(given)}")
    elif name not in m.tables.known_events:
        warn_if_unknown(m, name)
    return name


def _described_event(tables: Tables, name: str, fields: Fields) -> dict[str, Json]:
    event = tables.events_by_name.get(name)
    if event is None:
        return {"send": "", "name": name, "fields": fields.copy()}
    by_id: dict[str, Json] = {}
    for parameter in event.parameters:
        value = as_declared(tables, fields.get(parameter.name), parameter.type)
        if value is not None:
            by_id[parameter.id] = value
    return {"send": event.id, "name": name, "fields": by_id}


def refresh_machine(m: Machine, choices_only: bool) -> None:
    """Looks at the game again without time passing: tries always-transitions and renews the menu."""
    if not is_free(m):
        return
    record_input(m, {"refresh": True, "choices_only": choices_only})
    m.stale = False
    moved = not choices_only and run_step(m, dispatch_cause(m.tables, m.configuration, ALWAYS), NO_FIELDS)
    if not choices_only and STALLED in m.variables and m.failure is None:
        run_step(m, planned(plan_restart(m.tables, m.configuration)), NO_FIELDS)
    if (not moved or can_continue(m)) and m.failure is None:
        renew_menu(m)
    deliver_effects(m)
    succeeded(m)


def current_offers(m: Machine) -> list[Offer]:
    """A stale menu is renewed first. That is an input like any other, so recordings hold it."""
    if not m.busy and (can_continue(m) or (m.stale and m.configuration.live_choices)):
        refresh_machine(m, True)
    m.stale = m.stale and m.busy
    return m.offers


def choose_offer(m: Machine, which: Json, first: int) -> bool:
    """Takes a choice by its id, or by its place in the menu, counted from `first`."""
    wake_in_world(m)
    offers = current_offers(m)
    for index in range(len(offers)):
        choice = offers[index].choice
        if as_int(which) == first + index or text_in(which) == choice.id:
            if not is_free(m):
                return False
            record_input(m, {"choose": choice.id})
            # The guard is not asked again: what was offered can be taken.
            return take_step(m, planned(plan_for(m.tables, m.configuration, [choice], m.history)), NO_FIELDS)
    refuse("choice", f"{m.tables.key} offers {len(offers)} choices, and {describe(which)} is not one")
    return False


def current_line_of(m: Machine) -> PendingEffect | None:
    """The line that a scene is waiting on."""
    current_offers(m)
    scene = speaking_scene(m)
    line = None if scene is None else beat_of(m, scene)
    if scene is None or line is None:
        return None
    return PendingEffect(kind="line", name=line.id, values=line_values(m, scene, line))


def go_to_next_line(m: Machine) -> bool:
    """False if no scene is waiting on a line, or if the line is a menu's prompt, which needs a choice."""
    wake_in_world(m)
    current_offers(m)
    scene = speaking_scene(m)
    line = None if scene is None else beat_of(m, scene)
    if scene is None or line is None or has_own_offer(scene, m.offers) or not is_free(m):
        return False
    record_input(m, {"next": True})
    onward = Operation(kind="go to beat", state=m.tables.states[scene.state], id=line.following)
    return take_step(m, planned(Plan(target=m.configuration, operations=[onward], unsettled=True)), NO_FIELDS)


def force_dice(m: Machine, fractions: list[float], repeats: bool) -> None:
    """For tests: the next dice give these, from 0 (lowest) to 1. With `repeats`, the last one stays."""
    if not is_free(m):
        return
    record_input(m, {"rolls": fractions.copy(), "repeat": repeats})
    rolls: list[int] = []
    for fraction in fractions:
        rolls.append(roll_for(fraction))
    m.forced = ForcedRolls(rolls, repeats) if rolls else None
    observe(m, m.observers)


def add_listener(m: Machine, listener: Listener) -> None:
    observers = observers_of(m)
    observers.listeners.append(listener)
    observe(m, observers)


def remove_listener(m: Machine, listener: Listener) -> None:
    observers = observers_of(m)
    kept: list[Listener] = []
    for each in observers.listeners:
        if each is not listener:
            kept.append(each)
    observers.listeners = kept
    observe(m, observers)
