"""Random play beside the simulator's runner on the same inputs, and the window while a batch runs."""

import time

from PySide6.QtWidgets import QApplication

from model.project.loader import load_context
from model.simulation.playable import compile_playable
from model.simulation.random_play.batch import run_batch
from model.simulation.random_play.options import PlayOptions
from model.simulation.random_play.plan import ChartProfile, PlayPlan
from model.simulation.random_play.play import RandomPlay
from model.simulation.runner import replay
from model.storage.chart_file import load_chart
from tests.benchmarks.rows import Row, best_of
from tests.benchmarks.sessions import percentile, shown_window
from tests.support.charts import SAMPLES, sample

PLAYS = 40
FRAME = 16


def on_sample(name):
    chart = load_chart(path := SAMPLES / f"{name}.chart.json")
    profile = ChartProfile(compile_playable(chart, load_context(chart, path)))
    plan = PlayPlan(profile, PlayOptions(plays=PLAYS))
    playthroughs = [RandomPlay(plan, number + 1).playthrough for number in range(PLAYS)]
    playing = best_of(lambda: run_batch(plan), 2)
    replaying = best_of(lambda: [sum(1 for _ in replay(plan.playable, x)) for x in playthroughs], 2)
    told = f"{playing / PLAYS * 1000:.1f} ms; {playing / replaying:.2f} of the simulator's time to replay it"
    return Row(f"A random play of {name}, up to {plan.length_text}", told)


def in_window():
    window = shown_window()
    window.workspace.add(sample("mira"))
    panel = window.show_panel("Random Play")
    panel.plays.setValue(500)
    while panel.controller.busy:
        QApplication.processEvents()
        time.sleep(0.02)
    panel.play()
    turns = []
    while panel.controller.busy:
        start = time.thread_time()
        QApplication.processEvents()
        turns.append((time.thread_time() - start) * 1000)
        time.sleep(FRAME / 1000)
    window.close_guards.clear()
    window.close()
    told = f"95th percentile {percentile(turns):.1f} ms, longest {max(turns):.0f}"
    return Row("A frame of the window while Mira is played", told, "16 ms", percentile(turns) <= FRAME)


def measure() -> list[Row]:
    return [*map(on_sample, ("town_guard", "mira", "stealth/boss", "stealth/guard")), in_window()]
