"""Per-configuration data for the search: the inputs to try, and the key that identifies a situation."""

from __future__ import annotations

from collections.abc import Hashable
from functools import partial
from itertools import product
from math import inf
from typing import Any

from model.engine.inspection import Checkpoint, Configuration, Machine
from model.explorer.environment import Environment, LazyFields
from model.explorer.game_events import GameEvents
from model.explorer.influence import Source
from model.explorer.live_memory import LiveMemory
from model.explorer.search_input import SearchInput
from model.explorer.symbolic_dice import RollRanges
from model.explorer.task_inputs import task_endings
from model.explorer.timing import TimingAnalysis
from model.explorer.waits import Stopwatch, Waits, timer_key
from model.script.nodes import Once, Vary, statements_in
from model.simulation.playthrough import Choose, NextLine, Refresh, Send

VISITED_CAST = "visited cast:"
"""The slot in which a situation notes the other characters that have been played on the way to it."""
_UNREAD = {None}


class ConfigurationInfo:
    __slots__ = (
        "clocks", "counters", "events", "histories", "inputs", "paused_limits", "refreshes", "rolls", "seen",
        "slots", "stopwatches", "tick_sensitive", "used_keys", "variables",
    )  # fmt: skip

    def __init__(self) -> None:
        self.inputs: list[SearchInput] = []
        """The inputs that do not depend on the running timers or the offered choices."""
        self.events: list[SearchInput] = []
        self.variables: list[tuple[str, Source]] = []
        """The slot of each variable that matters here."""
        self.refreshes: list[SearchInput] = []
        """Tried last, after the waits."""
        self.tick_sensitive = False
        self.stopwatches: list[Stopwatch] = []
        self.paused_limits: dict[str, float] = {}
        """For the timers and `elapsed()` counts that matter when a history keeps them: the most that does."""
        self.slots: list[str] = []
        self.counters: list[tuple[str, float, float]] = []
        self.clocks: list[tuple[str, float]] = []
        self.rolls: list[str] = []
        self.used_keys: dict[tuple[str, int], int] = {}
        """A number for each mark that the chart reads, by its id and value."""
        self.histories: list[int] = []
        self.seen: tuple[dict[Hashable, int], dict[Hashable, int]] = ({}, {})
        """The visited set: situation numbers by key, before and after a goal was reached."""

    def situation_key(self, machine: Machine, roll_ranges: RollRanges) -> tuple[Any, ...]:
        """The key of a situation. Situations with equal keys have the same future behaviour."""
        data: dict[str, Any] = machine.variables
        now = machine.now
        parts: list[Any] = [*map(data.get, self.slots)]
        for key, low, high in self.counters:
            value = data.get(key, 0)
            parts.append(low if value < low else high if value > high else value)
        for key, high in self.clocks:
            parts.append(min(now - data[key], high))
        for stopwatch in self.stopwatches:
            parts.append(stopwatch.reading(machine))
        for key in self.rolls:
            parts.append(roll_ranges.get(data.get(key, 0)))
        if self.used_keys:
            parts.append(frozenset(map(self.used_keys.get, machine.used.items())) - _UNREAD)
        for index in self.histories:
            memory = machine.history.get(index)
            parts.append(memory.key if memory else "")
            if memory and memory.pause:
                kept, most = memory.pause.ticks | memory.pause.microseconds, self.paused_limits
                parts.append(frozenset((key, min(kept[key], most[key])) for key in kept if key in most))
        for timer in machine.timers:
            parts += timer_key(machine, timer)
        for offer in machine.offers:
            parts.append(offer.choice)
        return tuple(parts)


