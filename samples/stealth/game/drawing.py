"""Draws the raid, by reading each character's states, variables, settings and outputs."""

from functools import cache

import pygame
from bodies import FIELD_OF_VIEW, Body, BossBody, GuardBody
from level import HEIGHT, TILE, WIDTH, furthest_seen, mark_at, tiles_of
from pygame import Surface, Vector2
from raid import HEALTH, Raid

SIZE = (WIDTH, HEIGHT + 32)
GROUND = {"#": "#454b5e", "*": "#24523a", "+": "#5c4a2e"}
ALERTNESS = {"calm": (190, 210, 230), "wary": (245, 190, 60), "hostile": (240, 70, 70)}
COATS = {"rookie": ("#7aa7e8", 9), "veteran": ("#b48cf0", 11), "dog": ("#c9955c", 7)}
HELP = "Arrows move. Bushes hide you. Slip in to the boss: Space hits, K staggers him."


def draw(screen: Surface, raid: Raid) -> None:
    screen.fill("#1b1e27")
    light = Surface(SIZE, pygame.SRCALPHA)
    for guard in raid.guards.values():
        colour = ALERTNESS[guard.mind.outputs.alertness]
        _draw_sector(light, (*colour, 36), guard, guard.mind.settings.sight, FIELD_OF_VIEW)
    _draw_attack(light, raid.boss)
    screen.blit(light)
    screen.blit(_ground())
    for guard in raid.guards.values():
        _draw_guard(screen, guard)
    _draw_boss(screen, raid.boss)
    pygame.draw.circle(screen, "white", raid.player, 8, 2 if mark_at(raid.player) == "*" else 0)
    _draw_bar(screen, "#6fd08c", Vector2(90, HEIGHT + 13), 160, raid.health / HEALTH)
    ending = "You were caught." if raid.health == 0 else "The keep is yours."
    words = f"{ending} Press R to play again." if raid.is_over else HELP
    screen.blit(_font().render(words, True, "white"), (190, HEIGHT + 8))


@cache
def _font() -> pygame.Font:
    return pygame.Font(None, 24)


@cache
def _ground() -> Surface:
    ground = Surface(SIZE, pygame.SRCALPHA)
    for mark, colour in GROUND.items():
        for x, y in tiles_of(mark):
            ground.fill(colour, (x * TILE, y * TILE, TILE, TILE))
    return ground


def _draw_guard(screen: Surface, guard: GuardBody) -> None:
    coat, size = COATS[guard.mind.variant or "rookie"]
    pygame.draw.circle(screen, "red" if guard.mind.is_in("Attack") else coat, guard.place, size)
    if suspicion := guard.mind.vars.suspicion:
        _draw_bar(screen, ALERTNESS[guard.mind.outputs.alertness], guard.place - (0, 20), 24, suspicion)


def _draw_boss(screen: Surface, boss: BossBody) -> None:
    colour = "#f04646" if boss.mind.is_in("Enraged") else "#e07b39"
    is_down = boss.mind.finished or boss.mind.is_in("Staggered")
    pygame.draw.circle(screen, "grey50" if is_down else colour, boss.place, 16)
    _draw_bar(screen, colour, boss.place - (0, 28), 48, boss.mind.vars.health / 100)


def _draw_attack(light: Surface, boss: BossBody) -> None:
    for state, opacity in (("Wind up", 70), ("Strike", 220)):
        if state in boss.mind.states:
            _draw_sector(light, (255, 120, 40, opacity), boss, *boss.area)


def _draw_sector(light: Surface, colour: tuple[int, ...], body: Body, reach: float, degrees: float) -> None:
    arc = [body.place + body.facing.rotate(degrees * (step / 16 - 0.5)) * reach for step in range(17)]
    pygame.draw.polygon(light, colour, [body.place, *(furthest_seen(body.place, end) for end in arc)])


def _draw_bar(screen: Surface, colour: str | tuple[int, ...], top: Vector2, width: int, part: float) -> None:
    screen.fill("black", (top.x - width / 2, top.y, width, 5))
    screen.fill(colour, (top.x - width / 2, top.y, width * part, 5))
