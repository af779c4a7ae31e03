"""Puts a snapshot back, also into a chart that has been edited since. No action runs here.

New parts of a chart may read an event's fields, and a restore has no event. So an expression that faults
here gives way to a fallback.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from model.engine.core.actions import shown_values
from model.engine.core.clock import HALF, present_time, ticks_within, time_at
from model.engine.core.configurations import key_of, shut_down_configuration
from model.engine.core.cooldowns import insert_cooldown
from model.engine.core.dice import roll
from model.engine.core.enums import as_declared, count_options, for_game, restored_value, zero_of
from model.engine.core.failures import refuse, take_failure
from model.engine.core.machine import Memory, Offer, PendingEffect, RaisedEvent, watch_timers
from model.engine.core.menus import offer_of
from model.engine.core.plans import plan_for
from model.engine.core.saving import roll_key
from model.engine.core.scene_saves import redirected_position, return_to_position, return_to_task
from model.engine.core.scene_timers import has_right_timer
from model.engine.core.scenes import is_resting, keep_line_values, open_choices, waits_on
from model.engine.core.snapshots import read_snapshot
from model.engine.core.state_matching import compatible_survivors, surviving_configuration
from model.engine.core.tables import entry_time_index, is_history, is_inside, rolls_of, transitions_of
from model.engine.core.timers import delay_of, insert_timer, new_timer, start_timer, timer_in_scene
from model.engine.core.tuning import inherited_value, resume_variant
from model.engine.core.values import show
from model.engine.core.variables import clamped
from model.engine.core.variants import USED

if TYPE_CHECKING:
    from model.engine.core.machine import Fields, Machine
    from model.engine.core.snapshots import SavedEntry, Snapshot
    from model.engine.core.tables import (
        Phrase,
        SceneRow,
        Signature,
        StateRow,
        Tables,
        TransitionRow,
        VariableRow,
    )
    from model.engine.primitives import Json

_MOST_DECISIONS: int = 100


@dataclass(eq=False, slots=True)
class Restoration:
    saved: Snapshot
    reshaped: bool
    """Whether the tree of states has changed."""
    altered: bool = False
    """Whether a state or a value is not as it was saved."""
    displaced: bool = False
    """Whether a scene, or its menu, is not as it was saved."""
    evaluated: bool = False
    """Whether an expression was worked out, which may have asked the game."""


def put_back(m: Machine, given: Json) -> Restoration | None:
    """Takes a new machine. The caller then catches up with what the edits have made due."""
    saved = read_snapshot(m.tables, given)
    if saved is None:
        return None
    work = Restoration(saved=saved, reshaped=saved.shape != m.tables.shape)
    _restore_clocks(m, saved)
    m.dice = saved.chance
    m.used = saved.used.copy()
    m.stale = saved.stale
    _restore_history(m, saved)
    if saved.shut_down:
        m.configuration = shut_down_configuration(m.tables)
    else:
        m.configuration = surviving_configuration(m.tables, saved.states, m.history)
    work.altered = not _has_leaves(m, saved.states)
    if work.altered and not work.reshaped:
        refuse("snapshot", "the snapshot is damaged: its states cannot be active together in this chart")
        return None
    for id in sorted(saved.visits):
        if id in m.tables.by_id:
            m.tallies[m.tables.by_id[id].index] = saved.visits[id]
    if work.reshaped or saved.format == 1:
        _infer_past(m, saved)
    resume_variant(m, saved.variant)
    _restore_through_decisions(m, work)
    if not m.configuration.finished:
        _restore_timers(m, work)
        _restore_scenes(m, work)
        _restore_menu(m, work)
        for scene in m.configuration.scenes:
            work.displaced = work.displaced or not has_right_timer(m, scene)
        watch_timers(m)
    cues: list[PendingEffect] = []
    for entry in saved.cues:
        cue = _restored_cue(m, work, entry)
        if cue is not None:
            cues.append(cue)
    m.cues = cues if cues else None
    return work


def _faulted(m: Machine, work: Restoration) -> bool:
    """Follows each expression that is worked out."""
    work.evaluated = True
    return take_failure(m) is not None


def _restore_clocks(m: Machine, saved: Snapshot) -> None:
    """Both carry on from their readings, even if the number of ticks per second has changed."""
    m.now = saved.clock
    is_paced = m.tables.ticks_per_second > 0
    if ticks_within(m.tables, saved.lead) <= 0 if is_paced else abs(saved.lead) <= HALF:
        m.lead = saved.lead
    if saved.time is not None:
        m.time = saved.time - present_time(m)


def _has_leaves(m: Machine, paths: list[list[str]]) -> bool:
    named: dict[str, bool] = {}
    for path in paths:
        named[path[-1]] = True
    for leaf in m.configuration.leaves:
        if leaf.id not in named:
            return False
    return len(paths) == len(m.configuration.leaves)


def _restore_history(m: Machine, saved: Snapshot) -> None:
    m.history = {}
    for id in sorted(saved.history):
        history = m.tables.by_id.get(id)
        if history is not None and is_history(history):
            parent = history.ancestors[0]
            states: list[StateRow] = []
            for state in compatible_survivors(m.tables, saved.history[id]):
                kept = state
                while history.kind == "history" and is_inside(kept.ancestors[0], parent):
                    kept = kept.ancestors[0]
                if is_inside(state, parent) and kept not in states:
                    states.append(kept)
            if states:
                m.history[history.index] = Memory(
                    states, key_of(states), saved.pauses.get(id) if history.keeps_timers else None
                )


def _infer_past(m: Machine, saved: Snapshot) -> None:
    """Marks what the character must have entered and chosen to be where it is."""
    pending = sorted(saved.visits) + sorted(saved.used)
    for state in m.configuration.states:
        pending.append(state.id)
    for id in sorted(saved.history):
        for path in saved.history[id]:
            pending.extend(path[max(0, len(path) - 1) :])
    seen: dict[str, bool] = {}
    while pending:
        id = pending.pop(len(pending) - 1)
        if id not in seen:
            seen[id] = True
            pending.extend(_mark_as_past(m, saved, id))


def _mark_as_past(m: Machine, saved: Snapshot, id: str) -> list[str]:
    """Gives the ids of what must have come before it."""
    state = m.tables.by_id.get(id)
    if state is not None:
        m.tallies[state.index] = saved.visits.get(id, 1)
        return state.implies + [state.ancestors[0].id]
    transition = m.tables.transitions_by_id.get(id)
    if transition is None:
        return []
    if saved.format == 1:
        m.used[id] = USED
    return [m.tables.states[transition.source].id]


def _restore_through_decisions(m: Machine, work: Restoration) -> None:
    """A state that has become a decision is left at once, by the branch that holds."""
    fresh = m.variables
    for _count in range(_MOST_DECISIONS):
        m.variables = fresh.copy()
        m.assigned = {}
        for state in m.tables.states:
            if state.visits_slot != "" and m.tallies[state.index] > 0:
                m.variables[state.visits_slot] = m.tallies[state.index]
        for state in [m.tables.states[0]] + m.configuration.states:
            _restore_state(m, work, state)
        branch = _open_branch(m, work)
        if branch is None:
            break
        m.configuration = plan_for(m.tables, m.configuration, [branch], m.history).target
    for state in m.configuration.states:
        m.tallies[state.index] = max(1, m.tallies[state.index])
        m.tallies[entry_time_index(m.tables, state)] = m.now - work.saved.elapsed.get(state.id, 0)


def _open_branch(m: Machine, work: Restoration) -> TransitionRow | None:
    for branch in m.configuration.always:
        if m.tables.states[branch.source].kind == "decision":
            if branch.guard is None:
                return branch
            holds = branch.guard(m, m.variables)
            if not _faulted(m, work) and holds:
                return branch
    return None


def _restore_state(m: Machine, work: Restoration, state: StateRow) -> None:
    v = m.variables
    for variable in state.variables:
        if m.host is None or not variable.game:
            _restore_variable(m, work, variable)
    if state.visits_slot != "":
        v[state.visits_slot] = max(1, m.tallies[state.index])
    if state.since_slot != "":
        v[state.since_slot] = m.now - work.saved.elapsed.get(state.id, 0)
    if state.seconds_slot != "":
        v[state.seconds_slot] = time_at(m, m.now - work.saved.elapsed.get(state.id, 0), 0.0)
        if state.id in work.saved.elapsed_time:
            v[state.seconds_slot] = present_time(m) - work.saved.elapsed_time[state.id]
    for slot in rolls_of(state.transitions):
        key = roll_key(slot)
        v[slot] = work.saved.rolls[key] if key in work.saved.rolls else roll(m)


def _restore_variable(m: Machine, work: Restoration, variable: VariableRow) -> None:
    """One that neither a script nor the game has set takes the chart's present value."""
    before = work.saved.variables.get(variable.id)
    kept = restored_value(m.tables, work.saved.options, before, variable.type)
    value = kept
    # A format 1 save does not say what the game set, so any value but the chart's own may be the game's.
    is_default = work.saved.format == 1 and variable.argument is None and value == variable.default
    if value is not None and variable.id in work.saved.assigned and not (variable.game or is_default):
        m.assigned[variable.id] = True
    elif variable.setting:
        value = inherited_value(m, variable)
        work.altered = work.altered or work.saved.constants.get(variable.id, "") != variable.constant
    elif value is None or work.saved.constants.get(variable.id, "") != variable.constant:
        value = variable.default
        if variable.argument is not None:
            m.variables[variable.slot] = value
            given = as_declared(m.tables, variable.argument(m, m.variables), variable.type)
            if not _faulted(m, work) and given is not None:
                value = given
    m.variables[variable.slot] = clamped(variable, value)
    if (
        variable.type in m.tables.enums
        and kept is not None
        and count_options(show(kept)) == count_options(show(before))
    ):
        before = kept  # Other names, or another order, are no change.
    if before is not None and show(before) != show(m.variables[variable.slot]):
        work.altered = True


