"""Finds an event that a character takes from its start, by running the chart."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product

from model.chart import Event, Value, ValueType
from model.chart.value_types import enum_name
from model.compiler.codegen.loading import character_class
from model.compiler.program import Program
from model.engine.core.dispatch import names_that_hear
from model.engine.errors import Fault
from model.engine.facade.character import Character
from model.script.option_values import game_form

_MAX_ATTEMPTS = 200
"""For each event."""


def example_event(program: Program, internal: frozenset[str]) -> tuple[str, dict[str, Value]] | None:
    """Its name and fields. One that a player would notice is preferred. The game gives declared defaults."""
    kind, silent = character_class(replace(program, translations={})), None
    try:
        npc = kind()
    except Fault:
        return None
    constants = _guard_constants(program)
    for event in program.events:
        if event.name in internal:
            continue
        tries = islice(_field_values(program, event, constants), _MAX_ATTEMPTS)
        fields = next((each for each in tries if _takes(npc, event.name, each)), None)
        if fields is None:
            continue
        try:
            if _has_visible_effect(kind(), event.name, fields):
                return event.name, fields
        except Fault:
            continue
        silent = silent or (event.name, fields)
    return silent


def _takes(npc: Character, event: str, fields: dict[str, Value]) -> bool:
    try:
        return npc.can(event, **fields)
    except Fault:
        return False


def _has_visible_effect(npc: Character, event: str, fields: dict[str, Value]) -> bool:
    npc.take_cues()
    offered = [each.id for each in npc.choices]
    npc.send(event, **fields)
    return bool(npc.take_cues()) or [each.id for each in npc.choices] != offered


def _guard_constants(program: Program) -> dict[str, list[Value]]:
    """By the name in a trigger, the constants and variables' defaults in the guards that read a field."""
    constants: dict[str, list[Value]] = {}
    for transition in program.transitions.values():
        if transition.guard and transition.guard.uses("field"):
            nodes = list(transition.guard.walk())
            values = [node.value for node in nodes if node.op == "const"]
            defaults = [program.variables[node.value].default for node in nodes if node.op == "var"]
            values += [each for each in defaults if each is not None]
            for name in transition.events:
                constants.setdefault(name.removesuffix(".*"), []).extend(values)
    return constants


def _field_values(
    program: Program, event: Event, constants: dict[str, list[Value]]
) -> Iterator[dict[str, Value]]:
    relevant = [value for name in names_that_hear(event.name) for value in constants.get(name, ())]
    for values in product(
        *(_options(program, each.type) or _candidates(each.type, relevant) for each in event.fields)
    ):
        yield {field.name: value for field, value in zip(event.fields, values, strict=True)}


def _options(program: Program, value_type: ValueType) -> list[Value]:
    """A set is tried with one option at a time."""
    enum = program.enums.get(enum_name(value_type))
    return [game_form(each.name, value_type) for each in enum.options] if enum else []


def _candidates(value_type: ValueType, constants: list[Value]) -> list[Value]:
    """A number starts at 1, since no damage or no gold seldom does anything."""
    values: list[Value]
    if value_type == "bool":
        values = [True, False]
    elif value_type == "text":
        values = [*(each for each in constants if isinstance(each, str)), "", "text"]
    else:
        numbers = [1, 0, -1, *(each for each in constants if not isinstance(each, str))]
        convert = int if value_type == "int" else float
        values = [convert(each + step) for step in (0, 1, -1) for each in numbers]
    return list(dict.fromkeys(values))
