"""The events that the game may send."""

from model.chart import Chart, Event
from model.compiler.program import Program
from model.engine.inspection import FAILED, Configuration
from model.script.internal_events import internal_events, raised_events
from model.script.syntax.triggers import hears

_ANY_OTHER_EVENT = "any other event"


class GameEvents:
    """The declared events that are not internal, and one with no id for each name that is only heard."""

    def __init__(self, chart: Chart, program: Program) -> None:
        listened = {name for transition in program.transitions.values() for name in transition.events}
        listened -= {FAILED} if any(each.task for each in program.commands.values()) else set()
        names = {_ANY_OTHER_EVENT if each == "*" else each for each in listened}
        names -= {each.name for each in program.events}
        events = [*program.events, *(Event.model_construct(id="", name=name) for name in sorted(names))]
        self.internal = internal = internal_events(chart, program.blocks)
        raised = raised_events(program.blocks)
        # Of two equally short playthroughs, the better has no event that the chart raises itself.
        self._events = sorted((x for x in events if x.name not in internal), key=lambda x: x.name in raised)
        self._heard_by: dict[str, list[int]] = {}

    def heard_in(self, configuration: Configuration) -> list[Event]:
        names = {name for state in configuration.states for row in state.transitions for name in row.events}
        for name in names - self._heard_by.keys():
            self._heard_by[name] = [n for n, each in enumerate(self._events) if hears(name, each.name)]
        return [self._events[n] for n in sorted({n for name in names for n in self._heard_by[name]})]
