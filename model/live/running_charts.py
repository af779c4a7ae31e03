"""Finds the chart, and the version of it, that a game's character is running."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from model.chart import Chart
from model.chart.diff import fingerprint_of
from model.checks.duplicate_keys import paths_by_key
from model.errors import InputError
from model.live.messages import LiveCharacter
from model.project.context import ChartContext
from model.project.linker import resolve
from model.project.loader import load_context
from model.simulation.playable import PlayableChart, compile_playable
from model.storage.library import SAVED, Library


class ChartVersion(NamedTuple):
    chart: Chart
    context: ChartContext
    playable: PlayableChart


class RunningChart(NamedTuple):
    path: Path | None = None
    """None if no chart has the key."""
    state_names: Mapping[str, str] = {}
    version: ChartVersion | None = None
    """None if the game's is neither the saved one nor the one being edited. Then it cannot be replayed."""

    def states_text(self, character: LiveCharacter) -> str:
        return ", ".join(self.state_names[each] for each in character.states if each in self.state_names)


def find_running_chart(key: str, fingerprint: str, paths: Iterable[Path], library: Library) -> RunningChart:
    """`library` has the unsaved edits. Of several charts with the key, it prefers one that is the game's."""
    nearest = RunningChart()
    for path in paths_by_key(paths, library).get(key.lower(), ()):
        for source in (library, SAVED):
            with suppress(InputError):
                chart = source.chart(path)
                context = load_context(chart, path, source)
                resolved = resolve(chart, context)
                names = {each.id: each.name for each in resolved.states.values()}
                nearest = nearest if nearest.path else RunningChart(path, names)
                if fingerprint_of(resolved) == fingerprint:
                    playable = compile_playable(chart, context).prepared()
                    return RunningChart(path, names, ChartVersion(chart, context, playable))
    return nearest
