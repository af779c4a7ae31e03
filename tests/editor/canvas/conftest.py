import pytest
from PySide6.QtWidgets import QApplication

from tests.editor.canvas.canvas_driver import CanvasDriver


@pytest.fixture
def canvas(window):
    yield CanvasDriver(window)
    while popup := QApplication.activePopupWidget():
        popup.close()
