"""The ways in which the search lets time pass, by either clock."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from model import limits
from model.engine.inspection import SECOND, Checkpoint, Machine, Timer, delay_left, microseconds, present_time
from model.explorer.environment import Environment
from model.explorer.search_input import SearchInput
from model.explorer.timing import TimingAnalysis
from model.script.nodes import Raise, statements_in
from model.simulation.playthrough import AdvanceTime, Tick

MAX_RACE_TICKS = 100
"""Concurrent timers are interleaved tick by tick only if they are at most this long. In seconds, never."""
_MAX_BUSY_TICKS = 250
_JUST_AFTER = 1000
"""Microseconds."""


class Stopwatch(NamedTuple):
    """The `elapsed_seconds()` of an active state."""

    slot: str
    marks: list[int]
    """The readings that are worth trying, in microseconds, lowest first."""

    def reading(self, machine: Machine) -> int:
        return min(present_time(machine) - int(machine.variables[self.slot]), self.marks[-1])


def timer_key(machine: Machine, timer: Timer) -> tuple[Any, ...]:
    event = timer.event and (timer.event.name, *timer.event.fields.items())
    return delay_left(machine, timer), timer.in_seconds, event or timer.transition, timer.cools


class Waits:
    def __init__(self, environment: Environment, timing: TimingAnalysis) -> None:
        self._environment, self._timing = environment, timing
        self._character, self._rate = environment.character, environment.tables.ticks_per_second
        program = environment.program
        statements = (each for block in program.blocks for each in statements_in(block))
        self._has_free_timers = any(each.cooldown for each in program.transitions.values()) or any(
            isinstance(each, Raise) and each.delay and not each.broadcast for each in statements
        )
        """Whether any timer runs on when its state is left."""
        self._ticks: dict[int, SearchInput] = {}

    def stopwatches(self, states: Sequence[str]) -> Iterator[Stopwatch]:
        for state in states:
            if use := self._environment.influence.uses.get(("elapsed_seconds", state)):
                constants = {0, *use.nearby_constants, *(number for _, number in use.comparisons)}
                edges = {microseconds(each) for each in constants if not isinstance(each, str)}
                marks = sorted(edges | {each + _JUST_AFTER for each in edges})
                yield Stopwatch(self._environment.tables.by_id[state].seconds_slot, marks)

    def inputs(
        self, checkpoint: Checkpoint, tick_sensitive: bool, stopwatches: Sequence[Stopwatch]
    ) -> tuple[list[SearchInput], bool]:
        """The waits to try, and whether others that might matter were skipped. Rewinds the character."""
        timers = checkpoint.timers
        if not (stopwatches or checkpoint.lead or any(each.in_seconds for each in timers)):
            return self._in_ticks(timers, checkpoint, tick_sensitive)
        self._character.rewind(checkpoint)
        machine = self._character.machine
        in_seconds = [each for each in timers if each.in_seconds]
        inputs, skipped = self._in_ticks([x for x in timers if not x.in_seconds], checkpoint, tick_sensitive)
        # No wait goes past a timer, since a scene goes on from a command only when the input has ended.
        lengths = [delay_left(machine, each) for each in in_seconds[:1]]
        for each in stopwatches:
            reading = each.reading(machine)
            lengths += [mark - reading for mark in each.marks if mark > reading][:1]
        if lengths and self._rate:
            soonest = min(lengths)
            inputs = [each for each in inputs if self._length_of(each) <= soonest] or [self._advance(soonest)]
        elif lengths:
            inputs.append(self._advance(min(lengths)))
        if len(timers) == 1 and in_seconds and not tick_sensitive and self._are_concurrent(timers):
            # What starts just before a timer ends may win a race that it would lose by starting at once.
            inputs += [self._advance(x - _JUST_AFTER) for x in lengths[:1] if x > 2 * _JUST_AFTER]
        rivals = timers if self._rate else in_seconds
        is_race = bool(self._rate and tick_sensitive) or (len(rivals) > 1 and self._are_concurrent(rivals))
        return inputs, skipped or bool(stopwatches) or (is_race and bool(in_seconds))

    def to_next_timer(self, checkpoint: Checkpoint) -> SearchInput | None:
        """A short cut through single ticks, in which the game's values stay as they are."""
        wait = checkpoint.timers[0].due - checkpoint.now if checkpoint.timers else 0
        if wait < 2:
            return None
        is_far = wait > _MAX_BUSY_TICKS
        if is_far and not self._rate and checkpoint.timers[0].in_seconds:
            return None
        return self._tick(_MAX_BUSY_TICKS if is_far else wait, checkpoint)

    def _length_of(self, wait: SearchInput) -> float:
        """In microseconds. The chart must have ticks per second."""
        time = wait.input
        assert isinstance(time, Tick | AdvanceTime)
        return SECOND * (time.count / self._rate if isinstance(time, Tick) else time.seconds)

    def _in_ticks(
        self, timers: Sequence[Timer], checkpoint: Checkpoint, tick_sensitive: bool
    ) -> tuple[list[SearchInput], bool]:
        if tick_sensitive or not timers:
            return [self._tick(1, checkpoint)] if tick_sensitive else [], False
        wait = timers[0].due - checkpoint.now
        inputs = [self._tick(min(wait, limits.TICKS), checkpoint)]
        if wait > 1 and self._are_concurrent(timers):
            if timers[-1].due - checkpoint.now > MAX_RACE_TICKS:
                return inputs, True
            inputs.append(self._tick(1, checkpoint))
        return inputs, False

    def _are_concurrent(self, timers: Sequence[Timer]) -> bool:
        concurrent = self._timing.concurrent_timers
        return self._has_free_timers or any(x.transition and x.transition.id in concurrent for x in timers)

    def _tick(self, count: int, checkpoint: Checkpoint) -> SearchInput:
        """It stops on the tick itself. Going past could pass over a state that lasts less than a tick."""
        if self._rate and checkpoint.lead >= 1:
            return self._advance(count * SECOND / self._rate - checkpoint.lead)
        if count not in self._ticks:
            self._ticks[count] = SearchInput(partial(self._character.tick, count), Tick(count))
        return self._ticks[count]

    def _advance(self, length: float) -> SearchInput:
        seconds = min(max(length, 1) / SECOND, limits.SECONDS)
        return SearchInput(partial(self._character.advance_time, seconds), AdvanceTime(seconds))
