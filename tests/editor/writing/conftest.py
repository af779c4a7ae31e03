import pytest
from PySide6.QtWidgets import QApplication

from tests.editor.writing.writing_driver import WritingDriver


@pytest.fixture
def writing(window):
    yield WritingDriver(window)
    QApplication.clipboard().clear()
