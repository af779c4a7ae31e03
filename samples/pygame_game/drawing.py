"""Draws the world from plain shapes."""

from functools import cache
from math import dist

import pygame
from land import GIRL, MABEL, MAP, TREES, WOOD, Place
from world import World

TILE, PANEL = 48, 160
SIZE = (len(MAP[0]) * TILE, len(MAP) * TILE + PANEL)
INK, PAPER, GOLD, FAINT, FUR = "#14121f", "#f3ecdf", "#f0b866", "#9a94ad", "#8b8a99"


@cache
def font(size: int) -> pygame.Font:
    return pygame.Font(None, size)


def spot(place: Place, right: int = 0, down: int = 0) -> tuple[int, int]:
    """A pixel, counted from the middle of a tile."""
    return place[0] * TILE + TILE // 2 + right, place[1] * TILE + TILE // 2 + down


def draw(screen: pygame.Surface, world: World) -> None:
    screen.fill(INK)
    for y, row in enumerate(MAP):
        for x in range(len(row)):
            screen.fill(("#6f9e58", "#699853")[(x + y) % 2], (x * TILE, y * TILE, TILE, TILE))
    for tree in TREES:
        pygame.draw.rect(screen, "#5a3f2b", (spot(tree, -4, 8), (8, 15)))
        pygame.draw.aacircle(screen, "#2f5d3f", spot(tree, 0, -4), 19)
    for block in world.blocks:
        draw_block(screen, block)
    if world.amulet:
        pygame.draw.aacircle(screen, GOLD, spot(world.amulet), 10, 4)
    draw_creatures(screen, world)
    draw_darkness(screen, world)
    draw_panel(screen, world)


def draw_block(screen: pygame.Surface, place: Place, lift: int = 0) -> None:
    pygame.draw.rect(screen, "#b98a55", (spot(place, -10, -10 - lift), (20, 20)), border_radius=3)


def draw_person(screen: pygame.Surface, place: Place, colour: str, name: str) -> None:
    pygame.draw.rect(screen, colour, (spot(place, -12, -2), (24, 23)), border_radius=8)
    pygame.draw.aacircle(screen, "#e8bd9a", spot(place, 0, -10), 10)
    draw_caption(screen, place, name)


def draw_caption(screen: pygame.Surface, place: Place, text: str) -> None:
    caption = font(20).render(text, True, PAPER)
    screen.blit(caption, caption.get_rect(midtop=spot(place, 0, 23)))


def draw_points(screen: pygame.Surface, place: Place, colour: str, *corners: tuple[int, int]) -> None:
    """A pair of ears or horns."""
    for side in (-1, 1):
        pygame.draw.polygon(screen, colour, [spot(place, side * x, y) for x, y in corners])


def draw_creatures(screen: pygame.Surface, world: World) -> None:
    for bot in world.bots:
        pygame.draw.rect(screen, "#aab2c5", (spot(bot.place, -14, -10), (28, 28)), border_radius=6)
        pygame.draw.rect(screen, INK, (spot(bot.place, -9, -3), (18, 6)), border_radius=3)
        if bot.carrying:
            draw_block(screen, bot.place, lift=20)
        draw_caption(screen, bot.place, bot.mind.states[0])
    wolf = world.wolf.place
    draw_points(screen, wolf, FUR, (17, -21), (16, 0), (0, -8))
    pygame.draw.aacircle(screen, FUR, spot(wolf), 17)
    for side in (-7, 7):
        pygame.draw.aacircle(screen, GOLD, spot(wolf, side, -2), 3)
    draw_caption(screen, wolf, world.wolf.doing)
    draw_points(screen, GIRL, PAPER, (13, -28), (9, -12), (0, -16))
    draw_person(screen, GIRL, "#c2569b", "Girl")
    draw_person(screen, MABEL, "#c77d2e", "Mabel")
    draw_person(screen, world.player, "#3f6fd4", "You")


def draw_darkness(screen: pygame.Surface, world: World) -> None:
    reach, shade = 6 if world.has_item("lantern") else 1.5, pygame.Surface((TILE, TILE))
    for y, row in enumerate(MAP):
        for x in range(WOOD, len(row)):
            shade.set_alpha(int(min(175, 50 + 125 * dist((x, y), world.player) / reach)))
            screen.blit(shade, (x * TILE, y * TILE))


def draw_panel(screen: pygame.Surface, world: World) -> None:
    top = SIZE[1] - PANEL + 16
    if world.lines:
        speaker, text = world.lines[0]
        rows, keys = [(speaker or "", GOLD), (text, PAPER)], "Space: go on"
    elif choices := world.mabel.choices:
        rows, keys = [(f"{n}. {each.text}", PAPER) for n, each in enumerate(choices, 1)], "Press a number"
    else:
        won = world.girl.is_in("Happy")
        hint = "The amulet is home. Well done!" if won else "Walk into someone to talk to them."
        rows, keys = [(hint, GOLD if won else FAINT)], "Arrows: walk    Space: wait"
    for number, (text, colour) in enumerate(rows):
        screen.blit(font(28).render(text, True, colour, wraplength=700), (24, top + 27 * number))
    for text, colour, y in (
        (", ".join([f"{world.gold} gold", *world.bag]), GOLD, top),
        (keys, FAINT, top + 112),
    ):
        words = font(22).render(text, True, colour)
        screen.blit(words, words.get_rect(topright=(SIZE[0] - 24, y)))
