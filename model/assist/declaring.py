"""Declares a name that a script uses, with the types that make the script right."""

import ast
import re
from contextlib import suppress

from model.assist.marking import Stretch, mark, parts_of, stand_in
from model.chart import Chart, Command, Element, Named, Parameter, Query, ValueType, Variable
from model.edits.naming import check_name
from model.ids import new_id
from model.refusal import Refusal
from model.script.expressions import Checker
from model.script.reading import Reading, Use
from model.script.scope import Names, Scope
from model.script.source import Source

_TYPES: tuple[ValueType, ...] = ("int", "bool", "float", "text")


def declaration_for(
    place: Stretch, use: Use, text: str, slot: str, element: Element | None, chart: Chart
) -> Named | None:
    """A new variable, query or command, or an event with a new field. None if it cannot be declared."""
    scope = Names(chart).scope(stand_in(element, parts_of(text, slot)))
    with suppress(Refusal):
        options = _options(place, use, text, scope)
        for option in options[:1]:
            check_name(chart, option)
            return min(options, key=lambda x: len(mark(text, slot, element, Names(chart.put(x))).mistakes))
    return None


def _options(place: Stretch, use: Use, text: str, scope: Scope) -> list[Named]:
    names, name, key = scope.names, use.name, new_id()
    match use.kind:
        case "variable" if name not in names.queries and name not in names.commands:
            return [Variable(id=key, name=name, type=each) for each in _TYPES]
        case "query":
            parameters = _parameters(text[place.start :], scope)
            return [Query(id=key, name=name, parameters=parameters, type=x) for x in ("bool", *_TYPES)]
        case "command":
            return [Command(id=key, name=name, parameters=_parameters(text[place.start :], scope))]
        case "field":
            raised = re.findall(r'(?:raise|broadcast)\s*"?([^"(\n]+?)"?\s*\([^\n]*\Z', text[: place.start])
            owners = scope.events if text[: place.start].rstrip().endswith(".") else raised
            if len(owners) == 1 and (event := names.events.get(owners[0])):
                return [
                    event.but(fields=(*event.fields, Parameter(id=key, name=name, type=x))) for x in _TYPES
                ]
    return []


def _parameters(text: str, scope: Scope) -> tuple[Parameter, ...]:
    """From the call that this text starts with."""
    for bracket in re.finditer(r"\)", text):
        source = Source(text[: bracket.end()])
        match source.parse(Reading()):
            case ast.Expr(value=ast.Call(args=arguments)):
                values = [Checker(source, scope, Reading()).check(each) for each in arguments]
                return tuple(
                    Parameter(
                        id=new_id(),
                        name="value" if len(values) == 1 else f"value{number}",
                        type="int" if value.type == "unknown" else value.type,
                    )
                    for number, value in enumerate(values, 1)
                )
    return ()
