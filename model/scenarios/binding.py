"""Binds a scenario's names to one chart, and converts its statements to simulator inputs."""

import json
from dataclasses import replace

from model.chart import Parameter, Value, ValueType
from model.chart.value_types import enum_name
from model.engine.core.values import TYPE_NAMES
from model.engine.inspection import as_declared, clamped, out_of_range, wrong_value
from model.scenarios.names import ScenarioNames, name_kind
from model.scenarios.scenario import SETTINGS, Scenario, Statement, words_key
from model.scenarios.tokens import format_value, quoted
from model.script.diagnostics import did_you_mean
from model.script.option_values import marked
from model.script.syntax.triggers import hears
from model.simulation.outcome import ObservedText, observations_text, observe_text
from model.simulation.playable import PlayableChart
from model.simulation.playthrough import (
    AdvanceTime,
    Answer,
    Choose,
    EndTask,
    ForceRolls,
    HoldCommands,
    Input,
    NestedInput,
    NextLine,
    Refresh,
    Send,
    Setting,
    SetVariable,
    ShutDown,
    Start,
    Tick,
)
from model.simulation.runner import ChartRunner

_KIND_WORDS = {"value": "variable or output"}


class ExpectationError(Exception):
    """A scenario statement that does not hold, or cannot be run."""

    def __init__(self, statement: Statement, reason: str) -> None:
        super().__init__(reason)
        self.statement = statement


