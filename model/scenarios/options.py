"""The options in a scenario. It stores each one's name by id, and so follows a rename."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from model.chart import Chart, Parameter, ValueType
from model.engine.inspection import members_of
from model.scenarios.formatter import format_statement
from model.scenarios.scenario import Scenario, Statement
from model.script.option_values import marked, present_names
from model.script.scope import Names
from model.script.typecheck.elements import check_element

Finder = Callable[[str, str], str | None]
"""Gives the id for a kind of name and a name."""


def option_ids(chart: Chart, scenario: Scenario) -> dict[str, str]:
    """The names of the options that a scenario may mention, by id. What it has stored comes first."""
    stored, found = scenario.ids.get("option", {}), dict[str, str]()
    lines = map(format_statement, scenario.statements if chart.enums else ())
    words = {word for line in lines for word in re.findall(r"\w+", line)}
    for enum in chart.enums.values():
        known = {each.id: stored[each.id] for each in enum.options if stored.get(each.id) in words}
        found |= {x.id: x.name for x in enum.options if x.name in words and x.name not in known.values()}
        found |= known
    return found


def with_current_options(chart: Chart, scenario: Scenario, find: Finder) -> Scenario:
    """With options by their present names, and sets in their present order."""
    if not chart.enums:
        return scenario
    stored = scenario.ids.get("option", {})
    now = {each.id: each.name for enum in chart.enums.values() for each in enum.options}
    renamed = {name: now[key] for key, name in stored.items() if now.get(key, name) != name}
    references = {
        key: tuple(x._replace(values={k: _shown(v, renamed) for k, v in x.values.items()}) for x in each)
        for key, each in scenario.phrase_references.items()
    }
    return Scenario(
        tuple(map(_StatementRewriter(chart, stored, find).rewrite, scenario.statements)),
        {**scenario.ids, "option": {key: now.get(key, name) for key, name in stored.items()}},
        references,
    )


def _shown(text: str, renamed: Mapping[str, str]) -> str:
    return ", ".join(renamed.get(name, name) for name in members_of(text))


class _StatementRewriter:
    def __init__(self, chart: Chart, earlier_names: Mapping[str, str], find: Finder) -> None:
        self._chart, self._names, self._earlier_names, self._find = chart, Names(chart), earlier_names, find

    @cached_property
    def _value_types(self) -> dict[str, ValueType]:
        outputs = {key: check_element(x, self._names).expression for key, x in self._chart.outputs.items()}
        variables = {key: each.type for key, each in self._chart.variables.items()}
        return variables | {key: each.type for key, each in outputs.items() if each}

    def rewrite(self, old: Statement) -> Statement:
        new = self._with_options(old) if old.names else old
        return old if new == old else replace(new, source_text="")

    def _with_options(self, old: Statement) -> Statement:
        chart, name = self._chart, old.names[0]
        match old.verb:
            case "set" | "now":
                kind = self._value_types.get(self._find("value", name) or "", "text")
                return replace(old, value=self._value(old.value, kind))
            case "send" | "broadcasts" if event := chart.events.get(self._find("event", name) or ""):
                types = {each.id: each.type for each in event.fields}
                types |= {each.name: each.type for each in event.fields}
                kinds = {k: types.get(self._find("field", f"{name}.{k}") or k, "text") for k, _ in old.fields}
                return replace(old, fields=tuple((k, self._value(v, kinds[k])) for k, v in old.fields))
            case "answer" if query := chart.queries.get(self._find("query", name) or ""):
                args = self._arguments(old.args, query.parameters)
                return replace(old, args=args, value=self._value(old.value, query.type))
            case "done" if task := chart.commands.get(self._find("command", name) or ""):
                return replace(old, value=self._value(old.value, task.result or "text"))
            case "does" if command := chart.commands.get(self._find("command", name) or ""):
                return replace(old, args=self._arguments(old.args, command.parameters))
        return old

    def _arguments(self, args: tuple[Any, ...] | None, parameters: Iterable[Parameter]) -> Any:
        types = [each.type for each in parameters]
        return tuple(map(self._value, args, types)) if args and len(args) == len(types) else args

    def _value(self, value: Any, kind: ValueType) -> Any:
        enum = self._names.enum_of(kind)
        if not (enum and isinstance(value, str)):
            return value
        return marked(present_names(value, enum, self._earlier_names), kind)
