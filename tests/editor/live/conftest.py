from contextlib import closing

import pytest
from PySide6.QtCore import QTimer

from tests.support.game_panel import GameWindow
from tests.support.link import PythonGame
from tests.support.live_games import NAMES, sentry


class Host:
    def noise(self):
        return 0.5


@pytest.fixture
def attached(window, qtbot, tmp_path):
    """The window, with a game of three sentries that runs in this process, from a timer."""
    with closing(PythonGame(tmp_path / "project", sentry())) as game:
        game.update()
        game.cast = [game.chart_class()(Host()) for _ in NAMES]
        for place, name in enumerate(NAMES):
            game.link.name(game.cast[place], name)

        def frame():
            for npc in game.cast:
                npc.advance_time(1 / 60)
            game.update()

        game.frame, game.frames = frame, QTimer(interval=10)
        game.frames.timeout.connect(frame)
        game.frames.start()
        editor = GameWindow(window, qtbot, game.root)
        editor.until(lambda: editor.rows() == dict.fromkeys(NAMES, "Calm"))
        yield game, editor
        game.frames.stop()
