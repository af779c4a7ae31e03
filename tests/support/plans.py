"""Plays a driver's plans and steps from a test."""

import json
import shlex
import sys
from pathlib import Path

from exporters.conformance.driver import PlanPlayer, play_plans
from exporters.conformance.protocol import (
    ChartSource,
    DriverPlan,
    HostDescription,
    LookResult,
    StepObservation,
    read_reply,
)
from exporters.conformance.runtimes import RUNTIMES
from exporters.conformance.traces import format_row, parse_step
from exporters.targets import Job
from model.compiler.codegen.loading import character_class
from model.engine.facade.world import World
from tests.support.exports import as_lua_sees

LUAS = ("lua5.1", "lua5.4", "luajit")
JSON_INTERPRETER = shlex.join([sys.executable, "-B", "-S", str(Path(__file__).with_name("json_runtime"))])


def simulated_class(source):
    kind = character_class(Job(source.chart, source.path, Path(), standalone=True).program)
    kind.World = World
    return kind


def in_this_process(plans, load=simulated_class):
    """A runtime like those of `RUNTIMES`, which runs the engine that the simulator imports."""
    runs = play_plans(load, [plan.as_data(lambda source: source) for plan in plans])
    return read_reply(json.dumps(runs), plans, "the engine")


def plan_for(charts, *steps, host=None, saves=None):
    """Takes one chart or a list, and steps as lists or in the words of a trace."""
    return DriverPlan(
        [ChartSource(each) for each in (charts if isinstance(charts, list) else [charts])],
        [parse_step(each) if isinstance(each, str) else each for each in steps],
        None if host is None else HostDescription(**host),
        saves or {},
    )


def observations(runtime, *arguments, **options):
    """Plays one plan on the runtime of this name."""
    return RUNTIMES[runtime]([plan_for(*arguments, **options)])[0]


def comparable(run):
    return [as_lua_sees(each.model_dump()) for each in run]


class TracedGame(PlanPlayer):
    """Plays one step at a time on a Python class."""

    def __init__(self, kind, host=None):
        super().__init__([kind], None if host is None else HostDescription(**host).model_dump())

    def row(self, step):
        """What the step shows, as a row of a trace."""
        acted = StepObservation(**self.observe(parse_step(step) if isinstance(step, str) else step))
        look = StepObservation(**self.observe(["look"]))
        look.result = look.result and LookResult(**look.result)
        return format_row([acted, look], acted.result)
