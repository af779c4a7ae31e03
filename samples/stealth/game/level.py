"""The keep: its walls, who starts where, lines of sight, and paths by breadth-first search."""

from collections import deque
from functools import cache

from pygame import Vector2

Tile = tuple[int, int]
TILE = 32
# Walls are #, bushes *, and + is a gap that only the player fits through.
# The player is P and the boss B. The guards are rookies, veterans and dogs.
MAP = """\
########################################
#P **       #    r      #     v    d   #
#  **   r   #  ##   ##  #  ###   ###   #
#           #  ## d ##     ###   ###   #
#** ####  r    **   **  #   r  **   r  #
#** ####    #  ## v ##  #      **      #
#    r      #  ##   ##  ####  #####  ###
#        ** #    r      #   d          #
###  ###########  #######  **   v  **  #
#     d     **      r      **      **  #
# **     r  **  ####    v  ####++#######
# **  ###       ####       #           #
#  r  ###   v    d    **   #           #
###  ########  ####   **   #   #   #   #
#  r        #     #        #           #
#    ##  ** #  r  #  r  ## +     B     #
# d  ##  **    **       ## +           #
#           #  **    d     #   #   #   #
# **   v  r #     #     v  #           #
# **        #  d  # **   r #           #
########################################""".splitlines()
BLOCKED = "#+"
WIDTH, HEIGHT = TILE * len(MAP[0]), TILE * len(MAP)


def tiles_of(marks: str) -> list[Tile]:
    return [(x, y) for y, row in enumerate(MAP) for x, mark in enumerate(row) if mark in marks]


def tile_at(place: Vector2) -> Tile:
    return int(place.x // TILE), int(place.y // TILE)


def centre_of(tile: Tile) -> Vector2:
    return Vector2(tile[0] + 0.5, tile[1] + 0.5) * TILE


def mark_at(place: Vector2) -> str:
    x, y = tile_at(place)
    return MAP[y][x]


def furthest_seen(start: Vector2, end: Vector2) -> Vector2:
    """The end of a line of sight, or the place where a wall stops it."""
    place = start.copy()
    while place != end and mark_at(place) != "#":
        place.move_towards_ip(end, 12)
    return place


@cache
def paths_to(goal: Tile) -> dict[Tile, Tile]:
    """For each tile from which the goal can be reached, nearest first: the next tile on the way."""
    following, frontier = {goal: goal}, deque([goal] if MAP[goal[1]][goal[0]] not in BLOCKED else [])
    while frontier:
        x, y = tile = frontier.popleft()
        for beside in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if beside not in following and MAP[beside[1]][beside[0]] not in BLOCKED:
                following[beside] = tile
                frontier.append(beside)
    return following
