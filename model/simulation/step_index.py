"""What each step of a run was about, for filtering the timeline and folding its quiet frames."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from enum import IntFlag
from typing import NamedTuple

from model.engine.facade.cues import Broadcast, Command, Direction, Line
from model.engine.inspection import SECOND
from model.simulation.playable import PlayableChart
from model.simulation.playthrough import (
    AdvanceTime,
    Answer,
    Choose,
    EndTask,
    Input,
    Refresh,
    Send,
    SetVariable,
    Tick,
    TimeInput,
)
from model.simulation.runner import resolve_event
from model.simulation.steps import DURING, Microstep, Step, VariableChange

_FEED_DISTANCE = 64
"""An input that was also given this few steps ago, before time passed, is the game's routine."""
_LONGEST_FRAME = 0.25


class StepKind(IntFlag):
    ANY = 1
    STATE_CHANGE = 2
    CUE = 4
    PROBLEM = 8


class StepFilter(NamedTuple):
    kind: StepKind = StepKind.ANY
    words: str = ""
    """Part of a name or a line that the step must involve."""
    folds: bool = True


class StepRows:
    """The steps that pass a filter. A row is a run of quiet steps, or one step of any other kind."""

    def __init__(self, step_filter: StepFilter) -> None:
        self.filter = step_filter
        self.firsts = array("i")
        self.lasts = array("i")
        self.steps_seen = 0

    def __len__(self) -> int:
        return len(self.lasts)

    def row_of(self, step: int) -> int | None:
        row = bisect_left(self.lasts, step)
        return row if row < len(self) and self.firsts[row] <= step else None


class StepIndex:
    def __init__(self, playable: PlayableChart, opening: Step) -> None:
        self._playable = playable
        self._kinds = bytearray()
        self._quiet = bytearray()
        """1 for a quiet frame, or for an input that a game gives on every frame."""
        self._subjects: list[frozenset[str]] = []
        self._interned: dict[frozenset[str], frozenset[str]] = {}
        self._rows = StepRows(StepFilter())
        self.add(opening, ())

    def add(self, step: Step, inputs: Sequence[Input]) -> None:
        """`inputs` are the run's so far, and end with the step's own."""
        self._quiet.append(is_quiet_frame(step) or (step.quiet and _is_routine(inputs)))
        kind = StepKind.ANY.value
        if step.input is None or any(each.exits or each.entries for each in step.microsteps):
            kind |= StepKind.STATE_CHANGE.value
        if step.cues:
            kind |= StepKind.CUE.value
        if step.problem:
            kind |= StepKind.PROBLEM.value
        self._kinds.append(kind)
        subjects = frozenset(_subjects_of(self._playable, step))
        self._subjects.append(self._interned.setdefault(subjects, subjects))

    def truncate(self, last: int) -> None:
        del self._kinds[last + 1 :], self._quiet[last + 1 :], self._subjects[last + 1 :]
        rows = self._rows
        if rows.steps_seen > last + 1:
            kept = bisect_left(rows.firsts, last + 1)
            del rows.firsts[kept:], rows.lasts[kept:]
            if kept:
                rows.lasts[-1] = min(rows.lasts[-1], last)
            rows.steps_seen = last + 1

    def change_of_state(self, step: int, direction: int) -> int | None:
        """The nearest step after this one, or with -1 before it, that leaves or enters a state."""
        steps = range(step + direction, len(self._kinds) if direction > 0 else -1, direction)
        wanted = StepKind.STATE_CHANGE.value
        return next((each for each in steps if self._kinds[each] & wanted), None)

    def first_of_fold(self, step: int) -> int:
        """The first of the quiet steps that end with this one; or this one, if it is not quiet."""
        return min(step, self._quiet.rfind(0, 0, step + 1) + 1)

    def rows(self, step_filter: StepFilter) -> StepRows:
        """While the filter stays the same, only the new steps are looked at."""
        if step_filter != self._rows.filter:
            self._rows = StepRows(step_filter)
        rows, kinds, words = self._rows, self._kinds, step_filter.words.strip().casefold()
        wanted, quiet = step_filter.kind.value, self._quiet
        new = self._subjects[rows.steps_seen :]
        matching = {each for each in set(new) if not words or any(words in x.casefold() for x in each)}
        for step, subjects in enumerate(new, rows.steps_seen):
            if not (kinds[step] & wanted and subjects in matching):
                continue
            follows = rows.lasts and rows.lasts[-1] == step - 1
            if follows and step_filter.folds and quiet[step] and quiet[step - 1]:
                rows.lasts[-1] = step
            else:
                rows.firsts.append(step)
                rows.lasts.append(step)
        rows.steps_seen = len(kinds)
        return rows


def is_quiet_frame(step: Step) -> bool:
    """Whether time passed and nothing came of it but `during` actions that said no line."""
    return (
        isinstance(step.input, TimeInput)
        and not step.problem
        and step.before.offers == step.after.offers
        and all(each.cause == DURING and not each.transitions for each in step.microsteps)
        and not any(isinstance(each, Line | Broadcast) for each in step.cues)
    )


def fold_steps(playable: PlayableChart, first: Step, last: Step) -> Step:
    """One step for a run of quiet ones, with their net changes and the last one's commands."""
    before, after, ids = first.before, last.after, playable.variable_ids
    changes = tuple(
        VariableChange(ids[slot], before.variables[slot], value)
        for slot, value in after.variables.items()
        if before.variables.get(slot, value) != value and slot in ids
    )
    cues = tuple({each.name: each for each in last.cues if isinstance(each, Command)}.values())
    during = Microstep(DURING, (), (), (), changes, cues, (), after)
    seconds = (after.time - before.time) / SECOND
    return Step(
        AdvanceTime(seconds) if seconds else Tick(after.clock - before.clock), before, after, (during,), cues
    )


def _feed_of(input: Input) -> object:
    """What a game may keep a character told about, with inputs like this one."""
    match input:
        case Answer():
            return input.query
        case SetVariable():
            return input.variable
        case Send():
            return input.event or input.name
        case Refresh():
            return Refresh
    return None


def _is_routine(inputs: Sequence[Input]) -> bool:
    feed = _feed_of(inputs[-1]) if inputs else None
    time_passed = False
    for earlier in reversed(inputs[-_FEED_DISTANCE:-1] if feed else ()):
        if (isinstance(earlier, Tick) and earlier.count > 1) or (
            isinstance(earlier, AdvanceTime) and earlier.seconds > _LONGEST_FRAME
        ):
            break
        time_passed = time_passed or isinstance(earlier, TimeInput)
        if time_passed and _feed_of(earlier) == feed:
            return True
    return False


def _subjects_of(playable: PlayableChart, step: Step) -> Iterator[str]:
    program = playable.program
    match step.input:
        case Send() as send:
            yield resolve_event(playable, send)[0]
        case SetVariable(key) if key in program.variables:
            yield program.variables[key].name
        case Answer(key) if key in program.queries:
            yield program.queries[key].name
        case EndTask(key) if key in program.commands:
            yield program.commands[key].name
        case Choose(key) if key in program.phrases:
            yield program.phrases[key].words
    for micro in step.microsteps:
        yield from (program.states[each].name for each in (*micro.exits, *micro.entries))
        yield from (program.variables[each.variable].name for each in micro.changes)
        if micro.cause != DURING:
            yield micro.cause
    for cue in step.cues:
        if isinstance(cue, Line):
            yield program.phrases[cue.id].attributed
        elif isinstance(cue, Broadcast):
            yield cue.event
        elif isinstance(cue, Command | Direction):
            yield cue.name
