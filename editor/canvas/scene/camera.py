"""The transform between canvas and screen coordinates."""

from __future__ import annotations

from typing import NamedTuple

from model.geometry.shapes import Point, Rect

MAX_ZOOM = 4.0
MIN_ZOOM = 0.005


def unobscured_rect(width: float, height: float, has_breadcrumbs: bool = False) -> Rect:
    """The part of a canvas of this size that the floating controls leave free."""
    return Rect(32, 48 if has_breadcrumbs else 14, width - 16, height - 54)


class Camera(NamedTuple):
    """A canvas point is on the screen at `point * zoom + (x, y)`."""

    zoom: float = 1.0
    x: float = 0.0
    y: float = 0.0

    def to_canvas(self, point: Point) -> Point:
        return (point[0] - self.x) / self.zoom, (point[1] - self.y) / self.zoom

    def to_screen(self, point: Point) -> Point:
        return point[0] * self.zoom + self.x, point[1] * self.zoom + self.y

    def canvas_rect(self, rect: Rect) -> Rect:
        return Rect(*self.to_canvas(rect[:2]), *self.to_canvas(rect[2:]))

    def screen_rect(self, rect: Rect) -> Rect:
        return Rect(*self.to_screen(rect[:2]), *self.to_screen(rect[2:]))

    def panned(self, dx: float, dy: float) -> Camera:
        return Camera(self.zoom, self.x + dx, self.y + dy)

    def aligned(self, canvas: Point, screen: Point) -> Camera:
        """Shows this canvas point at this place on the screen."""
        return Camera(self.zoom, screen[0] - canvas[0] * self.zoom, screen[1] - canvas[1] * self.zoom)

    def zoomed(self, zoom: float, about: Point) -> Camera:
        """What is at the screen point `about` stays there."""
        return Camera(max(MIN_ZOOM, min(zoom, MAX_ZOOM))).aligned(self.to_canvas(about), about)

    def showing(self, rect: Rect, screen: Rect) -> Camera:
        """Pans as little as it takes to bring a rectangle into view, or its top left if it is too large."""
        at = self.screen_rect(rect)
        dx, dy = (max(screen[i] - at[i], min(0, screen[i + 2] - at[i + 2])) for i in (0, 1))
        return self.panned(dx, dy)

    @staticmethod
    def fitting(rect: Rect, screen: Rect, max_zoom: float = 1.0) -> Camera:
        zoom = min(max_zoom, screen.width / max(rect.width, 1), screen.height / max(rect.height, 1))
        return Camera(max(MIN_ZOOM, zoom)).aligned(rect.centre, screen.centre)
