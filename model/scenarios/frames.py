"""Gives a scenario one line for each run of quiet frames, and one for each frame that does more."""

from collections.abc import Iterable, Iterator

from model.simulation.clock import joined_time, split_time
from model.simulation.countdowns import countdowns
from model.simulation.playthrough import AdvanceTime, Input, TimeInput
from model.simulation.runner import ChartRunner
from model.simulation.step_index import is_quiet_frame
from model.simulation.steps import Step
from model.simulation.trace import MAX_WORK

_JUST_BEFORE = 0.01
"""How many seconds ahead of a timer a scenario checks that it has not fired."""


def steps_of(runner: ChartRunner, inputs: Iterable[Input]) -> Iterator[Step]:
    """Applies the inputs. The runner may be a step ahead of the one that is yielded."""
    folded: Step | None = None
    work = 0
    for step in (runner.apply(part) for each in inputs for part in _split(runner, each)):
        is_quiet = is_quiet_frame(step) and not (step.cues or step.before.pending)
        ticks = step.after.clock - step.before.clock
        cost = len(step.microsteps) + (ticks if step.before.configuration.restless else 1)
        total = joined_time(folded.input, step.input) if folded else None
        if folded and not (is_quiet and total and work + cost <= MAX_WORK // 2):
            yield folded
            folded, work = None, 0
        if is_quiet:
            folded = (
                Step(total, folded.before, step.after)
                if folded
                else Step(step.input, step.before, step.after)
            )
            work += cost
        else:
            yield step
    if folded:
        yield folded


def parts_of(runner: ChartRunner, input: Input) -> list[Input]:
    """The inputs of `steps_of`, which leaves the run as it was."""
    with runner.at(runner.run_state):
        return [step.input for step in steps_of(runner, [input]) if step.input]


def _split(runner: ChartRunner, input: Input) -> Iterable[Input]:
    """Gives a timer's tick a step of its own, so that a scenario detects a change of timing."""
    if not isinstance(input, TimeInput) or runner.run_state.pending or runner.dry_run(input).fault:
        yield input
        return
    for part in split_time(runner, input):
        if isinstance(part, AdvanceTime) and _ends_long_timer(runner, part.seconds):
            yield AdvanceTime(part.seconds - _JUST_BEFORE)
            yield AdvanceTime(_JUST_BEFORE)
        else:
            yield part


def _ends_long_timer(runner: ChartRunner, seconds: float) -> bool:
    timers = (each.seconds for each in countdowns(runner.run_state) if each.seconds is not None)
    return seconds > 2 * _JUST_BEFORE and any(abs(each - seconds) < 1e-7 for each in timers)
