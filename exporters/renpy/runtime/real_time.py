"""The seconds that the play label lets pass: at a menu that has a time limit, and at a scene's `wait`."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING, Any

from exporters.renpy.runtime.running_character import RunningCharacter

if TYPE_CHECKING:
    from exporters.renpy.runtime.npc import SavedCharacter

    renpy: Any

COUNTDOWN_SCREEN = "timed_choice"
COUNTDOWN_FRAME = 0.03
LONGEST_COUNTDOWN_FRAME = 0.25
"""A longer gap was spent in the game menu, and does not count against the player."""
TIMED_OUT = "timed out"


class MenuCountdown(object):
    """Gives the character real time while a menu is up, and goes to `label` once the menu is out of date."""

    def __init__(self, npc: SavedCharacter, label: str, seconds: float) -> None:
        self._npc, self._label, self._seconds, self._left = npc, label, seconds, seconds
        self._menu = npc._read(RunningCharacter.offered_ids)
        self._last_frame: float | None = None

    def show(self) -> None:
        """It lasts for one interaction, so no save holds it."""
        if renpy.in_fixed_rollback() and renpy.roll_forward_info() != TIMED_OUT:
            return
        renpy.ui.timer(COUNTDOWN_FRAME, self._pass_frame, repeat=True)
        if renpy.has_screen(COUNTDOWN_SCREEN):
            renpy.show_screen(COUNTDOWN_SCREEN, npc=self._npc, seconds=self._seconds, _transient=True)
        else:
            renpy.ui.add(renpy.store.DynamicDisplayable(self._bar))

    def _bar(self, shown_time: float, animation_time: float) -> Any:
        width, height = renpy.config.screen_width, renpy.config.screen_height
        length = max(1, int(width * min(1.0, self._left / max(self._seconds, COUNTDOWN_FRAME))))
        bar = renpy.store.Solid("#fffc", xsize=length, ysize=max(4, height // 100), xalign=0.5)
        return bar, COUNTDOWN_FRAME

    def _pass_frame(self) -> None:
        now = time.time()
        gap = COUNTDOWN_FRAME if self._last_frame is None else now - self._last_frame
        self._last_frame = now
        # Never past a timer, so that what it starts has all of its own time.
        due = self._npc._read(RunningCharacter.seconds_to_next_timer) or 0.0
        self._npc.advance_time(min(max(gap, 0.0), LONGEST_COUNTDOWN_FRAME, due))
        left = self._npc.time_left
        if left is None or left > self._left or self._npc._read(self._is_out_of_date):
            renpy.checkpoint(TIMED_OUT)
            renpy.jump(self._label)
        self._left = left
        if renpy.has_screen(COUNTDOWN_SCREEN):
            renpy.restart_interaction()

    def _is_out_of_date(self, running: RunningCharacter) -> bool:
        return bool(running.offered_ids() != self._menu or running.has_cues())


def sit_out_wait(npc: SavedCharacter) -> bool:
    """Pauses until the next timer, if a scene is at a `wait`. A click cuts the pause short, not the time."""
    if not npc._read(RunningCharacter.is_keeping_player_waiting):
        return False
    seconds = npc._read(RunningCharacter.seconds_to_next_timer)
    renpy.pause(seconds)
    npc.advance_time(seconds)
    return True
