"""The scene: a chart's drawing with a spatial index, which reports the damaged areas of each change."""

from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import filterfalse, pairwise
from typing import Literal

from editor.canvas.scene.drill_down import drill_down_chart
from editor.canvas.scene.footprints import FootprintIndex
from editor.canvas.scene.incremental_update import IncrementalUpdate
from model.chart import Chart
from model.chart.diff import changed_keys, keeps_order
from model.edits.arrange import parent_of
from model.geometry.cards import INITIAL_ROOM, TITLE_HEIGHT
from model.geometry.drawing import Drawing
from model.geometry.routes import Route
from model.geometry.scene_outline import has_branches, with_jumps
from model.geometry.shapes import Point, Rect

LARGE_CHART = 1000
"""In a chart with more states than this, transitions are routed only between frames."""
OVERHANG = 40
"""How far to its sides an element may paint: its starting mark, badges and glow. Up and down, half that."""


def with_overhang(rect: Rect) -> Rect:
    return Rect(rect[0] - OVERHANG, rect[1] - OVERHANG / 2, rect[2] + OVERHANG, rect[3] + OVERHANG / 2)


Direction = Literal["leaving", "arriving"]


class Scene:
    def __init__(self, root: str | None = None) -> None:
        self.root = root
        """The state that the designer has gone inside, or None for the whole chart."""
        self.chart = Chart()
        self.drawing = Drawing()
        self.shown = self.drawing.chart
        """The chart as drawn, with its scenes' jumps as transitions. Inside a state it is only a part."""
        self.tree = self.shown.tree
        self.footprints = FootprintIndex()
        self.raised: set[str] = set()
        """The elements being dragged, which are painted above the rest."""
        self._with_jumps = self.chart
        self._bounds: Rect | None = None
        self._update = IncrementalUpdate(self.shown, self.shown)
        self._priority_ids: set[str] = set()

    @property
    def pending(self) -> bool:
        """Whether `refine` still has text to update or transitions to route."""
        return self.shown is not self._update.target or self.drawing.pending

    def show(self, chart: Chart, in_view: Rect | None = None) -> list[Rect]:
        """Shows a chart, and returns the damaged areas.

        What is outside `in_view` may be left for `refine`.
        """
        self.chart = chart
        target = self._with_jumps = with_jumps(chart, self._with_jumps)
        if self.root:
            target = drill_down_chart(target, self.root, self._update.target)
        self._update = IncrementalUpdate(self.shown, target)
        return self._apply_chart(self._update.step(self._priority_ids, include_others=False), in_view)

    def prioritise(self, area: Rect) -> None:
        """Makes `refine` start with the elements in an area."""
        self._priority_ids = self.footprints.near(area)
        self.drawing.prioritise(self._priority_ids)

    def refine(self) -> list[Rect]:
        """Advances a large edit, or else routes for a few milliseconds. Returns the damaged areas."""
        if self.shown is self._update.target:
            return self._reindex(self.drawing.refine(0.005))
        damage = self._apply_chart(self._update.step(self._priority_ids))
        # What changed last would otherwise be routed first.
        self.drawing.prioritise(self._priority_ids)
        return damage

    def finish(self, progress: Callable[[float], object] = lambda _: None) -> None:
        """Routes every transition, and calls `progress` periodically with the fraction done."""
        self._apply_chart(self._update.target)
        remaining = total = self.drawing.pending_count
        while self.drawing.pending:
            self._reindex(self.drawing.refine(0.1))
            remaining = min(remaining, self.drawing.pending_count)
            progress(1 - remaining / total)

    def set_routes(self, routes: Mapping[str, Route]) -> None:
        """Adopts the routes of an identical finished scene in place of `finish`, for painting only."""
        self.drawing.routes.update(routes)
        self._reindex(set(routes))

    def _apply_chart(self, new: Chart, in_view: Rect | None = None) -> list[Rect]:
        old = self.shown
        self.shown = new
        self.tree = new.tree
        large = len(new.states) > LARGE_CHART
        damage = self._reindex(self.drawing.update(new, 0, in_view) if large else self.drawing.update(new))
        return damage + self.areas_of(_restyled(old, new)) if old.states or old.stickies else damage

    def _reindex(self, changed: set[str]) -> list[Rect]:
        damage: list[Rect] = []
        for key in changed:
            damage += self.footprints.shapes.get(key, ())
            shapes = self._shapes_of(key)
            self.footprints.put(key, shapes)
            damage += shapes
            self._bounds = None
        return damage

    def _shapes_of(self, key: str) -> list[Rect]:
        if rect := self.drawing.rects.get(key):
            return [rect]
        if not (route := self.drawing.routes.get(key)):
            return []
        shapes = [
            Rect(ax, ay, bx, by) if ax <= bx and ay <= by else Rect.around([(ax, ay), (bx, by)])
            for line in route.lines
            for (ax, ay), (bx, by) in pairwise(line)
        ]
        return shapes + [rect for rect in (route.label, *(tag for _, tag in route.tags)) if rect]

    def areas_of(self, ids: Iterable[str]) -> list[Rect]:
        return [rect for key in ids for rect in self.footprints.shapes.get(key, ())]

    def borders_of(self, ids: Iterable[str]) -> list[Rect]:
        """Like `areas_of`, but with only the borders of expanded states."""
        areas = []
        for key in ids:
            if self.is_expanded(key) and (rect := self.drawing.rects.get(key)):
                left, top, right, bottom = rect
                areas += [Rect(left, y, right, y) for y in (top, bottom)]
                areas += [Rect(x, top, x, bottom) for x in (left, right)]
            else:
                areas += self.footprints.shapes.get(key, ())
        return areas

    def bounds_of(self, ids: Iterable[str]) -> Rect | None:
        return Rect.holding(areas) if (areas := self.areas_of(ids)) else None

    @property
    def bounds(self) -> Rect | None:
        self._bounds = self._bounds or self.bounds_of(self.footprints.shapes)
        return self._bounds

    def in_z_order(self, ids: Iterable[str]) -> list[str]:
        """The states and stickies among these, from the back to the front."""
        rects = self.drawing.rects
        depths: dict[str | None, int] = {None: 0}

        def depth(key: str | None) -> int:
            if key is not None and key not in depths:
                depths[key] = 1 + depth(parent_of(self.shown, key))
            return depths[key]

        found = [key for key in ids if key in rects]
        return sorted(found, key=lambda key: (key in self.raised, depth(key), not self.is_expanded(key), key))

    def is_expanded(self, key: str) -> bool:
        """Whether a state's children are showing."""
        children = self.tree.children(key)
        return bool(children) and children[0] in self.drawing.rects

    def arrows_of_selection(self, selected: Collection[str]) -> dict[str, Direction]:
        """The arrows drawn from and to a state that is selected alone. A loop counts as leaving."""
        key = next(iter(selected)) if len(selected) == 1 else ""
        if key not in self.drawing.cards:
            return {}
        ends = [key] if self.is_expanded(key) else [key, *self.tree.descendants(key)]
        arrows: dict[str, Direction] = {each: "arriving" for end in ends for each in self.tree.incoming(end)}
        arrows |= {each: "leaving" for end in ends for each in self.tree.outgoing(end)}
        routes = self.drawing.routes
        return {
            each: direction for each, direction in arrows.items() if each in routes and routes[each].lines
        }

    def is_jump(self, key: str) -> bool:
        """Whether this arrow is a line of a scene, and so is edited in the text."""
        return key in self.shown.transitions and key not in self.chart.transitions

    def is_foldable(self, key: str) -> bool:
        state = self.shown.states.get(key)
        return bool(
            state and key != self.root and (self.tree.children(key) or has_branches(state) or state.link)
        )

    def is_outside(self, key: str) -> bool:
        """Whether a state is outside the drill-down root, and shown only as the end of a transition."""
        state = self.shown.states.get(key)
        return bool(self.root and state and state.parent is None and key != self.root)

    def is_movable(self, key: str) -> bool:
        return key in self.drawing.rects and key != self.root and not self.is_outside(key)

    def initial_marker(self, key: str) -> tuple[Point, Point] | None:
        """The dot and the tip of a state's initial marker, or None if it is no ancestor's initial state."""
        chart = self.shown
        if key not in chart.states or not (
            key in chart.initial
            or any(
                key in outer.initial and outer.kind != "parallel"
                for outer in map(chart.states.__getitem__, self.tree.ancestors(key))
            )
        ):
            return None
        rect = self.drawing.rects[key]
        has_title_bar = (
            chart.states[key].kind in ("state", "parallel", "final", "scene")
            and rect.height > TITLE_HEIGHT + 8
        )
        y = rect.top + TITLE_HEIGHT / 2 if has_title_bar else rect.centre[1]
        return (rect.left - INITIAL_ROOM + 5, y), (rect.left, y)

    def visible_ancestor(self, key: str) -> str | None:
        """The element itself if it shows, else the collapsed state that hides it."""
        if key in self.footprints.shapes:
            return key
        container = container_of(self.shown, key)
        around = (container, *self.tree.ancestors(container)) if container else ()
        return next((outer for outer in around if outer in self.drawing.rects), None)


