"""Notes on the canvas."""

from model import limits
from model.chart import Box, Chart, Sticky
from model.ids import new_id
from model.refusal import Refusal


def add_sticky(chart: Chart, parent: str | None, box: Box) -> tuple[Chart, str]:
    sticky = Sticky(id=new_id(), parent=parent)
    return chart.put(sticky).place({sticky.id: box}), sticky.id


def write_sticky(chart: Chart, sticky_id: str, words: str) -> Chart:
    if len(words) > limits.TEXT_BYTES:
        raise Refusal(f"A note can hold {limits.TEXT_BYTES:,} characters, and no more.")
    return chart.put(chart.stickies[sticky_id].but(note=words))
