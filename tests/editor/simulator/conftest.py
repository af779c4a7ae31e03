import pytest
from PySide6.QtWidgets import QApplication

from tests.editor.simulator.tester import Tester


@pytest.fixture
def tester(window, qtbot, tmp_path):
    yield Tester(window, qtbot, tmp_path)
    while popup := QApplication.activePopupWidget():
        popup.close()
