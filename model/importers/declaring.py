"""Declares the names that some elements' scripts use, with the types that their use implies."""

import ast
import re
from collections.abc import Callable, Iterable, Sequence

from model.chart import (
    Chart,
    Command,
    Element,
    Event,
    Parameter,
    Query,
    Speaker,
    State,
    Transition,
    ValueType,
    Variable,
    scripts_of,
)
from model.ids import declared_id, derived_id, new_id
from model.importers.causes import events_leading_to
from model.importers.guessing import Guesser, Key, key_of
from model.script.actions import without_unit
from model.script.lines import KEYWORD, QUOTED_NAME, VARIANTS, parse_speech, unquote
from model.script.reading import Reading
from model.script.scope import Names
from model.script.source import Source
from model.script.triggers import parse_trigger
from model.script.words import split_words

_RAISE = re.compile(rf"\s*({QUOTED_NAME}|[\w.]+)\s*(\(.*?\))?(?:\s*\bafter\b(.*))?\s*\Z")


def declare_from_use(chart: Chart, elements: Sequence[State | Transition], visible: Chart) -> Chart:
    """Adds what `elements` use and `visible` lacks. `visible` is the chart with its project's names."""
    names = Names(visible)
    uses = _Uses(_known_types(visible), chart.tick)
    for element in elements:
        uses.read(element)
        for cause in events_leading_to(chart, element) if uses.fields_read else ():
            uses.events.setdefault(cause, {}).update(uses.fields_read)
    uses.guesser.solve()

    def type_of(key: Key) -> ValueType:
        kind = uses.guesser.types.get(key, "int")
        # `event.distance > 3` is no reason to refuse 3.5 from the game.
        return "float" if kind == "int" and uses.only_compared.get(key) else kind

    def id_for(table: str, name: str) -> str:
        derived = declared_id(table, name)
        return new_id() if visible.find(derived) else derived

    def parameters(owner: str, name: str, given: list[str]) -> tuple[Parameter, ...]:
        return tuple(
            Parameter(id=derived_id(owner, each), name=each, type=type_of(("argument", name, n)))
            for n, each in enumerate(given)
        )

    def missing(used: Iterable[str], *declared: Iterable[str]) -> list[str]:
        taken = {name for each in declared for name in each}
        return [name for name in used if name not in taken]

    added: list[Element] = [
        Speaker(id=id_for("speakers", name), name=name) for name in missing(uses.speakers, names.speakers)
    ]
    for name in missing(uses.variables, (name for _, name in names.variables), uses.queries, names.queries):
        added.append(Variable(id=id_for("variables", name), name=name, type=type_of(("variable", name, 0))))
    for name in missing(uses.queries, names.queries, names.commands):
        key, given = id_for("queries", name), uses.queries[name]
        kind = type_of(("query", name, 0))
        added.append(Query(id=key, name=name, parameters=parameters(key, name, given), type=kind))
    for name in missing(uses.commands, names.commands, names.queries, uses.queries):
        key = id_for("commands", name)
        added.append(Command(id=key, name=name, parameters=parameters(key, name, uses.commands[name])))
    for name, fields in uses.events.items():
        event = names.events.get(name) or Event(id=id_for("events", name), name=name)
        if name not in names.events or event.id in chart.events:
            extra = missing(fields, (each.name for each in event.fields))
            added.append(event.but(fields=event.fields + _fields(event, extra, type_of)))
    return chart.put(*added)


def _fields(event: Event, names: list[str], type_of: Callable[[Key], ValueType]) -> tuple[Parameter, ...]:
    return tuple(Parameter(id=derived_id(event.id, x), name=x, type=type_of(("field", x, 0))) for x in names)


def _known_types(chart: Chart) -> dict[Key, ValueType]:
    known: dict[Key, ValueType] = {("variable", x.name, 0): x.type for x in chart.variables.values()}
    known |= {("field", x.name, 0): x.type for event in chart.events.values() for x in event.fields}
    known |= {("query", x.name, 0): x.type for x in chart.queries.values()}
    functions: list[Query | Command] = [*chart.queries.values(), *chart.commands.values()]
    return known | {("argument", f.name, n): x.type for f in functions for n, x in enumerate(f.parameters)}


class _Uses:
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
