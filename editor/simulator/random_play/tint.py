"""Tints the chart and its scenes by the share of plays that met each arrow and line."""

from dataclasses import replace
from math import ceil

from PySide6.QtCore import QObject

from editor.core.background import Background
from editor.core.document import Document, Mark
from editor.simulator.usage_tint import CountText, usage_marks
from model.chart import Chart
from model.simulation.playable import PlayableChart
from model.simulation.random_play.results import Results
from model.wording import counted, percent

_LAYER = "random play"
_SHADES = 8


class PlayTint:
    def __init__(self, parent: QObject) -> None:
        self._background = Background(parent)
        self._shown: tuple[Document, Results] | None = None

    def show(self, document: Document, playable: PlayableChart, results: Results) -> None:
        if self._shown and self._shown[0] is not document:
            self.clear()
        if not (self._shown and self._shown[1] is results):
            self._shown, chart = (document, results), document.chart
            self._background.start(
                lambda _: _marks(chart, playable, results), lambda marks: document.set_marks(_LAYER, marks)
            )

    def clear(self) -> None:
        self._background.cancel()
        if self._shown:
            self._shown[0].set_marks(_LAYER, {})
        self._shown = None


def _marks(chart: Chart, playable: PlayableChart, results: Results) -> dict[str, Mark]:
    # Of the states, only endings are tinted, or their figures would crowd out the arrows'.
    states = playable.program.states
    counts = {key: plays for key, plays in results.met.items() if key not in states}
    counts |= {key: results.met.get(key, 0) for key, each in states.items() if each.kind == "final"}
    texts = {plays: _share_text(plays, results.plays) for plays in {0, *counts.values()}}
    marks = usage_marks(chart, playable, counts, texts.__getitem__)
    # Shares are bounded, and by their logarithm one play in five would look much like every play.
    depths = {text.tooltip: ceil(plays / results.plays * _SHADES) / _SHADES for plays, text in texts.items()}
    return {key: replace(each, strength=depths[each.text]) for key, each in marks.items()}


def _share_text(plays: int, total: int) -> CountText:
    share = plays / total
    figure = "<1%" if share < 0.01 else f"{min(round(share * 100), 100 if plays == total else 99)}%"
    return CountText(figure, f"Met in {plays:,} of {counted(total, 'play')} ({percent(share)})")