def _restore_timers(m: Machine, work: Restoration) -> None:
    wanted = transitions_of(m.configuration.states, "after")
    unstarted: dict[str, TransitionRow] = {}
    for transition in wanted:
        unstarted[transition.id] = transition
    for entry in work.saved.timers:
        event = _saved_event_of(m.tables, entry) if entry.kind == "event" else None
        if event is not None:
            raised = RaisedEvent(event.name, _restored_fields(m.tables, work, event, entry))
            insert_timer(m, new_timer(m, entry.left, entry.in_seconds, None, raised))
        elif entry.kind == "transition" and _runs_on(m, entry, unstarted):
            timed = m.tables.transitions_by_id[entry.id]
            insert_timer(m, new_timer(m, entry.left, entry.in_seconds, timed, None))
            unstarted.pop(entry.id, None)
        elif entry.kind == "cooldown" and entry.id in m.tables.transitions_by_id:
            cooled = m.tables.transitions_by_id[entry.id]
            if cooled.cooldown == ("seconds" if entry.in_seconds else "ticks"):
                insert_cooldown(m, cooled, entry.left)
    for id in work.saved.spent:
        unstarted.pop(id, None)
    for transition in wanted:
        if transition.id in unstarted:
            delay = delay_of(m, transition)
            start_timer(m, transition, 1 if transition.delay is not None and _faulted(m, work) else delay)