class ConfigurationTable(dict[str, ConfigurationInfo]):
    """Maps a configuration's key to its `ConfigurationInfo`, which is built on first use."""

    def __init__(self, environment: Environment, events: GameEvents) -> None:
        super().__init__()
        self.environment = environment
        self.character = environment.character
        self.tables = environment.tables
        self.timing = TimingAnalysis(environment.influence)
        program = environment.program
        statements = [each for block in program.blocks for each in statements_in(block)]
        self._has_tasks = any(each.task for each in program.commands.values())
        self._events, self._memory = events, LiveMemory(self.tables)
        self._choices = {
            row: SearchInput(partial(self.character.choose, row.id), Choose(row.id))
            for row in self.tables.transitions
            if row.kind == "choice"
        }
        self._waits = Waits(environment, self.timing)
        influence = environment.influence
        self._paused_limits = {key: inf for key, each in program.transitions.items() if each.kind == "after"}
        self._paused_limits |= {x[1]: influence.limits(x)[1] for x in influence.uses if x[0] == "elapsed"}
        marks = dict.fromkeys(
            [row.id for row in self._choices if row.once]
            + [x.id for key, draw in program.draws.items() if program.states[key].no_repeat for x in draw]
            + [each.id for each in statements if isinstance(each, Once)]
            + [line.id for each in statements if isinstance(each, Vary) for line in each.lines]
        )
        self._used_keys = {each: n for n, each in enumerate(product(marks, (1, 2)))}
        self._scene_rolls: dict[int, list[str]] = {}
        for row in self._choices:
            self._scene_rolls.setdefault(row.source, []).extend(row.rolls if row.beat is not None else ())
        self._visits = [source for source in environment.influence.uses if source[0] == "visits"]

    def __missing__(self, key: str) -> ConfigurationInfo:
        configuration = self.character.configuration
        info = self[key] = ConfigurationInfo()
        if not configuration.finished:
            self._add_inputs(info, configuration)
        self._add_key_parts(info, configuration)
        return info

    def _add_inputs(self, info: ConfigurationInfo, configuration: Configuration) -> None:
        character = self.character
        ids = [state.id for state in configuration.states]
        if configuration.scenes:
            info.inputs.append(SearchInput(character.next_line, NextLine()))
        for event in self._events.heard_in(configuration):
            play = partial(character.take_event, event.name, LazyFields(self.environment, event))
            info.events.append(SearchInput(play, Send(event.id, name=event.name)))
        info.tick_sensitive = not self.timing.tick_sensitive.isdisjoint(ids)
        info.stopwatches = [*self._waits.stopwatches(ids)]
        waiting = configuration.always or configuration.live_choices
        if waiting and not self.timing.refresh_sensitive.isdisjoint(ids):
            info.refreshes.append(SearchInput(character.refresh, Refresh()))

    def _add_key_parts(self, info: ConfigurationInfo, configuration: Configuration) -> None:
        influence = self.environment.influence
        states = configuration.states
        variables = [row for state in (self.tables.states[0], *states) for row in state.variables]
        for row in variables:
            source = ("var", row.id)
            if not row.game and source in influence.uses:
                low, high = influence.limits(source)
                if influence.uses[source].directions and (low > -inf or high < inf):
                    info.counters.append((row.slot, low, high))
                else:
                    info.slots.append(row.slot)
        info.variables = [(row.slot, ("var", row.id)) for row in variables if not row.game]
        info.variables = [each for each in info.variables if each[1] in influence.uses]
        scene_slots, info.histories = self._memory.of(configuration)
        info.slots += (*scene_slots, VISITED_CAST)
        info.counters += [
            (self.tables.by_id[each[1]].visits_slot, 0, influence.limits(each)[1]) for each in self._visits
        ]
        timed = [("elapsed", state.id) for state in states if ("elapsed", state.id) in influence.uses]
        info.clocks = [(self.tables.by_id[each[1]].since_slot, influence.limits(each)[1]) for each in timed]
        info.rolls = [key for state in states for row in state.transitions for key in row.rolls]
        info.rolls += [
            key for scene in configuration.scenes for key in self._scene_rolls.get(scene.state, ())
        ]
        info.used_keys, info.paused_limits = self._used_keys, self._paused_limits

    def inputs(self, info: ConfigurationInfo, checkpoint: Checkpoint) -> tuple[list[SearchInput], bool]:
        """The inputs to try in a situation beside its events, and whether waits that matter were skipped."""
        waits, skipped = self._waits.inputs(checkpoint, info.tick_sensitive, info.stopwatches)
        choices = (self._choices[each.choice] for each in checkpoint.offers)
        endings = task_endings(self.environment, checkpoint) if self._has_tasks else ()
        return [*choices, *endings, *info.inputs, *waits, *info.refreshes], skipped

    def long_wait(self, info: ConfigurationInfo, checkpoint: Checkpoint) -> SearchInput | None:
        return self._waits.to_next_timer(checkpoint) if info.tick_sensitive else None
