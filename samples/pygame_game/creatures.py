"""Bodies for the charts that move. Each is the host of an instance, so two robots share one chart."""

from __future__ import annotations

from math import dist
from typing import TYPE_CHECKING

from characters.block_bot import BlockBot
from characters.monster import Monster
from land import DEN, WOOD, Place, steps_from

if TYPE_CHECKING:
    from world import World


class Bot:
    def __init__(self, world: World, place: Place) -> None:
        self.world, self.place, self.carrying = world, place, False
        self.mind = BlockBot(self)

    def take_turn(self) -> None:
        meadow = [each for each in steps_from(self.place) if each[0] < WOOD]
        self.place = self.world.dice.choice(meadow)
        self.mind.tick()

    def has_block(self) -> bool:
        return self.carrying

    def can_take(self) -> bool:
        return self.place in self.world.blocks

    def can_drop(self) -> bool:
        """Only beside another block, so that in time they make heaps."""
        blocks = self.world.blocks
        return self.place not in blocks and any(each in blocks for each in steps_from(self.place))

    def take(self) -> None:
        self.world.blocks.remove(self.place)
        self.carrying = True

    def drop(self) -> None:
        self.world.blocks.add(self.place)
        self.carrying = False


class Wolf:
    def __init__(self, world: World) -> None:
        self.world, self.place, self.doing, self.rested = world, DEN, "", False
        self.mind = Monster(self)

    def take_turn(self) -> None:
        """It acts on every other turn, so it can be outrun."""
        self.rested = not self.rested
        if self.rested or self.place == self.world.player:
            self.mind.turn(distance=dist(self.place, self.world.player))

    def steps(self) -> list[Place]:
        return [each for each in steps_from(self.place) if each[0] >= WOOD]

    def wander(self) -> None:
        self.doing, self.place = "wandering", self.world.dice.choice(self.steps())

    def approach(self) -> None:
        self.doing, self.place = "stalking", min(self.steps(), key=lambda each: dist(each, self.world.player))

    def hold_range(self) -> None:
        self.doing = "watching"

    def retreat(self) -> None:
        self.doing, self.place = "fleeing", DEN
        self.world.frighten()
