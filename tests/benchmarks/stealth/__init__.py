"""The stealth sample's guard, exported and written by hand in each language, and the minutes that they play.

A minute is a list of stretches. Each is a count of frames, whether the player is in sight, how far away, and
whether the moves and the strikes under way are then done. Both guards must ask the game for the same things.
"""

from itertools import pairwise

from model.engine.core.dice import first_roll
from model.storage.library import SAVED
from tests.support.charts import SAMPLES

PATH = SAMPLES / "stealth" / "guard.chart.json"
FRAMES, CROWD = 3600, 30
DICE = first_roll(0)
"""Where the dice of an exported guard begin, so that one written by hand can search for as long."""
# From each frame on: whether the player is in sight, and how far away.
_PLAYER = [
    (0, False, 400.5),
    (900, True, 120.5),
    (1100, True, 60.5),
    (1400, True, 20.5),
    (1800, False, 300.5),
]
# Moves, and strikes, end on every frame that is a multiple of these.
_MOVE, _STRIKE = 150, 40


def chart():
    return SAVED.chart(PATH)


def patrol():
    """No transition, but the player is seen from afar for a quarter of the time."""
    return [(30, number % 4 == 0, 149.5, False, False) for number in range(FRAMES // 30)]


def fight():
    """The player comes into sight, is chased and fought, and gets away."""
    cuts = {*range(0, FRAMES + 1, _MOVE), *range(0, FRAMES, _STRIKE), *(each[0] for each in _PLAYER)}
    return [
        (stop - start, *[x for x in _PLAYER if x[0] <= start][-1][1:], stop % _MOVE == 0, stop % _STRIKE == 0)
        for start, stop in pairwise(sorted(cuts))
    ]


MINUTES = {"frame": patrol, "minute, with its transitions and tasks": fight}
