"""Tints the chart and its scenes by the share of plays that met each arrow and line."""

from editor.core.document import Document
from editor.simulator.usage_tint import CountText, usage_marks
from model.simulation.playable import PlayableChart
from model.simulation.random_play.results import Results
from model.wording import counted, percent

_LAYER = "random play"


class PlayTint:
    def __init__(self) -> None:
        self._shown: tuple[Document, Results] | None = None

    def show(self, document: Document, playable: PlayableChart, results: Results) -> None:
        if self._shown and self._shown[0] is document and self._shown[1] is results:
            return
        if self._shown and self._shown[0] is not document:
            self.clear()
        self._shown = document, results

        def describe(plays: int) -> CountText:
            share = plays / results.plays
            whole = min(max(round(share * 100), 1), 100 if plays == results.plays else 99)
            figure = "<1%" if share < 0.01 else f"{whole}%"
            return CountText(
                figure, f"Met in {plays:,} of {counted(results.plays, 'play')} ({percent(share)})"
            )

        # States have no tint but for endings, or their figures would crowd out the arrows'.
        states = playable.program.states
        counts = {key: plays for key, plays in results.met.items() if key not in states}
        counts |= {key: results.met.get(key, 0) for key, each in states.items() if each.kind == "final"}
        document.set_marks(_LAYER, usage_marks(document.chart, playable, counts, describe))

    def clear(self) -> None:
        if self._shown:
            self._shown[0].set_marks(_LAYER, {})
        self._shown = None
