import shutil
from pathlib import Path

from exporters.renpy.launcher import prepare_launch
from tests.support import renpy_harness
from tests.support.live_games import RunningGame
from tests.support.renpy_harness.game import needs_renpy

TARGET, FOLDER, MARK = "renpy", "game", needs_renpy

_OPENING = """
define config.name = "The Wall"
define config.has_autosave = False

init python:
    import sys
    config.screen_width, config.screen_height = 320, 200

    def tell(text):
        sys.__stdout__.write(text + "\\n")
        sys.__stdout__.flush()

    def tell_line(event, **details):
        if event == "show_done":
            tell("LINE " + renpy.get_screen("say").scope["what"])

    config.all_character_callbacks.append(tell_line)

screen say(who, what):
    text what id "what"
"""
_GAME = """
default north = cuechart_npc.Npc()
default south = cuechart_npc.Npc()
default east = cuechart_npc.Npc()

init python:
    import time
    clock = python_dict(last=None)

    def noise():
        return 0.5

    def pass_frame():
        now = time.time()
        for npc in (north, south, east):
            try:
                npc.advance_time(now - (clock["last"] or now))
            except runtime_for_cuechart.Fault:
                pass
        clock["last"] = now
        return True if north.current_line and not renpy.get_screen("say") else None

    config.overlay_screens.append("frames")
    if hasattr(store, "link_for_cuechart"):
        link_for_cuechart.on_pause(lambda paused: tell("PAUSED" if paused else "RESUMED"))

screen frames():
    timer 0.016 repeat True action Function(pass_frame, _update_screens=False)

label start:
    pause
    call npc_npc_play(north)
    jump start
"""


def start_game(root, script):
    """It prints each line that it shows, and the script may call `tell(text)`."""
    shutil.copy(
        Path(renpy_harness.__file__).with_name("keep_compiled.rpy"), root / "game/02_keep_compiled.rpy"
    )
    (root / "game/script.rpy").write_text(_OPENING + script, "utf-8")
    program, environment = prepare_launch(root)
    return RunningGame([program, str(root), "run"], env=environment | {"PYTHONIOENCODING": "utf-8"})


def launch(root, fragment):
    return start_game(root, _GAME)
