"""Where a chart's scripts mention its states and declarations."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from model.chart import (
    ARGUMENT,
    Chart,
    Element,
    Enum,
    Event,
    Named,
    Option,
    Parameter,
    State,
    Transition,
    ValueType,
)
from model.chart.diff import changed_keys
from model.chart.value_types import set_of
from model.script.diagnostics import CheckResult, NameUse
from model.script.scope import Names, Scope
from model.script.syntax.triggers import hears, parse_trigger
from model.script.typecheck.elements import check_element
from model.script.typecheck.expressions import check_expression

STATE_CLUES = ("active", "visits", "->", "→")
TYPE_FIELDS = ("type", "result")


class Mention(NamedTuple):
    element: Element
    slot: str
    """The element's field, or `choice` for the words of its trigger."""
    use: NameUse

    @property
    def line(self) -> str:
        """The line of script that it stands in."""
        if self.slot == "scene" and isinstance(self.element, State):
            return self.element.scene[self.use.span.line].text
        return lines_in(self.element, self.slot)[self.use.span.line]


def lines_in(element: Element, slot: str) -> list[str]:
    """The text that a slot's spans count in."""
    if slot == "choice" and isinstance(element, Transition):
        return [parse_trigger(element.trigger).choice]
    if slot.startswith(ARGUMENT) and isinstance(element, State):
        return [element.arguments[slot.removeprefix(ARGUMENT)]]
    value = getattr(element, slot)
    return [value] if isinstance(value, str) else [line.text for line in value]


def check_results_of(element: Element, names: Names) -> dict[str, CheckResult]:
    results = check_element(element, names).results
    for parameter, text in element.arguments.items() if isinstance(element, State) else ():
        results[ARGUMENT + parameter] = _check_argument(text, names.scope(element))
    return results


def _check_argument(text: str, scope: Scope) -> CheckResult:
    """Its type is in the linked chart's file, so a bare option is taken to be of the first enum that fits."""
    enums = [each.name for word in re.findall(r"\w+", text) for each in scope.names.enums_with.get(word, ())]
    results = []
    for wanted in dict.fromkeys(("unknown", *enums, *map(set_of, enums))):
        results.append(checked := CheckResult())
        check_expression(text, scope, checked, wanted)
        if not checked.diagnostics:
            return checked
    return results[0]


def mentions_in(element: Element, names: Names) -> list[Mention]:
    results = check_results_of(element, names)
    return [Mention(element, slot, use) for slot, checked in results.items() for use in checked.uses]


def elements_holding(chart: Chart, *words: str) -> Iterator[Element]:
    """The elements whose scripts hold one of these words: a quick way to skip reading all the rest."""
    for name in ("states", "transitions", "outputs", "rules"):
        table: dict[str, Element] = getattr(chart, name)
        last = _search_cache(name, words)
        was, found = last[0]
        if was:
            changed = changed_keys(was, table)
            found = found - changed | _elements_containing(
                (table[key] for key in changed if key in table), words
            )
        else:
            found = _elements_containing(table.values(), words)
        last[0] = table, found
        yield from (element for key, element in table.items() if key in found) if found else ()


@lru_cache(maxsize=32)
def _search_cache(table: str, words: tuple[str, ...]) -> list[tuple[dict[str, Element], set[str]]]:
    """The same question comes after each edit, and then only what changed needs another look."""
    return [({}, set())]


def _elements_containing(elements: Iterable[Element], words: tuple[str, ...]) -> set[str]:
    """Written for speed, since the first question about a chart runs it on every element."""
    found = set()
    for element in elements:
        if type(element) is Transition:
            lines, text = element.actions, element.trigger + element.guard
        elif type(element) is State:
            lines = element.enter + element.start + element.scene + element.during + element.exit
            text = "".join(element.arguments.values()) if element.arguments else ""
        else:
            lines, text = (), getattr(element, "expression", "")
        for line in lines:
            text += line.text
        for word in words:
            if word in text:
                found.add(element.id)
    return found


def clues_to(named: Named | Parameter | Option) -> tuple[str, ...]:
    """Words of which every mention holds one, however it is quoted."""
    if isinstance(named, State):
        return STATE_CLUES
    plain = named.name.translate(dict.fromkeys(map(ord, '"\\`'), "."))
    return (plain.partition(".")[0],)


def parameters_of(element: Element) -> tuple[Parameter, ...]:
    return element.fields if isinstance(element, Event) else getattr(element, "parameters", ())


def find_parameter(chart: Chart, parameter_id: str) -> tuple[Named, Parameter] | None:
    """An event's field or an argument of a query or command, with its owner."""
    owners = (*chart.events.values(), *chart.queries.values(), *chart.commands.values())
    pairs = ((owner, each) for owner in owners for each in parameters_of(owner))
    return next((pair for pair in pairs if pair[1].id == parameter_id), None)


def types_in(element: Element) -> list[ValueType]:
    """Every type that a declaration names: its own, its result's and its parameters'."""
    own = (getattr(element, field, None) for field in TYPE_FIELDS)
    return [*filter(None, own), *(each.type for each in parameters_of(element))]


def find_option(chart: Chart, option_id: str) -> tuple[Enum, Option] | None:
    pairs = ((enum, each) for enum in chart.enums.values() for each in enum.options)
    return next((pair for pair in pairs if pair[1].id == option_id), None)


def find_named(chart: Chart, named_id: str) -> Named | Parameter | Option | None:
    if isinstance(element := chart.find(named_id), Named):
        return element
    found = find_parameter(chart, named_id) or find_option(chart, named_id)
    return found[1] if found else None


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
    gone |= {each.id for enum in ids & chart.enums.keys() for each in chart.enums[enum].options}
    clues = {clue for each in gone if (named := find_named(chart, each)) for clue in clues_to(named)}
    if not clues:
        return []
    names = Names(chart)
    return [
        mention
        for element in elements_holding(chart, *sorted(clues))
        if element.id not in gone and not _is_attached_to(element, gone)
        for mention in mentions_in(element, names)
        if mention.use.id in gone
    ]


def _is_attached_to(element: Element, states: set[str]) -> bool:
    """Whether this is a transition that goes when these states do."""
    if not isinstance(element, Transition):
        return False
    return element.source in states or (bool(element.targets) and states.issuperset(element.targets))
