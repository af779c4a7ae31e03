"""The router's input for one transition, in absolute coordinates."""

from typing import NamedTuple

from model.chart import Bend, Transition
from model.geometry.cards import Pill, is_in_card, pill_of
from model.geometry.frames import FrameTable, StateFrame
from model.geometry.shapes import Line, Point, Rect

SortKey = tuple[int, float, str]
_NO_BEND = Bend()
_MAX_POINTS = 64


class RouteRequest(NamedTuple):
    sort_key: SortKey
    """A route avoids those that sort before it: stored routes, then stubs and bent ones, then the shortest.
    """
    source: StateFrame | None
    targets: tuple[StateFrame | None, ...]
    """None stands for an end that is missing."""
    end_ids: tuple[str | None, ...]
    """The ids of the source's frame and the targets'."""
    stub_names: tuple[str, ...]
    """The name of each end if the transition is drawn as stubs, and otherwise empty."""
    levels: tuple[str | None, ...]
    """The states that the route runs inside. The first contains all the others."""
    pill: Pill
    waypoints: Line
    stored_route: Line
    """From automatic layout: the label's centre, then the whole route."""
    label_fraction: float | None

    @property
    def id(self) -> str:
        return self.sort_key[2]

    @property
    def pair(self) -> frozenset[str | None]:
        return frozenset(self.end_ids[:2])


def request_for(transition: Transition, frames: FrameTable) -> RouteRequest | None:
    """None if there is no line to route: the transition is drawn in a card, or is hidden."""
    chart = frames.chart
    if transition.source in frames.cards and is_in_card(chart, transition):
        return None
    declared_ends = (transition.source, *transition.targets)
    ends = tuple(map(frames.visible_ancestor, declared_ends))
    visible_ends = [end for end in ends if end]
    if not (transition.targets and visible_ends) or (len(set(ends)) == 1 and ends != declared_ends):
        return None
    end_frames = [frames.frames[end] if end else None for end in ends]
    bend = chart.bends.get(transition.id, _NO_BEND)
    names: tuple[str, ...] = ()
    points: Line = ()
    if bend.stubs or len(visible_ends) < len(ends):
        names = tuple(chart.states[key].name if key in chart.states else "?" for key in declared_ends)
    elif bend.points and ends == declared_ends:
        x, y = origin_for(transition, frames)
        points = tuple((x + dx, y + dy) for dx, dy in bend.points[:_MAX_POINTS])
    stored, waypoints = (points, ()) if bend.automatic else ((), points)
    first, last = frames.rects[visible_ends[0]], frames.rects[visible_ends[-1]]
    return RouteRequest(
        (0, 0, transition.id)
        if stored
        else (1 if waypoints or names else 2, _estimated_length(first, last), transition.id),
        end_frames[0],
        tuple(end_frames[1:]),
        ends,
        names,
        _levels(visible_ends, waypoints, frames, as_stubs=bool(names)),
        pill_of(chart, transition),
        waypoints,
        stored,
        bend.label,
    )


def origin_for(transition: Transition, frames: FrameTable) -> Point:
    """The origin of a transition's `Bend.points`."""
    states = frames.chart.states
    ends = [end for end in (transition.source, *transition.targets) if end in states]
    parents = {states[end].parent for end in ends}
    if len(parents) > 1:
        return frames.origin_of(frames.chart.tree.common_parent(ends))
    return frames.origin_of(next(iter(parents), None))


def _estimated_length(a: Rect, b: Rect) -> float:
    """The length used for sorting. Self-loops and large states count as longer: they have more routes."""
    if a == b:
        return 300
    gap = max(0, a.left - b.right, b.left - a.right) + max(0, a.top - b.bottom, b.top - a.bottom)
    return gap + (a.width + a.height + b.width + b.height) / 4


def _levels(ends: list[str], waypoints: Line, frames: FrameTable, as_stubs: bool) -> tuple[str | None, ...]:
    parents = {frames.frames[end].parent for end in ends}
    if len(parents) == 1 and not waypoints and not as_stubs:
        return tuple(parents)
    ancestor_paths = []
    for end in ends:
        path = [frames.frames[end].parent]
        while path[-1] is not None:
            path.append(frames.frames[path[-1]].parent)
        ancestor_paths.append(path[::-1])
    # A stub may extend out of any ancestor, so it needs the obstacles of every level.
    depth = 0 if as_stubs else sum(len(set(level)) == 1 for level in zip(*ancestor_paths, strict=False)) - 1
    deepest = max(ancestor_paths, key=len)
    nested = len(deepest) > depth + 1 and deepest[depth + 1] in ends and len(set(ends)) == 2
    if nested and not as_stubs and not ends[0] == ends[1] == deepest[depth + 1]:
        # A transition between a state and its descendant stays inside that state.
        return tuple(deepest[depth + 1 :])
    while waypoints and (level := deepest[depth]) and not frames.rects[level].holds(Rect.around(waypoints)):
        depth -= 1
    return tuple(dict.fromkeys(level for path in ancestor_paths for level in path[depth:]))
