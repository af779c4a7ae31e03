"""Collects the names that scripts use, and tells a guesser how each is used."""

import ast
import re

from model.chart import (
    State,
    Transition,
    ValueType,
    scripts_of,
)
from model.importers.guessing import Guesser, Key, key_of
from model.script.actions import without_unit
from model.script.lines import KEYWORD, QUOTED_NAME, VARIANTS, parse_speech, unquote
from model.script.reading import Reading
from model.script.source import Source
from model.script.triggers import parse_trigger
from model.script.words import split_words

_RAISE = re.compile(rf"\s*({QUOTED_NAME}|[\w.]+)\s*(\(.*?\))?(?:\s*\bafter\b(.*))?\s*\Z")


class Uses:
    """Names in the order first met. What does not parse is passed over: the script reader reports it."""

    def __init__(self, known: dict[Key, ValueType], tick: str) -> None:
        self._tick = tick
        self.guesser = Guesser(known)
        self.speakers: dict[str, None] = {}
        self.variables: dict[str, None] = {}
        self.queries: dict[str, list[str]] = {}
        self.commands: dict[str, list[str]] = {}
        self.events: dict[str, dict[str, None]] = {}
        self.only_compared: dict[Key, bool] = {}
        """For each field and query."""
        self.fields_read: dict[str, None] = {}
        """By the element read last."""

    def read(self, element: State | Transition) -> None:
        self.fields_read = {}
        if isinstance(element, Transition):
            trigger = parse_trigger(element.trigger)
            for name in trigger.events:
                if name != "*":
                    self.events.setdefault(name.removesuffix(".*"), {})
            self._delay(trigger.delay)
            self._words(trigger.choice)
            self._expression(element.guard, "bool")
        for script in scripts_of(element).values():
            for line in script:
                self._line(line.text.strip())

    def _line(self, text: str) -> None:
        if text.startswith("#") or VARIANTS.match(text):
            return
        if word := KEYWORD.match(text):
            rest = text[word.end() :]
            if word[1] in ("raise", "broadcast"):
                self._raise(rest)
            else:
                self._expression(rest.removesuffix(":"), None if word[1] == "log" else "bool")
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
                self.guesser.use(call)
                for argument in call.args:
                    self._note(argument)

    def _assign(self, target: ast.Name, value: ast.expr) -> None:
        self._note(target)
        self._note(value)
        self.guesser.assign(("variable", target.id, 0), value)

    def _raise(self, text: str) -> None:
        if match := _RAISE.match(text):
            fields = self.events.setdefault(unquote(match[1]), {})
            given = _parse(f"f{match[2] or '()'}")
            if isinstance(given, ast.Expr) and isinstance(given.value, ast.Call):
                for keyword in given.value.keywords:
                    if keyword.arg:
                        fields[keyword.arg] = None
                        self._note(keyword.value)
                        self.guesser.assign(("field", keyword.arg, 0), keyword.value)
            self._delay(match[3] or "")

    def _delay(self, text: str) -> None:
        self._expression(without_unit(text.strip(), self._tick), "int")

    def _words(self, words: str) -> None:
        for piece in split_words(words):
            if piece.kind == "value":
                self._expression(piece.text, None)

    def _expression(self, text: str, wanted: ValueType | None) -> None:
        if text and isinstance(statement := _parse(text), ast.Expr):
            self._note(statement.value)
            self.guesser.use(statement.value, wanted)

    def _note(self, node: ast.AST, compared: bool = False) -> None:
        key = key_of(node)
        if key and key[0] != "variable":
            self.only_compared[key] = compared and self.only_compared.get(key, True)
        if key and isinstance(node, ast.Call):
            self.queries.setdefault(key[1], _parameter_names(node))
        elif key and key[0] == "variable":
            self.variables[key[1]] = None
        elif key:
            self.fields_read[key[1]] = None
        if not isinstance(node, ast.Attribute):
            for inner in node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node):
                self._note(inner, isinstance(node, ast.Compare))


def _parse(text: str) -> ast.stmt | None:
    return Source(text.strip()).parse(Reading())


def _parameter_names(call: ast.Call) -> list[str]:
    """A value that has a name lends it to the parameter."""
    names: list[str] = []
    for number, argument in enumerate(call.args, 1):
        key = key_of(argument)
        plain = "value" if len(call.args) == 1 else f"value{number}"
        names.append(key[1] if key and key[1] not in names else plain)
    return names
