"""Sends the editor one character's tape: its past, a piece to a frame, and then its present."""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.failures import update_clocks
from model.engine.link.records import Watch, is_at_rest, tell_editor
from model.engine.link.tapes import LARGEST_PIECE, finish_reel, restart_tape, tape_size, unsent_piece

if TYPE_CHECKING:
    from model.engine.core.machine import Machine
    from model.engine.link.records import Link, LinkedCharacter
    from model.engine.primitives import Json

_QUIET_SECONDS: float = 0.1
"""How long the editor may wait for frames in which no transition was taken and no line was said."""
_MOST_AHEAD: int = 1048576
"""The next piece waits while the editor has yet to take this many bytes."""


def start_watch(link: Link, character: LinkedCharacter, m: Machine) -> None:
    """The past ends at a new snapshot, so the editor has the present even if it cannot play the past."""
    link.watch = None
    if character.tape is not None and is_at_rest(m):
        finish_reel(link, character, m, character.tape)
    backlog: list[Json] = []
    if character.tape is not None:
        for reel in character.tape.reels:
            backlog.append(reel.packed)
    link.watch = Watch(character=character, backlog=backlog)


def serve_watch(link: Link, watch: Watch) -> None:
    is_due = watch.is_urgent or len(watch.backlog) > 0 or link.now - watch.sent_at >= _QUIET_SECONDS
    if not is_due or link.platform.unsent() > _MOST_AHEAD:
        return
    if watch.backlog:
        piece = link.platform.unpack(watch.backlog.pop(0))
        piece["behind"] = len(watch.backlog) + 1
        tell_editor(link, piece)
        return
    m = link.platform.find(watch.character.number)
    tape = watch.character.tape
    if m is None or tape is None or not is_at_rest(m):
        return
    update_clocks(m)
    size = tape_size(tape)
    if size > LARGEST_PIECE:
        restart_tape(link, watch.character, m)
    elif watch.is_urgent or size != watch.sent_size or m.now != watch.sent_tick or m.lead != watch.sent_lead:
        present = unsent_piece(m, tape, watch)
        present["behind"] = 0
        tell_editor(link, present)
    watch.is_urgent = False
    watch.sent_at = link.now
    watch.sent_size = size
    watch.sent_tick = m.now
    watch.sent_lead = m.lead
