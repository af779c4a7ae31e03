"""Incrementally computes the absolute rectangles of the visible states and stickies."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Literal, NamedTuple

from model.chart import Box, Chart
from model.chart.diff import changed_keys, keeps_order
from model.geometry.cards import (
    INITIAL_ROOM,
    INSET,
    PADDING,
    TITLE_HEIGHT,
    Card,
    card_of,
    filled_card,
    is_in_card,
    is_open_link,
)
from model.geometry.provisional import all_boxes
from model.geometry.shapes import Point, Rect
from model.geometry.spatial_index import SpatialIndex

Outline = Literal["box", "diamond", "circle"]
_OUTLINES: dict[str, Outline] = {"decision": "diamond", "history": "circle", "deep_history": "circle"}
_MIN_SIZE = 16


class StateFrame(NamedTuple):
    """The absolute rectangle and outline of a visible state or sticky."""

    rect: Rect
    parent: str | None
    outline: Outline = "box"
    initial: bool = False
    card_size: tuple[float, float] = (0, 0)

    @property
    def heading(self) -> Rect:
        """The part of a parent state that its text covers."""
        width, height = self.card_size
        return Rect.sized(self.rect.left, self.rect.top, min(width - INSET, self.rect.width), height - 8)

    @property
    def initial_marker(self) -> Rect:
        """The rectangle of the initial marker, which is drawn only if the state is initial."""
        y = self.rect.top + TITLE_HEIGHT / 2 if self.outline == "box" else self.rect.centre[1]
        return Rect(self.rect.left - INITIAL_ROOM - 4, y - 8, self.rect.left, y + 8)

    @property
    def extent(self) -> Rect:
        return Rect(self.initial_marker.left, *self.rect[1:]) if self.initial else self.rect


class _Measurement(NamedTuple):
    card: Card | None
    width: float
    height: float
    right: float
    bottom: float


class FrameTable:
    """The frames of all visible elements. A state grows beyond its box to fit its text and children."""

    def __init__(self) -> None:
        self.chart = Chart()
        self.boxes: Mapping[str, Box] = {}
        self.frames: dict[str, StateFrame] = {}
        self.rects: dict[str, Rect] = {}
        self.cards: dict[str, Card] = {}
        self.children_index: defaultdict[str | None, SpatialIndex] = defaultdict(SpatialIndex)
        self._stickies_by_parent: dict[str | None, list[str]] = {}
        self._initial_counts = Counter[str]()
        """How many times each state is named as an initial state."""
        self._measurements: dict[str, _Measurement] = {}

    def update(self, chart: Chart) -> dict[str, tuple[StateFrame | None, Card | None]]:
        """Returns the former frame and card of everything that may have changed, hidden states included."""
        old, old_boxes = self.chart, self.boxes
        self.chart, self.boxes = chart, all_boxes(chart)
        dirty = self._invalidate(old, old_boxes)
        before: dict[str, tuple[StateFrame | None, Card | None]] = {}
        for key in sorted(dirty, key=lambda each: len(_ancestors(chart, each))):
            pending = [] if key in before else [key]
            while pending:
                current = pending.pop()
                old_value = self.frames.get(current)
                before[current] = old_value, self.cards.get(current)
                new_value = self._place(current)
                if (members := self._members(current)) and (
                    current != key
                    or not (
                        old_value
                        and new_value
                        and old_value.rect[:2] == new_value.rect[:2]
                        and old_value.parent == new_value.parent
                    )
                    or old_boxes[current].collapsed != self.boxes[current].collapsed
                ):
                    pending += members
        return before

    def visible_ancestor(self, state: str) -> str | None:
        """The state itself if it is visible, or the collapsed state that hides it."""
        current: str | None = state
        while current not in self.frames:
            if current not in self.chart.states:
                return None
            current = self.chart.states[current].parent
        return current if current in self.chart.states else None

    def origin_of(self, state: str | None) -> Point:
        """The origin of the boxes of a visible state's children."""
        return self.rects[state][:2] if state else (0, 0)

    def _invalidate(self, old: Chart, old_boxes: Mapping[str, Box]) -> set[str]:
        """Returns the states and stickies to place again, and drops their cached measurements."""
        chart = self.chart
        dirty = self._changed_cards(old) | changed_keys(old.stickies, chart.stickies)
        dirty |= {k for k in changed_keys(old_boxes, self.boxes) if old_boxes.get(k) != self.boxes.get(k)}
        if old.states is not chart.states or old.stickies is not chart.stickies:
            self._stickies_by_parent = {}
            for key in chart.stickies:
                self._stickies_by_parent.setdefault(_parent(chart, key), []).append(key)
            dirty |= {key for key, sticky in chart.stickies.items() if sticky.parent in dirty}
        dirty |= self._update_initial_counts(old)
        if self._measurements:
            dirty |= {outer for key in dirty for each in (old, chart) for outer in _ancestors(each, key)}
            for key in dirty:
                self._measurements.pop(key, None)
        return dirty

    def _members(self, key: str) -> list[str]:
        return [*self.chart.tree.children(key), *self._stickies_by_parent.get(key, ())]

    def _update_initial_counts(self, old: Chart) -> set[str]:
        """Returns the states whose count changed."""
        changed = changed_keys(old.states, self.chart.states)
        old_value, new_value = (
            Counter(
                start for key in (None, *filter(each.states.get, changed)) for start in each.initial_of(key)
            )
            for each in (old, self.chart)
        )
        new_value.subtract(old_value)
        self._initial_counts.update(new_value)
        return {key for key, difference in new_value.items() if difference}

    def _changed_cards(self, old: Chart) -> set[str]:
        """The states whose card text may have changed. A card also lists some of its transitions."""
        chart = self.chart
        changed = changed_keys(old.states, chart.states)
        if old.tick != chart.tick:
            changed.update(chart.states)
        transition_ids = changed_keys(old.transitions, chart.transitions)
        transition_ids |= changed_keys(old.bends, chart.bends)
        if not keeps_order(old.transitions, chart.transitions):
            transition_ids.update(chart.transitions)
        elif old.states:
            # A tag in a card names its target, and the target counts those that lead to it.
            tree = chart.tree
            transition_ids.update(
                each for key in changed for each in (*tree.incoming(key), *tree.outgoing(key))
            )
        for version in (old, chart):
            transitions = filter(None, map(version.transitions.get, transition_ids))
            in_cards = (each for each in transitions if is_in_card(version, each))
            changed.update(end for each in in_cards for end in (each.source, *each.targets))
        return changed

    def _measure(self, key: str) -> _Measurement:
        box = self.boxes[key]
        card = card_of(self.chart, key) if key in self.chart.states else None
        width, height = (card.width, card.height) if card else (_MIN_SIZE, _MIN_SIZE)
        if not (card and box.collapsed):
            known = self._measurements
            inner = [known.get(each) or self._measure(each) for each in self._members(key)]
            width = max(width, box.width, *[each.right + PADDING for each in inner])
            height = max(height, box.height, *[each.bottom + PADDING for each in inner])
            if card:
                # Children, and the picture of a linked chart, begin right under the text.
                is_header = inner or is_open_link(self.chart, key)
                card = filled_card(self.chart, key, card, width, card.height if is_header else height)
        measure = self._measurements[key] = _Measurement(card, width, height, box.x + width, box.y + height)
        return measure

    def _place(self, key: str) -> StateFrame | None:
        if old_value := self.frames.pop(key, None):
            self.children_index[old_value.parent].remove(key)
            del self.rects[key]
            self.cards.pop(key, None)
        state, parent = self.chart.states.get(key), _parent(self.chart, key)
        if not (state or key in self.chart.stickies):
            return None
        if parent and (parent not in self.frames or self.boxes[parent].collapsed):
            return None
        box, (x, y) = self.boxes[key], self.origin_of(parent)
        card, width, height, _, _ = self._measurements.get(key) or self._measure(key)
        rect = Rect.sized(x + box.x, y + box.y, width, height)
        if state and card:
            self.cards[key] = card
            frame = StateFrame(
                rect, parent, _OUTLINES.get(state.kind, "box"), self._initial_counts[key] > 0, card.text_size
            )
        else:
            frame = StateFrame(rect, parent)
        self.frames[key], self.rects[key] = frame, rect
        self.children_index[parent].put(key, frame.extent)
        return frame


def _parent(chart: Chart, key: str) -> str | None:
    element = chart.states.get(key) or chart.stickies.get(key)
    return element.parent if element and element.parent in chart.states else None


def _ancestors(chart: Chart, key: str) -> list[str]:
    parent = _parent(chart, key)
    return [parent, *chart.tree.ancestors(parent)] if parent else []
