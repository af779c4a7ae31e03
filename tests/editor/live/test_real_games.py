"""The real window, against a real game in each engine."""

from contextlib import ExitStack
from importlib import import_module

import pytest

from editor.features import create_window
from tests.support.game_panel import GameWindow
from tests.support.link import linked_project
from tests.support.live_games import NAMES, sentry

ENGINES = {
    name: import_module(f"tests.support.live_games.with_{name}")
    for name in ("pygame", "love", "renpy", "godot", "dotnet", "browser")
}


@pytest.mark.parametrize("engine", [pytest.param(x, id=name, marks=x.MARK) for name, x in ENGINES.items()])
def test_attach_watch_tune_patch_and_outlive_either_side(window, qtbot, tmp_path, engine):
    root = tmp_path / "project"
    linked_project(root, engine.TARGET, engine.FOLDER, sentry())
    editor, calm = GameWindow(window, qtbot, root), dict.fromkeys(NAMES, "Calm")
    with ExitStack() as stack:
        game = engine.launch(root, editor.link.server.address.fragment)
        stack.callback(game.kill)
        editor.until(lambda: editor.rows() == calm)

        editor.watch("east")
        editor.drag_slider(0.9)
        editor.until(lambda: editor.lit() == ["Alert"] and editor.rows() == calm | {"east": "Alert"})

        editor.watch("north")
        editor.until(lambda: editor.lit() == ["Calm"])
        editor.click("greet")
        editor.until(lambda: editor.lit() == ["Talk"] and "LINE Who goes there?" in game.lines)
        editor.save(sentry("Halt!"))
        editor.until(lambda: "LINE Halt!" in game.lines)
        editor.until(lambda: editor.simulator.session.timeline.runner.character.current_line.text == "Halt!")

        editor.click("Pause the Game")
        editor.until(lambda: "PAUSED" in game.lines)
        window.close()
        editor.until(lambda: "RESUMED" in game.lines)
        qtbot.addWidget(second := create_window(), before_close_func=lambda each: each.close_guards.clear())
        second.show()
        editor = GameWindow(second, qtbot, root)
        editor.until(lambda: editor.rows() == {"north": "Talk", "south": "Calm", "east": "Alert"})
        editor.watch("east")

        game.kill()
        editor.until(lambda: not editor.rows())
        assert (editor.lit(), editor.watched()) == (["Alert"], None)
        stack.callback(engine.launch(root, editor.link.server.address.fragment).kill)
        editor.until(lambda: editor.watched() == "east" and editor.lit() == ["Calm"])
