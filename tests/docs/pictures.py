"""Pictures of the window. They are kept only when scripts/screenshots.py says where."""

import os
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from tests.support.charts import SAMPLES

IMAGES = SAMPLES.parent / "docs" / "images"
_FADING_MILLISECONDS = 1500


def take_picture(name, widget):
    if folder := os.environ.get("CUECHART_PICTURES"):
        QTest.qWait(_FADING_MILLISECONDS)
        image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGB888)
        assert image.save(str(Path(folder) / f"{name}.png"), quality=0)
    assert (IMAGES / f"{name}.png").exists(), "Run scripts/screenshots.py"
