"""Keeps every character's recent past, so cheaply that its ticks can stay on their quick way.

The engine is deterministic, so a tape needs only a snapshot, the host's answers and the inputs. The frames
between two inputs are not noted, since the clocks show them. The editor plays a tape to get a recording.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.machine import observe, tap_of
from model.engine.core.saving import snapshot_of
from model.engine.link.records import Reel, Tape, Watch
from model.engine.primitives import is_text, list_in, number_in, text_in

if TYPE_CHECKING:
    from model.engine.core.machine import Fields, Machine
    from model.engine.link.records import Link, LinkedCharacter
    from model.engine.primitives import Json

KEPT_SECONDS: float = 600.0
MOST_KEPT_ITEMS: int = 600000
"""Ten minutes of sixteen answers a frame."""
_REEL_SECONDS: float = 60.0
_REEL_ITEMS: int = 8000
_SNAPSHOT_ITEMS: int = 200
LARGEST_PIECE: int = 200000


def tape_entry(m: Machine, tape: Tape, entry: Fields) -> None:
    """A character that cannot take the quick way has time among its inputs on every frame, as a number."""
    asked = text_in(entry.get("query", entry.get("game")))
    if asked is not None:
        tape.answers[asked].append(entry["value"])
        return
    item: Json = entry
    if "held" not in entry and "nested" not in entry:
        ticks = number_in(entry.get("tick"))
        item = entry.get("advance", item) if ticks is None or ticks == 0 else -ticks
    tape.inputs.append(m.now)
    tape.inputs.append(m.lead)
    tape.inputs.append(item)


def plain_fields(fields: Fields) -> Fields:
    """An undeclared event may carry the game's own objects, which a tape must not keep."""
    plain: Fields = {}
    for name in sorted(fields):
        value = fields[name]
        if is_text(value) or (list_in(value) is None and number_in(value) is not None):
            plain[name] = value
    return plain


def tape_size(tape: Tape) -> int:
    size = len(tape.inputs)
    for id in sorted(tape.answers):
        size += len(tape.answers[id])
    return size


def restart_tape(link: Link, character: LinkedCharacter, m: Machine) -> None:
    """Forgets the past, which does not lead to this present. The machine must be at rest."""
    character.tape = None
    _begin_piece(link, character, m, _new_piece(link, m, True))
    if link.watch is not None and link.watch.character is character:
        link.watch = Watch(character=character, backlog=[])


def _new_piece(link: Link, m: Machine, is_first: bool) -> Tape:
    snapshot = snapshot_of(m)
    return Tape(snapshot=snapshot, tick=m.now, begun=link.now, is_first=is_first)


def _begin_piece(link: Link, character: LinkedCharacter, m: Machine, tape: Tape) -> None:
    for name in sorted(m.tables.queries):
        tape.answers[m.tables.queries[name].id] = []
    for variable in m.tables.states[0].variables:
        if variable.game:
            tape.answers[variable.id] = []
    character.tape = tape
    tap = tap_of(m)
    if tap is not None and m.host is not None:
        tap.game = link.platform.stand_in(m, tape.answers)
        observe(m, m.observers)


def is_reel_due(link: Link, m: Machine, tape: Tape) -> bool:
    """A failure may leave out an answer, so a snapshot follows it soon."""
    age = link.now - tape.begun
    size = tape_size(tape)
    has_news = size > 0 or (m.now != tape.tick and not m.configuration.idle)
    return size >= _REEL_ITEMS or (has_news and age >= _REEL_SECONDS) or (tape.has_failure and age >= 1.0)


def finish_reel(link: Link, character: LinkedCharacter, m: Machine, tape: Tape) -> None:
    """The machine must be at rest."""
    # First, since it may give a sleeping character its time.
    following = _new_piece(link, m, False)
    following.reels = tape.reels
    size = tape_size(tape)
    if size > LARGEST_PIECE:
        restart_tape(link, character, m)
        return
    watch = link.watch
    if watch is not None and watch.character is character:
        backlog = watch.backlog + [link.platform.pack(unsent_piece(m, tape, watch))]
        link.watch = Watch(character=character, backlog=backlog)
    packed = link.platform.pack(unsent_piece(m, tape, Watch(character=character, backlog=[])))
    tape.reels.append(Reel(packed, size + _SNAPSHOT_ITEMS, min(link.now - tape.begun, _REEL_SECONDS)))
    _drop_old_reels(tape.reels)
    _begin_piece(link, character, m, following)


def _drop_old_reels(reels: list[Reel]) -> None:
    size = 0
    seconds = 0.0
    for reel in reels:
        size += reel.size
        seconds += reel.seconds
    while size > MOST_KEPT_ITEMS or seconds - reels[0].seconds >= KEPT_SECONDS:
        oldest = reels.pop(0)
        size -= oldest.size
        seconds -= oldest.seconds


def unsent_piece(m: Machine, tape: Tape, watch: Watch) -> Fields:
    """What the watch has not had of the unfinished piece, which it then counts as had."""
    answers: Fields = {}
    for id in sorted(tape.answers):
        given = tape.answers[id]
        sent = watch.answers.get(id, 0)
        if len(given) > sent:
            answers[id] = given[sent:]
            watch.answers[id] = len(given)
    clock: list[Json] = [m.now, m.lead]
    piece: Fields = {
        "type": "tape",
        "id": watch.character.number,
        "fingerprint": m.tables.fingerprint,
        "inputs": tape.inputs[watch.inputs :],
        "answers": answers,
        "clock": clock,
    }
    watch.inputs = len(tape.inputs)
    if not watch.has_snapshot:
        watch.has_snapshot = True
        piece["snapshot"] = tape.snapshot
        piece["hosted"] = m.host is not None
        piece["first"] = tape.is_first
    return piece
