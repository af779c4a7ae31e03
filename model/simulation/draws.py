"""A decision's draw in the simulator: who was in it, and how to force its outcome."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from model.compiler.program import CompiledTransition
from model.engine.errors import Fault
from model.engine.inspection import DICE, next_roll, was_drawn_last
from model.simulation.countdowns import cooldown_of
from model.simulation.guard_explanations import explain_false_guard
from model.simulation.playthrough import ForceRolls, Input
from model.simulation.runner import ChartRunner, fields_of
from model.simulation.steps import Step

_MAX_ROLLS_BEFORE = 50


class Entrant(NamedTuple):
    weight: float
    """0 if it is out of the draw."""
    reason: str = ""
    """Why it is out."""


def entrants(runner: ChartRunner, decision: str, fields: dict[str, Any]) -> dict[str, Entrant]:
    """By branch, for a run that stands at the decision. A guard that rolls dice counts as true."""
    return {each.id: _entrant(runner, each, fields) for each in runner.playable.program.draws[decision]}


def _entrant(runner: ChartRunner, branch: CompiledTransition, fields: dict[str, Any]) -> Entrant:
    playable, guard = runner.playable, branch.guard
    if playable.program.states[branch.source].no_repeat and was_drawn_last(
        runner.character.machine, branch.id
    ):
        return Entrant(0, "it was drawn last time")
    if cooldown_of(runner.run_state, branch.id):
        return Entrant(0, "it was cooling down")
    if guard and not guard.uses("chance", "random") and not runner.preview(playable.load(guard), fields):
        return Entrant(0, explain_false_guard(runner, guard, fields))
    assert branch.weight
    weight = runner.preview(playable.load(branch.weight), fields)
    return Entrant(weight) if weight > 0 else Entrant(0, f"its weight was {weight:g}")


def forced_draw(runner: ChartRunner, branch: str, tries: Iterable[Input]) -> tuple[ForceRolls, Input] | None:
    """Finds one of these inputs that leads to a weighted branch's decision, and the rolls that draw it."""
    for input in tries:
        if forced := _rolls_that_draw(runner, branch, runner.dry_run(input)):
            with runner.at(runner.run_state):
                runner.apply(forced)
                if branch in runner.apply(input).transitions:
                    return forced, input
    return None


def _rolls_that_draw(runner: ChartRunner, branch: str, step: Step) -> ForceRolls | None:
    """The rolls before the draw stay as the dice would have given them."""
    decision = runner.playable.program.transitions[branch].source
    arrival = next((each.after for each in step.microsteps if decision in each.entries), None)
    if arrival is None or step.fault:
        return None
    try:
        with runner.at(arrival):
            draw = entrants(runner, decision, fields_of(runner.playable, step))
    except Fault:
        return None
    weights = {key: each.weight for key, each in draw.items()}
    if not weights[branch]:
        return None
    earlier = sum(list(weights.values())[: list(weights).index(branch)])
    rolls, dice = list[float](), step.before.checkpoint.dice
    while dice != arrival.checkpoint.dice and len(rolls) < _MAX_ROLLS_BEFORE:
        dice = next_roll(dice)
        rolls.append((dice - 0.5) / DICE)
    return ForceRolls((*rolls, (earlier + weights[branch] / 2) / sum(weights.values())))
