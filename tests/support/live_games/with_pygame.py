import os
import sys

from tests.support.live_games import NAMES, RunningGame

TARGET, FOLDER, MARK = "python", "characters", ()

_GAME = f"""
import pygame
from characters import _cuechart_link
from characters.npc import Fault, Npc

class Host:
    def noise(self):
        return 0.5

_cuechart_link.start()
_cuechart_link.on_pause(lambda paused: print("PAUSED" if paused else "RESUMED"))
pygame.display.set_mode((64, 64))
pygame.display.set_caption("The Wall")
cast, clock, shown = [Npc(Host()) for _ in range(3)], pygame.Clock(), None
for npc, name in zip(cast, {NAMES}):
    _cuechart_link.name(npc, name)
while True:
    seconds = clock.tick(60) / 1000
    for npc in cast:
        try:
            npc.advance_time(seconds)
        except Fault:
            pass
    line = cast[0].current_line
    if line and line.text != shown:
        print("LINE", line.text)
    shown = line and line.text
    pygame.display.flip()
"""


def launch(root, fragment):
    (root / "main.py").write_text(_GAME)
    return RunningGame(
        [sys.executable, "-u", "main.py"], cwd=root, env=os.environ | {"SDL_VIDEODRIVER": "dummy"}
    )
