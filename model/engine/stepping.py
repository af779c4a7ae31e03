"""Runs steps: all or nothing, to completion, and with cues held back until the end."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from model.engine.cues import Command, Cue, Line
from model.engine.effects import roll, values_of
from model.engine.faults import Fault, MissingField
from model.engine.planning import ALWAYS, DURING, OFFER, configuration_of, distinct
from model.engine.values import first_roll

if TYPE_CHECKING:
    from collections.abc import Iterator

    from model.engine.cues import News
    from model.engine.faults import Site
    from model.engine.planning import Plan, Route
    from model.engine.tables import Code, Data, Parts, Tables, TransitionRow
    from model.engine.watchers import Watcher

    Timer = tuple[int, Any, Data | None]
    """When it is due, its transition or its event's name, and the event's fields."""
    Offer = tuple[TransitionRow, tuple[str, ...]]

MICROSTEPS = 10000
NOTHING: dict[str, Any] = {}


class Core(object):
    """Between steps, the values that `_mark` gives are never changed in place, only replaced."""

    __slots__ = (
        "_configuration", "_data", "_timers", "_roll", "_now", "_offered", "_cues", "_host", "_translations",
        "_watchers", "_fields", "_raised", "_news", "_outbox", "_stale", "__weakref__",
    )  # fmt: skip
    _tables: Tables

    def _prepare(self, host: Any, seed: int) -> None:
        tables = self._tables
        if host is not None:
            require_host(tables, host)
        self._configuration = configuration_of(tables, ())
        self._data = {
            each.key: each.default for each in tables.root.variables if host is None or not each.game
        }
        self._timers: tuple[Timer, ...] = ()
        self._roll: Any = first_roll(seed)
        self._now = 0
        self._offered: tuple[Offer, ...] = ()
        self._cues: list[Cue] = []
        self._host = host
        self._translations: dict[str, Parts] = NOTHING
        self._watchers: tuple[Watcher, ...] = ()
        self._fields = NOTHING
        self._raised: list[tuple[str, Data]] | None = None
        self._news: list[News] = []
        self._outbox: list[News] | None = None
        self._stale = False  # the game has had a command since the choices were worked out

    def _mark(self) -> tuple[Any, ...]:
        return self._configuration, self._data, self._timers, self._roll, self._now, self._offered

    def _return_to(self, mark: tuple[Any, ...]) -> None:
        self._configuration, self._data, self._timers, self._roll, self._now, self._offered = mark

    def _site(self, expression: str) -> Site:
        leaves = self._configuration.leaves
        return (
            self._tables.key,
            leaves[0].id if leaves else "",
            ", ".join(s.path for s in leaves[:3]),
            expression,
        )

    def _warn(self, message: str, depth: int) -> None:
        """Tells the game's programmer. `depth` is how many calls above this one's caller their code is."""
        text = message if isinstance(message, str) else message.encode("utf-8")
        __import__("warnings").warn(text, RuntimeWarning, depth + 2)

    def _announce(self, entry: Data) -> None:
        for watcher in self._watchers:
            watcher.input(self, entry)

    def _preview(self, code: Code, fields: Data) -> Any:
        """Works something out and leaves no trace, not even in the dice."""
        before = self._roll, self._fields, self._watchers
        self._fields, self._watchers = fields, ()
        try:
            return code(self, self._data)
        finally:
            self._roll, self._fields, self._watchers = before

    def _select(self, route: Route, v: Data) -> Plan | None:
        if route.options is not None:
            for guard, plan in route.options:
                if guard is None or guard(self, v):
                    return plan
            return None
        # Regions may share an ancestor's transition. Its guard is asked once, as it may roll dice.
        verdicts: dict[TransitionRow, bool] = {}
        enabled = []
        for chain in route.chains:
            for transition in chain:
                if transition not in verdicts:
                    verdicts[transition] = transition.guard is None or transition.guard(self, v)
                if verdicts[transition]:
                    enabled.append(transition)
                    break
        return self._configuration.plan(distinct(enabled), v) if enabled else None

    def _step(self, route: Route, fields: Data) -> bool:
        """False if nothing took the cause. The caller publishes the news."""
        before, data, timers, dice = self._configuration, self._data, self._timers, self._roll
        self._fields = fields
        try:
            plan = route.plan or self._select(route, data)
            if plan is None:
                return False
            v = self._data = data.copy()
            for operation in plan.operations:
                operation(self, v)
            self._configuration = plan.target
            if plan.unsettled or self._raised or self._watchers:
                self._settle(route.cause, plan, v)
        except BaseException:
            self._configuration, self._data, self._timers, self._roll = before, data, timers, dice
            self._undo()
            raise
        return True

    def _undo(self) -> None:
        news, self._news, self._raised = self._news, [], None
        for each in reversed(news):
            each.undo(self)
        for watcher in self._watchers:
            watcher.undone(self)

    def _settle(self, cause: Any, first: Plan, v: Data) -> None:
        # What `during` actions change is left for the next step to notice.
        moved = cause is not DURING and cause is not OFFER
        plan: Plan | None = first
        latest = first
        for _ in range(MICROSTEPS):
            if plan is not None:
                latest = plan
                for watcher in self._watchers:
                    watcher.microstep(self, cause, plan)
            configuration, cause = self._configuration, ALWAYS
            plan = self._select(configuration.route(cause), v) if moved and configuration.always else None
            if plan is None:
                if not self._raised:
                    self._raised = None
                    self._offer(v, moved)
                    return
                cause, self._fields = self._raised.pop(0)
                plan = self._select(configuration.route(cause), v)
            if plan is not None:
                for operation in plan.operations:
                    operation(self, v)
                self._configuration, moved = plan.target, True
        site = self._site("raise")
        for culprit in latest.transitions[:1]:
            site = (self._tables.key, culprit.id, culprit.source.path, culprit.name)
        raise Fault("the step never settles (10,000 microsteps)", site)

    def _offer(self, v: Data, moved: bool) -> None:
        """Dice are rolled again only after a transition, so a menu holds still while time passes."""
        offered = []
        for choice in self._configuration.choices:
            try:
                offer = self._offer_of(choice, v, moved)
            except MissingField:
                if moved:
                    raise
                # It reads the event that led here, which is over, so it stays as it was.
                offer = next((each for each in self._offered if each[0] is choice), None)
            if offer:
                offered.append(offer)
        self._offered = tuple(offered)

    def _offer_of(self, choice: TransitionRow, v: Data, reroll: bool) -> Offer | None:
        for key in choice.rolls:
            if reroll or key not in v:
                v[key] = roll(self)
        if (choice.once and "used:" + choice.id in v) or (choice.guard and not choice.guard(self, v)):
            return None
        return choice, values_of(self, v, self._tables.phrases[choice.id])

    def _tick_once(self) -> bool:
        """True if a transition was taken. A fault undoes all since the last step that did something."""
        mark, moved = self._mark(), False
        self._now += 1
        if self._configuration.rolls:
            self._data = self._data.copy()
            for key in self._configuration.rolls:
                self._data[key] = roll(self)
        for cause, fields in self._tick_causes():
            try:
                taken = self._step(self._configuration.route(cause), fields or NOTHING)
            except BaseException:
                self._return_to(mark)
                raise
            if taken:
                moved = moved or cause is not DURING
                if self._news:
                    self._publish()
                mark = self._mark()
        return moved

    def _tick_causes(self) -> Iterator[tuple[Any, Data | None]]:
        while self._timers and self._timers[0][0] <= self._now:
            timer, self._timers = self._timers[0], self._timers[1:]
            yield timer[1], timer[2]
        if self._configuration.always:
            yield ALWAYS, None
        if self._configuration.during or self._configuration.live_choices:
            yield DURING, None

    def _publish(self) -> None:
        """A step made from inside a command adds its cues behind those still waiting their turn."""
        news, self._news = self._news, []
        if self._outbox is not None:
            self._outbox.extend(news)
            return
        outbox = self._outbox = news
        commanded = False
        try:
            while outbox:
                item = outbox.pop(0)
                if not isinstance(item, Cue):
                    item.deliver(self)
                    continue
                if isinstance(item, Command):
                    commanded = self._stale = True
                for watcher in self._watchers:
                    watcher.answer(self, {"cue": item.kind})
                if not self._deliver(item):
                    self._cues.append(item)
        finally:
            self._outbox = None
            if outbox:
                self._cues.extend(item for item in outbox if isinstance(item, Cue))
        if commanded:
            self._commands_delivered()

    def _commands_delivered(self) -> None:
        self._renew_choices()

    def _renew_choices(self) -> None:
        """Works out the menu again, with the same dice. A fault leaves the menu as it was."""
        self._stale = False
        if self._configuration.live_choices:
            self._step(self._configuration.route(OFFER), NOTHING)

    def _deliver(self, cue: Cue) -> bool:
        return self._host is not None and cue.deliver(self)

    def _translate(self, translations: dict[str, Parts]) -> None:
        self._translations = translations
        for cue in self._cues:
            if isinstance(cue, Line):
                cue.translations = translations


def require_host(tables: Tables, host: Any) -> None:
    lacking = []
    for kind, names in (("query", tables.queries), ("command", tables.commands)):
        lacking += [
            "the %s %s()" % (kind, name) for name in sorted(names) if not callable(getattr(host, name, 0))
        ]
    for variable in tables.root.variables:
        if variable.game and not hasattr(host, variable.name):
            lacking.append("the game variable " + variable.name)
    if lacking:
        raise TypeError("%s: the host lacks %s" % (tables.key, ", ".join(lacking)))
