"""Takes a playthrough's options, which it holds by name, through the renames since it was made."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeVar, cast

from model.chart import ValueType
from model.chart.value_types import enum_name
from model.script.option_values import present_names
from model.simulation.playable import PlayableChart
from model.simulation.playthrough import Answer, EndTask, Input, NestedInput, Playthrough, Send, SetVariable

AnyInput = TypeVar("AnyInput", bound=Input)


class OptionRenames:
    def __init__(self, playable: PlayableChart, earlier_names: Mapping[str, str]) -> None:
        """`earlier_names` are those that the options had, by id."""
        self._playable, self._earlier_names = playable, earlier_names

    def value(self, value: Any, kind: ValueType) -> Any:
        enum = self._playable.program.enums.get(enum_name(kind))
        return present_names(value, enum, self._earlier_names) if enum and isinstance(value, str) else value

    def playthrough(self, playthrough: Playthrough) -> Playthrough:
        if not self._playable.program.enums:
            return playthrough
        start = replace(playthrough.start, settings=tuple(map(self.input, playthrough.start.settings)))
        return replace(playthrough, inputs=tuple(map(self.input, playthrough.inputs)), start=start)

    def input(self, input: AnyInput) -> AnyInput:
        return cast(AnyInput, self._renamed(input))

    def _renamed(self, input: Input) -> Input:
        program = self._playable.program
        match input:
            case Send(key, fields) if event := self._playable.events.get(key):
                types = {each.id: each.type for each in event.fields}
                return replace(
                    input, fields=tuple((k, self.value(v, types.get(k, "text"))) for k, v in fields)
                )
            case SetVariable(key, value) if key in program.variables:
                return replace(input, value=self.value(value, program.variables[key].type))
            case Answer(key, args, value) if query := program.queries.get(key):
                if args and len(args) == len(query.parameters):
                    args = tuple(self.value(v, x.type) for v, x in zip(args, query.parameters, strict=True))
                return replace(input, args=args, value=self.value(value, query.type))
            case EndTask(key, value=value) if (task := program.commands.get(key)) and task.result:
                return replace(input, value=self.value(value, task.result))
            case NestedInput(_, inner):
                return replace(input, input=self._renamed(inner))
        return input
