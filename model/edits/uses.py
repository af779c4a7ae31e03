"""Where a chart's scripts mention its states and declarations."""

from collections.abc import Iterator
from typing import NamedTuple

from model.chart import Chart, Element, Event, Named, Parameter, State, Transition, script_text
from model.script.elements import read_element
from model.script.expressions import read_expression
from model.script.reading import Reading, Use
from model.script.scope import Names
from model.script.triggers import hears, parse_trigger

ARGUMENT = "arguments/"
"""Followed by a parameter's id, the slot of a linking state's argument."""


class Mention(NamedTuple):
    element: Element
    slot: str
    """The element's field, or `choice` for the words of its trigger."""
    use: Use

    @property
    def line(self) -> str:
        """The line of script that it stands in."""
        return lines_in(self.element, self.slot)[self.use.span.line]


def lines_in(element: Element, slot: str) -> list[str]:
    """The text that a slot's spans count in."""
    if slot == "choice" and isinstance(element, Transition):
        return [parse_trigger(element.trigger).choice]
    if slot.startswith(ARGUMENT) and isinstance(element, State):
        return [element.arguments[slot.removeprefix(ARGUMENT)]]
    value = getattr(element, slot)
    return [value] if isinstance(value, str) else [line.text for line in value]


def readings_of(element: Element, names: Names) -> dict[str, Reading]:
    readings = read_element(element, names).readings
    for parameter, text in element.arguments.items() if isinstance(element, State) else ():
        readings[ARGUMENT + parameter] = reading = Reading()
        read_expression(text, names.scope(element), reading)
    return readings


def mentions_in(element: Element, names: Names) -> list[Mention]:
    readings = readings_of(element, names)
    return [Mention(element, slot, use) for slot, reading in readings.items() for use in reading.uses]


def elements_holding(chart: Chart, *words: str) -> Iterator[Element]:
    """The elements whose scripts hold one of these words: a quick way to skip reading all the rest."""
    for element, text in _scripted(chart):
        for word in words:
            if word in text:
                yield element
                break


def _scripted(chart: Chart) -> Iterator[tuple[Element, str]]:
    for state in chart.states.values():
        if lines := state.enter + state.start + state.during + state.exit:
            yield state, script_text(lines) + "".join(state.arguments.values())
        elif state.arguments:
            yield state, "".join(state.arguments.values())
    for arrow in chart.transitions.values():
        yield arrow, arrow.trigger + arrow.guard + (script_text(arrow.actions) if arrow.actions else "")
    yield from ((output, output.expression) for output in chart.outputs.values())
    yield from ((rule, rule.expression) for rule in chart.rules.values())


def clues_to(named: Named | Parameter) -> tuple[str, ...]:
    """Words of which every mention holds one, however it is quoted."""
    if isinstance(named, State):
        return ("active", "visits")
    plain = named.name.translate(dict.fromkeys(map(ord, '"\\`'), "."))
    return (plain.partition(".")[0],)


def parameters_of(element: Element) -> tuple[Parameter, ...]:
    return element.fields if isinstance(element, Event) else getattr(element, "parameters", ())


def find_parameter(chart: Chart, parameter_id: str) -> tuple[Named, Parameter] | None:
    """An event's field or an argument of a query or command, with its owner."""
    owners = (*chart.events.values(), *chart.queries.values(), *chart.commands.values())
    pairs = ((owner, each) for owner in owners for each in parameters_of(owner))
    return next((pair for pair in pairs if pair[1].id == parameter_id), None)


def find_named(chart: Chart, named_id: str) -> Named | Parameter | None:
    if isinstance(element := chart.find(named_id), Named):
        return element
    return found[1] if (found := find_parameter(chart, named_id)) else None


def uses_of(chart: Chart, named_id: str) -> list[Mention]:
    """Every mention of a state, declaration or field. A trigger `attack` is a use of `attack.melee` too."""
    named = find_named(chart, named_id)
    if named is None:
        return []
    names = Names(chart)
    return [
        mention
        for element in elements_holding(chart, *clues_to(named))
        for mention in mentions_in(element, names)
        if mention.use.id == named_id or (isinstance(named, Event) and listens_for(mention, named.name))
    ]


def listens_for(mention: Mention, event: str) -> bool:
    return mention.slot == "trigger" and mention.use.kind == "event" and hears(mention.use.name, event)


def broken_by(chart: Chart, ids: set[str]) -> list[Mention]:
    """The mentions that would be left behind if these elements, and all that they hold, were deleted."""
    gone = ids | {inner for each in ids & chart.states.keys() for inner in chart.tree.descendants(each)}
    gone |= {each.id for each in chart.variables.values() if each.state in gone}
    gone |= {each.id for event in ids & chart.events.keys() for each in chart.events[event].fields}
    clues = {clue for each in gone if (named := find_named(chart, each)) for clue in clues_to(named)}
    names = Names(chart)
    return [
        mention
        for element in elements_holding(chart, *clues)
        if element.id not in gone and not _hangs_on(element, gone)
        for mention in mentions_in(element, names)
        if mention.use.id in gone
    ]


def _hangs_on(element: Element, states: set[str]) -> bool:
    """Whether this is an arrow that goes when these states do."""
    if not isinstance(element, Transition):
        return False
    return element.source in states or (bool(element.targets) and states.issuperset(element.targets))
