"""A tap's functions: what the link does when a character takes an input, moves or fails."""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.machine import Tap, tap_of
from model.engine.link.records import OPEN_LINKS, tell_editor
from model.engine.link.tapes import plain_fields, tape_entry
from model.engine.link.watching import serve_watch
from model.engine.primitives import map_in, text_in

if TYPE_CHECKING:
    from model.engine.core.machine import EffectKind, Failure, Fields, Machine
    from model.engine.link.records import Link, LinkedCharacter

_KEPT_FAULTS: int = 20


def new_tap(number: int) -> Tap:
    return Tap(
        number=number,
        on_entry=_hear_entry,
        on_use=_hear_use,
        on_failure=_hear_failure,
        on_report=_hear_report,
    )


def linked_character(m: Machine) -> LinkedCharacter | None:
    tap = tap_of(m)
    return None if tap is None else OPEN_LINKS[0].characters.get(tap.number)


def note_change(link: Link, character: LinkedCharacter) -> None:
    link.changed[character.number] = True
    hasten_watch(link, character)


def hasten_watch(link: Link, character: LinkedCharacter) -> None:
    if link.watch is not None and link.watch.character is character:
        link.watch.is_urgent = True


def _hear_entry(m: Machine, entry: Fields) -> None:
    character = linked_character(m)
    if character is None or character.tape is None:
        return
    fields = map_in(entry["fields"]) if text_in(entry.get("send")) == "" else None
    if fields is None:
        tape_entry(m, character.tape, entry)
    else:
        plain = entry.copy()
        plain["fields"] = plain_fields(fields)
        tape_entry(m, character.tape, plain)
    if "shut_down" in entry:
        note_change(OPEN_LINKS[0], character)


def _hear_use(m: Machine, kind: EffectKind, id: str) -> None:
    link = OPEN_LINKS[0]
    character = linked_character(m)
    if character is None:
        return
    chart = character.chart
    if kind == "entry":
        note_change(link, character)
    else:
        chart.counts[id] = chart.counts.get(id, 0) + 1
        hasten_watch(link, character)
    may_stop = chart.stops_only == 0 or chart.stops_only == character.number
    if may_stop and id in chart.breakpoints and link.stop is None:
        link.stop = {"type": "paused", "id": character.number, "element": id, "clock": m.now}


def _hear_failure(m: Machine) -> None:
    """The clock is about to go back, so this is the only trace of a frame that failed."""
    character = linked_character(m)
    if character is not None and character.tape is not None:
        character.tape.has_failure = True
        tape_entry(m, character.tape, {"fault": True})


def _hear_report(m: Machine, failure: Failure) -> None:
    """The report may end the game, so the editor is told now."""
    link = OPEN_LINKS[0]
    character = linked_character(m)
    site = failure.site
    if character is None or site is None:
        return
    place = f"{m.tables.key} {site.element} {site.expression}"
    if place in link.fault_times and link.now - link.fault_times[place] < 1.0:
        return
    link.fault_times[place] = link.now
    message: Fields = {
        "type": "fault",
        "id": character.number,
        "chart": m.tables.key,
        "element": site.element,
        "state": site.state,
        "expression": site.expression,
        "reason": failure.reason,
    }
    link.faults.append(message)
    if len(link.faults) > _KEPT_FAULTS:
        link.faults.pop(0)
    if link.watch is not None and link.watch.character is character:
        link.watch.is_urgent = True
        serve_watch(link, link.watch)
    tell_editor(link, message)
