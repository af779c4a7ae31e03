import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest


@pytest.fixture
def window(window):
    """An earlier test's double click on a widget leaves the button down, and panels wait for its release."""
    QTest.mouseClick(window.statusBar(), Qt.MouseButton.LeftButton)
    return window
