"""The Lost Amulet, with pygame-ce. Run it with `python main.py`."""

import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import pygame

CHARTS = ("horn_girl", "shopkeeper", "block_bot", "monster")
FILES = " ".join(f"{key}.chart.json" for key in CHARTS)
EXPORT = f"cuechart export {FILES} --to python -o pygame_game/characters"
STEPS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}


def main() -> None:
    if not all((Path(__file__).parent / "characters" / f"{key}.py").exists() for key in CHARTS):
        sys.exit(f"The characters have not been exported yet. In the samples folder, run:\n\n    {EXPORT}")
    from drawing import SIZE, draw
    from world import World

    with suppress(ModuleNotFoundError):  # Cuechart's live link, which a release lacks.
        import_module("characters._cuechart_link").start()
    pygame.init()
    pygame.display.set_caption("The Lost Amulet")
    pygame.key.set_repeat(250, 120)
    screen, world = pygame.display.set_mode(SIZE), World()
    while True:
        draw(screen, world)
        pygame.display.flip()
        event = pygame.event.wait(30)  # The link works only when a frame is shown.
        key = event.key if event.type == pygame.KEYDOWN else None
        if event.type == pygame.QUIT or key == pygame.K_ESCAPE:
            return
        if key in STEPS:
            world.walk(*STEPS[key])
        elif key in (pygame.K_SPACE, pygame.K_RETURN):
            world.go_on()
        elif key is not None and pygame.K_1 <= key <= pygame.K_9:
            world.choose(key - pygame.K_1)


if __name__ == "__main__":
    main()
