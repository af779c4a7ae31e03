import shutil

import pytest

from editor.files.files import Files
from editor.files.open_project import OpenProject
from tests.support.charts import SAMPLES


@pytest.fixture
def village(window, qtbot, tmp_path):
    """A copy of the village, open as a project with the gate guard in front."""
    root = shutil.copytree(SAMPLES / "village", tmp_path / "village", ignore=shutil.ignore_patterns("export"))
    window.part(Files).open(root / "gate_guard.chart.json")
    qtbot.waitUntil(lambda: len(window.part(OpenProject).charts) == 4)
    return root
