"""Simulated time: splits a wait into idle runs and eventful frames."""

from collections.abc import Iterator

from model import limits
from model.engine.inspection import SECOND
from model.simulation.countdowns import countdowns
from model.simulation.playthrough import AdvanceTime, Input, Tick, TimeInput
from model.simulation.runner import ChartRunner
from model.simulation.timeline import Timeline

_MAX_IDLE_TICKS = 200
"""The most idle ticks in one step where ticks cannot be skipped, so that the step replays quickly."""


NO_TIME = 1e-9
"""Seconds that are left over only by rounding."""


def idle_ticks(runner: ChartRunner, limit: int) -> int:
    """Counts the ticks, up to `limit`, that would pass with no visible change."""
    idle = 0
    with runner.at(runner.run_state):
        while idle < min(limit, _MAX_IDLE_TICKS):
            step = runner.apply(Tick())
            if not step.quiet:
                break
            idle += 1
            if not step.after.configuration.restless:
                waits = [each.left - 1 for each in countdowns(step.after)[:1]]
                return idle + max(0, min([limit - idle, *waits]))
    return idle


def split_ticks(runner: ChartRunner, count: int) -> Iterator[Tick]:
    """Yields each run of idle ticks, and each eventful tick alone. Apply each before taking the next."""
    while count:
        ticks = idle_ticks(runner, count) or 1
        yield Tick(ticks)
        count -= ticks


def split_seconds(runner: ChartRunner, seconds: float) -> Iterator[AdvanceTime]:
    """As `split_ticks`. A part that is not idle ends at the first tick or timer."""
    while seconds > NO_TIME:
        part = min(seconds, _seconds_to_next_stop(runner, seconds))
        yield AdvanceTime(part)
        seconds -= part


def _seconds_to_next_stop(runner: ChartRunner, most: float) -> float:
    run_state = runner.run_state
    timers = [max(x.seconds, 1 / SECOND) for x in countdowns(run_state) if x.seconds is not None]
    rate = run_state.ticks_per_second
    if rate and (idle := idle_ticks(runner, int((most + NO_TIME) * rate))):
        return idle / rate
    next_tick = [1 / rate - run_state.checkpoint.lead / SECOND] if rate else []
    return min([most, *timers[:1], *next_tick])


def split_time(runner: ChartRunner, time: TimeInput) -> Iterator[TimeInput]:
    return split_ticks(runner, time.count) if isinstance(time, Tick) else split_seconds(runner, time.seconds)


def joined_time(first: Input | None, second: Input | None) -> TimeInput | None:
    """One input that does what these two do, if they pass time by the same clock."""
    match first, second:
        case Tick(count), Tick(more) if count + more <= limits.TICKS:
            return Tick(count + more)
        case AdvanceTime(seconds), AdvanceTime(later) if seconds + later <= limits.SECONDS:
            return AdvanceTime(seconds + later)
    return None


def pass_time(timeline: Timeline, time: TimeInput) -> None:
    """Applies it. Idle time merges into a preceding idle step, to keep the timeline short."""
    previous = timeline.current
    total = joined_time(previous.input, time)
    if total and previous.quiet and timeline.position == timeline.last:
        ticks = total.count if isinstance(total, Tick) else total.seconds * previous.after.ticks_per_second
        cheap = ticks <= _MAX_IDLE_TICKS or not previous.after.configuration.restless
        if cheap and timeline.runner.dry_run(time).quiet:
            timeline.go_to(timeline.position - 1)
            time = total
    timeline.apply(time)
