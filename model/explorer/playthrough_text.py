"""Formats a playthrough as one line of text, for the command line."""

from model.simulation.playable import PlayableChart
from model.simulation.playthrough import Playthrough
from model.simulation.runner import replay
from model.simulation.wording import input_text

_MAX_STEPS = 30


def playthrough_text(playable: PlayableChart, playthrough: Playthrough) -> str:
    settings = playthrough.start.settings
    before = list(replay(playable, Playthrough(settings)))[1:]
    words = [input_text(playable, step) for step in (*before, *replay(playable, playthrough))]
    if len(words) > _MAX_STEPS:
        half = _MAX_STEPS // 2
        words[half:-half] = [f"({len(words) - 2 * half:,} more)"]
    return " > ".join(words)
