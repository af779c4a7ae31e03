"""Adds the state that a scene's jump names before it has been drawn."""

from model.chart import Chart, StateKind
from model.edits import arrange
from model.edits.states import add_state
from model.geometry.cards import card_of
from model.geometry.shapes import Rect

_LABEL_SPACE = 192


def add_jump_target(chart: Chart, scene: str, name: str, kind: StateKind) -> Chart:
    """Puts it to the right of the scene, or of the parallel state of which the scene is a region."""
    neighbour = chart.states[scene]
    while neighbour.parent and chart.states[neighbour.parent].kind == "parallel":
        neighbour = chart.states[neighbour.parent]
    chart, key = add_state(chart, name, neighbour.parent, kind=kind)
    if neighbour.id not in chart.boxes:
        return chart
    beside, card = arrange.rect_of(chart, neighbour.id), card_of(chart, key)
    wanted = Rect.sized(beside.right + _LABEL_SPACE, beside.top, card.width, card.height)
    box = arrange.box_at(arrange.free_spot(chart, neighbour.parent, wanted))
    return arrange.grow_parents(chart.place({key: box}), [key])
