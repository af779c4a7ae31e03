"""The characters that the link knows: their arrival, their names and states, and their going."""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.machine import observe, observers_of
from model.engine.core.tables import VARIANT_SLOT
from model.engine.core.values import show
from model.engine.link.hearing import linked_character, new_tap, note_change
from model.engine.link.pausing import follow_pause
from model.engine.link.records import OPEN_LINKS, LinkedCharacter, is_at_rest, linked_chart, tell_editor
from model.engine.link.tapes import finish_reel, is_reel_due, restart_tape
from model.engine.primitives import is_longer

if TYPE_CHECKING:
    from model.engine.core.machine import Machine
    from model.engine.link.records import Link
    from model.engine.primitives import Json

_CAST_TO_A_MESSAGE: int = 200
_FRAMES_TO_A_ROUND: float = 240.0
_LONGEST_NAME: int = 200


def adopt_machine(m: Machine) -> None:
    """One that already has a tap may have taken the place of its character's last, as after a rollback."""
    link = OPEN_LINKS[0]
    known = linked_character(m)
    character = _new_character(link, m) if known is None else known
    if link.platform.find(character.number) is not m:
        character.tape = None
        observers = observers_of(m)
        observers.tap = new_tap(character.number)
        observe(m, observers)
        link.platform.keep(character.number, m)
        follow_pause(link, m)
    start_tape(link, m)


def _new_character(link: Link, m: Machine) -> LinkedCharacter:
    chart = linked_chart(link, m.tables.key)
    chart.made += 1
    link.last_number += 1
    link.size += 1
    character = LinkedCharacter(
        number=link.last_number, chart=chart, fallback_name=f"{chart.key} {chart.made}"
    )
    link.characters[character.number] = character
    link.newcomers.append(character.number)
    if chart.made == 1:
        for key in sorted(m.tables.configurations):
            m.tables.configurations[key].shortcuts = {}
    return character


def start_tape(link: Link, m: Machine) -> None:
    character = linked_character(m)
    if character is not None and character.tape is None and is_at_rest(m):
        restart_tape(link, character, m)
        note_change(link, character)


def name_character(link: Link, m: Machine, name: str) -> None:
    character = linked_character(m)
    if character is not None:
        character.given_name = name
        note_change(link, character)


def name_of(character: LinkedCharacter, m: Machine) -> str:
    name = character.given_name
    if name == "" and m.member is not None:
        name = m.member.name
    return character.fallback_name if name == "" or is_longer(name, _LONGEST_NAME) else name


def greet_newcomers(link: Link) -> None:
    """They take the settings that were set for all."""
    numbers = link.newcomers
    link.newcomers = []
    for number in numbers:
        visit_character(link, number)
        character = link.characters.get(number)
        if character is not None:
            for id in sorted(character.chart.tunings):
                link.platform.perform(number, character.chart.tunings[id])


def visit_some(link: Link) -> None:
    """Spreads the upkeep of the whole cast over a few seconds' frames."""
    link.visits_owed += max(link.size, 60) / _FRAMES_TO_A_ROUND
    while link.visits_owed >= 1.0:
        link.visits_owed -= 1.0
        if not link.unvisited:
            link.unvisited = sorted(link.characters)
        if link.unvisited:
            visit_character(link, link.unvisited.pop(len(link.unvisited) - 1))


def visit_character(link: Link, number: int) -> None:
    character = link.characters.get(number)
    if character is None:
        return
    m = link.platform.find(number)
    if m is None:
        _forget_character(link, character)
        return
    if link.is_paused:
        follow_pause(link, m)
    if character.tape is None:
        start_tape(link, m)
    elif is_reel_due(link, m, character.tape) and is_at_rest(m):
        finish_reel(link, character, m, character.tape)
    if link.phase == "attached" and name_of(character, m) != character.told_name:
        link.changed[number] = True


def _forget_character(link: Link, character: LinkedCharacter) -> None:
    link.characters.pop(character.number, None)
    link.changed.pop(character.number, None)
    link.size -= 1
    if link.phase == "attached":
        link.gone.append(character.number)
    if link.watch is not None and link.watch.character is character:
        link.watch = None


def tell_cast(link: Link) -> None:
    """Of those who have changed or gone. There is always at least one message."""
    listed: list[Json] = []
    for number in sorted(link.changed):
        character = link.characters[number]
        m = link.platform.find(number)
        if m is None:
            _forget_character(link, character)
        elif character.tape is not None:
            listed.append(_described_character(character, m))
    link.changed = {}
    for index in range(max(len(listed) - 1, 0) // _CAST_TO_A_MESSAGE + 1):
        start = index * _CAST_TO_A_MESSAGE
        some = listed[start : min(len(listed), start + _CAST_TO_A_MESSAGE)]
        tell_editor(link, {"type": "cast", "characters": some, "gone": link.gone})
        link.gone = []


def _described_character(character: LinkedCharacter, m: Machine) -> Json:
    states: list[Json] = []
    for state in m.configuration.leaves:
        states.append(state.id)
    character.told_name = name_of(character, m)
    return {
        "id": character.number,
        "name": character.told_name,
        "chart": m.tables.key,
        "fingerprint": m.tables.fingerprint,
        "variant": show(m.variables.get(VARIANT_SLOT, "")),
        "states": states,
    }
