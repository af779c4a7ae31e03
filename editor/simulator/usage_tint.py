"""Turns counts of how often each arrow and line was used into marks for the canvas and the scene's margin."""

from collections.abc import Callable, Mapping
from math import log1p
from typing import NamedTuple

from editor.core.document import Mark
from model.chart import Chart
from model.project.linker import own_id
from model.simulation.playable import PlayableChart
from model.wording import counted

_SHADES = 8


class CountText(NamedTuple):
    figure: str
    """A few characters, drawn on the element."""
    tooltip: str


def times_used(count: int) -> CountText:
    figure = str(count) if count < 10_000 else f"{count // 1000}k" if count < 10**7 else f"{count // 10**6}M"
    return CountText(figure, f"Used {counted(count, 'time')}" if count else "Not used")


def usage_marks(
    chart: Chart,
    playable: PlayableChart,
    counts: Mapping[str, int],
    describe: Callable[[int], CountText] = times_used,
) -> dict[str, Mark]:
    """Marks for `Document.set_marks`, on every arrow and every line of a scene, and on any state in `counts`.

    `chart` is the document's own, and `counts` go by id in the resolved chart. The tint deepens with the
    logarithm of the count, so one arrow that is taken on every frame does not wash out the rest.
    """
    program = playable.program
    keys = [
        *program.transitions,
        *(key for key in program.phrases if key in playable.scene_lines),
        *(key for key in counts if key in program.states),
    ]
    shown = {key: counts.get(key, 0) for key in keys}
    most = log1p(max(shown.values(), default=0))

    def mark(count: int) -> Mark:
        text = describe(count)
        if not count:
            return Mark("unused", text.tooltip)
        return Mark("used", text.tooltip, round(log1p(count) / most * _SHADES) / _SHADES, text.figure)

    # A link has the mark of whatever is used most inside it.
    links = {own_id(chart, key): count for key, count in sorted(shown.items(), key=lambda each: each[1])}
    return {key: mark(count) for key, count in (links | shown).items()}
