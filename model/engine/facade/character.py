"""One running character."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from model.engine.core.advancing import pass_seconds, pass_seconds_in_full, pass_ticks
from model.engine.core.catching_up import backlog_of, has_work, restore_machine
from model.engine.core.deadlines import menu_time_left
from model.engine.core.delivery import take_waiting_cues
from model.engine.core.inputs import (
    add_listener,
    choose_offer,
    current_line_of,
    current_offers,
    force_dice,
    go_to_next_line,
    new_machine,
    refresh_machine,
    remove_listener,
    send_event,
    start_machine,
)
from model.engine.core.machine import Listener, observe
from model.engine.core.queries import is_in_state, leaf_names, possible_events, shown_menu, would_take
from model.engine.core.recording import recording_of, start_recording
from model.engine.core.restoring import put_back
from model.engine.core.saving import snapshot_of
from model.engine.core.shutdown import shut_down_machine
from model.engine.core.tuning import configure_machine, variant_name
from model.engine.core.values import LARGEST
from model.engine.core.words import switch_language
from model.engine.facade.cues import Change, Choice, Line, public_choice, public_cue
from model.engine.facade.hosting import FACADE
from model.engine.facade.views import OutputsView, SettingsView, VariablesView

if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence
    from typing import Self

    from model.engine.core.machine import Machine
    from model.engine.core.tables import Tables
    from model.engine.facade.cues import Command


class Character(object):
    __slots__ = ["_machine", "__weakref__"]
    _tables: Tables
    _machine: Machine

    def __init__(
        self,
        host: Any = None,
        seed: int = 0,
        rolls: Sequence[float] = (),
        variant: str | None = None,
        settings: Mapping[str, Any] | None = None,
    ) -> None:
        """The host's methods are the chart's queries and commands, and its attributes the game variables."""
        self._machine = new_machine(self._tables, FACADE, host, int(seed))
        configure_machine(self._machine, variant, settings)
        if rolls:
            self.force_rolls(rolls)
        start_machine(self._machine)

    def send(self, _event: str, **fields: Any) -> bool:
        """True if a transition took the event."""
        m = self._machine
        return send_event(m, _event, fields)  # inline

    def tick(self, count: int = 1) -> None:
        """Lets time pass. The same as `count` single ticks, but idle ones cost nothing."""
        m = self._machine
        pass_ticks(m, count)  # inline

    def advance_time(self, seconds: float) -> None:
        """Lets seconds pass, and runs the ticks that fall in them if the chart has ticks per second."""
        m = self._machine
        if type(seconds) is not float:
            pass_seconds_in_full(m, seconds)
        else:
            pass_seconds(m, seconds)  # inline

    @property
    def time_left(self) -> float | None:
        """The seconds until the menu times out, or None if it does not."""
        return menu_time_left(self._machine)

    def refresh(self, choices_only: bool = False) -> None:
        """Looks at the game again without time passing: tries always-transitions and renews the choices."""
        refresh_machine(self._machine, bool(choices_only))

    def shut_down(self) -> None:
        """Leaves every state, which runs exit actions and cancels tasks. The character is then finished."""
        shut_down_machine(self._machine)

    def force_rolls(self, fractions: Sequence[float], repeat: bool = False) -> None:
        """For tests: the next dice give these, from 0 (lowest) to 1. With `repeat`, the last one stays."""
        force_dice(self._machine, list(fractions), repeat)

    def can(self, _event: str, **fields: Any) -> bool:
        """Whether `send` would take this event now. It sees the same dice, and changes nothing."""
        return would_take(self._machine, _event, fields)

    def cannot(self, _event: str, **fields: Any) -> bool:
        return not self.can(_event, **fields)

    def events(self) -> list[str]:
        """The events that would be taken now, and those for which it depends on their fields."""
        return possible_events(self._machine)

    @property
    def states(self) -> list[str]:
        """The names of the active innermost states."""
        return leaf_names(self._machine)

    def is_in(self, state: str) -> bool:
        """Takes a name at any level, or `Parent/Child`."""
        return is_in_state(self._machine, state)

    @property
    def finished(self) -> bool:
        return self._machine.configuration.finished

    @property
    def vars(self) -> VariablesView:
        return VariablesView(self._machine)

    @property
    def variant(self) -> str | None:
        return variant_name(self._machine)

    @property
    def settings(self) -> SettingsView:
        """Setting one overrides it for this character alone, until it is set to None."""
        return SettingsView(self._machine)

    @property
    def outputs(self) -> OutputsView:
        return OutputsView(self._machine)

    @property
    def choices(self) -> list[Choice]:
        m = self._machine
        return [Choice(m.tables, each.choice.id, each.values, m.language) for each in current_offers(m)]

    @property
    def all_choices(self) -> list[Choice]:
        """With the locked ones, which are not `available` and have a `reason`."""
        return [public_choice(self._machine, each) for each in shown_menu(self._machine)]

    @property
    def current_line(self) -> Line | None:
        """The line that a scene is waiting on."""
        m = self._machine
        line = current_line_of(m)
        return None if line is None else Line(m.tables, line.name, line.values or [], m.language)

    def next_line(self) -> bool:
        """Lets the scene go on. False if none is waiting on a line, or if it is waiting for a choice."""
        return go_to_next_line(self._machine)

    def choose(self, choice: int | str | Choice) -> bool:
        """Takes one of `choices`: given itself, its place in that list, or its id."""
        return choose_offer(self._machine, getattr(choice, "id", choice), 0)

    def take_cues(self) -> list[Line | Command]:
        """The lines and commands that the host did not take, oldest first. Each is given once."""
        return [public_cue(self._machine, each) for each in take_waiting_cues(self._machine, LARGEST)]

    @property
    def languages(self) -> list[str]:
        return sorted(self._machine.tables.languages)

    @property
    def language(self) -> str | None:
        """One of `languages`, or None for the chart's own words."""
        return self._machine.language

    @language.setter
    def language(self, name: str | None) -> None:
        switch_language(self._machine, name)

    def listen(self, callback: Callable[[Change], Any]) -> Callable[[], None]:
        """Tells the callback of each exit, transition and entry once its step has settled.

        Gives a function that stops this.
        """
        listener = Listener(lambda kind, id, name: callback(Change(kind, id, name)))
        add_listener(self._machine, listener)
        return lambda: remove_listener(self._machine, listener)

    def record(self, limit: int = 10000) -> None:
        """Starts keeping about the last `limit` inputs and host answers, for `recording`. 0 stops it."""
        start_recording(self._machine, limit)

    def recording(self) -> Any:
        """Plain JSON data that opens in Cuechart's simulator."""
        return recording_of(self._machine)

    def snapshot(self) -> dict[str, Any]:
        """Plain JSON data for a saved game."""
        return snapshot_of(self._machine)

    @classmethod
    def restore(cls, data: Any, host: Any = None) -> Self:
        """Carries on from a snapshot, even one made before the chart was edited. Raises `SnapshotError`."""
        character = cls.__new__(cls)
        character._machine = new_machine(cls._tables, FACADE, host, 0)
        restore_machine(character._machine, data)
        return character

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickling and copying go through a snapshot, so they survive edits too."""
        return revive, (type(self), self.snapshot()), (self._machine.host, self.language)

    def __setstate__(self, state: tuple[Any, str | None]) -> None:
        m = self._machine
        m.host, language = state
        m.language = language if language in m.tables.languages else None
        observe(m, m.observers)

    def __repr__(self) -> str:
        return "<%s in %r>" % (type(self).__name__, self.states)


def revive(kind: type[Character], snapshot: Any) -> Character:
    """Pickles name this function. The host comes later, so a snapshot that needs it is kept until then."""
    character = kind.__new__(kind)
    m = character._machine = new_machine(kind._tables, FACADE, None, 0)
    work = put_back(m, snapshot)
    backlog = work and backlog_of(m, work)
    if work and backlog and (work.evaluated or has_work(backlog)):
        load_on_first_use(character, snapshot)
    return character


def load_on_first_use(character: Character, snapshot: Any) -> None:
    """While a game is being unpickled, a host that holds this character is still empty."""
    kind = type(character)
    given: list[Any] = []

    def load(self: Character, name: str) -> Any:
        if name == "__setstate__":
            return given.extend
        if name != "__class__":
            self.__class__ = kind
            host, language = given
            self._machine = new_machine(kind._tables, FACADE, host, 0)
            self.language = language if language in kind._tables.languages else None
            restore_machine(self._machine, snapshot)
        return object.__getattribute__(self, name)

    character.__class__ = type(kind.__name__, (kind,), {"__slots__": (), "__getattribute__": load})
