"""A chart drawn with no window, for SVG, PNG and PDF. It needs only a QGuiApplication."""

from math import ceil

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPainter

from editor.canvas.painting.context import PaintContext
from editor.canvas.painting.layers import paint_elements
from editor.canvas.painting.styles import brush, qrect
from editor.canvas.scene.linked_scenes import LinkedScenes
from editor.canvas.scene.scene import OVERHANG, Scene
from editor.core.theme import LIGHT, Colours
from model.geometry.shapes import Rect
from model.project.context import NO_CONTEXT, ChartContext


class ChartPicture:
    """Paints a whole scene in full detail, with no grid, selection or marks."""

    def __init__(self, scene: Scene, colours: Colours = LIGHT, context: ChartContext = NO_CONTEXT) -> None:
        self._context = PaintContext(scene, colours, interactive=False, linked=LinkedScenes(context))
        around = (scene.bounds or Rect(0, 0, 0, 0)).grown(OVERHANG)
        self._area = Rect.sized(
            round(around.left), round(around.top), ceil(around.width), ceil(around.height)
        )
        self.size = QSizeF(self._area.width, self._area.height)

    def paint(self, painter: QPainter) -> None:
        """Fills the rectangle from the painter's origin to `size`."""
        painter.save()
        painter.translate(-self._area.left, -self._area.top)
        painter.fillRect(qrect(self._area), brush(self._context.colours.canvas))
        paint_elements(painter, self._context, self._context.scene.footprints.shapes)
        painter.restore()
