"""For a long run: CUECHART_MONKEY_EVENTS=20000 CUECHART_MONKEY_SEED=7 pytest tests/editor/test_monkey.py"""

import os
import shutil
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QDesktopServices

from editor.files.files import Files
from tests.editor.monkey import Monkey
from tests.model.edits.soundness import assert_sound
from tests.support.charts import SAMPLES

EVENTS = int(os.environ.get("CUECHART_MONKEY_EVENTS", "600"))
SEED = int(os.environ.get("CUECHART_MONKEY_SEED", "1"))
_CHANGES = {"os.mkdir": 1, "os.remove": 1, "os.rmdir": 1, "os.rename": 2, "shutil.rmtree": 1}


@pytest.fixture
def sandbox(qapp, tmp_path, private_home, monkeypatch):
    """A write to anywhere but this folder or the private home is stopped, and fails the test."""
    allowed = [tmp_path.resolve(), private_home.resolve()]

    def fence(event, arguments):
        if not allowed:
            return
        writing = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        for path in arguments[: 1 if writing else _CHANGES.get(event, 0)]:
            if isinstance(path, str | Path) and path != os.devnull:
                assert any(map(Path(path).resolve().is_relative_to, allowed)), f"{event} {path}"

    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "USERPROFILE", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr("tempfile.tempdir", str(private_home))
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda _: True)
    sys.addaudithook(fence)
    qapp.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    yield tmp_path
    allowed.clear()


@pytest.mark.timeout(max(300, EVENTS / 4))
def test_random_events_raise_nothing_and_leave_every_chart_sound(sandbox, window, qtbot):
    for key in ("horn_girl", "town_guard"):
        window.part(Files).open(Path(shutil.copy(SAMPLES / f"{key}.chart.json", sandbox)))
    window.close_guards.insert(0, lambda: False)
    monkey, checked = Monkey(window, sandbox, SEED), [None, 0]

    def check():
        if window.workspace.chart is not checked[0]:
            checked[:] = window.workspace.chart, checked[1] + 1
            assert_sound(window.workspace.chart)

    with qtbot.captureExceptions() as failures:
        monkey.play(EVENTS, check, failures)
    if failures:
        raise failures[0][1]
    assert monkey.events >= EVENTS and checked[1] > EVENTS / 200
