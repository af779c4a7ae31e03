"""A playthrough in one line of words, for where there is no simulator to open it in."""

from model.simulation.playable import Playable
from model.simulation.player import replay
from model.simulation.playthrough import Playthrough
from model.simulation.wording import input_text

_MOST_STEPS = 30


def retold(playable: Playable, playthrough: Playthrough) -> str:
    settings = playthrough.start.settings
    before = list(replay(playable, Playthrough(settings)))[1:]
    words = [input_text(playable, step) for step in (*before, *replay(playable, playthrough))]
    if len(words) > _MOST_STEPS:
        half = _MOST_STEPS // 2
        words[half:-half] = [f"({len(words) - 2 * half:,} more)"]
    return " > ".join(words)
