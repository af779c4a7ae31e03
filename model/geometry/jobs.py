"""What the router needs to know about one arrow, in absolute coordinates."""

from typing import NamedTuple

from model.chart import Bend, Transition
from model.geometry.cards import Pill, pill_of
from model.geometry.frames import Frame, Frames
from model.geometry.shapes import Line, Point, Rect

Order = tuple[int, float, str]
_STRAIGHT = Bend()
_MOST_POINTS = 64


class Job(NamedTuple):
    order: Order
    """An arrow gives way to those before it: stored routes, then stubs and bent ones, then the shortest."""
    source: Frame | None
    targets: tuple[Frame | None, ...]
    """None stands for an end that is missing."""
    ends: tuple[str | None, ...]
    """The ids of the source's frame and the targets'."""
    names: tuple[str, ...]
    """What to call each end, for an arrow that is drawn as stubs. Otherwise empty."""
    levels: tuple[str | None, ...]
    """The states that it runs inside. The first holds all the others."""
    pill: Pill
    waypoints: Line
    stored: Line
    """From automatic layout: the label's centre, then the whole route."""
    slid: float | None

    @property
    def id(self) -> str:
        return self.order[2]

    @property
    def pair(self) -> frozenset[str | None]:
        return frozenset(self.ends[:2])


def job_for(arrow: Transition, frames: Frames) -> Job | None:
    """None if there is no line to draw: the arrow has no target, or is hidden."""
    chart = frames.chart
    named = (arrow.source, *arrow.targets)
    ends = tuple(map(frames.stand_in, named))
    shown = [end for end in ends if end]
    if not (arrow.targets and shown) or (len(set(ends)) == 1 and ends != named):
        return None
    found = [frames.frames[end] if end else None for end in ends]
    bend = chart.bends.get(arrow.id, _STRAIGHT)
    names: tuple[str, ...] = ()
    points: Line = ()
    if bend.stubs or len(shown) < len(ends):
        names = tuple(chart.states[key].name if key in chart.states else "?" for key in named)
    elif bend.points and ends == named:
        x, y = origin_for(arrow, frames)
        points = tuple((x + dx, y + dy) for dx, dy in bend.points[:_MOST_POINTS])
    stored, waypoints = (points, ()) if bend.automatic else ((), points)
    first, last = frames.rects[shown[0]], frames.rects[shown[-1]]
    return Job(
        (0, 0, arrow.id) if stored else (1 if waypoints or names else 2, _distance(first, last), arrow.id),
        found[0],
        tuple(found[1:]),
        ends,
        names,
        _levels(shown, waypoints, frames, apart=bool(names)),
        pill_of(chart, arrow),
        waypoints,
        stored,
        bend.label,
    )


def origin_for(arrow: Transition, frames: Frames) -> Point:
    """What an arrow's `Bend.points` are relative to."""
    states = frames.chart.states
    ends = [end for end in (arrow.source, *arrow.targets) if end in states]
    parents = {states[end].parent for end in ends}
    if len(parents) > 1:
        return frames.corner_of(frames.chart.tree.common_parent(ends))
    return frames.corner_of(next(iter(parents), None))


def _distance(a: Rect, b: Rect) -> float:
    """Self-loops, and arrows at large states, count as longer: they have more ways to give way."""
    if a == b:
        return 300
    gap = max(0, a.left - b.right, b.left - a.right) + max(0, a.top - b.bottom, b.top - a.bottom)
    return gap + (a.width + a.height + b.width + b.height) / 4


def _levels(ends: list[str], waypoints: Line, frames: Frames, apart: bool) -> tuple[str | None, ...]:
    parents = {frames.frames[end].parent for end in ends}
    if len(parents) == 1 and not waypoints and not apart:
        return tuple(parents)
    chains = []
    for end in ends:
        chain = [frames.frames[end].parent]
        while chain[-1] is not None:
            chain.append(frames.frames[chain[-1]].parent)
        chains.append(chain[::-1])
    # A stub may reach out of any state around it, so it has to see what is there.
    depth = 0 if apart else sum(len(set(level)) == 1 for level in zip(*chains, strict=False)) - 1
    lowest = max(chains, key=len)
    nested = len(lowest) > depth + 1 and lowest[depth + 1] in ends and len(set(ends)) == 2
    if nested and not apart and not ends[0] == ends[1] == lowest[depth + 1]:
        # Between a state and something inside it, and with no loop on the outside.
        return tuple(lowest[depth + 1 :])
    while waypoints and (level := lowest[depth]) and not frames.rects[level].holds(Rect.around(waypoints)):
        depth -= 1
    return tuple(dict.fromkeys(level for chain in chains for level in chain[depth:]))
