"""Draws the backdrop and the characters of a run."""

from pathlib import Path

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from editor.core.background import Background
from model.project.renpy_assets import RenpyAssets, scene_pictures
from model.simulation.scenery import Scenery

_PLACES = {"left": 0.0, "right": 1.0, "center": 0.5, "centre": 0.5, "truecenter": 0.5}
_HEIGHT_SHARE = 0.3


class SceneryView(QWidget):
    """Takes no room until the run has shown a picture, and then keeps it so that the text holds still."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Pictures")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self.hide()
        self.backdrop: Path | None = None
        self.figures: list[tuple[Path, str]] = []
        """Each picture with its place."""
        self._scenery = Scenery()
        self._assets = RenpyAssets()
        self._chart_path: Path | None = None
        self._background = Background(self)

    def show_scenery(self, scenery: Scenery, chart_path: Path | None) -> None:
        self._scenery = scenery
        if chart_path != self._chart_path:
            self._chart_path = chart_path
            self._assets = RenpyAssets()
            self.hide()
            self.reload()
        self._find_pictures()

    def reload(self) -> None:
        """Lists the folder's pictures again, in the background."""
        path = self._chart_path
        self._background.start(lambda _: scene_pictures(path), self._use_assets)

    def _use_assets(self, assets: RenpyAssets) -> None:
        self._assets = assets
        self._find_pictures()

    def _find_pictures(self) -> None:
        find = self._assets.image_file
        self.backdrop = find(self._scenery.backdrop)
        self.figures = [
            (file, each.place)
            for each in self._scenery.figures
            if (file := find((each.name, *each.attributes)) or find((each.name,)))
        ]
        if self.backdrop or self.figures:
            self.show()
        self.update()

    def sizeHint(self) -> QSize:
        panel = self.parentWidget()
        return QSize(240, int(panel.height() * _HEIGHT_SHARE) if panel else 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            if self.backdrop:
                self._draw(painter, self.backdrop, 0.5, Qt.AspectRatioMode.KeepAspectRatioByExpanding)
            for number, (file, place) in enumerate(self.figures, 1):
                across = _PLACES.get(place.lower(), number / (len(self.figures) + 1))
                self._draw(painter, file, across, Qt.AspectRatioMode.KeepAspectRatio)

    def _draw(self, painter: QPainter, file: Path, across: float, fit: Qt.AspectRatioMode) -> None:
        picture = QPixmap(str(file))  # Qt caches it until the file changes.
        size = QSizeF(picture.size()).scaled(QSizeF(self.size()), fit)
        left, top = (self.width() - size.width()) * across, (self.height() - size.height()) / 2
        painter.drawPixmap(QRectF(left, top, size.width(), size.height()), picture, QRectF(picture.rect()))
