"""A frame of a world in the Python export: a waiting crowd, and a crowd in which some wake."""

import statistics
import sys
import time
from types import ModuleType

from tests.benchmarks.rows import Row, best_of
from tests.support.charts import build
from tests.support.exports import exported

FRAMES = 600
FRAME = 1 / 60


def cast_of(count, trigger, **chart):
    """The world, and its characters."""
    source = exported(
        build("Asleep Awake", f"Asleep -> Awake: {trigger}", f"Awake -> Asleep: {trigger}", **chart), "python"
    )
    module = sys.modules["npc"] = ModuleType("npc")
    exec(source, vars(module))
    world = module.World()
    return world, [world.add(module.Npc(seed=number), str(number)) for number in range(count)]


def frame_time(step):
    """The mean in milliseconds, after a first frame in which everyone is looked at once."""
    step()
    return best_of(lambda: [step() for _ in range(FRAMES)], 3) / FRAMES * 1000


def waiting(title, count, trigger, by_ticks=False, **chart):
    world, _ = cast_of(count, trigger, **chart)
    cost = frame_time(world.tick if by_ticks else lambda: world.advance_time(FRAME))
    return Row(f"A frame of {count:,} who wait {title}", f"{cost:.4f} ms", "0.1 ms", cost < 0.1)


def waking():
    """Beside the loop that a game would otherwise write."""
    trigger = "after random(5.0, 55.0) seconds"
    world, _ = cast_of(10_000, trigger)
    times = []
    for _ in range(60 * 60):
        start = time.process_time()
        world.advance_time(FRAME)
        times.append((time.process_time() - start) * 1000)
    other, alone = cast_of(10_000, trigger)
    for name in other.names:
        other.remove(name)
    each = best_of(lambda: [npc.advance_time(FRAME) for npc in alone]) * 1000
    mean = statistics.fmean(times)
    told = f"{mean:.2f} ms; {each / mean:.0f} times less than calling each"
    return Row("A frame of 10,000 who each wake about twice a minute", told)


def measure() -> list[Row]:
    later = "after random(600.0, 900.0) seconds"
    return [
        waiting("for a timer in seconds", 10_000, later),
        waiting("for a timer in seconds", 100, later),
        waiting("for a timer, at 60 ticks a second", 10_000, later, ticks_per_second=60),
        waiting("for a timer in ticks", 10_000, "after random(50000, 90000)", by_ticks=True),
        waiting("for an event", 10_000, "noise", ticks_per_second=60),
        waking(),
    ]
