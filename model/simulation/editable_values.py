"""The values that the simulator lists for editing or reading: variables, query answers and outputs."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from model.chart import Value, ValueType
from model.engine.core.values import show
from model.simulation.numbers import rounded
from model.simulation.outcome import current_values
from model.simulation.playthrough import Answer, Setting, SetVariable
from model.simulation.runner import ChartRunner
from model.simulation.steps import QueryCall
from model.simulation.wording import call_text


class EditableValue(NamedTuple):
    kind: Literal["variable", "query", "output"]
    id: str
    args: tuple[Value, ...] | None
    title: str
    type: ValueType
    options: tuple[str, ...]
    """For an option or a set, all the names that it may hold."""
    value: Value

    def setting(self, value: Value) -> Setting:
        return Answer(self.id, self.args, value) if self.kind == "query" else SetVariable(self.id, value)


def editable_values_of(runner: ChartRunner, asked: Iterable[QueryCall] = ()) -> list[EditableValue]:
    """Lists the current values, with the settings last, since a run does not change them.

    A query has one row for each argument list that is written, asked or answered.
    """
    program = runner.playable.program
    values = current_values(runner)
    variables: list[EditableValue] = []
    settings: list[EditableValue] = []
    for each in program.variables.values():
        if each.id in values:
            options = runner.playable.options_of(each.type)
            row = EditableValue("variable", each.id, None, each.name, each.type, options, values[each.id])
            (settings if each.setting else variables).append(row)
    outputs = [(each, values.get(each.id, "(faults)")) for each in runner.playable.chart.outputs.values()]
    return [
        *variables,
        *_answers(runner, asked),
        *(
            EditableValue("output", each.id, None, each.name, "text", (), show(rounded(value)))
            for each, value in outputs
        ),
        *settings,
    ]


def _answers(runner: ChartRunner, asked: Iterable[QueryCall]) -> Iterator[EditableValue]:
    known: dict[str, dict[tuple[Value, ...] | None, None]] = {
        key: {} for key in runner.playable.program.queries
    }
    for key, args in (*runner.playable.constant_query_calls, *runner.answers, *(each[:2] for each in asked)):
        known.get(key, {})[args] = None
    for key, query in runner.playable.program.queries.items():
        cases = [*sorted(filter(None, known[key]), key=repr), None] if query.parameters else [()]
        for args in cases:
            title = call_text(query.name, args)
            options = runner.playable.options_of(query.type)
            yield EditableValue("query", key, args, title, query.type, options, runner.answer(key, args))
