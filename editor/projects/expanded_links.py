"""A chart with its links filled in, arranged to be drawn."""

from model.chart import Chart
from model.geometry.cards import card_of
from model.project.context import ChartContext
from model.project.linker import resolve

_MARGIN = 64


def expanded(chart: Chart, context: ChartContext) -> Chart:
    """Each link is a collapsed state that can be gone into."""
    whole = resolve(chart, context)
    inner = (each for each in whole.states.values() if each.parent and each.id.startswith(f"{each.parent}/"))
    for holder in {each.parent or "" for each in inner} & whole.boxes.keys():
        whole = _fitted(whole, holder)
    return whole


def _fitted(whole: Chart, holder: str) -> Chart:
    """The linked chart was drawn around its own origin, which is now a corner of the linking state."""
    tree = whole.tree
    boxes = {key: whole.boxes[key] for key in tree.children(holder) if key in whole.boxes}
    dx = _MARGIN - min((each.x for each in boxes.values()), default=0)
    dy = _MARGIN + card_of(whole, holder).height - min((each.y for each in boxes.values()), default=0)
    boxes = {key: box.but(x=box.x + dx, y=box.y + dy) for key, box in boxes.items()}
    frame = whole.boxes[holder].but(
        width=_MARGIN + max((each.x + each.width for each in boxes.values()), default=_MARGIN),
        height=_MARGIN + max((each.y + each.height for each in boxes.values()), default=_MARGIN),
        collapsed=True,
    )
    bends = dict(whole.bends)
    for key in (
        transition
        for state in tree.descendants(holder)
        for transition in tree.outgoing(state)
        if transition in bends
    ):
        transition = whole.transitions[key]
        if (
            tree.common_parent(
                each for each in (transition.source, *transition.targets) if each in whole.states
            )
            == holder
        ):
            bends[key] = bends[key].but(points=tuple((x + dx, y + dy) for x, y in bends[key].points))
    return whole.place({**boxes, holder: frame}).but(bends=bends)
