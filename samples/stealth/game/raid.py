"""The rules of the game. One `World` gives thirty guards and the boss their time, and passes on alerts."""

import random
from typing import Any

from bodies import BossBody, GuardBody, Variant
from characters.guard import World
from level import MAP, centre_of, mark_at, tiles_of
from pygame import Vector2

VARIANTS: dict[str, Variant] = {"r": "rookie", "v": "veteran", "d": "dog"}
SPEED, HEALTH, REACH, EARSHOT = 135, 10, 50, 220


class Raid:
    def __init__(self, seed: int | None = None) -> None:
        self.dice = random.Random(seed)
        self.player, self.health = centre_of(tiles_of("P")[0]), HEALTH
        self.attackers = 0
        self.dt = 0.0
        """The length of this frame, in seconds."""
        self.winded = 0.0
        """The seconds until the player can hit or kick again."""
        self.world = World(audience=self.within_earshot)
        self.boss = BossBody(self, tiles_of("B")[0])
        self.guards = {
            f"guard {number}": GuardBody(self, (x, y), VARIANTS[MAP[y][x]])
            for number, (x, y) in enumerate(tiles_of("rvd"), 1)
        }
        for name, guard in self.guards.items():
            self.world.add(guard.mind, name)

    @property
    def is_over(self) -> bool:
        return self.health == 0 or self.boss.mind.finished

    def within_earshot(self, sender: str, event: str, fields: dict[str, Any]) -> list[str]:
        source = self.guards.get(sender, self.boss).place
        return [name for name, guard in self.guards.items() if guard.place.distance_to(source) < EARSHOT]

    def update(self, dt: float, heading: Vector2) -> None:
        if self.is_over:
            return
        self.dt, self.winded = dt, max(0.0, self.winded - dt)
        step = heading.normalize() * SPEED * dt if heading else heading
        for along in (Vector2(step.x, 0), Vector2(0, step.y)):
            if along and mark_at(self.player + along + along.normalize() * 8) != "#":
                self.player += along
        if mark_at(self.player) == "+" and "boss" not in self.world:
            # His time starts when the player comes to his door.
            self.world.add(self.boss.mind)
        for body in (*self.guards.values(), self.boss):
            body.update()
        self.world.advance_time(dt)

    def hit(self) -> None:
        if self._lunge(0.4):
            self.boss.mind.hit(damage=6)

    def kick(self) -> None:
        if self._lunge(1.0):
            self.boss.mind.stagger()

    def hurt_player(self, damage: int) -> None:
        self.health = max(0, self.health - damage)

    def _lunge(self, seconds: float) -> bool:
        """Whether it lands on the boss."""
        if self.winded or self.is_over:
            return False
        self.winded = seconds
        return self.boss.has_player_in(REACH, 360)
