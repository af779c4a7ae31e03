"""Collects the names that scripts use, and tells the type solver how each is used."""

import ast
import re
from functools import cached_property

from model.chart import Command, Element, Output, Query, Rule, State, Transition, ValueType, scripts_of
from model.script.diagnostics import CheckResult
from model.script.inference.causes import events_leading_to
from model.script.inference.solver import Key, TypeSolver, key_of
from model.script.naming import numbered
from model.script.scope import Names
from model.script.syntax.lines import KEYWORD, VARIANTS, parse_speech
from model.script.syntax.quoting import QUOTED_NAME, unquote
from model.script.syntax.source import Source
from model.script.syntax.triggers import parse_trigger
from model.script.syntax.words import parse_words
from model.script.typecheck.statements import without_unit

_RAISE = re.compile(rf"\s*({QUOTED_NAME}|[\w.]+)\s*(\(.*?\))?(?:\s*\bafter\b(.*))?\s*\Z")
_HEADER_END = re.compile(r":\s*(#.*)?\Z")


class _Context:
    """Where a script stands."""

    def __init__(self, names: Names, element: Element | None) -> None:
        self.scope, self._element = names.scope(element), element

    @cached_property
    def causes(self) -> list[str]:
        if isinstance(self._element, State | Transition):
            return events_leading_to(self.scope.names.chart, self._element)
        return []


class NameUses:
    """Names in the order first met. What does not parse is passed over: the script reader reports it."""

    def __init__(self, names: Names) -> None:
        self.names, self.solver = names, TypeSolver()
        self.speakers: dict[str, None] = {}
        self.variables: dict[str, None] = {}
        """Only those that are not declared where they are used."""
        self.queries: dict[str, list[str]] = {}
        self.commands: dict[str, list[str]] = {}
        self.events: dict[str, list[list[str]]] = {}
        """For each event, the fields that each line mentions."""
        self.only_compared: dict[Key, bool] = {}
        """For each field and query."""
        self._context = _Context(names, None)
        self._fields_read: list[str] = []
        self.solver.resolve = self._resolve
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

    def read(self, element: Element) -> None:
        self._context = _Context(self.names, element)
        if isinstance(element, Transition):
            trigger = parse_trigger(element.trigger)
            for name in trigger.events:
                if name != "*":
                    self.events.setdefault(name.removesuffix(".*"), [])
            self._delay(trigger.delay)
            self._words(trigger.choice)
            self._expression(element.guard, "bool")
            self._end_line()
        elif isinstance(element, Output | Rule):
            self.read_expression(element.expression, element, "bool" if isinstance(element, Rule) else None)
        for script in scripts_of(element).values():
            for line in script:
                self._line(line.text.strip())
                self._end_line()

    def read_expression(self, text: str, element: Element | None, wanted: ValueType | None) -> None:
        """For an expression that no element holds, such as a watch."""
        self._context = _Context(self.names, element)
        self._expression(text, wanted)
        self._end_line()

    def _resolve(self, node: ast.AST) -> Key | None:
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

    def _line(self, text: str) -> None:
        if text.startswith("#") or VARIANTS.match(text):
            return
        if word := KEYWORD.match(text):
            rest = text[word.end() :]
            if word[1] in ("raise", "broadcast"):
                self._raise(rest)
            elif word[1] == "log":
                self._expression(rest, None)
            else:
                self._expression(_HEADER_END.sub("", rest), "bool")
        elif speech := parse_speech(text):
            if speech.speaker:
                self.speakers[speech.speaker] = None
            self._words(speech.words)
        else:
            self._statement(_parse(text))

    def _statement(self, statement: ast.stmt | None) -> None:
        match statement:
            case ast.Assign(targets=[ast.Name() as target], value=value):
                self._assign(target, value)
            case ast.AugAssign(target=ast.Name() as target):
                self._assign(target, ast.BinOp(target, statement.op, statement.value))
            case ast.Expr(value=ast.Call(func=ast.Name(id=name)) as call) if key_of(call):
                self.commands.setdefault(name, _parameter_names(call))
                self.solver.use(call)
                for argument in call.args:
                    self._note(argument)

    def _assign(self, target: ast.Name, value: ast.expr) -> None:
        self._note(target)
        self._note(value)
        if key := self._resolve(target):
            self.solver.assign(key, value)

    def _raise(self, text: str) -> None:
        if match := _RAISE.match(text):
            event, fields = unquote(match[1]), list[str]()
            self.events.setdefault(event, []).append(fields)
            given = _parse(f"f{match[2] or '()'}")
            if isinstance(given, ast.Expr) and isinstance(given.value, ast.Call):
                for keyword in given.value.keywords:
                    if keyword.arg:
                        fields.append(keyword.arg)
                        self._note(keyword.value)
                        self.solver.assign(("field", keyword.arg, event), keyword.value)
            self._delay(match[3] or "")

    def _delay(self, text: str) -> None:
        self._expression(without_unit(text.strip(), self.names.chart.tick), "int")

    def _words(self, words: str) -> None:
        for piece in parse_words(words):
            if piece.kind == "value" and isinstance(statement := _parse(piece.text), ast.Expr):
                self._note(statement.value)
                self.solver.show(statement.value)

    def _expression(self, text: str, wanted: ValueType | None) -> None:
        if text and isinstance(statement := _parse(text), ast.Expr):
            self._note(statement.value)
            self.solver.use(statement.value, wanted)

    def _note(self, node: ast.AST, compared: bool = False) -> None:
        key = self._resolve(node)
        if key and key[0] != "variable":
            for each in [(*key[:2], x) for x in self._context.causes] if key[0] == "field" else [key]:
                self.only_compared[each] = compared and self.only_compared.get(each, True)
        if key and isinstance(node, ast.Call):
            self.queries.setdefault(key[1], _parameter_names(node))
        elif key and isinstance(node, ast.Attribute):
            self._fields_read.append(node.attr)
        elif key and key not in self.solver.known:
            self.variables[key[1]] = None
        if not isinstance(node, ast.Attribute):
            children = node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node)
            for inner in sorted(children, key=lambda each: getattr(each, "col_offset", 0)):
                self._note(inner, isinstance(node, ast.Compare))


def _parse(text: str) -> ast.stmt | None:
    return Source(text.strip()).parse(CheckResult())


def _parameter_names(call: ast.Call) -> list[str]:
    """A value that has a name lends it to the parameter."""
    names: list[str] = []
    for number, argument in enumerate(call.args, 1):
        key = key_of(argument)
        name = key[1] if key else "value" if len(call.args) == 1 else f"value{number}"
        names.append(numbered(name, names))
    return names
