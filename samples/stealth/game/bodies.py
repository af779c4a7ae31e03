"""The hosts: a body for each character, which answers its queries and carries out its tasks.

A task is a generator that does a frame's work at each step. A body drops one that the chart has cancelled.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Literal

from characters.boss import Boss
from characters.guard import Guard
from level import Tile, centre_of, furthest_seen, mark_at, paths_to, tile_at
from pygame import Vector2

if TYPE_CHECKING:
    from characters.guard import Task
    from raid import Raid

Variant = Literal["rookie", "veteran", "dog"]
WALK, HURRY, RUN = 45, 80, 115
FIELD_OF_VIEW = 80
STRIKE_SECONDS = {"swing": 0.5, "bite": 0.3}
# How far each of the boss's attacks reaches, and how many degrees it spans.
AREAS = {"slam": (70, 360), "sweep": (110, 150), "fire": (260, 30)}


class Body:
    def __init__(self, raid: Raid, start: Tile) -> None:
        self.raid, self.place, self.facing = raid, centre_of(start), Vector2(-1, 0)
        self._task: Task | None = None
        self._work: Iterator[None] = iter(())

    def update(self) -> None:
        if self._task and not self._task.cancelled:
            next(self._work, None)

    def player_x(self) -> float:
        return self.raid.player.x

    def player_y(self) -> float:
        return self.raid.player.y

    def distance(self) -> float:
        return self.place.distance_to(self.raid.player)

    def chase_player(self, task: Task) -> None:
        self._task, self._work = task, self._travel(task, lambda: self.raid.player, RUN, 20)

    def has_player_in(self, reach: float, degrees: float) -> bool:
        player = self.raid.player
        offset = player - self.place
        turn = abs((self.facing.angle_to(offset) + 180) % 360 - 180)
        return offset.length() < reach and turn <= degrees / 2 and furthest_seen(self.place, player) == player

    def _travel(self, task: Task, goal: Callable[[], Vector2], speed: float, near: float) -> Iterator[None]:
        while self.place.distance_to(goal()) > near:
            here, there = tile_at(self.place), tile_at(goal())
            following = paths_to(there).get(here)
            if following is None:
                task.fail()
                return
            toward = goal() if following == there else centre_of(following)
            self.facing = (toward - self.place).normalize()
            self.place.move_towards_ip(toward, speed * self.raid.dt)
            yield
        task.done()


class GuardBody(Body):
    def __init__(self, raid: Raid, start: Tile, variant: Variant) -> None:
        super().__init__(raid, start)
        self.posts = raid.dice.sample(list(paths_to(start))[:40], 4)
        self.mind = Guard(self, seed=raid.dice.randrange(10**6), variant=variant)

    @property
    def attackers(self) -> int:
        return self.raid.attackers

    @attackers.setter
    def attackers(self, count: int) -> None:
        self.raid.attackers = count

    def sees_player(self, within: float) -> bool:
        if self.distance() >= within:
            return False
        if self.mind.is_in("Hostile"):
            return self.has_player_in(within, 360)
        return mark_at(self.raid.player) != "*" and self.has_player_in(within, FIELD_OF_VIEW)

    def walk_to_post(self, task: Task, number: int) -> None:
        self._task, self._work = task, self._travel(task, lambda: centre_of(self.posts[number]), WALK, 2)

    def move_to(self, task: Task, x: float, y: float) -> None:
        self._task, self._work = task, self._travel(task, lambda: Vector2(x, y), HURRY, 12)

    def strike(self, task: Task, move: str) -> None:
        self._task, self._work = task, self._strike(task, STRIKE_SECONDS[move])

    def _strike(self, task: Task, seconds: float) -> Iterator[None]:
        while (seconds := seconds - self.raid.dt) > 0:
            yield
        if self.has_player_in(self.mind.settings.reach + 8, 360):
            self.raid.hurt_player(2)
        task.done()


class BossBody(Body):
    def __init__(self, raid: Raid, start: Tile) -> None:
        super().__init__(raid, start)
        self.area = AREAS["slam"]
        self.mind = Boss(self, seed=raid.dice.randrange(10**6))

    def telegraph(self, move: str) -> None:
        self.area = AREAS[move]

    def hitbox(self, on: bool) -> None:
        if on and self.has_player_in(*self.area):
            self.raid.hurt_player(3)
