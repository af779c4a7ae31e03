"""Recompiles a chart and replays its playthrough. This runs in the background after each edit."""

from pathlib import Path
from threading import Event

from model.chart import Chart
from model.dialogue.translation.loading import load_translations
from model.errors import InputError
from model.simulation.playable import playable
from model.simulation.playthrough import Playthrough
from model.simulation.timeline import Timeline, build_timeline

RebuildResult = Timeline | InputError


def rebuild_timeline(
    chart: Chart, path: Path | None, playthrough: Playthrough, translated: bool, cancelled: Event
) -> RebuildResult:
    try:
        translations = load_translations(chart, path) if translated else None
        runnable = playable(chart, path, translations)
        # These read the whole chart. Asking now keeps that out of the window's thread.
        _ = runnable.constant_query_calls, runnable.uses_time, runnable.hears_unknown_events
        return build_timeline(runnable, playthrough, cancelled)
    except InputError as error:
        return error
