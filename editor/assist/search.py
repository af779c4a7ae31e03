"""Finds words anywhere in a chart: names, dialogue, scripts and notes."""

from collections.abc import Iterator
from typing import NamedTuple

from model.chart import Chart, Element, scripts_of

_TEXTS = ("name", "display", "trigger", "guard", "expression", "note")


class SearchHit(NamedTuple):
    element: Element
    slot: str
    line: str


def search(chart: Chart, words: str) -> Iterator[SearchHit]:
    """Letter case is ignored."""
    wanted = words.strip().casefold()
    for element in chart.elements() if wanted else ():
        fields = vars(element)
        for slot in _TEXTS:
            if (text := fields.get(slot)) and wanted in text.casefold():
                yield SearchHit(
                    element, slot, next((x for x in text.split("\n") if wanted in x.casefold()), text)
                )
        for slot, script in scripts_of(element).items():
            for line in script:
                if wanted in line.text.casefold() or (line.note and wanted in line.note.casefold()):
                    yield SearchHit(element, slot, line.text)
