"""Moving and sizing boxes. Parents grow to hold what is in them."""

from collections.abc import Iterable, Mapping

from model.chart import Box, Chart, StateKind
from model.edits.states import outermost, reparent_states, set_kind
from model.geometry.cards import INITIAL_ROOM, PADDING, card_of, is_in_card
from model.geometry.shapes import Point, Rect
from model.script.rewriting import keep_references

GRID = 8
GAP = 40
"""Between a box and one that was moved or made beside it."""
_FARTHEST = 1e7
_CARD_ROOM = 480
"""More than a card outgrows its box by. It spares measuring the cards that are far away."""


def parent_of(chart: Chart, key: str) -> str | None:
    parent = (chart.states.get(key) or chart.stickies[key]).parent
    return parent if parent in chart.states else None


def contents_of(chart: Chart, parent: str | None) -> list[str]:
    """The states and stickies directly inside a state that have a place."""
    stickies = (key for key in chart.stickies if parent_of(chart, key) == parent)
    return [key for key in (*chart.tree.children(parent), *stickies) if key in chart.boxes]


def origin_of(chart: Chart, parent: str | None) -> Point:
    """The canvas position that the boxes inside a state are relative to."""
    chain = (parent, *chart.tree.ancestors(parent)) if parent else ()
    boxes = [chart.boxes[key] for key in chain if key in chart.boxes]
    return sum(box.x for box in boxes), sum(box.y for box in boxes)


def rect_of(chart: Chart, key: str) -> Rect:
    """The room that a state or sticky takes inside its parent."""
    box = chart.boxes[key]
    if key not in chart.states:
        return Rect.sized(box.x, box.y, box.width, box.height)
    card = card_of(chart, key)
    width, height = (0, 0) if box.collapsed else (box.width, box.height)
    return Rect.sized(box.x, box.y, max(width, card.width), max(height, card.height))


def canvas_rect(chart: Chart, key: str) -> Rect:
    return rect_of(chart, key).moved(*origin_of(chart, parent_of(chart, key)))


def inner_corner(chart: Chart, parent: str) -> Point:
    """Where the first child of a state goes, with room for its starting mark."""
    return GAP, card_of(chart, parent).height + PADDING


def box_at(rect: Rect, old: Box | None = None) -> Box:
    """It is folded as the `old` one is."""
    x, y = (round(max(-_FARTHEST, min(each, _FARTHEST)), 1) for each in rect[:2])
    width, height = (round(min(each, _FARTHEST), 1) for each in (rect.width, rect.height))
    box = Box(x=x, y=y, width=width, height=height)
    return box.but(collapsed=old.collapsed, unfolded=old.unfolded) if old else box


def shift(chart: Chart, steps: Mapping[str, Point]) -> Chart:
    """Moves boxes and nothing else."""
    boxes = {}
    for key, (dx, dy) in steps.items():
        if dx or dy:
            box = chart.boxes[key]
            boxes[key] = box_at(Rect.sized(box.x + dx, box.y + dy, box.width, box.height), box)
    return chart.place(boxes) if boxes else chart


def move(chart: Chart, ids: Iterable[str], dx: float, dy: float) -> Chart:
    """Moves boxes together, with the bends of the arrows between them. Parents are not grown."""
    roots = outermost(chart, ids)
    return _carry_bends(shift(chart, dict.fromkeys(roots, (dx, dy))), set(roots), dx, dy)


def _carry_bends(chart: Chart, roots: set[str], dx: float, dy: float) -> Chart:
    if not (chart.bends and (dx or dy)):
        return chart
    tree, bends = chart.tree, {}
    states = [key for key in roots if key in chart.states]
    inside = {*states, *(inner for root in states for inner in tree.descendants(root))}
    for key in (key for state in inside for key in tree.outgoing(state) if key in chart.bends):
        bend, transition = chart.bends[key], chart.transitions[key]
        ends = (transition.source, *transition.targets)
        if bend.points and inside.issuperset(ends) and tree.common_parent(ends) not in inside:
            bends[key] = bend.but(points=tuple((x + dx, y + dy) for x, y in bend.points))
    return chart.but(bends={**chart.bends, **bends}) if bends else chart


def resize(chart: Chart, key: str, rect: Rect) -> Chart:
    """Gives a box this rectangle inside its parent. What it holds stays where it is on the canvas."""
    old = chart.boxes[key]
    new = box_at(rect, old)
    if key in chart.states and (new.x, new.y) != (old.x, old.y):
        chart = move(chart, contents_of(chart, key), old.x - new.x, old.y - new.y)
    return chart.place({key: new})


def needed_by(chart: Chart, parent: str, ids: Iterable[str]) -> Rect:
    """The least rectangle, from the parent's own corner, that holds these of its contents."""
    header, starts, needs = card_of(chart, parent).height, chart.states[parent].initial, []
    for key in ids:
        rect = rect_of(chart, key)
        left = INITIAL_ROOM + GRID if key in starts else PADDING
        needs.append(
            Rect(rect.left - left, rect.top - header - GRID, rect.right + PADDING, rect.bottom + PADDING)
        )
    return Rect.holding(needs)


