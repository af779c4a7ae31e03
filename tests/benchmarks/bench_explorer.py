"""The explorer on characters of real size, in processor time on one core.

`CUECHART_STORY` may name the chart of an imported story, whose share of lines reached is then measured too.
"""

import gc
import os
import random
import time
import tracemalloc
from pathlib import Path

from model.explorer.exploration import explore
from model.explorer.explorer import Explorer
from model.explorer.search import Budget
from model.storage.chart_file import load_chart
from tests.benchmarks.rows import Row, best_of
from tests.support.charts import SAMPLE_KEYS, build, sample
from tests.support.exploring import character, hub_of_topics, mended_mira

SECONDS, MEGABYTES = 10, 20


def wanderer():
    """Never runs out of situations. Each has three inputs, and there is an ending to look for."""
    states = {"Road": {}, "Town": {}, "Home": {"kind": "final"}}
    arrows = (
        "Road -> Town: walk / miles += 1",
        "Road -> : find / gold += 2",
        "Road -> : rest [miles > 0] / miles -= 1",
        "Town -> Road: walk",
        "Town -> : buy [gold > 0] / gold -= 1",
        "Town -> Home: rest [gold == 50]",
    )
    return build(states, *arrows, variables=[{"name": "gold"}, {"name": "miles"}])


def row_until(what, chart, is_done):
    gc.collect()
    start = time.process_time()
    explorer = Explorer(chart)
    explorer.run(Budget(seconds=SECONDS), lambda _: not is_done(explorer))
    seconds, met = time.process_time() - start, bool(is_done(explorer))
    return Row(what, f"{seconds:.1f} s" if met else "not done", f"{SECONDS} s", met)


def has_lock(explorer):
    return explorer.locks(has_ended=False)


def knows_all(explorer):
    return all(map(explorer.is_decided, explorer.targets))


def mended_row():
    result = explore(mended_mira(), Budget(seconds=SECONDS))
    locks = sum(each.code == "soft-lock" for each in result.findings)
    return Row(f"Soft-locks in Mira once she is mended, after {SECONDS} s", str(locks), "0", not locks)


def story_row(path):
    """An unknown line counts as one that could be reached."""
    verdicts = explore(load_chart(path), Budget(seconds=SECONDS)).verdicts.by_id.values()
    lines = [each.outcome for each in verdicts if each.kind == "line" and each.outcome != "impossible"]
    share = lines.count("reached") / len(lines)
    return Row(
        f"Lines of {path.name} reached in {SECONDS} s", f"{share:.1%} of {len(lines)}", "95%", share >= 0.95
    )


def memory_row():
    explorer = Explorer(wanderer())
    tracemalloc.start()
    explorer.run(Budget(megabytes=MEGABYTES), lambda _: not explorer.cut_off)
    peak = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    measured = f"{peak:.0f} MB, {explorer.situations:,} situations"
    return Row(
        f"Explorer's peak memory, given {MEGABYTES} MB", measured, f"{MEGABYTES} MB", peak <= MEGABYTES
    )


def measure():
    yield row_until("Finding Mira's soft-lock", character("mira"), has_lock)
    yield mended_row()
    for key in ("mira", "guard", "boss"):
        yield row_until(f"A verdict for every arrow and line of {key}", character(key), knows_all)
    for lock in ("grudge", "trust"):
        for in_scene in (False, True):
            chart, _ = hub_of_topics(random.Random(3), 100, 10, lock, in_scene)
            form = "in a scene" if in_scene else "as states"
            yield row_until(f"A lock by {lock} among 100 topics and 10 counters, {form}", chart, has_lock)
    if story := os.environ.get("CUECHART_STORY"):
        yield story_row(Path(story))
    yield memory_row()
    for key in SAMPLE_KEYS:
        seconds = best_of(lambda key=key: explore(sample(key)), 1)
        yield Row(f"Exploring {key}", f"{seconds:.2f} s", "2 s", seconds < 2)
