"""The rules of the game. The world is the host of the two characters who talk."""

import random
from typing import Any

from characters.horn_girl import HornGirl
from characters.shopkeeper import Shopkeeper
from creatures import Bot, Wolf
from land import AMULET, BLOCKS, GIRL, MABEL, START, WOOD, Place, is_open


class World:
    def __init__(self, seed: int | None = None) -> None:
        self.dice = random.Random(seed)
        self.player, self.blocks = START, set(BLOCKS)
        self.gold, self.bag = 25, ["pelt"]
        self.lines: list[tuple[str | None, str]] = []
        """Who says what, for the player to read one at a time."""
        self.girl = HornGirl(self)
        self.mabel = Shopkeeper(self, seed=self.dice.randrange(1000))
        self.bots = [Bot(self, (3, 8)), Bot(self, (8, 7))]
        self.wolf = Wolf(self)

    # What the charts call. They also read and change `gold`.

    def say(self, line: Any) -> None:
        self.lines.append((line.speaker, line.text))

    def has_item(self, item: str) -> bool:
        return item in self.bag

    def give_item(self, item: str) -> None:
        self.bag.append(item)

    def take_item(self, item: str) -> None:
        self.bag.remove(item)

    # What the player does.

    def walk(self, right: int, down: int) -> None:
        if self.lines or self.mabel.choices:
            return
        place = (self.player[0] + right, self.player[1] + down)
        if place == GIRL and self.has_item("amulet"):
            self.take_item("amulet")
            self.girl.received()
        elif place == GIRL:
            self.girl.query()
        elif place == MABEL:
            self.mabel.talk()
        elif is_open(place):
            self.player = place
            self.pass_turn()

    def go_on(self) -> None:
        """Dismisses a line, or else waits a turn."""
        if self.lines:
            self.lines.pop(0)
        elif not self.mabel.choices:
            self.pass_turn()

    def choose(self, number: int) -> None:
        if not self.lines and number < len(self.mabel.choices):
            self.mabel.choose(number)

    def pass_turn(self) -> None:
        if self.player == self.amulet:
            self.give_item("amulet")
            self.lines.append((None, "You pick an amulet out of the moss."))
        for creature in (*self.bots, self.wolf):
            creature.take_turn()

    def frighten(self) -> None:
        self.player = (WOOD - 1, START[1])
        self.lines.append((None, "A cold nose touches your hand. You and the wolf run opposite ways."))

    @property
    def amulet(self) -> Place | None:
        """Where it can be seen lying."""
        lost = not (self.has_item("amulet") or self.girl.is_in("Happy"))
        return AMULET if lost and self.has_item("lantern") else None
