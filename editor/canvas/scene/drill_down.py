"""Builds the chart that is shown when the designer drills down into one state."""

from typing import TypeVar

from model.chart import Box, Chart, State
from model.geometry.cards import PADDING, card_of

T = TypeVar("T")
_NEIGHBOUR_GAP = 240
"""The distance from the root to its outside neighbours, which leaves room for a label."""


def drill_down_chart(chart: Chart, root: str, previous: Chart) -> Chart:
    """A chart with `root` at the top level, and the outside states that it connects to on either side.

    Elements equal to those in `previous` are the same objects, so that they are not drawn again.
    """
    tree = chart.tree
    inside = dict.fromkeys((root, *tree.descendants(root)))
    touching = {key for state in inside for key in (*tree.outgoing(state), *tree.incoming(state))}
    transitions = {key: transition for key, transition in chart.transitions.items() if key in touching}
    successors = dict.fromkeys(
        end for transition in transitions.values() for end in transition.targets if end not in inside
    )
    predecessors = dict.fromkeys(
        a.source for a in transitions.values() if a.source not in inside and a.source not in successors
    )
    states = {key: chart.states[key] for key in inside} | {root: chart.states[root].but(parent=None)}
    for key in filter(chart.states.get, (*predecessors, *successors)):
        states[key] = State(id=key, name=chart.states[key].name, kind=chart.states[key].kind)
    stickies = {key: sticky for key, sticky in chart.stickies.items() if sticky.parent in inside}
    view = chart.but(
        initial=(),
        states=_share_unchanged(states, previous.states),
        transitions=_share_unchanged(transitions, previous.transitions),
        stickies=_share_unchanged(stickies, previous.stickies),
    )
    boxes = {key: chart.boxes[key] for key in (*inside, *stickies) if key in chart.boxes}
    frame = boxes[root] = (boxes.get(root) or Box(x=0, y=0, width=480, height=320)).but(collapsed=False)
    for side in (predecessors, successors):
        cards = {key: card_of(view, key) for key in side if key in states}
        y = frame.y + (frame.height - sum(card.height + 2 * PADDING for card in cards.values())) / 2 + PADDING
        for key, card in cards.items():
            x = (
                frame.x - _NEIGHBOUR_GAP - card.width
                if side is predecessors
                else frame.x + frame.width + _NEIGHBOUR_GAP
            )
            boxes[key] = Box(x=x, y=round(y), width=card.width, height=card.height)
            y += card.height + 2 * PADDING
    bends = {
        key: chart.bends[key]
        for key, transition in transitions.items()
        if key in chart.bends
        and all(end in inside and end != root for end in (transition.source, *transition.targets))
    }
    return view.but(
        boxes=_share_unchanged(boxes, previous.boxes), bends=_share_unchanged(bends, previous.bends)
    )


def _share_unchanged(table: dict[str, T], previous: dict[str, T]) -> dict[str, T]:
    if table == previous and list(table) == list(previous):
        return previous
    return {key: previous[key] if previous.get(key) == value else value for key, value in table.items()}
