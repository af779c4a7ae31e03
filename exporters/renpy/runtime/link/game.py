"""What turns the link on in Ren'Py, and what a game may call as `link_for_cuechart`."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

from exporters.python.link.platform import described_error, python_platform, wall_clock
from exporters.renpy.runtime.chart import ExportedChart
from exporters.renpy.runtime.link.cast import RenpyCast, owner_of
from exporters.renpy.runtime.link.screen import ShownStatement, playing_character
from exporters.renpy.runtime.link.scripts import ChartScript
from model.engine.core.machine import MACHINE_HOOKS
from model.engine.link.records import OPEN_LINKS
from model.engine.link.requests import obey_request
from model.engine.link.session import open_link, update_link

if TYPE_CHECKING:
    from collections.abc import Callable

    from exporters.renpy.runtime.npc import SavedCharacter

    renpy: Any

_FRAME_SECONDS = 1 / 60
_JUMPS = getattr(renpy.game, "CONTROL_EXCEPTIONS", ())


class LinkTimer(renpy.Displayable):  # type: ignore[misc]
    """Ren'Py's periodic callbacks are 50 ms apart. This lies under every screen, where no save has it."""

    def __init__(self, owner: RenpyLink) -> None:
        renpy.Displayable.__init__(self)
        self._owner = owner

    def render(self, width: int, height: int, shown_time: float, animation_time: float) -> Any:
        return renpy.Render(0, 0)

    def event(self, event: Any, x: int, y: int, shown_time: float) -> None:
        if self._owner._link.phase != "apart" and event.type == renpy.display.core.TIMEEVENT:
            renpy.timeout(_FRAME_SECONDS)
            self._owner._update()


class RenpyLink(object):
    def __init__(self) -> None:
        self._cast = RenpyCast()
        self._pause_callbacks: list[Callable[[bool], Any]] = []
        self._shown: ShownStatement | None = None  # as it was before the editor changed its character
        self._is_following = self._has_changes = False

    def publish(self) -> None:
        """As a module, because Ren'Py does not look inside one for things to save."""
        public: Any = type(sys)(str("link_for_cuechart"))
        for name in ("name", "is_paused", "on_pause", "_turn_on"):
            setattr(public, name, getattr(self, name))
        renpy.store.link_for_cuechart = public

    def _turn_on(self) -> None:
        platform = python_platform(
            lambda: "%s" % (renpy.config.name or "Ren'Py"),
            engine="renpy",
            perform=self._perform,
            reload=self._reload,
            stand_in=lambda m, answers: None,
            on_pause=self._tell_of_pause,
            tell=lambda text: renpy.write_log("Cuechart: %s", text),
        )
        platform.find = self._cast.find
        self._link = self._cast.link = open_link(platform, wall_clock())
        MACHINE_HOOKS[:] = [self._cast.adopt]
        # Reloading the game makes a new link, and only the session outlasts that.
        renpy.session.pop("cuechart link", lambda: None)()
        renpy.session["cuechart link"] = platform.hang_up
        renpy.config.periodic_callbacks.append(self._update)
        renpy.config.underlay.append(LinkTimer(self))

    def name(self, character: SavedCharacter, text: str) -> None:
        """What the editor calls it. Otherwise that is its name in its world, or in the script."""
        self._cast.role_of(character).given_name = "%s" % (text,)

    def is_paused(self) -> bool:
        """Whether the editor has stopped the characters' time."""
        return bool(OPEN_LINKS) and self._link.is_paused

    def on_pause(self, callback: Callable[[bool], Any]) -> None:
        """It is given True when the characters are paused, and False when they go on."""
        if callback not in self._pause_callbacks:
            self._pause_callbacks.append(callback)

    def _tell_of_pause(self, paused: bool) -> None:
        self._has_changes = True
        for callback in self._pause_callbacks:
            callback(paused)

    def _update(self) -> None:
        """A command may show a screen, and so come back here."""
        if self._is_following or self._link.is_updating or renpy.is_init_phase():
            return
        self._is_following = True
        try:
            self._cast.follow()
        finally:
            self._is_following = False
        update_link(self._link, wall_clock())
        if self._has_changes:
            self._has_changes = False
            renpy.restart_interaction()
        if self._shown and renpy.context_nesting_level() == 0:
            shown, self._shown = self._shown, None
            shown.renew()

    def _expect_change(self, key: str) -> Any:
        """Gives the statement on screen, if that is this chart's."""
        self._has_changes = True
        npc = playing_character()
        if npc not in self._cast.instances(key):
            return None
        self._shown = self._shown or ShownStatement(npc)
        return self._shown

    def _perform(self, number: int, request: Any) -> str:
        m = self._cast.find(number)
        try:
            if m is None:
                return ""
            self._expect_change(m.tables.key)
            problem: str = owner_of(m)._change(lambda running: obey_request(running._machine, request))
        except _JUMPS:
            raise
        except Exception as error:
            return described_error(error)
        if not problem:
            self._cast.note_request(m, request)
        return problem

    def _reload(self, key: str) -> str:
        chart = getattr(vars(renpy.store).get("cuechart_" + key), "chart", None)
        if not isinstance(chart, ExportedChart):
            return ""
        instances = self._cast.instances(key)
        try:
            shown = self._expect_change(key)
            problem = ChartScript(chart).give_to(self._link, instances)
        except _JUMPS:
            raise
        except Exception as error:
            return described_error(error)
        for npc in instances:
            self._cast.note_reload(npc)
        if shown and not problem:
            shown.is_reworded = True
        return problem
