"""A machine as plain JSON data. Everything in it goes by permanent id."""

from __future__ import annotations

from math import floor
from typing import TYPE_CHECKING

from model.engine.core.clock import present_time
from model.engine.core.enums import for_game
from model.engine.core.failures import update_clocks
from model.engine.core.plans import is_done
from model.engine.core.scene_saves import position_of, scenes_to_save
from model.engine.core.scenes import open_choices, scenes_have_ended
from model.engine.core.tables import VARIANT_SLOT, entry_time_index, rolls_of, transitions_of
from model.engine.core.timers import delay_left
from model.engine.primitives import split, whole

if TYPE_CHECKING:
    from model.engine.core.machine import Fields, Machine, PendingEffect
    from model.engine.core.tables import Phrase, Signature, StateRow
    from model.engine.primitives import Json

SNAPSHOT_FORMAT: int = 2


def snapshot_of(m: Machine) -> dict[str, Json]:
    update_clocks(m)
    snapshot: dict[str, Json] = {
        "format": SNAPSHOT_FORMAT,
        "chart": m.tables.key,
        "shape": m.tables.shape,
        "clock": m.now,
        "chance": m.dice,
        "states": _paths_of(m.configuration.leaves),
        "used": m.used.copy(),
        "assigned": sorted(m.assigned),
        "stale": m.stale,
    }
    if m.tables.option_names:
        snapshot["options"] = m.tables.option_names.copy()
    if m.configuration.finished and not m.configuration.states:
        snapshot["shut_down"] = True
    _save_variables(m, snapshot)
    _save_past(m, snapshot)
    _save_seconds(m, snapshot)
    _save_tried(m, snapshot)
    _save_timers(m, snapshot)
    _save_menu(m, snapshot)
    _save_cues(m, snapshot)
    _save_scenes(m, snapshot)
    return snapshot


def roll_key(slot: str) -> str:
    """How a snapshot knows a held roll."""
    return ":".join(split(slot, ":")[1:])


def _paths_of(states: list[StateRow]) -> list[list[str]]:
    """Each state with its ancestors, outermost first: they are the fallback if it is ever deleted."""
    paths: list[list[str]] = []
    for state in states:
        path: list[str] = []
        for outer in state.ancestors[::-1][1:]:
            path.append(outer.id)
        paths.append(path + [state.id])
    return paths


def _save_variables(m: Machine, snapshot: dict[str, Json]) -> None:
    values: dict[str, Json] = {}
    constants: dict[str, str] = {}
    rolls: dict[str, Json] = {}
    for state in [m.tables.states[0]] + m.configuration.states:
        for variable in state.variables:
            if variable.slot in m.variables and (not variable.setting or variable.id in m.assigned):
                values[variable.id] = for_game(m.tables, m.variables[variable.slot], variable.type)
            if variable.constant != "":
                constants[variable.id] = variable.constant
    for slot in rolls_of(m.configuration.always + open_choices(m)):
        if slot in m.variables:
            rolls[roll_key(slot)] = m.variables[slot]
    snapshot["variables"] = values
    if VARIANT_SLOT in m.variables:
        snapshot["variant"] = m.variables[VARIANT_SLOT]
    snapshot["constants"] = constants
    snapshot["rolls"] = rolls


def _save_past(m: Machine, snapshot: dict[str, Json]) -> None:
    history: dict[str, Json] = {}
    pauses: dict[str, Json] = {}
    for index in sorted(m.history):
        history[m.tables.states[index].id] = _paths_of(m.history[index].states)
        pause = m.history[index].pause
        if pause is not None:
            pauses[m.tables.states[index].id] = {
                "ticks": pause.ticks.copy(),
                "microseconds": pause.microseconds.copy(),
            }
    if pauses:
        snapshot["pauses"] = pauses
    visits: dict[str, int] = {}
    for state in m.tables.states[1:]:
        if m.tallies[state.index] > 0:
            visits[state.id] = m.tallies[state.index]
    elapsed: dict[str, int] = {}
    for state in m.configuration.states:
        elapsed[state.id] = m.now - m.tallies[entry_time_index(m.tables, state)]
        if state.since_slot != "":
            # A history that keeps timers has moved it.
            elapsed[state.id] = m.now - whole(m.variables[state.since_slot])
    snapshot["history"] = history
    snapshot["visits"] = visits
    snapshot["elapsed"] = elapsed


