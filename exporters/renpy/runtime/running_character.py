"""The running machine behind an instance. It is never saved or rolled back, only restored."""

from __future__ import annotations

import json
import weakref
from typing import TYPE_CHECKING, Any

from exporters.renpy.runtime.host import Host, LabelCall
from exporters.renpy.runtime.tasks import resume_tasks, saved_tickets
from model.engine.core.actions import shown_values
from model.engine.core.catching_up import backlog_of, catch_up, has_work
from model.engine.core.deadlines import time_until_first_timer, time_until_timer
from model.engine.core.delivery import host_method, take_waiting_cues
from model.engine.core.enums import restored_value
from model.engine.core.failures import succeeded, take_failure
from model.engine.core.inputs import current_offers, new_machine, start_machine
from model.engine.core.machine import Facade, ForcedRolls, announce_machine, observe
from model.engine.core.menus import has_own_offer
from model.engine.core.queries import preview_value, shown_menu
from model.engine.core.recording import recorder_of
from model.engine.core.restoring import put_back
from model.engine.core.scenes import menu_of, open_choices
from model.engine.core.tables import VARIANT_SLOT
from model.engine.core.tasks import LAST_TICKET, withdraw_cancelled_cues
from model.engine.core.timers import timer_in_scene
from model.engine.core.tuning import configure_machine, resume_variant
from model.engine.core.variables import clamped, store_variable
from model.engine.facade.character import Character
from model.engine.facade.cues import Command, TaskCue, public_cue
from model.engine.facade.hosting import StandIn

if TYPE_CHECKING:
    from exporters.renpy.runtime.npc import SavedCharacter
    from model.engine.core.catching_up import Backlog
    from model.engine.core.machine import Machine, PendingEffect, RunningTask
    from model.engine.core.tables import Beat, Phrase
    from model.engine.facade.cues import Cue

    renpy: Any


def handler_of(m: Machine, cue: Cue) -> Any:
    """The game's function or label for a command. None for a broadcast that nobody hears."""
    return getattr(m.host, cue.name, None) if isinstance(cue, Command) else None


def is_scripted(cue: Cue | PendingEffect) -> bool:
    """Whether the play label has a statement for it."""
    return cue.kind in ("line", "direction")


def arguments_of(cue: Command) -> tuple[Any, ...]:
    return (cue.task,) + cue.args if isinstance(cue, TaskCue) else cue.args


def warn_in_renpy(message: str) -> None:
    """Goes to log.txt, and to the screen while the game is being developed."""
    place = "%s:%s: " % renpy.get_filename_line()
    renpy.write_log("%s", place + message)
    if renpy.config.developer and not renpy.is_init_phase():
        renpy.notify((place + message).replace("{", "{{"))


