"""Compiles a chart and replays a playthrough on it: the work that follows each edit."""

from pathlib import Path
from threading import Event

from model.chart import Chart
from model.dialogue.translation.loading import load_translations
from model.errors import InputError
from model.simulation.playable import playable
from model.simulation.playthrough import Playthrough
from model.simulation.timeline import Timeline, played

Build = Timeline | InputError


def build(
    chart: Chart, path: Path | None, playthrough: Playthrough, translated: bool, cancelled: Event
) -> Build:
    try:
        translations = load_translations(chart, path) if translated else None
        runnable = playable(chart, path, translations)
        # These read the whole chart. Asking now keeps that out of the window's thread.
        _ = runnable.constant_questions, runnable.uses_time, runnable.hears_unknown_events
        return played(runnable, playthrough, cancelled)
    except InputError as refusal:
        return refusal
