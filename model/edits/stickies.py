"""Notes on the canvas."""

from model.chart import Box, Chart, Sticky
from model.chart.ids import new_id
from model.geometry.notes import note_height
from model.script.typed_values import checked_text


def add_sticky(chart: Chart, parent: str | None, box: Box) -> tuple[Chart, str]:
    sticky = Sticky(id=new_id(), parent=parent)
    return chart.put(sticky).place({sticky.id: box}), sticky.id


def write_sticky(chart: Chart, sticky_id: str, words: str) -> Chart:
    """The sticky grows downwards to show its words."""
    checked_text(words)
    box = chart.boxes.get(sticky_id)
    if box and (height := note_height(words, box.width)) > box.height:
        chart = chart.place({sticky_id: box.but(height=height)})
    return chart.put(chart.stickies[sticky_id].but(note=words))