def container_of(chart: Chart, key: str) -> str | None:
    """The state that an element is directly inside. A transition is where its source is."""
    if transition := chart.transitions.get(key):
        if not transition.targets:
            return transition.source if transition.source in chart.states else None
        key = transition.source
    element = chart.states.get(key) or chart.stickies.get(key)
    return element.parent if element and element.parent in chart.states else None


def _restyled(old: Chart, new: Chart) -> set[str]:
    """The elements whose colour, initial marker, priority or having children may have changed."""
    changed = changed_keys(old.states, new.states) | changed_keys(old.stickies, new.stickies)
    parents = {parent_of(chart, key) for chart in (old, new) for key in changed if key in chart.states}
    emptiness_changed = [
        key for key in parents if key and bool(old.tree.children(key)) != bool(new.tree.children(key))
    ]
    for chart in (old, new):
        changed.update([start for key in changed if key in chart.states for start in chart.initial_of(key)])
        changed.update(chart.initial if old.initial != new.initial else ())
    if old.transitions is not new.transitions:
        transitions = changed_keys(old.transitions, new.transitions)
        if not keeps_order(old.transitions, new.transitions):
            was, now = (
                list(filterfalse(transitions.__contains__, chart.transitions)) for chart in (old, new)
            )
            transitions.update(a for a, b in zip(was, now, strict=True) if a != b)
        sources = {
            chart.transitions[key].source
            for chart in (old, new)
            for key in transitions & chart.transitions.keys()
        }
        changed.update(key for source in sources for key in new.tree.outgoing(source))
    if old.speakers is not new.speakers and any(
        speaker.colour for chart in (old, new) for speaker in chart.speakers.values()
    ):
        changed.update(new.states, new.transitions)
    return changed.union(emptiness_changed)