def _runs_on(m: Machine, timer: SavedEntry, unstarted: dict[str, TransitionRow]) -> bool:
    """One whose unit has changed starts again. A scene's is checked once the scene has found its place."""
    transition = m.tables.transitions_by_id.get(timer.id)
    if transition is None or transition.kind != "after" or transition.in_seconds != timer.in_seconds:
        return False
    scene = m.tables.states[transition.source].scene
    if transition.beat is None or scene is None:
        return timer.id in unstarted
    return scene.state in m.configuration.active and timer_in_scene(m, scene) is None


def _restore_scenes(m: Machine, work: Restoration) -> None:
    for id in sorted(work.saved.scenes):
        state = m.tables.by_id.get(id)
        if state is not None and state.scene is not None and state.index not in m.configuration.active:
            _restore_scene(m, work, state.scene)
    for scene in m.configuration.scenes:
        if not (_restore_scene(m, work, scene) and is_resting(m, scene)):
            work.displaced = True


def _restore_scene(m: Machine, work: Restoration, scene: SceneRow) -> bool:
    position = work.saved.scenes.get(m.tables.states[scene.state].id)
    if position is None:
        position = redirected_position(m.tables, scene, work.saved.states)
    is_same = return_to_position(m, scene, position)
    if position is not None and scene.state in m.configuration.active:
        return_to_task(m, scene, position.task, work.saved.options)
    line = waits_on(m, scene, "line")
    if line is not None and position is not None:
        keep_line_values(m, scene, _restored_values(m, work, m.tables.phrases[line.id], position.values))
    return is_same


