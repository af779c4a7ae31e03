"""Describes what the page must offer in place of a game: events, answers, variables and tasks."""

from collections.abc import Iterable

from model.chart import Chart, Parameter, Value
from model.chart.value_types import enum_name, is_set
from model.compiler.program import Program
from model.script.internal_events import internal_events

Data = dict[str, object]


def controls_of(chart: Chart, program: Program) -> Data:
    """`chart` is the resolved chart that `program` was compiled from."""

    def field(name: str, kind: str, default: Value | None = None) -> Data:
        enum = program.enums.get(enum_name(kind))
        if enum is None:
            return {"name": name, "type": kind, "value": default}
        options = [each.name for each in enum.options]
        if is_set(kind):
            held = [each for each in options if each in str(default or "").split(",")]
            return {"name": name, "type": "set", "options": options, "value": held}
        return {"name": name, "type": "option", "options": options, "value": default}

    def fields(parameters: Iterable[Parameter]) -> list[Data]:
        return [field(each.name, each.type) for each in parameters]

    internal = internal_events(chart, program.blocks)
    variables, commands = program.variables.values(), program.commands.values()
    return {
        "key": program.key,
        "tick": program.tick if program.uses_ticks and not program.ticks_per_second else None,
        "usesSeconds": program.uses_seconds,
        "variants": [each.name for each in program.variants.values()],
        "events": [
            {"name": each.name, "fields": fields(each.fields)}
            for each in program.events
            if each.name not in internal
        ],
        "queries": [field(each.name, each.type, each.default) for each in program.queries.values()],
        "variables": [field(each.name, each.type, each.default) for each in variables if each.game],
        "commands": [each.name for each in commands if not each.task],
        "tasks": [
            {"name": each.name, "result": each.result and field("result", each.result)}
            for each in commands
            if each.task
        ],
        "colours": {
            each.id: each.speaker.colour
            for each in program.phrases.values()
            if each.speaker and each.speaker.colour
        },
    }
