"""Which names a piece of script can see."""

from __future__ import annotations

from dataclasses import dataclass

from model.chart import HISTORY_KINDS, Chart, Element, Output, Parameter, Rule, State, Transition, Variable
from model.script.triggers import hears, parse_trigger


class Names:
    """A chart's declarations by name. Make one per chart and take scopes from it."""

    def __init__(self, chart: Chart) -> None:
        self.chart, self.tree = chart, chart.tree
        self.variables = {(each.state, each.name): each for each in chart.variables.values()}
        self.queries = {each.name: each for each in chart.queries.values()}
        self.commands = {each.name: each for each in chart.commands.values()}
        self.events = {each.name: each for each in chart.events.values()}
        self.speakers = {each.name: each for each in chart.speakers.values()}

    def scope(self, element: Element | None = None) -> Scope:
        """The scope of an element's scripts. Outputs, rules and watches see the chart as a whole."""
        if isinstance(element, State):
            return Scope(self, element.id, ("*",))
        if isinstance(element, Transition):
            source = element.source if element.source in self.chart.states else None
            if source and self.chart.states[source].kind in HISTORY_KINDS:
                # A history is never active. Its arrow runs as its parent is entered.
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

    def variables(self) -> list[Variable]:
        owners = self._owners()
        return [each for each in self.names.variables.values() if each.state in owners]

    def fields(self) -> list[Parameter]:
        return [
            field
            for event in self.names.events.values()
            if event.fields and any(hears(listened, event.name) for listened in self.events)
            for field in event.fields
        ]
