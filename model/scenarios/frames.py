"""Gives a scenario one line for each run of quiet frames, and one for each frame that does more."""

from collections.abc import Iterable, Iterator

from model.simulation.clock import split_ticks
from model.simulation.playthrough import Input, Tick
from model.simulation.runner import ChartRunner
from model.simulation.step_index import is_quiet_frame
from model.simulation.steps import Step
from model.simulation.trace import MAX_WORK


def steps_of(runner: ChartRunner, inputs: Iterable[Input]) -> Iterator[Step]:
    """Applies the inputs. The runner may be a step ahead of the one that is yielded."""
    folded: Step | None = None
    work = 0
    for step in (runner.apply(part) for each in inputs for part in _split(runner, each)):
        is_quiet = is_quiet_frame(step) and not (step.cues or step.before.pending)
        ticks = step.after.clock - step.before.clock
        cost = len(step.microsteps) + (ticks if step.before.configuration.restless else 1)
        if folded and not (is_quiet and work + cost <= MAX_WORK // 2):
            yield folded
            folded, work = None, 0
        if is_quiet:
            before = (folded or step).before
            folded, work = Step(Tick(step.after.clock - before.clock), before, step.after), work + cost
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
    if isinstance(input, Tick) and not runner.run_state.pending and not runner.dry_run(input).fault:
        return split_ticks(runner, input.count)
    return [input]
