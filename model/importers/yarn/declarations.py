"""Decides which of a story's numbers are whole, and declares its enums and variables."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from model import limits
from model.chart import Declaration, Enum, Option, Output, Variable
from model.chart.ids import declared_id, derived_id
from model.importers.story.code import NUMBERS
from model.importers.story.passages import UnsupportedError
from model.importers.yarn.context import Context
from model.importers.yarn.symbols import NUMBER
from model.importers.yarn.syntax import Node, statements_in

_MOST_PASSES = 12
_LONGEST_NOTE = limits.TEXT_BYTES


def settle_numbers(nodes: Sequence[Node], context: Context) -> None:
    """A variable is whole, or never negative, if all that the story puts in it is."""
    variables = context.symbols.variables
    assignments = [
        each
        for node in nodes
        for each in statements_in(node.body)
        if each.kind in ("set", "declare") and variables[each.name].type == NUMBER
    ]
    for _ in range(_MOST_PASSES):
        has_changed = False
        for statement in assignments:
            symbol = variables[statement.name]
            with suppress(UnsupportedError):  # It is reported when its line is written.
                if statement.kind == "set":
                    value = context.assignment(statement)[1]
                elif statement.value:
                    value = context.values.translate(statement.value)
                facts = (symbol.is_whole and value.type == "int", symbol.is_unsigned and value.is_unsigned)
                has_changed |= facts != (symbol.is_whole, symbol.is_unsigned)
                symbol.is_whole, symbol.is_unsigned = facts
        if not has_changed:
            return
    for symbol in variables.values():
        symbol.is_whole = symbol.is_unsigned = False


def declare(context: Context) -> Iterator[Declaration]:
    symbols = context.symbols
    for enum in symbols.enums.values():
        key = declared_id("enums", enum.name)
        options = tuple(Option(id=derived_id(key, each), name=each) for each in enum.options.values())
        yield Enum(id=key, name=enum.name, options=options, note=enum.note[:_LONGEST_NOTE])
    context.values.node = None
    for name, symbol in symbols.variables.items():
        try:
            yield from _variable(name, context)
        except UnsupportedError as error:
            assert symbol.declaration
            symbols.refusals.append((str(error), symbol.declaration.origin))
    yield from context.own_variables.values()
    yield from context.visits.counters.values()
    yield from context.values.queries.declarations()
    yield from context.commands.declarations()


def _variable(original: str, context: Context) -> Iterator[Variable | Output]:
    """A smart variable is written out wherever it is used, and is an output for the game to read."""
    symbol, name = context.symbols.variables[original], context.symbols.names.name(original)
    read, declared = context.values.variable(original), symbol.declaration
    note = declared.comment[:_LONGEST_NOTE] if declared else ""
    if symbol.formula:
        if not read.rolls_dice:
            yield Output(id=declared_id("outputs", name), name=name, expression=read.text, note=note)
        return
    default = None
    if declared and declared.value:
        first = context.values.translate(declared.value, read.type)
        if first.type != read.type and not (first.type in NUMBERS and read.type in NUMBERS):
            raise UnsupportedError("This value is not of the variable's type.")
        default = first.text.partition(".")[2] if first.value is None else first.value
        default = float(default) if read.type == "float" else default
    yield Variable(id=declared_id("variables", name), name=name, type=read.type, default=default, note=note)
