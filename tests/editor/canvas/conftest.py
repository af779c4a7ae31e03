import pytest
from PySide6.QtWidgets import QApplication

from tests.editor.canvas.hands import Hands


@pytest.fixture
def hands(window):
    yield Hands(window)
    while popup := QApplication.activePopupWidget():
        popup.close()
