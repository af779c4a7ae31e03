"""Breakpoints on entering a state, taking a transition, playing a scene's line or changing a variable."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from model.engine.facade.cues import Cue, Direction, Line
from model.errors import InputError
from model.simulation.playable import PlayableChart
from model.simulation.runner import ChartRunner, fields_of
from model.simulation.steps import Step
from model.simulation.watches import evaluate
from model.simulation.wording import change_text, states_text, transition_text


class BreakpointHit(NamedTuple):
    element: str
    microstep: int
    reason: str


def _lines_of(playable: PlayableChart, cues: Iterable[Cue]) -> Iterator[str]:
    """The ids of the lines that share a beat with others: stage directions, and lines that are joined on."""
    for cue in cues:
        if isinstance(cue, Direction):
            yield cue.id
        elif isinstance(cue, Line):
            yield from playable.program.phrases[cue.id].joined


def hit_reason(playable: PlayableChart, element: str) -> str:
    """For a scene's line, a transition or a state."""
    if element in playable.scene_lines:
        return f"reached “{playable.scene_lines[element].text}”"
    if element in playable.program.transitions:
        return f"took {transition_text(playable, element)}"
    return f"entered {states_text(playable, [element])}" if element in playable.program.states else "reached"


def first_hit(runner: ChartRunner, step: Step, breakpoints: Mapping[str, str]) -> BreakpointHit | None:
    """Finds the first breakpoint that the step hits.

    `breakpoints` maps element ids to a condition, or "". A condition that cannot be evaluated counts as a
    hit.
    """
    playable = runner.playable
    data = step.before.variables
    for number, micro in enumerate(step.microsteps if breakpoints else ()):
        # A condition may still read the variables of a state that was just left.
        data = {**data, **micro.after.variables}
        played = [
            each for each in (micro.beat, *_lines_of(playable, micro.cues)) if each in playable.scene_lines
        ]
        changes = {each.variable: each for each in micro.changes}
        for key in filter(breakpoints.__contains__, (*played, *micro.transitions, *micro.entries, *changes)):
            reason = change_text(playable, changes[key]) if key in changes else hit_reason(playable, key)
            try:
                with runner.at(micro.after.with_variables(data)):
                    condition = breakpoints[key].strip()
                    fields = fields_of(playable, step)
                    if not condition or evaluate(runner, condition, key, "bool", fields):
                        return BreakpointHit(key, number, reason)
            except InputError as error:
                return BreakpointHit(
                    key, number, f"{reason}, and its condition cannot be worked out: {error}"
                )
    return None
