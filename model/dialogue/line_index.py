"""An incremental index of a chart's lines, which reads again only the elements that an edit touched."""

from __future__ import annotations

from dataclasses import dataclass, field

from model.chart import Chart
from model.dialogue.counts import Tally, Voice, tally
from model.dialogue.lines import DialogueLine, in_reading_order, lines_in


@dataclass(frozen=True)
class LineIndex:
    chart: Chart = field(default_factory=Chart)
    lines: list[DialogueLine] = field(default_factory=list)
    tallies: dict[Voice, Tally] = field(default_factory=dict)
    _by_element: dict[str, list[DialogueLine]] = field(default_factory=dict)

    def is_current(self, chart: Chart) -> bool:
        return chart.states is self.chart.states and chart.transitions is self.chart.transitions

    def stale(self, chart: Chart) -> set[str]:
        """The elements whose lines may be different in `chart`: a context names the states around a line."""
        old, new, tree = self.chart.states, chart.states, chart.tree
        found = {key for key, state in new.items() if old.get(key) is not state}
        moved = {
            k for k in found if k not in old or (old[k].name, old[k].parent) != (new[k].name, new[k].parent)
        }
        for key in [key for key in moved if new[key].parent not in moved]:
            moved.update(tree.descendants(key))
        moved |= old.keys() - new.keys()
        before = self.chart.transitions
        return (
            found
            | moved
            | {
                key
                for key, transition in chart.transitions.items()
                if before.get(key) is not transition
                or (moved and not moved.isdisjoint((transition.source, *transition.targets)))
            }
        )

    def updated(self, chart: Chart, stale: set[str]) -> LineIndex:
        by_element = {
            element.id: list(lines_in(chart, element))
            if element.id in stale
            else self._by_element[element.id]
            for element in in_reading_order(chart)
        }
        lines = [line for each in by_element.values() for line in each]
        return LineIndex(chart, lines, tally(lines), by_element)

    def matching(self, voice: Voice | None, wanted: str) -> list[DialogueLine]:
        """The lines of one voice, or of all, that hold a text in any letter case."""
        lines = [x for x in self.lines if (x.kind, x.said_by) == voice] if voice else self.lines
        if wanted := wanted.strip().casefold():
            return [
                x
                for x in lines
                if wanted in f"{x.said_by}\n{x.words}\n{x.context}\n{x.note}\n{x.id}".casefold()
            ]
        return lines
