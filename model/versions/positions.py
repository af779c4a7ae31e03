"""Merges where things are drawn. Positions never conflict: if both sides moved something, ours stands."""

from model.chart import Box, Chart, State, Sticky
from model.versions.sequences import pick


def with_positions(merged: Chart, base: Chart, ours: Chart, theirs: Chart) -> Chart:
    sides = (base, ours, theirs)
    placed: dict[str, State | Sticky] = {**merged.states, **merged.stickies}
    boxes = {key: _merge_box(*(_box_in(side, each) for side in sides)) for key, each in placed.items()}
    bends = {key: pick(*(side.bends.get(key) for side in sides)) for key in merged.transitions}
    return merged.but(
        boxes={key: box for key, box in boxes.items() if box},
        bends={key: bend for key, bend in bends.items() if bend},
    )


def _box_in(side: Chart, element: State | Sticky) -> Box | None:
    """A box is relative to a parent, so only a side with the same parent can give it."""
    there = side.states.get(element.id) or side.stickies.get(element.id)
    return side.boxes.get(element.id) if there and there.parent == element.parent else None


def _merge_box(base: Box | None, ours: Box | None, theirs: Box | None) -> Box | None:
    if not (base and ours and theirs) or base in (ours, theirs):
        return pick(base, ours, theirs) or ours or theirs
    spot = theirs if (ours.x, ours.y) == (base.x, base.y) else ours
    size = theirs if (ours.width, ours.height) == (base.width, base.height) else ours
    collapsed = pick(base.collapsed, ours.collapsed, theirs.collapsed)
    unfolded = pick(base.unfolded, ours.unfolded, theirs.unfolded)
    return spot.but(width=size.width, height=size.height, collapsed=collapsed, unfolded=unfolded)
