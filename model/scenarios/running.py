"""Runs a scenario on the simulator."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from threading import Event

from model.engine.facade.cues import Line
from model.scenarios.binding import Binding, Unmet
from model.scenarios.judging import Judge
from model.scenarios.scenario import Scenario
from model.simulation.outcome import Outcome, outcome_of
from model.simulation.playable import Playable
from model.simulation.player import Player
from model.simulation.playthrough import Input, Playthrough, Start


@dataclass(frozen=True)
class Failure:
    reason: str
    step: int = 0
    line: int = 0
    """In the file, or 0."""

    def __str__(self) -> str:
        return f"line {self.line}: {self.reason}" if self.line else self.reason


@dataclass
class Result:
    scenario: Scenario
    """With today's words, and their ids, as far as it passed."""
    playthrough: Playthrough = field(default_factory=Playthrough)
    """As far as its inputs could be given, which may be past the failure."""
    failure: Failure | None = None
    is_playable: bool = True
    """False if one of the inputs could not be given."""
    reached: set[str] = field(default_factory=set)
    """The ids of the states, arrows and lines that it came to while it was passing."""
    lines: list[int] = field(default_factory=list)
    """Where each step is in the file."""


def run_scenario(scenario: Scenario, playable: Playable, cancelled: Event | None = None) -> Result:
    binding, result = Binding(scenario, playable), Result(scenario)
    judge, (preamble, blocks) = Judge(binding), scenario.parts()
    start, inputs = Start(), list[Input]()
    before: Outcome | None = None
    try:
        player = Player(playable, start := binding.start(preamble, blocks[0].head))
        for number, block in enumerate(blocks):
            if cancelled and cancelled.is_set():
                break
            if number:
                if block.head.verb == "choose" and not block.head.call:
                    judge.matched(block.head, [binding.choice(block.head, player)])
                inputs.append(binding.input(block.head, player))
            step = player.give(inputs[-1]) if number else player.opening
            result.lines.append(block.head.line)
            if result.failure:
                continue
            outcome = outcome_of(player, step)
            try:
                judge.judge(block, before, outcome)
            except Unmet as unmet:
                result.failure = Failure(str(unmet), number, unmet.statement.line)
                continue
            before = outcome
            result.reached.update(
                step.after.active, (each.id for each in step.cues if isinstance(each, Line))
            )
            result.reached.update(key for each in step.microsteps for key in (*each.arrows, *each.entries))
    except Unmet as unmet:
        result.failure = result.failure or Failure(str(unmet), len(inputs), unmet.statement.line)
        result.is_playable = False
    result.playthrough = Playthrough(tuple(inputs), start)
    result.scenario = replace(
        scenario,
        statements=tuple(judge.reworded.get(each.line, each) for each in scenario.statements),
        phrasings={**scenario.phrasings, **{key: tuple(each) for key, each in judge.phrasings.items()}},
    )
    return result