class RunningCharacter(Character):
    def __init__(self, owner: SavedCharacter) -> None:
        self.chart = owner._chart
        self._owner: Any = weakref.proxy(owner)
        self._cancelled_by_edit: list[int] = []
        self.saved: str | None = None  # the snapshot that this machine is known to be equal to
        self.busy = False
        self.performing = False  # whether the play label has begun a command that has yet to return
        self._backlog: Backlog | None = None
        self._facade = Facade(self._deliver, StandIn, warn_in_renpy, lambda m: self.performing)
        self._machine = new_machine(self.chart.tables, self._facade, None, 0)

    def _deliver(self, m: Machine, effect: PendingEffect) -> bool:
        """Only a function, or a method of an own host, runs at once, and only if no cue waits ahead."""
        cue = public_cue(m, effect)
        host: Any = m.host
        handler = getattr(host._own, host_method(effect), None) if is_scripted(cue) else handler_of(m, cue)
        if handler is None or isinstance(handler, LabelCall):
            return False
        withdraw_cancelled_cues(m)
        if any(is_scripted(each) or handler_of(m, public_cue(m, each)) for each in m.cues or ()):
            return False
        if isinstance(cue, Command) and not is_scripted(cue):
            handler(*arguments_of(self._for_game(cue)))
        else:
            handler(self.chart.store.Item(cue))
        return True

    def _for_game(self, cue: Any) -> Any:
        """A task's cue gets a task that can be saved."""
        task = cue.effect.task
        if task is not None:
            running = [each.ticket for each in (self._machine.tasks or {}).values()]
            cue.task = self._owner._task(task.ticket, running)
            self._pass_on_cancellation(task)
        return cue

    def _pass_on_cancellation(self, task: RunningTask) -> None:
        task.callbacks = [lambda: self._owner._cancel_task(task.ticket)]

    def take_cues(self) -> list[Any]:
        return [self._for_game(each) for each in Character.take_cues(self)]

    def load(self, saved: str | None, own_host: Any, seed: int) -> None:
        """Listeners stay, and a recording starts again. With no snapshot, `start` is still to come."""
        self.saved = self._backlog = None
        self.performing = False
        self._cancelled_by_edit = []
        host = None if own_host is False else Host(self.chart, own_host)
        m = new_machine(self.chart.tables, self._facade, host, seed)
        if saved is not None:
            data = json.loads(saved)
            self.performing = "performing" in data
            work = put_back(m, data)
            self._backlog = backlog_of(m, work) if work else None
            if self._backlog and "tickets" in data:
                self._backlog.tasks = []
                self._cancelled_by_edit = resume_tasks(m, data["tickets"])
                for task in (m.tasks or {}).values():
                    self._pass_on_cancellation(task)
            if "forced" in data:
                m.forced = ForcedRolls(*data["forced"])
        observe(m, self._machine.observers)
        self._machine, self.saved = m, saved
        self._restart_recording()

    def tuning_by_id(self, variant: Any, settings: Any) -> str:
        """Checks them, for `start`. A character may be saved, and the chart edited, before it is started."""
        m = self._machine
        configure_machine(m, variant, settings)
        overrides = {id: m.variables[m.tables.variables[id].slot] for id in m.assigned}
        options = {
            id: row.names[index] for row in m.tables.enums.values() for index, id in enumerate(row.ids)
        }
        return json.dumps([m.variables.get(VARIANT_SLOT, ""), overrides, options])

    def start(self, tuning: str | None) -> None:
        m = self._machine
        variant, overrides, options = json.loads(tuning or '["", {}, {}]')
        resume_variant(m, variant)
        for variable in m.tables.states[0].variables:
            value = restored_value(m.tables, options, overrides.get(variable.id), variable.type)
            if value is not None and not variable.game:
                store_variable(m, variable, clamped(variable, value))
        start_machine(m)

    @property
    def has_started(self) -> bool:
        return bool(self._machine.configuration.states) or self.finished

    def _restart_recording(self) -> None:
        recorder = recorder_of(self._machine)
        if recorder:
            self.record(recorder.limit)

    def catch_up(self) -> None:
        """Takes the transitions that an edit to the chart has made due since the save, once."""
        backlog, self._backlog = self._backlog, None
        cancelled, self._cancelled_by_edit = self._cancelled_by_edit, []
        for ticket in cancelled:
            self._owner._cancel_task(ticket)
        if backlog and (has_work(backlog)):
            catch_up(self._machine, backlog)
            self._restart_recording()
        if backlog:
            announce_machine(self._machine)

    def save(self) -> str:
        data, forced = self.snapshot(), self._machine.forced
        if forced:  # A test has forced the dice, which a snapshot leaves out.
            data["forced"] = (forced.rolls, forced.repeats)
        if self.performing:
            data["performing"] = True
        if LAST_TICKET in self._machine.variables:
            data["tickets"] = saved_tickets(self._machine)
        self.saved = json.dumps(data, separators=(",", ":"))
        return self.saved

    def follow_language(self) -> None:
        language = renpy.store._preferences.language
        self.language = language if language in self.chart.tables.languages else None

    def next_cue(self) -> Any:
        """The oldest waiting cue. A scene goes no further than a command until `finish_command`."""
        self.performing = False
        for effect in take_waiting_cues(self._machine, 1):
            self.performing = effect.kind == "command"
            return self._for_game(public_cue(self._machine, effect))
        return None

    def advance(self) -> bool:
        """Once every cue has been played, brings the menu up to date and lets a scene go on, if one can."""
        current_offers(self._machine)
        return self.has_cues() or self.next_line()

    def handler(self, cue: Cue) -> Any:
        return handler_of(self._machine, cue)

    def finish_command(self) -> None:
        self.performing = False
        self._machine.stale = True

    def has_cues(self) -> bool:
        return bool(self._machine.cues)

    def seconds_to_next_timer(self) -> float | None:
        left = time_until_first_timer(self._machine)
        return None if left is None else max(left, 1) / 1000000.0

    def is_keeping_player_waiting(self) -> bool:
        """Whether a scene that the player sees is at a `wait` which seconds will end."""
        m = self._machine
        for scene in m.configuration.scenes:
            timer = timer_in_scene(m, scene)
            is_watched = m.tables.states[scene.state].id in self.chart.store.WATCHED_SCENES
            if is_watched and timer and time_until_timer(m, timer) is not None:
                return True
        return False

    def offered_ids(self) -> list[str]:
        return [each.choice.id for each in current_offers(self._machine)]

    def scene_menus(self) -> list[Beat]:
        """Those with a choice on offer."""
        m = self._machine
        offers = current_offers(m)
        menus = [menu_of(m, scene) for scene in m.configuration.scenes if has_own_offer(scene, offers)]
        return [each for each in menus if each is not None]

    def lock_reasons(self) -> dict[str, Any]:
        """By the id of each locked choice, the id of its reason."""
        items = shown_menu(self._machine) if self._machine.configuration.scenes else []
        return {each.choice.id: each.choice.reason for each in items if not each.available}

    def open_choice_ids(self) -> list[str]:
        """Whether on offer or not."""
        return [each.id for each in open_choices(self._machine)]

    def current_values(self, phrase: Phrase) -> Any:
        """What a line or a choice would show now; nothing if that cannot be worked out."""
        m = self._machine
        for offer in m.offers:
            if offer.choice.id == phrase.id:
                return offer.values
        values = preview_value(m, lambda m, v: shown_values(m, phrase), {})
        # A KeyError means that it shows a variable of a state that has been left.
        if m.failure and (m.failure.site or isinstance(m.failure.error, KeyError)):
            take_failure(m)
            return ()
        succeeded(m)
        return values
