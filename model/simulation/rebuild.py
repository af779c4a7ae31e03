"""Recompiles a chart and replays its playthrough. This runs in the background after each edit."""

from threading import Event

from model.chart import Chart
from model.dialogue.translation.loading import load_translations
from model.errors import InputError
from model.project.context import ChartContext
from model.simulation.playable import compile_playable
from model.simulation.playthrough import Playthrough
from model.simulation.timeline import Timeline, build_timeline

RebuildResult = Timeline | InputError


def rebuild_timeline(
    chart: Chart, context: ChartContext, playthrough: Playthrough, translated: bool, cancelled: Event
) -> RebuildResult:
    try:
        translations = load_translations(chart, context) if translated else None
        runnable = compile_playable(chart, context, translations)
        # These read the whole chart. Asking now keeps that out of the window's thread.
        _ = runnable.constant_query_calls, runnable.uses_time, runnable.hears_unknown_events
        return build_timeline(runnable, playthrough, cancelled)
    except InputError as error:
        return error
