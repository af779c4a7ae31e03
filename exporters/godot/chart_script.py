"""A chart's own script: its events as methods, its scripts, and the rows that fill the engine's tables."""

import textwrap
from collections.abc import Iterator, Mapping

from exporters.godot.inspector import inspector_constants
from exporters.godot.literals import gdscript_literal
from exporters.godot.names import NO_MEMBER_NAMES, RESERVED, free_name, is_plain_member
from exporters.godot.printer import GDScriptPrinter, with_tabs
from exporters.godot.runtime import character_members, runtime_version
from exporters.layout import host_summary
from exporters.naming import event_methods
from model.chart import Event
from model.compiler.codegen import tree
from model.compiler.codegen.generator import TABLES, CodeGenerator
from model.compiler.codegen.printer import bracketed, indented
from model.compiler.program import Program
from model.compiler.static_types import Elaborator

_OWN_MEMBERS = {"restore", "add_project_events"}
_OWN_LOCALS = {"character", "data", "host", "tables"}
_TYPES = {"bool": "bool", "int": "int", "float": "float", "text": "String"}


def chart_script(program: Program, base: str, has_project_events: bool) -> str:
    """`base` is the path of the script that it extends."""
    generator, elaborator = CodeGenerator(program), Elaborator()
    sections = [(each.title, elaborator.pieces(each.pieces)) for each in generator.sections()]
    functions = [each for _, pieces in sections for each in pieces if isinstance(each, tree.Function)]
    methods = _method_names(program)
    members = {*character_members(), *_OWN_MEMBERS, *methods.values()}
    names = {}
    for function in functions:
        names[function.name] = free_name(f"_{function.name}", members)
        members.add(names[function.name])
    printer = GDScriptPrinter(members, names)

    def rows(*statements: tree.Instruction) -> list[str]:
        return printer.rows(statements, TABLES, "tables")

    filling = [f"var tables: _Tables = {printer.term(elaborator.term(generator.new_tables()))}"]
    for title, pieces in sections:
        if statements := [each for each in pieces if not isinstance(each, tree.Function)]:
            filling += ["", printer.comment(title), *rows(*statements)]
    filling += ["", *["add_project_events(tables)"] * has_project_events, "return tables"]
    paragraphs = [
        [
            f"extends {gdscript_literal(base)}",
            *(f"#{printer.comment(line)}" for line in _introduction(program)),
            "",
            *inspector_constants(program),
        ],
        [
            "## Carries on from a snapshot, even one made before the chart was edited. Null if refused.",
            "static func restore(data: Variant, host: Object = null) -> Variant:",
            "    var character := new(_plain_facade)",
            "    return character if character._resume(_plain_facade, host, data) else null",
        ],
        *(
            _event_method(each, methods[each.name], members)
            for each in program.events
            if each.name in methods
        ),
        *map(printer.definition, functions),
        ["func _filled_tables() -> _Tables:", *indented(filling)],
        ["func _chart_version() -> String:", f"    return {gdscript_literal(runtime_version())}"],
        *_stand_in(program),
    ]
    return with_tabs("\n\n\n".join("\n".join(each) for each in paragraphs)) + "\n"


def _introduction(program: Program) -> list[str]:
    lines = [f"The character {program.key}."]
    if program.note.strip():
        lines += ["", *textwrap.wrap(program.note.replace("[", "[lb]"), 96)]
    if summary := host_summary(program):
        named = (_as_member(line) for line in summary)
        lines += ["", "The host needs:", "[codeblock lang=text]", *named, "[/codeblock]"]
    return lines


def _as_member(summary: str) -> str:
    name = summary.partition("(")[0].partition(":")[0]
    return summary.replace(name, f"{name}_", 1) if name in NO_MEMBER_NAMES else summary


def _method_names(program: Program) -> Mapping[str, str]:
    """A capital might begin the name of a class, so such an event has only `send`."""
    methods = event_methods(program, RESERVED | character_members() | _OWN_MEMBERS | _OWN_LOCALS)
    return {event: name for event, name in methods.items() if name[0].islower()}


def _event_method(event: Event, name: str, members: set[str]) -> list[str]:
    parameters: dict[str, str] = {}
    for number, field in enumerate(event.fields, 1):
        wanted = field.name if is_plain_member(field.name) else f"field_{number}"
        parameters[field.name] = free_name(wanted, members, parameters.values())
    typed = (f"{parameters[each.name]}: {_TYPES.get(each.type, 'Variant')}" for each in event.fields)
    fields = ", ".join(f"{gdscript_literal(field)}: {local}" for field, local in parameters.items())
    arguments = gdscript_literal(event.name) + (f", {{{fields}}}" if fields else "")
    return [bracketed(f"func {name}(", list(typed), ") -> bool:"), f"    return send({arguments})"]


def _stand_in(program: Program) -> Iterator[list[str]]:
    queries = {each.name: len(each.parameters) for each in program.queries.values()}
    lines = []
    for name, count in queries.items():
        if is_plain_member(name):
            arguments = [f"_{number}" for number in range(1, count + 1)]
            lines += [
                "",
                f"func {name}({', '.join(f'{each}: Variant' for each in arguments)}) -> Variant:",
                f"    return _ask({gdscript_literal(name)}, [{', '.join(arguments)}])",
            ]
    if lines:
        yield ["func _new_stand_in() -> _StandInBase:", "    return _StandIn.new()"]
        yield ["class _StandIn:", *indented(["extends _StandInBase", *lines])]
