"""Collects the names that scripts use, and tells the type solver how each is used."""

import ast
from functools import cached_property
from typing import assert_never

from model.chart import Command, Element, Output, Query, Rule, State, Transition, ValueType, scripts_of
from model.script.inference.argument_names import lent_name, snake_case
from model.script.inference.causes import events_leading_to
from model.script.inference.solver import Key, TypeSolver, key_of
from model.script.scope import Names
from model.script.syntax.delays import parse_delay
from model.script.syntax.expressions import ExpressionSyntax, parse_expression
from model.script.syntax.nodes import (
    AssignLine,
    AwaitLine,
    BranchLine,
    CallLine,
    ChoiceLine,
    DirectionLine,
    HeadingLine,
    InvalidLine,
    JumpLine,
    LineSyntax,
    LogLine,
    OnceLine,
    PassLine,
    RaiseLine,
    ReturnLine,
    SectionCallLine,
    SpeechLine,
    TimeoutLine,
    TriviaLine,
    VariantsLine,
    WaitLine,
)
from model.script.syntax.source import SourceText
from model.script.syntax.statements import parse_line
from model.script.syntax.triggers import parse_trigger
from model.script.syntax.vocabulary import TIME_STEP, YIELDING_FUNCTIONS
from model.script.syntax.words import parse_words


class _Context:
    """Where a script stands."""

    def __init__(self, names: Names, element: Element | None) -> None:
        self.scope, self._element = names.scope(element), element

    @cached_property
    def causes(self) -> list[str]:
        if isinstance(self._element, State | Transition):
            return events_leading_to(self.scope.names.chart, self._element)
        return []


