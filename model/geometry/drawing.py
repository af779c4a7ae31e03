"""Where everything in a chart is drawn, kept up to date as the chart changes."""

from model.chart import Box, Chart
from model.geometry.cards import INSET, PADDING, STICKY_SIZE, Card, card_of, pill_of
from model.geometry.routes import Route
from model.geometry.shapes import Point, Rect, point_at, straightened


class Drawing:
    """`rects`, `cards` and `routes` hold only what is visible, in absolute coordinates."""

    def __init__(self) -> None:
        self.chart = Chart()
        self.rects: dict[str, Rect] = {}
        self.cards: dict[str, Card] = {}
        self.routes: dict[str, Route] = {}

    @property
    def pending(self) -> bool:
        """Whether some arrows still have a rough route, which `refine` will improve."""
        return False

    def update(self, chart: Chart) -> set[str]:
        """Returns the ids whose rectangle, card or route changed, appeared or went."""
        old = self.rects, self.cards, self.routes
        self.chart, self.rects, self.cards, self.routes = chart, {}, {}, {}
        self._place(None, 0, 0)
        for key, sticky in chart.stickies.items():
            parent = self.rects.get(sticky.parent or "", Rect(0, 0, 0, 0))
            box = chart.boxes.get(key) or Box(x=0, y=0, width=STICKY_SIZE[0], height=STICKY_SIZE[1])
            self.rects[key] = Rect.sized(parent.left + box.x, parent.top + box.y, box.width, box.height)
        for key, card in self.cards.items():
            rect = self.rects[key]
            for handler, pill, top in card.handlers:
                label = Rect.sized(rect.left + INSET, rect.top + top, pill.width, pill.height)
                self.routes[handler] = Route((), pill, label)
        for key, arrow in chart.transitions.items():
            ends = [self.rects[end] for end in arrow.targets if end in self.rects]
            if ends and (start := self.rects.get(arrow.source)):
                lines = tuple(
                    straightened(
                        [
                            (start.right, start.centre[1]),
                            (start.right + 24, start.centre[1]),
                            (start.right + 24, end.centre[1]),
                            (end.left, end.centre[1]),
                        ]
                    )
                    for end in ends
                )
                pill = pill_of(chart, arrow)
                label = Rect.centred(point_at(lines[0], 0.5), pill.width, pill.height)
                self.routes[key] = Route(lines, pill, label if pill.rows else None)
        tables = zip(old, (self.rects, self.cards, self.routes), strict=True)
        return {key for was, now in tables for key in was.keys() | now.keys() if was.get(key) != now.get(key)}

    def refine(self, seconds: float = 0.008) -> set[str]:
        """Works on the rough routes for about this long, and returns the ids that changed."""
        return set()

    def finish(self) -> set[str]:
        return self.refine(float("inf"))

    def box_of(self, element: str) -> Box:
        """The box of a visible state or sticky as it is drawn, even if the chart gives it none."""
        rect = self.rects[element]
        parent = (self.chart.states.get(element) or self.chart.stickies[element]).parent
        x, y = self.rects[parent][:2] if parent in self.rects else (0, 0)
        return Box(x=rect.left - x, y=rect.top - y, width=rect.width, height=rect.height)

    def origin_of(self, transition: str) -> Point:
        """What an arrow's `Bend.points` are relative to."""
        arrow = self.chart.transitions[transition]
        parent = self.chart.tree.common_parent([arrow.source, *arrow.targets])
        return self.rects[parent][:2] if parent else (0, 0)

    def _place(self, parent: str | None, x: float, y: float) -> None:
        for rank, key in enumerate(self.chart.tree.children(parent)):
            card = self.cards[key] = card_of(self.chart, key)
            box = self.chart.boxes.get(key) or Box(
                x=PADDING + 260 * (rank % 4), y=64 + 140 * (rank // 4), width=card.width, height=card.height
            )
            size = (card.width, card.height) if box.collapsed else (box.width, max(box.height, card.height))
            self.rects[key] = Rect.sized(x + box.x, y + box.y, *size)
            if not box.collapsed:
                self._place(key, x + box.x, y + box.y)
