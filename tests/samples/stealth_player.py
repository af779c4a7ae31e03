"""Plays the stealth game with no window, in the game's folder. Prints what came of it, as JSON."""

import json
import sys

sys.path.insert(0, ".")

import level
import main
import pygame
import raid
from pygame import Vector2

STILL = Vector2()


def run_at_the_boss(game, dt):
    """Takes the shortest way, hits him, and steps out of his wind-ups."""
    door = level.tiles_of("+")[-1]
    way = level.paths_to((door[0] - 1, door[1]))
    heading = game.boss.place - game.player
    if (here := level.tile_at(game.player)) in way and way[here] != here:
        heading = level.centre_of(way[here]) - game.player
    elif "boss" not in game.world:
        heading = Vector2(1, 0)
    elif {"Wind up", "Strike"} & set(game.boss.mind.states):
        heading = heading.rotate(90 if game.boss.area[1] < 90 else 180)
    elif heading.length() < raid.REACH:
        game.hit()
        heading = STILL
    game.update(dt, heading)


def stand_among_guards(game, dt):
    game.player = level.centre_of((16, 12))
    game.update(dt, STILL)


def hide(game, dt):
    game.update(dt, STILL)


def play(strategy, rate):
    game, states, attackers = raid.Raid(seed=1), set(), 0
    posts = {name: set() for name in game.guards}
    for _ in range(40 * rate):
        strategy(game, 1 / rate)
        attackers = max(attackers, game.attackers)
        for name in game.world:
            states.update(game.world[name].states)
        for name, guard in game.guards.items():
            posts[name].add(guard.mind.vars.post)
        if game.is_over:
            break
    return {
        "variants": sorted(guard.mind.variant for guard in game.guards.values()),
        "states": sorted(states),
        "fewest posts": min(map(len, posts.values())),
        "attackers": attackers,
        "health": game.health,
        "won": game.boss.mind.finished,
    }


def show_some_frames():
    keys = [pygame.K_SPACE, pygame.K_k, pygame.K_r, pygame.K_ESCAPE]
    pygame.event.get = lambda: [pygame.Event(pygame.KEYDOWN, key=keys.pop(0))]
    main.main()


if __name__ == "__main__":
    show_some_frames()
    games = ((run_at_the_boss, 60), (stand_among_guards, 144), (hide, 25))
    print(json.dumps({strategy.__name__: play(strategy, rate) for strategy, rate in games}))