class ScenarioBinding:
    def __init__(self, scenario: Scenario, playable: PlayableChart) -> None:
        self.playable = playable
        self.name_table = ScenarioNames(playable.chart)
        self.scenario = self.name_table.with_current_options(scenario)

    def find(self, statement: Statement, name: str) -> str:
        kind = name_kind(statement)
        if (key := self.name_table.find(kind, name, self.scenario.ids)) is not None:
            return key
        if kind == "state" and self.playable.chart.tree.lookup(name):
            raise ExpectationError(statement, f"several states are called {name}; write Parent/{name}")
        hint = did_you_mean(name, self.name_table.names(kind))
        raise ExpectationError(
            statement, f"the chart has no {_KIND_WORDS.get(kind, kind)} {name}.{hint}".rstrip(".")
        )

    def matches_text(self, words: str, actual: ObservedText) -> bool:
        """Whether `words` is the text of the line or choice, or was its text before a rewording."""
        return words == actual.text or any(
            each.id == actual.id and all(actual.values.get(key, v) == v for key, v in each.values.items())
            for each in self.scenario.phrase_references.get(words_key(words), ())
        )

    def start(self, preamble: list[Statement], head: Statement) -> Start:
        seeds = [each.value for each in preamble if each.verb == "seed" and isinstance(each.value, int)]
        settings = tuple(self._setting(each) for each in preamble if each.verb in SETTINGS)
        states = tuple(self.find(head, each) for each in head.names)
        variant = ""
        for each in (each for each in preamble if each.verb == "variant"):
            if head.text:
                raise ExpectationError(each, "a snapshot has its own variant, so remove this line")
            variant = self.find(each, each.names[0])
        if head.value:
            return Start(seeds[-1] if seeds else 0, settings, line=states[0], variant=variant)
        # A scenario belongs to the chart that it is named after, whose key may have changed since.
        snapshot = json.loads(head.text) | {"chart": self.playable.program.key} if head.text else None
        return Start(seeds[-1] if seeds else 0, settings, states, snapshot, variant=variant)

    def input(self, statement: Statement, runner: ChartRunner) -> Input:
        if statement.call:
            return NestedInput(statement.call, self.input(replace(statement, call=0), runner))
        match statement.verb:
            case "send":
                return self.event(statement)
            case "tick":
                return Tick(int(statement.value or 0))
            case "wait":
                return AdvanceTime(float(statement.value or 0))
            case "choose":
                return Choose(self.choice(statement, runner).id)
            case "read":
                return NextLine()
            case "done" | "fail":
                return self._task_ending(statement)
            case "shut":
                return ShutDown()
            case "refresh":
                return Refresh(bool(statement.value))
        return self._setting(statement)

    def event(self, statement: Statement) -> Send:
        [name] = statement.names
        ids = self.scenario.ids
        playable = self.playable
        event = playable.events.get(
            self.name_table.find("event", name, ids) or ""
        ) or playable.events_by_name.get(name)
        if event is None:
            # An event that no transition listens for is probably a typo, so it is reported as unknown.
            if not any(hears(x, name) for each in playable.program.transitions.values() for x in each.events):
                self.find(statement, name)
            return Send("", statement.fields, name)
        fields = []
        for field, value in statement.fields:
            key = self.name_table.find("field", f"{name}.{field}", ids)
            known = [x for x in event.fields if x.id == key] or [x for x in event.fields if x.name == field]
            if not known:
                raise ExpectationError(statement, f"{event.name} has no field {field}")
            fields.append((known[0].id, _typed(self.playable, statement, value, known[0].type)))
        return Send(event.id, tuple(fields), event.name)

    def choice(self, statement: Statement, runner: ChartRunner) -> ObservedText:
        [words] = statement.names
        index = int(statement.value or 1)
        offered = tuple(map(observe_text, self.playable.choices(runner.run_state)))
        kept = {each.id for each in self.scenario.phrase_references.get(words_key(words), ())}
        found = [x for x in offered if x.id in kept] or [x for x in offered if x.text == words]
        if len(found) < index:
            raise ExpectationError(
                statement, f"{quoted(words)} is not on offer; the chart offers {observations_text(offered)}"
            )
        return found[index - 1]

    def arguments(self, statement: Statement, parameters: tuple[Parameter, ...]) -> tuple[Value, ...] | None:
        if statement.args is None:
            return None
        if len(statement.args) != len(parameters):
            raise ExpectationError(
                statement, f"{statement.names[0]} takes ({', '.join(each.name for each in parameters)})"
            )
        return tuple(
            _typed(self.playable, statement, v, each.type)
            for v, each in zip(statement.args, parameters, strict=True)
        )

    def _task_ending(self, statement: Statement) -> EndTask:
        task = self.playable.program.commands[self.find(statement, statement.names[0])]
        [number] = statement.args or (1,)
        ending = EndTask(task.id, int(number), statement.verb == "fail")
        if not task.task:
            raise ExpectationError(statement, f"{task.name} is a command, and not a task")
        if statement.value is None:
            return ending
        if task.result is None:
            raise ExpectationError(statement, f"{task.name} has no result")
        return replace(ending, value=_typed(self.playable, statement, statement.value, task.result))

    def _setting(self, statement: Statement) -> Setting:
        if statement.verb == "hold":
            return HoldCommands(bool(statement.value))
        if statement.verb == "dice":
            return ForceRolls(tuple(map(float, statement.args or ())), bool(statement.value))
        key = self.find(statement, statement.names[0])
        program = self.playable.program
        if statement.verb == "answer":
            args = self.arguments(statement, program.queries[key].parameters)
            kind = program.queries[key].type
            return Answer(
                key,
                args if program.queries[key].parameters else (),
                _typed(self.playable, statement, statement.value, kind),
            )
        if key not in program.variables:
            raise ExpectationError(statement, f"{statement.names[0]} is an output, and cannot be set")
        value = _typed(self.playable, statement, statement.value, program.variables[key].type)
        row = self.playable.tables.variables[key]
        if row.setting and clamped(row, value) != value:
            raise ExpectationError(statement, f"{row.name}: {out_of_range(row, value)}")
        return SetVariable(key, value)


def _typed(playable: PlayableChart, statement: Statement, value: Value | None, kind: ValueType) -> Value:
    given = str(value) if isinstance(value, str) else value
    result: Value | None = marked(as_declared(playable.tables, given, kind), kind)
    if result is None and enum_name(kind):
        raise ExpectationError(statement, wrong_value(playable.tables, given, kind))
    if result is None:
        raise ExpectationError(
            statement, f"{format_value('' if value is None else value)} is not {TYPE_NAMES[kind]}"
        )
    return result
