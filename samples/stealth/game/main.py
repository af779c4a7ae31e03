"""The Keep, a stealth game with pygame-ce. Run it with `python main.py`."""

import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import pygame

LONGEST_FRAME = 0.05


def main() -> None:
    if not (Path(__file__).parent / "characters" / "guard.py").exists():
        sys.exit("Export the characters first. In the samples folder, run:\n\n    cuechart export stealth")
    from drawing import SIZE, draw
    from raid import Raid

    link = None
    with suppress(ModuleNotFoundError):  # `cuechart export stealth --link` adds it, and a release lacks it.
        link = import_module("characters._cuechart_link")
        link.start()
    pygame.init()
    pygame.display.set_caption("The Keep")
    screen, clock, raid = pygame.display.set_mode(SIZE), pygame.Clock(), Raid()
    while True:
        for event in pygame.event.get():
            key = event.key if event.type == pygame.KEYDOWN else None
            if event.type == pygame.QUIT or key == pygame.K_ESCAPE:
                return
            if key == pygame.K_SPACE:
                raid.hit()
            elif key == pygame.K_k:
                raid.kick()
            elif key == pygame.K_r:
                raid = Raid()
        held = pygame.key.get_pressed()
        right, down = held[pygame.K_RIGHT] - held[pygame.K_LEFT], held[pygame.K_DOWN] - held[pygame.K_UP]
        seconds = min(clock.tick(60) / 1000, LONGEST_FRAME)
        if not (link and link.is_paused()):
            raid.update(seconds, pygame.Vector2(right, down))
        draw(screen, raid)
        pygame.display.flip()


if __name__ == "__main__":
    main()
