"""One running character: what a game talks to."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self

from model.engine.cues import Choice, Command
from model.engine.effects import generator_of
from model.engine.faults import MissingField
from model.engine.planning import ALWAYS, Route, plan_start
from model.engine.restoring import Restorer
from model.engine.saving import snapshot_of
from model.engine.stepping import NOTHING, Core
from model.engine.unknown_events import event_warning
from model.engine.values import DICE, as_type
from model.engine.views import Outputs, Variables
from model.engine.watchers import ASKING, Listener, Recorder

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from model.engine.cues import Cue
    from model.engine.stepping import Offer
    from model.engine.tables import Data
    from model.engine.watchers import Change


class Machine(Core):
    __slots__ = ("_unloaded",)
    _unloaded: Data | None  # set by `revive`

    def __init__(self, host: Any = None, seed: int = 0, rolls: Sequence[float] = ()) -> None:
        """The host's methods are the chart's queries and commands, and its attributes the game variables."""
        self._prepare(host, int(seed))
        self.force_rolls(rolls)
        self._start()

    def _start(self) -> None:
        self._step(Route(self._configuration, None, plan_start(self._tables)), NOTHING)
        self._publish()

    def send(self, _event: str, **fields: Any) -> bool:
        """True if a transition took the event."""
        if _event not in self._tables.known_events:
            self._check_event(_event)
        try:
            route = self._configuration.routes[_event]
        except KeyError:
            route = self._configuration.route(_event)
        if self._watchers:
            self._announce(described_event(self, _event, fields))
        elif route.shortcut:
            self._configuration = route.shortcut
            return route.taken
        elif route.contained:
            self._fields, v = fields, self._data
            for guard, action, target in route.contained:
                if guard is None or guard(self, v):
                    if action is not None:
                        v = v.copy()
                        action(self, v)
                        self._data = v
                    self._configuration = target
                    return True
            return False
        taken = self._step(route, fields)
        if self._news:
            self._publish()
        return taken

    def _check_event(self, event: str) -> None:
        message = event_warning(self._tables, event)
        if message:
            self._warn(message, 2)

    def tick(self, count: int = 1) -> None:
        """Lets time pass. The same as `count` single ticks, but idle ones cost nothing."""
        if count != 1:
            if as_type(count, "int") is None or count < 0:
                raise ValueError("ticks are counted in whole numbers from 0 up, not %r" % (count,))
            count = int(count)
        elif self._configuration.calm and not self._watchers:
            now, timers = self._now + 1, self._timers
            if not timers or now < timers[0][0]:
                self._now = now
                return
        self._announce({"tick": count})
        while count:
            count -= 1
            if not (self._tick_once() or self._configuration.restless):
                idle = max(0, min(count, self._timers[0][0] - self._now - 1)) if self._timers else count
                self._now += idle
                count -= idle

    def refresh(self, choices_only: bool = False) -> None:
        """Looks at the game again without time passing: tries always-transitions and renews the choices."""
        self._announce({"refresh": True, "choices_only": bool(choices_only)})
        self._stale = False
        if choices_only or not self._step(self._configuration.route(ALWAYS), NOTHING):
            self._renew_choices()
        self._publish()

    def _current_offers(self) -> tuple[Offer, ...]:
        """A stale menu is renewed first. That is an input like any other, so recordings hold it."""
        if self._stale and self._watchers is not ASKING:
            self._stale = False
            if self._configuration.live_choices:
                self.refresh(True)
        return self._offered

    def force_rolls(self, fractions: Sequence[float], repeat: bool = False) -> None:
        """For tests: the next dice give these, from 0 (lowest) to 1. With `repeat`, the last one stays."""
        self._announce({"rolls": list(fractions), "repeat": repeat})
        forced = tuple(1 + max(0, min(int(each * DICE), DICE - 1)) for each in fractions)
        self._roll = (forced, repeat, generator_of(self)) if forced else generator_of(self)

    def can(self, _event: str, **fields: Any) -> bool:
        """Whether `send` would take this event now. It sees the same dice, and changes nothing."""
        self._check_event(_event)
        route = self._configuration.route(_event)
        return self._preview(lambda m, v: m._select(route, v), fields) is not None

    def cannot(self, _event: str, **fields: Any) -> bool:
        self._check_event(_event)
        return not self.can(_event, **fields)

    def events(self) -> list[str]:
        """The events that would be taken now, and those for which it depends on their fields."""
        return [event.name for event in self._tables.events if self._might_take(event.name)]

    def _might_take(self, event: str) -> bool:
        try:
            return self.can(event)
        except MissingField:
            return True

    @property
    def states(self) -> list[str]:
        """The names of the active innermost states."""
        return [state.name for state in self._configuration.leaves]

    def is_in(self, state: str) -> bool:
        """Takes a name at any level, or `Parent/Child`."""
        if state not in self._tables.endings:
            raise ValueError("%s has no state %r" % (self._tables.key, state))
        found = self._tables.endings[state]
        whole = [each for each in found if each.path == state]
        return any(each in self._configuration.active for each in whole or found)

    @property
    def finished(self) -> bool:
        return self._configuration.finished

    @property
    def vars(self) -> Variables:
        return Variables(self)

    @property
    def outputs(self) -> Outputs:
        return Outputs(self)

    @property
    def choices(self) -> list[Choice]:
        phrases, offers = self._tables.phrases, self._current_offers()
        return [Choice(phrases[each.id], values, self._translations) for each, values in offers]

    def choose(self, choice: int | str | Choice) -> bool:
        """Takes one of `choices`: given itself, its place in that list, or its id."""
        for index, (transition, _) in enumerate(self._current_offers()):
            if getattr(choice, "id", choice) in (index, transition.id):
                self._announce({"choose": transition.id})
                # The guard is not asked again: what was offered can be taken.
                plan = self._configuration.plan((transition,), self._data)
                self._step(Route(self._configuration, transition, plan), NOTHING)
                self._publish()
                return True
        raise IndexError(
            "%s offers %d choices, and %r is not one" % (self._tables.key, len(self._offered), choice)
        )

    def take_cues(self) -> list[Cue]:
        """The lines and commands that the host did not take, oldest first. Each is given once."""
        cues, self._cues = self._cues, []
        self._stale = self._stale or any(isinstance(cue, Command) for cue in cues)
        return cues

    @property
    def languages(self) -> list[str]:
        return sorted(self._tables.languages)

    @property
    def language(self) -> str | None:
        """One of `languages`, or None for the chart's own words."""
        return next(
            (name for name in self.languages if self._tables.languages[name] is self._translations), None
        )

    @language.setter
    def language(self, name: str | None) -> None:
        if name is not None and name not in self._tables.languages:
            raise ValueError("%s has no language %r; it has %s" % (self._tables.key, name, self.languages))
        self._translate(NOTHING if name is None else self._tables.languages[name])

    def listen(self, callback: Callable[[Change], Any]) -> Callable[[], None]:
        """Tells the callback of each exit, transition and entry once its step has settled.

        Gives a function that stops this.
        """
        listener = Listener(callback)
        self._watchers += (listener,)

        def stop() -> None:
            self._watchers = tuple(each for each in self._watchers if each is not listener)

        return stop

    def record(self, limit: int = 10000) -> None:
        """Starts keeping about the last `limit` inputs and host answers, for `recording`. 0 stops it."""
        self._watchers = tuple(each for each in self._watchers if not isinstance(each, Recorder))
        if limit:
            self._watchers += (Recorder(self.snapshot, limit),)

    def recording(self) -> Data:
        """Plain JSON data that opens in Cuechart's simulator."""
        for watcher in self._watchers:
            if isinstance(watcher, Recorder):
                return watcher.recording()
        raise RuntimeError("call record() first")

    def snapshot(self) -> Data:
        """Plain JSON data for a saved game."""
        return snapshot_of(self)

    @classmethod
    def restore(cls, data: Any, host: Any = None) -> Self:
        """Carries on from a snapshot, even one made before the chart was edited. Raises `SnapshotError`."""
        machine = cls.__new__(cls)
        machine._prepare(host, 0)
        Restorer(machine, data).restore().run()
        return machine

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickling and copying go through a snapshot, so they survive edits too."""
        return revive, (type(self), self.snapshot()), (self._host, self.language)

    def __setstate__(self, state: tuple[Any, str | None]) -> None:
        host, language = state
        if self._unloaded is None:
            self._host = host
            self.language = language if language in self._tables.languages else None
        else:
            load_on_first_use(self, host, language)

    def __repr__(self) -> str:
        return "<%s in %r>" % (type(self).__name__, self.states)


def revive(kind: type[Machine], snapshot: Data) -> Machine:
    """The host comes later. A snapshot that needs it, because the chart was edited, is kept until then."""
    machine = kind.__new__(kind)
    machine._prepare(None, 0)
    restorer = Restorer(machine, snapshot)
    pending = restorer.restore().pending
    machine._unloaded = snapshot if pending or restorer.evaluated else None
    return machine


def load_on_first_use(machine: Machine, host: Any, language: str | None) -> None:
    """While a game is being unpickled, a host that holds this machine is still empty."""
    kind, snapshot = type(machine), machine._unloaded

    def load(self: Machine, name: str) -> Any:
        if name != "__class__":
            self.__class__ = kind
            self._prepare(host, 0)
            self.language = language if language in self._tables.languages else None
            Restorer(self, snapshot).restore().run()
        return object.__getattribute__(self, name)

    machine.__class__ = type(kind.__name__, (kind,), {"__slots__": (), "__getattribute__": load})


def described_event(machine: Machine, name: str, fields: Data) -> Data:
    for event in machine._tables.events:
        if event.name == name:
            given = [(id, as_type(fields.get(field), kind)) for id, field, kind in event.parameters]
            return {"send": event.id, "name": name, "fields": {id: v for id, v in given if v is not None}}
    return {"send": "", "name": name, "fields": dict(fields)}
