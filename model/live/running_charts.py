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
from model.storage.library import SAVED, Library


class VersionId(NamedTuple):
    key: str
    fingerprint: str


class ChartVersion(NamedTuple):
    chart: Chart
    context: ChartContext


class RunningChart(NamedTuple):
    path: Path | None = None
    """None if no chart has the key."""
    state_names: Mapping[str, str] = {}
    version: ChartVersion | None = None
    """None if the game's is neither the saved one nor the one being edited. Then it cannot be replayed."""

    def states_text(self, character: LiveCharacter) -> str:
        return ", ".join(self.state_names[each] for each in character.states if each in self.state_names)


def version_id(character: LiveCharacter) -> VersionId:
    return VersionId(character.chart, character.fingerprint)


def find_running_charts(
    wanted: Iterable[VersionId], paths: Iterable[Path], library: Library
) -> dict[VersionId, RunningChart]:
    """`library` has the unsaved edits."""
    by_key = paths_by_key(paths, library)
    return {each: _find(each.fingerprint, by_key.get(each.key.lower(), ()), library) for each in wanted}


def _find(fingerprint: str, paths: Iterable[Path], library: Library) -> RunningChart:
    """Of several charts with the key, it prefers one that is the game's."""
    nearest = RunningChart()
    for path in paths:
        for source in (library, SAVED):
            with suppress(InputError):
                chart = source.chart(path)
                context = load_context(chart, path, source)
                resolved = resolve(chart, context)
                names = {each.id: each.name for each in resolved.states.values()}
                nearest = nearest if nearest.path else RunningChart(path, names)
                if fingerprint_of(resolved) == fingerprint:
                    return RunningChart(path, names, ChartVersion(chart, context))
    return nearest