def _save_seconds(m: Machine, snapshot: dict[str, Json]) -> None:
    """In whole numbers, which every writer of JSON keeps."""
    time = present_time(m)
    picoseconds = floor(m.lead * 1000000.0 + 0.5)
    elapsed: dict[str, int] = {}
    for state in m.configuration.states:
        if state.seconds_slot != "":
            elapsed[state.id] = time - whole(m.variables[state.seconds_slot])
    if time != 0 or picoseconds != 0:
        snapshot["seconds"] = {"clock": time, "lead": picoseconds, "elapsed": elapsed}


def _save_tried(m: Machine, snapshot: dict[str, Json]) -> None:
    """What has already had its chance to fire, so that a later version can tell what is new."""
    complete: list[StateRow] = []
    ids: list[str] = []
    for state in m.configuration.states:
        if is_done(state, m.configuration.active) and scenes_have_ended(m, state):
            complete.append(state)
            ids.append(state.id)
    tried: dict[str, str] = {}
    for transition in m.configuration.always + transitions_of(complete, "done"):
        tried[transition.id] = transition.stamp
    snapshot["done"] = ids
    snapshot["tried"] = tried


def _save_timers(m: Machine, snapshot: dict[str, Json]) -> None:
    timers: list[Json] = []
    running: dict[int, bool] = {}
    for timer in m.timers:
        entry: dict[str, Json] = {}
        if timer.event is not None:
            entry = _saved_event(m.tables.events_by_name[timer.event.name], timer.event.fields)
        elif timer.transition is not None:
            entry["transition"] = timer.transition.id
            running[timer.transition.index] = True
        elif timer.cools is not None:
            entry["cooldown"] = timer.cools.id
        entry["left"] = delay_left(m, timer)
        if timer.in_seconds:
            entry["in_seconds"] = True
        timers.append(entry)
    spent: list[str] = []
    for transition in transitions_of(m.configuration.states, "after"):
        if transition.index not in running:
            spent.append(transition.id)
    snapshot["timers"] = timers
    snapshot["spent"] = spent


def _save_menu(m: Machine, snapshot: dict[str, Json]) -> None:
    offered: dict[int, list[str]] = {}
    for offer in m.offers:
        offered[offer.choice.index] = offer.values
    choices: list[Json] = []
    for choice in open_choices(m):
        values = _saved_values(m.tables.phrases[choice.id], offered.get(choice.index, []))
        choices.append(
            {"id": choice.id, "stamp": choice.stamp, "offered": choice.index in offered, "values": values}
        )
    snapshot["choices"] = choices


def _save_cues(m: Machine, snapshot: dict[str, Json]) -> None:
    waiting: list[PendingEffect] = [] if m.cues is None else m.cues
    cues: list[Json] = []
    for cue in waiting if m.outbox is None else waiting + m.outbox:
        if cue.values is not None:
            cues.append({"line": cue.name, "values": _saved_values(m.tables.phrases[cue.name], cue.values)})
        elif cue.kind == "direction":
            cues.append({"direction": cue.name})
        elif cue.fields is not None:
            cues.append(_saved_event(m.tables.events_by_name[cue.name], cue.fields))
        elif cue.kind == "command" and cue.arguments is not None:
            cues.append(_saved_command(m.tables.commands[cue.name], cue.arguments))
    snapshot["cues"] = cues


def _save_scenes(m: Machine, snapshot: dict[str, Json]) -> None:
    scenes: dict[str, Json] = {}
    for scene in scenes_to_save(m):
        position = position_of(m, scene)
        saved: dict[str, Json] = {
            "beat": position.beat,
            "played": position.played,
            "values": position.values,
            "after": position.after,
            "fallbacks": position.fallbacks,
            "section": position.section,
            "calls": position.calls,
        }
        if position.task is not None:
            saved["task"] = {"stamp": position.task.stamp, "arguments": position.task.arguments}
        scenes[m.tables.states[scene.state].id] = saved
    if scenes and not m.configuration.finished:
        snapshot["scenes"] = scenes


def _saved_values(phrase: Phrase, values: list[str]) -> dict[str, str]:
    by_key: dict[str, str] = {}
    if phrase.keys is not None:
        for index in range(len(values)):
            by_key[phrase.keys[index]] = values[index]
    return by_key


def _saved_event(event: Signature, fields: Fields) -> dict[str, Json]:
    by_id: dict[str, Json] = {}
    for parameter in event.parameters:
        by_id[parameter.id] = fields[parameter.name]
    return {"event": event.id, "name": event.name, "fields": by_id}


def _saved_command(signature: Signature, arguments: list[Json]) -> dict[str, Json]:
    by_id: dict[str, Json] = {}
    for index in range(len(arguments)):
        by_id[signature.parameters[index].id] = arguments[index]
    return {"command": signature.id, "fields": by_id}