def _restore_menu(m: Machine, work: Restoration) -> None:
    offers: list[Offer] = []
    for choice in open_choices(m):
        for slot in choice.rolls:
            if roll_key(slot) in work.saved.rolls:
                m.variables[slot] = work.saved.rolls[roll_key(slot)]
        verdict = work.saved.choices.get(choice.id)
        offer: Offer | None = None
        is_same = verdict is not None and verdict.stamp == choice.stamp
        if verdict is not None and is_same and verdict.offered:
            offer = Offer(choice, _restored_values(m, work, m.tables.phrases[choice.id], verdict.values))
        if (work.altered or not is_same) and m.configuration.scenes:
            work.displaced = True
        elif work.altered or not is_same:
            renewed = offer_of(m, choice, False)
            if not _faulted(m, work):
                offer = renewed
        if offer is not None:
            offers.append(offer)
    m.offers = offers
    if m.configuration.scenes and len(open_choices(m)) != len(sorted(work.saved.choices)):
        work.displaced = True


def _restored_values(m: Machine, work: Restoration, phrase: Phrase, saved: dict[str, str]) -> list[str]:
    """A value that the words did not show before is worked out now."""
    keys: list[str] = [] if phrase.keys is None else phrase.keys
    fresh: list[str] | None = None
    values: list[str] = []
    for index in range(len(keys)):
        if keys[index] in saved:
            values.append(saved[keys[index]])
        else:
            if fresh is None:
                fresh = shown_values(m, phrase)
                if _faulted(m, work):
                    fresh = [""] * len(keys)
            values.append(fresh[index])
    return values


def _saved_event_of(tables: Tables, entry: SavedEntry) -> Signature | None:
    for event in tables.events:
        if event.id == entry.id:
            return event
    return tables.events_by_name.get(entry.name)


def _restored_fields(tables: Tables, work: Restoration, signature: Signature, entry: SavedEntry) -> Fields:
    fields: Fields = {}
    for parameter in signature.parameters:
        value = restored_value(tables, work.saved.options, entry.fields.get(parameter.id), parameter.type)
        held = zero_of(tables, parameter.type) if value is None else value
        fields[parameter.name] = for_game(tables, held, parameter.type)
    return fields


def _restored_cue(m: Machine, work: Restoration, entry: SavedEntry) -> PendingEffect | None:
    """None if what it stood for has been deleted."""
    if entry.kind == "line" and entry.id in m.tables.phrases:
        values = _restored_values(m, work, m.tables.phrases[entry.id], entry.values)
        return PendingEffect(kind="line", name=entry.id, values=values)
    if entry.kind == "direction" and entry.id in m.tables.directions:
        return PendingEffect(kind="direction", name=entry.id)
    event = _saved_event_of(m.tables, entry) if entry.kind == "event" else None
    if event is not None:
        return PendingEffect(
            kind="broadcast", name=event.name, fields=_restored_fields(m.tables, work, event, entry)
        )
    for name in sorted(m.tables.commands):
        signature = m.tables.commands[name]
        if entry.kind == "command" and signature.id == entry.id:
            fields = _restored_fields(m.tables, work, signature, entry)
            arguments: list[Json] = []
            for parameter in signature.parameters:
                arguments.append(fields[parameter.name])
            return PendingEffect(kind="command", name=name, arguments=arguments)
    return None
