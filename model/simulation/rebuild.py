"""Recompiles a chart and replays its playthrough. This runs in the background after each edit."""

from collections.abc import Mapping, Sequence
from threading import Event

from model.chart import Chart
from model.dialogue.translation.loading import load_translations
from model.errors import InputError
from model.project.context import ChartContext
from model.simulation.option_renames import OptionRenames
from model.simulation.playable import compile_playable
from model.simulation.playthrough import Playthrough
from model.simulation.timeline import Timeline, build_timeline, replay_edited

RebuildResult = Timeline | InputError


def rebuild_timeline(
    chart: Chart,
    context: ChartContext,
    playthrough: Playthrough,
    language: str,
    cancelled: Event,
    places: Sequence[str] = (),
    option_names: Mapping[str, str] | None = None,
) -> RebuildResult:
    """`places` and `option_names` are those of the timeline that the playthrough comes from, if any."""
    try:
        translations = load_translations(chart, context, language) if language else None
        runnable = compile_playable(chart, context, translations).prepared()
        playthrough = OptionRenames(runnable, option_names or {}).playthrough(playthrough)
        if places:
            return replay_edited(runnable, playthrough, places, cancelled)
        return build_timeline(runnable, playthrough, cancelled)
    except InputError as error:
        return error
