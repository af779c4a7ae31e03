from contextlib import ExitStack, closing

import pytest

from tests.support.link import PlainEditor, PythonGame


@pytest.fixture
def address_file(tmp_path, monkeypatch):
    monkeypatch.setenv("CUECHART_LINK_FILE", str(path := tmp_path / "link.json"))
    return path


@pytest.fixture
def linked(tmp_path, address_file):
    """Makes a Python game of some charts, with its link on, and an editor that it has yet to attach to."""
    with ExitStack() as stack:

        def make(*charts):
            game = stack.enter_context(closing(PythonGame(tmp_path / "project", *charts)))
            game.update()
            return game, stack.enter_context(PlainEditor(address_file, game.update))

        yield make
