"""Plays charts and scenarios in tests."""

import random
import textwrap

from model.scenarios.binding import ScenarioBinding
from model.scenarios.execution import run_scenario
from model.scenarios.file_parser import parse_scenario
from model.scenarios.scenario import Scenario
from model.scenarios.statement_parser import parse_statement
from model.simulation.enabled_transitions import send_input
from model.simulation.playable import compile_playable
from model.simulation.playthrough import Choose, ForceRolls, Refresh, SetVariable, Tick
from model.simulation.session import DebugSession
from model.simulation.timeline import Timeline


def session_of(chart, *lines, start=None):
    """Each line is an input as a scenario has it."""
    session = DebugSession(Timeline(compile_playable(chart), start))
    give(session, *lines)
    return session


def give(session, *lines):
    binding = ScenarioBinding(Scenario(()), session.timeline.playable)
    for line in lines:
        session.apply(binding.input(parse_statement(line), session.timeline.runner))
    return session.timeline.current


def states(session):
    return [session.timeline.playable.chart.states[each].name for each in session.run_state.states]


def find(chart, name):
    """The id of a declaration or state by its name, or of an arrow by its trigger or guard."""
    words = ("name", "trigger", "guard")
    return next(each.id for each in chart.elements() if name in (getattr(each, x, None) for x in words))


def scenario(text):
    return parse_scenario(f"cuechart scenario 1\n{textwrap.dedent(text).strip()}\n".encode())


def failure(text, chart):
    failed = run_scenario(scenario(text) if isinstance(text, str) else text, compile_playable(chart)).failure
    return failed and str(failed)


def wander(timeline, seed, count):
    """Gives random inputs that make sense where they are given, and returns their steps."""
    dice, program, steps = random.Random(seed), timeline.playable.program, []
    numbers = [each.id for each in program.variables.values() if each.type == "int" and not each.state]
    for _ in range(count):
        field_values = {field.id: dice.randint(0, 3) for each in program.events for field in each.fields}
        options = [
            *(send_input(timeline.playable, each, field_values) for each in program.events),
            *(Choose(each) for each in timeline.runner.run_state.offered),
            *(SetVariable(each, dice.randint(0, 3)) for each in numbers[:1]),
            ForceRolls(
                tuple(dice.choice([0.0, 1.0, 0.37]) for _ in range(dice.randint(0, 2))), dice.random() < 0.2
            ),
            Tick(),
            Tick(4),
            Refresh(),
        ]
        steps.append(timeline.apply(dice.choice(options)))
    return steps
