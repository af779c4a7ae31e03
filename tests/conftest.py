import os
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, register_random, settings

pytest_plugins = ["tests.support.timing", "tests.support.skips", "tests.support.renpy_harness.versions"]

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if windows := os.environ.get("WINDIR"):
    # With no screen, Qt finds no font on Windows by itself.
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.join(windows, "Fonts"))

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")

_ID_DICE = Random()
register_random(_ID_DICE)


@pytest.fixture(autouse=True)
def repeatable_ids(request, monkeypatch):
    """Ids break ties in drawing and merging, so a failure can be repeated only with the same ones."""
    _ID_DICE.seed(f"{request.config.getoption('jitter')} {request.node.nodeid}")
    monkeypatch.setattr("model.chart.ids.secrets", SimpleNamespace(token_bytes=_ID_DICE.randbytes))


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """Keeps settings, recovery files and the like out of the real home folder."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("CUECHART_HOME", str(home))
    monkeypatch.setenv("CUECHART_LINK_FILE", str(home / "link.json"))
    return home


@pytest.fixture
def window(qtbot):
    from editor.features import create_window

    window = create_window()
    window.commands["Explore as I Edit"].setChecked(False)
    qtbot.addWidget(window, before_close_func=lambda each: each.close_guards.clear())
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    return window