def grow_parents(chart: Chart, ids: Iterable[str], keep_corners: bool = False) -> Chart:
    """Grows the states around these boxes to hold them; with `keep_corners`, only right and down."""
    levels: dict[str, set[str]] = {}
    for key in ids:
        while key in chart.boxes and (parent := parent_of(chart, key)) and parent in chart.boxes:
            levels.setdefault(parent, set()).add(key)
            key = parent
    for parent in sorted(levels, key=lambda each: (-len(chart.tree.ancestors(each)), each)):
        box = chart.boxes[parent]
        had = Rect.sized(box.x, box.y, box.width, box.height)
        needed = needed_by(chart, parent, levels[parent]).moved(box.x, box.y)
        if keep_corners:
            needed = needed._replace(left=had.left, top=had.top)
        if not had.holds(needed):
            chart, pushed = make_room(chart, resize(chart, parent, Rect.holding([had, needed])), parent)
            levels.get(parent_of(chart, parent) or "", set()).update(pushed)
    return chart


def fit_words(old: Chart, new: Chart, key: str) -> Chart:
    """After an element was reworded: makes room for the card or sticky that has grown to show it."""
    if transition := new.transitions.get(key):
        key = transition.source if is_in_card(new, transition) else ""
    if key not in old.boxes or rect_of(old, key).holds(rect_of(new, key)):
        contents = contents_of(new, key) if key in new.states and key in old.boxes else []
        taller = contents and card_of(new, key).height > card_of(old, key).height
        return grow_parents(new, contents) if taller else new
    new, pushed = make_room(old, new, key)
    return grow_parents(new, [key, *pushed], keep_corners=True)


def make_room(old: Chart, new: Chart, key: str) -> tuple[Chart, list[str]]:
    """Pushes aside just the neighbours that a box has grown over, which would seem to be inside it."""
    was = {
        each: rect_of(old, each) if box.collapsed else Rect.sized(box.x, box.y, box.width, box.height)
        for each in contents_of(old, parent_of(old, key))
        for box in [old.boxes[each]]
    }
    was[key] = rect_of(old, key)
    now, pushers = {**was, key: rect_of(new, key)}, [key]
    for pusher in pushers:
        for other in [each for each, rect in now.items() if rect.overlaps(now[pusher])]:
            if other not in pushers and not was[other].overlaps(was[pusher]):
                now[other] = now[other].moved(*_way_out(was[pusher], now[pusher].grown(GAP), now[other]))
                pushers.append(other)
    steps = {each: (now[each].left - was[each].left, now[each].top - was[each].top) for each in pushers[1:]}
    return shift(new, steps), pushers[1:]


def _way_out(was: Rect, now: Rect, other: Rect) -> Point:
    """The shortest step that keeps `other` on a side of the box that it was already on."""
    ways = [
        (other.left >= was.right, (now.right - other.left, 0.0)),
        (other.top >= was.bottom, (0.0, now.bottom - other.top)),
        (other.right <= was.left, (now.left - other.right, 0.0)),
        (other.bottom <= was.top, (0.0, now.top - other.bottom)),
    ]
    return min((step for open_, step in ways if open_), key=lambda step: abs(sum(step)))


def clear_from_under(chart: Chart, key: str) -> tuple[Chart, list[str]]:
    """Moves the neighbours that a new box covers, together, to the nearest free spot."""
    parent, rect = parent_of(chart, key), rect_of(chart, key)
    others = (each for each in contents_of(chart, parent) if each != key)
    covered = {each: box for each in others if (box := rect_of(chart, each)).overlaps(rect)}
    if not covered:
        return chart, []
    rest = chart.but(boxes={each: box for each, box in chart.boxes.items() if each not in covered})
    held = Rect.holding(covered.values()).grown(GAP - PADDING)
    spot = nearest_free_spot(rest, parent, held)
    return move(chart, covered, spot.left - held.left, spot.top - held.top), list(covered)


def nest(chart: Chart, ids: Iterable[str], parent: str | None) -> Chart:
    """Puts states and stickies in `parent` where they now are on the canvas, or first in an empty one."""
    roots = outermost(chart, ids)
    entering = [key for key in roots if parent_of(chart, key) != parent]
    if entering:
        x, y = origin_of(chart, parent)
        if parent is not None and not contents_of(chart, parent):
            held = Rect.holding(canvas_rect(chart, key) for key in entering)
            below_title = y + card_of(chart, parent).height <= held.top
            if not (below_title and canvas_rect(chart, parent).holds(held)):
                left, top = inner_corner(chart, parent)
                x, y = held.left - left, held.top - top
        origins = {key: origin_of(chart, parent_of(chart, key)) for key in entering}
        chart = shift(chart, {key: (left - x, top - y) for key, (left, top) in origins.items()})
        chart = keep_references(chart, reparent_states(chart, filter(chart.states.get, entering), parent))
        chart = chart.put(*(chart.stickies[k].but(parent=parent) for k in entering if k in chart.stickies))
    return grow_parents(chart, roots)


