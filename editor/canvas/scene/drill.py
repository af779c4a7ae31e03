"""The part of a chart that shows when the designer has gone inside one state."""

from typing import TypeVar

from model.chart import Box, Chart, State
from model.geometry.cards import PADDING, card_of

T = TypeVar("T")
_AWAY = 240
"""From the state to its neighbours outside: room for a label."""


def inside_view(chart: Chart, root: str, last: Chart) -> Chart:
    """`root` as a top-level state, with the outside states that its arrows reach set out on either side.

    What is the same as in the `last` view is the very same object, so that it is not drawn again.
    """
    tree = chart.tree
    inside = dict.fromkeys((root, *tree.descendants(root)))
    touching = {key for state in inside for key in (*tree.outgoing(state), *tree.incoming(state))}
    arrows = {key: arrow for key, arrow in chart.transitions.items() if key in touching}
    after = dict.fromkeys(end for arrow in arrows.values() for end in arrow.targets if end not in inside)
    before = dict.fromkeys(
        a.source for a in arrows.values() if a.source not in inside and a.source not in after
    )
    states = {key: chart.states[key] for key in inside} | {root: chart.states[root].but(parent=None)}
    for key in filter(chart.states.get, (*before, *after)):
        states[key] = State(id=key, name=chart.states[key].name, kind=chart.states[key].kind)
    stickies = {key: sticky for key, sticky in chart.stickies.items() if sticky.parent in inside}
    view = chart.but(
        initial=(),
        states=_reused(states, last.states),
        transitions=_reused(arrows, last.transitions),
        stickies=_reused(stickies, last.stickies),
    )
    boxes = {key: chart.boxes[key] for key in (*inside, *stickies) if key in chart.boxes}
    frame = boxes[root] = (boxes.get(root) or Box(x=0, y=0, width=480, height=320)).but(collapsed=False)
    for side in (before, after):
        cards = {key: card_of(view, key) for key in side if key in states}
        y = frame.y + (frame.height - sum(card.height + 2 * PADDING for card in cards.values())) / 2 + PADDING
        for key, card in cards.items():
            x = frame.x - _AWAY - card.width if side is before else frame.x + frame.width + _AWAY
            boxes[key] = Box(x=x, y=round(y), width=card.width, height=card.height)
            y += card.height + 2 * PADDING
    bends = {
        key: chart.bends[key]
        for key, arrow in arrows.items()
        if key in chart.bends and all(end in inside and end != root for end in (arrow.source, *arrow.targets))
    }
    return view.but(boxes=_reused(boxes, last.boxes), bends=_reused(bends, last.bends))


def _reused(table: dict[str, T], last: dict[str, T]) -> dict[str, T]:
    if table == last and list(table) == list(last):
        return last
    return {key: last[key] if last.get(key) == value else value for key, value in table.items()}
