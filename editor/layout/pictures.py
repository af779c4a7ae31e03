"""A chart as an SVG, PNG or PDF file. Works with no screen, and gives the same bytes for the same chart."""

import re
import sys
from collections.abc import Callable, Mapping
from functools import cache
from math import ceil, sqrt
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QCoreApplication, QHashSeed, QMarginsF, QRectF, QSizeF, QUuid
from PySide6.QtGui import QGuiApplication, QImage, QImageWriter, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from editor.canvas.picture import ChartPicture
from editor.canvas.scene.scene import Scene
from editor.core.font import interface_font
from editor.core.theme import LIGHT, Colours
from exporters.targets import GENERATED
from model.chart import Chart
from model.errors import InputError
from model.geometry.provisional import unplaced
from model.geometry.routes import Route
from model.layout.worker import LayoutRequest, run_in_worker
from model.project.context import NO_CONTEXT, ChartContext

_PIXEL_RATIO = 2
_MAX_PIXELS = 48_000_000
_MAX_IMAGE_SIDE = 16_000
_MAX_PAGE_SIDE = 14_400
_NOT_IN_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]")
_SVG_FONT = re.compile(rb'font-family="[^"]+')
_PDF_DATE = re.compile(rb"/(?:CreationDate|ModDate) \([^)]*\)")
_PDF_METADATA = f'<x:xmpmeta xmlns:x="adobe:ns:meta/"><!-- {GENERATED} --></x:xmpmeta>'.encode()


class PictureSpec(NamedTuple):
    """The chart to draw, and how."""

    chart: Chart
    colours: Colours = LIGHT
    within: str | None = None
    """The drill-down root, or None for the whole chart."""
    routes: Mapping[str, Route] | None = None
    """The route of every transition, if they are already known."""
    context: ChartContext = NO_CONTEXT
    """Has the charts that open links show."""


def picture_bytes(chart: Chart, format: str, context: ChartContext = NO_CONTEXT) -> bytes:
    """The whole chart in the light theme, as "svg", "png" or "pdf". Places what has no position first."""
    placed = run_in_worker(chart, LayoutRequest(relayout=False)) if unplaced(chart) else chart
    return draw(PictureSpec(placed, context=context), format)


def draw(spec: PictureSpec, format: str, carry_on: Callable[[float], object] = lambda _: None) -> bytes:
    """Renders a picture.

    `carry_on` gets the fraction of transitions routed; at 1, only painting is left.
    """
    _application()
    scene = Scene(spec.within)
    scene.show(spec.chart)
    if spec.routes is None:
        scene.finish(carry_on)
    else:
        scene.set_routes(spec.routes)
    return {"svg": _svg, "png": _png, "pdf": _pdf}[format](ChartPicture(scene, spec.colours, spec.context))


def _image_of(picture: ChartPicture) -> QImage:
    """Twice the size on screen, or as near to that as other programs can open."""
    width, height = picture.size.width(), picture.size.height()
    scale = min(_PIXEL_RATIO, sqrt(_MAX_PIXELS / (width * height)), _MAX_IMAGE_SIDE / max(width, height))
    image = QImage(max(1, int(width * scale)), max(1, int(height * scale)), QImage.Format.Format_RGB32)
    image.fill("white")
    _paint(picture, image, scale)
    return image


@cache
def _application() -> QCoreApplication:
    # Windows and macOS always have a screen to ask for fonts. Elsewhere there may be none.
    platform = [] if sys.platform in ("win32", "darwin") else ["-platform", "offscreen"]
    if not (application := QCoreApplication.instance()):
        # Qt writes a PDF's fonts in the order of a hash table, which is seeded as they are first loaded.
        QHashSeed.setDeterministicGlobalSeed()
        application = QGuiApplication(["cuechart", *platform])
        application.setFont(interface_font())
    return application


def _paint(picture: ChartPicture, device: QPaintDevice, scale: float = 1) -> None:
    painter = QPainter()
    if not painter.begin(device):
        raise InputError("The chart is too large to draw as one picture. Collapse some states and try again.")
    try:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
        painter.scale(scale, scale)
        picture.paint(painter)
    finally:
        painter.end()


def _svg(picture: ChartPicture) -> bytes:
    buffer, generator = QBuffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setResolution(96)
    generator.setSize(picture.size.toSize())
    generator.setViewBox(QRectF(0, 0, picture.size.width(), picture.size.height()))
    generator.setTitle("Statechart")
    generator.setDescription(GENERATED)
    _paint(picture, generator)
    # A browser that lacks the named font would otherwise fall back to one with serifs.
    drawing = _SVG_FONT.sub(rb"\g<0>, sans-serif", _contents(buffer))
    return _NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}".encode(), drawing)


def _png(picture: ChartPicture) -> bytes:
    image, buffer = _image_of(picture), QBuffer()
    # Qt compresses a longer text, and then the mark could not be seen.
    image.setText("Comment", GENERATED.partition(".")[0])
    QImageWriter(buffer, b"png").write(image)
    return _contents(buffer)


def _pdf(picture: ChartPicture) -> bytes:
    size, buffer = picture.size, QBuffer()
    scale = min(1, _MAX_PAGE_SIDE / max(size.width(), size.height()))
    size = QSizeF(ceil(size.width() * scale), ceil(size.height() * scale))
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(72)
    writer.setPageSize(QPageSize(size, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
    writer.setPageMargins(QMarginsF())
    writer.setDocumentId(QUuid.createUuidV5(QUuid(), b"cuechart"))
    writer.setDocumentXmpMetadata(_PDF_METADATA)
    _paint(picture, writer, scale)
    # Blanks of the same length keep the file's table of offsets true.
    return _PDF_DATE.sub(lambda date: b" " * len(date[0]), _contents(buffer), count=2)


def _contents(buffer: QBuffer) -> bytes:
    return bytes(buffer.data().data())
