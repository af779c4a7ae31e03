"""Stepping and scrubbing a 100,000-step timeline, in the whole window with its panels drawn."""

import gc
import random
import statistics
import sys
import time

from PySide6.QtWidgets import QApplication

from editor.canvas.scene.camera import Camera
from editor.canvas.view import CanvasView
from editor.simulator.simulator import Simulator
from model.engine.core.tables import Phrase
from model.engine.inspection import Configuration, StateRow, Tables, TransitionRow
from model.simulation.enabled_transitions import enabled_by_event, send_input
from model.simulation.playable import PlayableChart, compile_playable
from model.simulation.playthrough import Choose, Tick
from model.simulation.timeline import Timeline
from tests.benchmarks.rows import Row
from tests.benchmarks.sessions import shown_window
from tests.benchmarks.shapes import generated
from tests.support.charts import sample

STEPS = 100_000
FRAME = 16


def next_input(timeline, dice):
    """Something that would be taken. Fields are zero, so the guard never falls."""
    events = [
        send_input(timeline.playable, timeline.playable.events[key], {})
        for key in enabled_by_event(timeline.runner, {})
        if key
    ]
    return dice.choice([Tick(), *events, *(Choose(each) for each in timeline.runner.run_state.offered)])


def play(chart, count):
    timeline, dice = Timeline(compile_playable(chart)), random.Random(0)
    for _ in range(count):
        timeline.apply(next_input(timeline, dice))
    return timeline


def held_by(timeline):
    """In bytes, less the compiled chart."""
    seen, waiting, total = set(), [timeline], 0
    while waiting:
        each = waiting.pop()
        if id(each) not in seen and not isinstance(
            each, (type, PlayableChart, Tables, StateRow, TransitionRow, Phrase, Configuration)
        ):
            seen.add(id(each))
            total += sys.getsizeof(each)
            waiting += gc.get_referents(each)
    return total


def frames(what, action, repeats=200):
    times, work = [], []
    for _ in range(repeats):
        start = time.thread_time()
        action()
        work.append((time.thread_time() - start) * 1000)
        QApplication.processEvents()
        QApplication.processEvents()
        times.append((time.thread_time() - start) * 1000)
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    spread = f"95th percentile {slow:.1f}, longest {max(times):.0f}"
    told = f"{statistics.median(work):.1f} ms; {median:.1f} ms with drawing ({spread})"
    return Row(what, told, "16 ms", slow <= FRAME)


def in_window(title, chart, timeline, zoom=None):
    """The whole chart is in view, or with a `zoom` what is around the active state."""
    window, dice = shown_window(), random.Random(1)
    document = window.workspace.add(chart)
    simulator = window.part(Simulator)
    window.show_panel("Simulator")
    slider = window.show_panel("Timeline").slider
    while simulator.busy:
        QApplication.processEvents()
        time.sleep(0.02)
    simulator.act(lambda session: session.open(timeline))
    view = window.part(CanvasView)
    if zoom:
        centre = view.scene.drawing.rects[timeline.runner.run_state.states[0]].centre
        view.set_camera(Camera(zoom).aligned(centre, view.unobscured_rect.centre))
    QApplication.processEvents()
    while not view.backing_store.settled:
        QApplication.processEvents()
    yield frames(f"A new step, {title}", lambda: simulator.act(lambda s: s.apply(next_input(timeline, dice))))
    yield frames(f"A step back, {title}", window.commands["Step Back"].trigger)
    slider.setSliderDown(True)
    yield frames(f"A scrub to anywhere, {title}", lambda: slider.setValue(dice.randrange(timeline.last)))
    window.workspace.remove(document)
    window.close_guards.clear()
    window.close()


def measure() -> list[Row]:
    chart = sample("town_guard")
    timeline, dice = play(chart, STEPS), random.Random(2)
    start = time.process_time()
    for _ in range(300):
        timeline.go_to(dice.randrange(STEPS))
    seek = (time.process_time() - start) / 300 * 1000
    timeline.go_to(STEPS)
    rows = [
        Row("Seeking in 100,000 steps, without drawing", f"{seek:.2f} ms", "16 ms", seek <= FRAME),
        Row("Memory held by 100,000 steps", f"{held_by(timeline) / 2**20:.1f} MiB", "bounded"),
    ]
    rows += in_window("100,000 steps of town_guard", chart, timeline)
    large = generated("dialogue", 5000)
    rows += in_window("1,000 steps on 5,000 states", large, play(large, 1000))
    rows += in_window("the same at 50% zoom", large, play(large, 1000), 0.5)
    return rows
