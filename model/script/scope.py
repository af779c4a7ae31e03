"""Which names a piece of script can see."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from model.chart import (
    HISTORY_KINDS,
    Chart,
    Element,
    Enum,
    Event,
    Output,
    Parameter,
    Rule,
    State,
    Transition,
    ValueType,
    Variable,
)
from model.chart.cast import readings_of
from model.chart.value_types import enum_name
from model.engine.core.dispatch import names_that_hear
from model.engine.core.task_answers import FAILED
from model.script.awaiting import awaiting_states
from model.script.syntax.triggers import parse_trigger


class Names:
    """A chart's declarations by name. Make one per chart and take scopes from it."""

    def __init__(self, chart: Chart) -> None:
        self.chart, self.tree = chart, chart.tree
        readings = readings_of(chart)
        self.variables = {(x.state, x.name): x for x in chart.variables.values() if x.id not in readings}
        self.queries = {each.name: each for each in chart.queries.values()}
        self.commands = {each.name: each for each in chart.commands.values()}
        self.events = {each.name: each for each in chart.events.values()}
        self.speakers = {each.name: each for each in chart.speakers.values()}
        self.enums = {each.name: each for each in chart.enums.values()}

    def enum_of(self, kind: ValueType) -> Enum | None:
        """The enum whose options a type holds."""
        return self.enums.get(enum_name(kind)) if self.enums else None

    @cached_property
    def enums_with(self) -> dict[str, list[Enum]]:
        """For each name, the enums that have an option called that."""
        found: dict[str, list[Enum]] = {}
        for enum in self.enums.values():
            for option in enum.options:
                found.setdefault(option.name, []).append(enum)
        return found

    @cached_property
    def state_names(self) -> tuple[str, ...]:
        return tuple(state.name for state in self.chart.states.values())

    @cached_property
    def owned(self) -> dict[str | None, dict[str, Variable]]:
        """The variables of each state, and of the chart itself."""
        found: dict[str | None, dict[str, Variable]] = {}
        for (owner, name), variable in self.variables.items():
            found.setdefault(owner, {})[name] = variable
        return found

    @cached_property
    def owners(self) -> dict[str, State]:
        """For each name, a state that has a variable called that."""
        states = self.chart.states
        return {name: states[owner] for owner, name in reversed(self.variables) if owner and owner in states}

    @cached_property
    def heard(self) -> dict[str, list[Event]]:
        """The events that have fields, by each name that hears them."""
        found: dict[str, list[Event]] = {}
        for event in self.events.values():
            for name in names_that_hear(event.name) if event.fields else ():
                found.setdefault(name, []).append(event)
        return found

    @cached_property
    def awaiting(self) -> frozenset[str]:
        return awaiting_states(self.chart)

    def scope(self, element: Element | None = None, slot: str = "") -> Scope:
        """The scope of an element's scripts. Outputs, rules and watches see the chart as a whole."""
        if isinstance(element, State):
            # A scene goes on long after the event that led to it.
            return Scope(self, element.id, () if slot == "scene" else ("*",))
        if isinstance(element, Transition):
            source = element.source if element.source in self.chart.states else None
            if source and self.chart.states[source].kind in HISTORY_KINDS:
                # A history is never active. Its transition runs as its parent is entered.
                source = self.chart.states[source].parent
            return Scope(self, source, parse_trigger(element.trigger).events or ("*",))
        # An output or rule that came with a linked chart sees the variables of the state that links it.
        holder = element.id if isinstance(element, Output | Rule) else ""
        while holder := holder.rpartition("/")[0]:
            if holder in self.chart.states:
                return Scope(self, holder, ())
        return Scope(self, None, ())


@dataclass(frozen=True, slots=True)
class Scope:
    names: Names
    state: str | None
    events: tuple[str, ...]
    """The events that may have started the step."""

    def _owners(self) -> list[str | None]:
        return [self.state, *self.names.tree.ancestors(self.state), None] if self.state else [None]

    def variable(self, name: str) -> Variable | None:
        """The innermost one by this name."""
        for owner in self._owners():
            if found := self.names.variables.get((owner, name)):
                return found
        return None

    def variables(self) -> dict[str, Variable]:
        """By name, the chart's own first."""
        found: dict[str, Variable] = {}
        for owner in reversed(self._owners()):
            found.update(self.names.owned.get(owner, ()))
        return found

    def environment(self) -> object:
        """Everything that the check of a line depends on. While it stays equal, results can be reused."""
        chart = self.names.chart
        declarations = (chart.variables, chart.queries, chart.commands, chart.events, chart.speakers)
        states = [(each.id, each.name, each.parent) for each in chart.states.values()]
        clocks = (chart.tick, chart.ticks_per_second)
        return self.state, self.events, clocks, declarations, chart.enums, states, chart.cast

    def names_event(self, word: str) -> bool:
        """Whether a word of a trigger does. Around an `await`, `failed` needs no event."""
        if word == FAILED and word not in self.names.events:
            return self.state not in self.names.awaiting
        return word != "*"

    def fields(self) -> list[Parameter]:
        heard = (self.names.heard.get(listened.removesuffix(".*"), ()) for listened in self.events)
        events = {event.name: event for each in heard for event in each}
        return [field for event in events.values() for field in event.fields]
