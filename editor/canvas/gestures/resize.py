"""The gesture that resizes a box by an edge or a corner."""

from editor.canvas.gestures.gesture import Gesture, Modifier
from editor.canvas.handles import resize_cursor
from editor.canvas.scene.snapping import snap_to_grid
from editor.canvas.view import CanvasView
from model.edits.arrange import contents_of, grow_parents, needed_by, resize
from model.geometry.shapes import Point, Rect

_MIN_STICKY_SIZE = (64, 40)


class ResizeGesture(Gesture):
    def __init__(self, view: CanvasView, key: str, side: Point, start: Point) -> None:
        """`side` says which edges move: -1 for left or top, 1 for right or bottom, 0 for neither."""
        super().__init__(view)
        self.cursor = resize_cursor(side)
        self._key, self._side, self._start, self._result = key, side, start, self.chart
        self._rect, card = self.scene.drawing.rects[key], self.scene.drawing.cards.get(key)
        self._min_size = (card.width, card.height) if card else _MIN_STICKY_SIZE
        contents = contents_of(self.chart, key) if card else []
        self._content_bounds = (
            needed_by(self.chart, key, contents).moved(*self._rect[:2]) if contents else None
        )

    def move(self, point: Point, modifiers: Modifier) -> None:
        edges = list(self._rect)
        for axis, side in enumerate(self._side):
            if side:
                moving, fixed, clamp = (axis + 2, axis, max) if side > 0 else (axis, axis + 2, min)
                wanted = edges[moving] + point[axis] - self._start[axis]
                wanted = wanted if modifiers & Modifier.ControlModifier else snap_to_grid(wanted)
                edges[moving] = clamp(wanted, edges[fixed] + side * self._min_size[axis])
                if self._content_bounds:
                    edges[moving] = clamp(edges[moving], self._content_bounds[moving])
        box = self.chart.boxes[self._key]
        self._result = resize(
            self.chart, self._key, Rect(*edges).moved(box.x - self._rect.left, box.y - self._rect.top)
        )
        self.view.preview(self._result)

    def drop(self) -> None:
        self.view.apply_edit("Resize", lambda _: grow_parents(self._result, [self._key]))