class NameCollector:
    """Names in the order first met. What does not parse is passed over: the type checker reports it."""

    def __init__(self, names: Names) -> None:
        self.names, self.solver = names, TypeSolver()
        self.speakers: dict[str, None] = {}
        self.variables: dict[str, None] = {}
        """Only those that are not declared where they are used."""
        self.queries: dict[str, list[str]] = {}
        """Each with the names that its arguments lend, or "" where they lend none. So are the commands."""
        self.commands: dict[str, list[str]] = {}
        self.changing: set[str] = set()
        """The variables that are assigned, or that are tested against a fixed number as if they were."""
        self.tasks: dict[str, Key | None] = {}
        """The commands that are awaited, each with a variable that keeps its result."""
        self.events: dict[str, list[list[str]]] = {}
        """For each event, the fields that each line mentions."""
        self.only_compared: dict[Key, bool] = {}
        """For each field and query."""
        self._context = _Context(names, None)
        self._fields_read: list[str] = []
        self._command: ast.Call | None = None
        self.solver.resolve, self.solver.enum_of = self._resolve, self._enum_of
        self.solver.known["variable", TIME_STEP, 0] = "float"
        known = self.solver.known
        known |= {("variable", x.name, x.id): x.type for x in names.chart.variables.values()}
        known |= {
            ("field", x.name, name): x.type for name, event in names.events.items() for x in event.fields
        }
        known |= {("query", name, 0): x.type for name, x in names.queries.items()}
        functions: list[Query | Command] = [*names.queries.values(), *names.commands.values()]
        known |= {("argument", f.name, n): x.type for f in functions for n, x in enumerate(f.parameters)}

    def fields_of(self, event: str) -> list[str]:
        """In the order of the line that mentions the most, since a game may pass them by position."""
        lines = sorted(self.events[event], key=len, reverse=True)
        return list(dict.fromkeys(name for line in lines for name in line))

    def collect(self, element: Element) -> None:
        self._context = _Context(self.names, element)
        if isinstance(element, Transition):
            trigger = parse_trigger(element.trigger)
            for name in trigger.events:
                if self._context.scope.names_event(name):
                    self.events.setdefault(name.removesuffix(".*"), [])
            self._delay(trigger.delay_source)
            if trigger.cooldown:
                self._delay(trigger.cooldown)
            if trigger.weight:
                self._expression(parse_expression(trigger.weight), "float")
            self._words(SourceText(trigger.choice))
            self._expression(parse_expression(element.guard), "bool")
            self._end_line()
        elif isinstance(element, Output | Rule):
            self.collect_expression(
                element.expression, element, "bool" if isinstance(element, Rule) else None
            )
        for script in scripts_of(element).values():
            for line in script:
                self._line(parse_line(line.text))
                self._end_line()
            self._section_arguments([parse_line(line.text) for line in script])

    def _section_arguments(self, lines: list[LineSyntax]) -> None:
        """A call assigns its values to the variables that the section's heading names."""
        headings = {each.name.text: each.parameters for each in lines if isinstance(each, HeadingLine)}
        for call in (each for each in lines if isinstance(each, SectionCallLine)):
            for name, value in zip(headings.get(call.section.text, ()), call.arguments, strict=False):
                target = parse_expression(name).node
                if isinstance(target, ast.Name) and isinstance(value.node, ast.expr):
                    self._assign(target, value.node)
                    self._end_line()

    def collect_expression(self, text: str, element: Element | None, wanted: ValueType | None) -> None:
        """For an expression that no element holds, such as a watch."""
        self._context = _Context(self.names, element)
        self._expression(parse_expression(text), wanted)
        self._end_line()

    def _enum_of(self, node: ast.AST) -> str | None:
        match node:
            case ast.Attribute(value=ast.Name(id=name)) if name in self.names.enums:
                return name
            case ast.Name(id=name, ctx=ast.Load()) if name in self.names.enums_with:
                enums = self.names.enums_with[name]
                return None if self._context.scope.variable(name) else "" if enums[1:] else enums[0].name
        return None

    def _resolve(self, node: ast.AST) -> Key | None:
        if self._enum_of(node) is not None:
            return None
        match node:
            case ast.Call(func=ast.Name(id="count")) if self.names.enums:
                return (
                    ("query", "count", 0) if "count" in self.names.queries or node is self._command else None
                )
            case ast.Call(func=ast.Name(id=name)) if name in YIELDING_FUNCTIONS:
                return ("query", name, 0) if name in self.names.queries or node is self._command else None
        match key := key_of(node):
            case "variable", name, _ if variable := self._context.scope.variable(name):
                return "variable", name, variable.id
            case "field", name, _:
                return "field", name, next(iter(self._context.causes), "*")
        return key

    def _end_line(self) -> None:
        """Gives the fields that the line read to each event that leads to it."""
        fields, self._fields_read = list(dict.fromkeys(self._fields_read)), []
        if not fields:
            return
        causes, declared = self._context.causes, {x.name: x.type for x in self._context.scope.fields()}
        for cause in causes:
            self.events.setdefault(cause, []).append(fields)
        for name in fields:
            keys: list[Key] = [("field", name, each) for each in causes or ["*"]]
            for key in keys[1:]:
                self.solver.tie(keys[0], key)
            if name in declared and not any(key in self.solver.known for key in keys):
                self.solver.known[keys[0]] = declared[name]

    def _line(self, line: LineSyntax) -> None:
        match line:
            case SpeechLine():
                if line.speaker:
                    self.speakers[line.speaker] = None
                if line.speaker_value:
                    self._expression(parse_expression(line.speaker_value), "text")
                self._words(line.words_source)
            case AssignLine():
                self._assign(line.target, line.value)
            case CallLine():
                self._call(line.call)
            case AwaitLine():
                if line.call:
                    self._await(line.call, line.target)
            case BranchLine():
                if line.condition:
                    self._expression(line.condition, "bool")
            case RaiseLine():
                if line.event:
                    self._raise(line)
            case LogLine():
                for value in line.values:
                    self._expression(value, None)
            case ChoiceLine():
                for words in filter(None, (line.words_source, line.reason_source)):
                    self._words(words)
                if line.cooldown:
                    self._delay(line.cooldown.amount)
                if line.guard:
                    self._expression(line.guard, "bool")
            case WaitLine() | TimeoutLine():
                self._delay(line.delay)
            case SectionCallLine():
                for value in line.arguments:
                    self._expression(value, None)
            case HeadingLine():
                for name in line.parameters:
                    self._expression(parse_expression(name), None)
            case (
                TriviaLine()
                | DirectionLine()
                | VariantsLine()
                | OnceLine()
                | PassLine()
                | JumpLine()
                | ReturnLine()
                | InvalidLine()
            ):
                pass
            case _:
                assert_never(line)

    def _call(self, call: ast.Call) -> None:
        self._command = call
        if key := self._resolve(call):
            self._record_call(self.commands, key[1], call)
            self.solver.use(call)
            for argument in call.args:
                self._record_names(argument)

    def _await(self, call: ast.Call, target: ast.Name | None) -> None:
        self._call(call)
        key, variable = key_of(call), self._resolve(target) if target else None
        if target:
            self._record_names(target)
            self.changing.add(target.id)
        if key:
            self.tasks[key[1]] = self.tasks.get(key[1]) or variable
            command = self.names.commands.get(key[1])
            if variable and command and command.result:
                self.solver.known[("result", command.name, 0)] = command.result
            if variable:
                self.solver.tie(variable, ("result", key[1], 0))

    def _assign(self, target: ast.Name, value: ast.expr) -> None:
        self._record_names(target)
        self._record_names(value)
        self.changing.add(target.id)
        if key := self._resolve(target):
            self.solver.assign(key, value)

    def _raise(self, line: RaiseLine) -> None:
        fields: list[str] = []
        self.events.setdefault(line.event, []).append(fields)
        for name, (_, value), _ in line.fields:
            if name.text.isidentifier() and isinstance(value, ast.expr):
                fields.append(name.text)
                self._record_names(value)
                self.solver.assign(("field", name.text, line.event), value)
        if line.delay:
            self._delay(line.delay)

    def _delay(self, source: SourceText) -> None:
        if source.text:
            delay = parse_delay(source, self.names.chart.tick)
            self._expression(delay.amount, "float" if delay.seconds else "int")

    def _words(self, words: SourceText) -> None:
        for piece in (each for each in parse_words(words.text) if each.kind == "value"):
            value = parse_expression(piece.inside(words))
            if piece.keyword in ("if", "elif"):
                self._expression(value, "bool")
            elif piece.suffix or piece.keyword in ("plural", "ordinal"):
                self._expression(value, "float" if "." in piece.suffix else "int")
            elif isinstance(value.node, ast.expr):
                self._record_names(value.node)
                self.solver.show(value.node)

    def _expression(self, syntax: ExpressionSyntax, wanted: ValueType | None) -> None:
        if isinstance(syntax.node, ast.expr):
            self._record_names(syntax.node)
            self.solver.use(syntax.node, wanted)

    def _record_names(self, node: ast.AST, compared: bool = False) -> None:
        key = self._resolve(node)
        if key and key[0] != "variable":
            for each in [(*key[:2], x) for x in self._context.causes] if key[0] == "field" else [key]:
                self.only_compared[each] = compared and self.only_compared.get(each, True)
        if key and isinstance(node, ast.Call):
            self._record_call(self.queries, key[1], node)
        elif key and isinstance(node, ast.Attribute):
            self._fields_read.append(node.attr)
        elif key and key not in self.solver.known:
            self.variables[key[1]] = None
        match node:
            case ast.Compare(left=ast.Name(id=name), comparators=[ast.Constant(value=int() | float())]):
                self.changing.add(name)
        if not isinstance(node, ast.Attribute):
            children = node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node)
            for inner in sorted(children, key=lambda each: getattr(each, "col_offset", 0)):
                self._record_names(inner, isinstance(node, ast.Compare))

    def _record_call(self, calls: dict[str, list[str]], name: str, call: ast.Call) -> None:
        """The first call says how many arguments there are, and the first to lend one a name names it."""
        lent = calls.setdefault(name, [""] * len(call.args))
        for position, argument in enumerate(call.args[: len(lent)]):
            lent[position] = lent[position] or lent_name(argument, self._name_of)

    def _name_of(self, node: ast.AST) -> str:
        """An option goes by its enum's name."""
        key = self._resolve(node)
        return key[1] if key else snake_case(self._enum_of(node) or "")
