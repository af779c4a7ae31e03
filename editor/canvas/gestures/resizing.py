"""Dragging a box's edge or corner."""

from editor.canvas.gestures.gesture import Gesture, Held
from editor.canvas.handles import resize_cursor
from editor.canvas.scene.guides import on_grid
from editor.canvas.view import CanvasView
from model.edits.arrange import contents_of, grow_parents, needed_by, resize
from model.geometry.shapes import Point, Rect

_LEAST_STICKY = (64, 40)


class Resizing(Gesture):
    def __init__(self, view: CanvasView, key: str, side: Point, start: Point) -> None:
        """`side` says which edges move: -1 for left or top, 1 for right or bottom, 0 for neither."""
        super().__init__(view)
        self.cursor = resize_cursor(side)
        self._key, self._side, self._start, self._result = key, side, start, self.chart
        self._rect, card = self.scene.drawing.rects[key], self.scene.drawing.cards.get(key)
        self._least = (card.width, card.height) if card else _LEAST_STICKY
        contents = contents_of(self.chart, key) if card else []
        self._held = needed_by(self.chart, key, contents).moved(*self._rect[:2]) if contents else None

    def move(self, point: Point, held: Held) -> None:
        edges = list(self._rect)
        for axis, side in enumerate(self._side):
            if side:
                near, far, limit = (axis + 2, axis, max) if side > 0 else (axis, axis + 2, min)
                wanted = edges[near] + point[axis] - self._start[axis]
                wanted = wanted if held & Held.ControlModifier else on_grid(wanted)
                edges[near] = limit(wanted, edges[far] + side * self._least[axis])
                if self._held:
                    edges[near] = limit(edges[near], self._held[near])
        box = self.chart.boxes[self._key]
        self._result = resize(
            self.chart, self._key, Rect(*edges).moved(box.x - self._rect.left, box.y - self._rect.top)
        )
        self.view.preview(self._result)

    def drop(self) -> None:
        self.view.attempt("Resize", lambda _: grow_parents(self._result, [self._key]))