def move_into(chart: Chart, ids: Iterable[str], parent: str | None) -> Chart:
    """Nests, or un-nests, at the first free spot under the new parent's corner or under where they were."""
    roots = [key for key in outermost(chart, ids) if key in chart.boxes and parent_of(chart, key) != parent]
    if not roots:
        return chart
    x, y = origin_of(chart, parent)
    held = Rect.holding(canvas_rect(chart, key) for key in roots).moved(-x, -y)
    wanted, old = held, parent_of(chart, roots[0])
    if parent is not None and not (old and chart.tree.is_inside(old, parent)):
        wanted = Rect.sized(*inner_corner(chart, parent), held.width, held.height)
    free = free_spot(chart, parent, wanted)
    return nest(move(chart, roots, free.left - held.left, free.top - held.top), roots, parent)


def free_spot(chart: Chart, parent: str | None, wanted: Rect, step: Point = (0, 1)) -> Rect:
    """`wanted`, moved along `step` until it is clear of everything else in the parent."""
    axis, lane = 0 if step[1] else 1, []
    for key in contents_of(chart, parent):
        box = chart.boxes[key]
        start, size = (box.y, box.height) if axis else (box.x, box.width)
        if wanted[axis] - size - _CARD_ROOM < start < wanted[axis + 2] + PADDING:
            lane.append(rect_of(chart, key).grown(PADDING))
    for rect in sorted(lane, key=lambda each: each.left * step[0] + each.top * step[1]):
        if rect.overlaps(wanted):
            dx = (rect.right - wanted.left if step[0] > 0 else rect.left - wanted.right) * abs(step[0])
            dy = (rect.bottom - wanted.top if step[1] > 0 else rect.top - wanted.bottom) * abs(step[1])
            wanted = wanted.moved(dx, dy)
    return wanted


def nearest_free_spot(chart: Chart, parent: str | None, wanted: Rect) -> Rect:
    if (below := free_spot(chart, parent, wanted)) == wanted:
        return wanted
    others = (free_spot(chart, parent, wanted, step) for step in ((1, 0), (-1, 0), (0, -1)))
    return min(below, *others, key=lambda spot: abs(spot.left - wanted.left) + abs(spot.top - wanted.top))


def _unfolds(chart: Chart, key: str) -> bool:
    """Whether it has no children to hide, and is folded until it is opened."""
    return key in chart.states and (chart.states[key].kind == "scene" or bool(chart.states[key].link))


def is_collapsed(chart: Chart, key: str) -> bool:
    box = chart.boxes.get(key)
    if _unfolds(chart, key):
        return not (box and box.unfolded)
    return bool(box and box.collapsed)


def set_collapsed(chart: Chart, ids: Iterable[str], collapsed: bool) -> Chart:
    """Folds nested states down to their cards, or opens them again at the size they had.

    A scene folds down to its topics, and opens to a map of its branches. A link opens to show its chart.
    """
    for key in ids:
        box = chart.boxes.get(key)
        if box and _unfolds(chart, key):
            new = chart.place({key: box.but(unfolded=not collapsed)})
            was_sized_for_map = collapsed and box.unfolded and box.height >= card_of(chart, key).height
            chart = shrink_to_fit(new, [key]) if was_sized_for_map else fit_words(chart, new, key)
        elif box and box.collapsed != collapsed and (chart.tree.children(key) or not collapsed):
            old, chart = chart, chart.place({key: box.but(collapsed=collapsed)})
            if not collapsed:
                chart, pushed = make_room(old, chart, key)
                chart = grow_parents(chart, [key, *pushed])
    return chart


def change_kind(chart: Chart, key: str, kind: StateKind) -> Chart:
    """A card that becomes a diamond or a circle, or the other way round, takes that shape's size."""
    return shrink_to_fit(set_kind(chart, key, kind), [] if chart.tree.children(key) else [key])


def shrink_to_fit(chart: Chart, ids: Iterable[str]) -> Chart:
    """Makes states as small as their words and contents allow."""
    states = [key for key in ids if key in chart.states and key in chart.boxes]
    for key in sorted(states, key=lambda each: -len(chart.tree.ancestors(each))):
        box, card, contents = chart.boxes[key], card_of(chart, key), contents_of(chart, key)
        rect = needed_by(chart, key, contents) if contents else Rect(0, 0, card.width, card.height)
        chart = resize(chart, key, rect.moved(box.x, box.y))
    return grow_parents(chart, states)
