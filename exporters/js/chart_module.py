"""`KEY.js`: a chart's class, its scripts and its tables."""

import textwrap
from collections.abc import Iterator

from exporters.js.names import js_literal
from exporters.js.printer import JavaScriptPrinter
from exporters.js.runtime import (
    PUBLIC_CLASSES,
    RUNTIME_FILE,
    character_members,
    chart_imports,
    names_used,
    runtime_version,
)
from exporters.layout import host_summary, numbered_sites
from exporters.naming import class_name, event_methods
from exporters.shared_runtime import requirement
from exporters.targets import GENERATED
from model.compiler.codegen import tree
from model.compiler.codegen.generator import TABLES, CodeGenerator, Section
from model.compiler.codegen.printer import bracketed, indented
from model.compiler.program import Program

# A method called `then` would make a character pass for a promise.
_OBJECT_MEMBERS = {"then", "toJSON", "toString", "valueOf", "hasOwnProperty"}


def method_names(program: Program) -> dict[str, str]:
    return event_methods(program, character_members() | _OBJECT_MEMBERS)


def public_classes(program: Program) -> str:
    """The list that exports them again. One that has the name of the chart's class gains an underscore."""
    own = class_name(program.key)
    return ", ".join(f"{each} as {each}_" if each == own else each for each in PUBLIC_CLASSES)


def chart_module(program: Program, usage: str, in_project: bool) -> str:
    name, version = class_name(program.key), runtime_version()
    tables = _tables_source(program)
    used = names_used(tables) | {"Character", "requireVersion"}
    used |= {"addProjectEvents", "addChartClass"} if in_project else set()
    local = f"{name}_" if name in used else name
    closing = f"addProjectEvents({TABLES.name});\naddChartClass({local});" if in_project else ""
    header = [GENERATED, requirement(RUNTIME_FILE, version), f"The character {program.key}.", ""]
    paragraphs = [
        "\n".join(f"// {line}".rstrip() for line in [*header, *usage.splitlines()]),
        bracketed("import {", sorted(used & chart_imports()), f'}} from "./{RUNTIME_FILE}";'),
        f'requireVersion("{version}", "{program.key}");',
        f'export {{{public_classes(program)}}} from "./{RUNTIME_FILE}";',
        _introduction(program),
        f"export {_class_source(program, name)}"
        if local == name
        else f"{_class_source(program, local)}\nexport {{{local} as {name}}};",
        tables,
        closing,
    ]
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def class_expression(program: Program) -> str:
    """The chart's class, for a script in which `engine_source` stands above it."""
    return f"(() => {{\n{_tables_source(program)}\n\nreturn {_class_source(program, 'Chart')};\n}})()"


def _class_source(program: Program, name: str) -> str:
    methods = [
        f"{method}(fields) {{ return this.send({js_literal(event)}, fields); }}"
        for event, method in method_names(program).items()
    ]
    members = [f"static get _tables() {{ return {TABLES.name}; }}", *methods]
    return "\n".join([f"class {name} extends Character {{", *indented(members), "}"])


def _introduction(program: Program) -> str:
    lines = textwrap.wrap(program.note, 96)
    if summary := host_summary(program):
        lines += [*[""] * bool(lines), "The host needs:", *indented(summary)]
    return "\n".join(map(JavaScriptPrinter().comment, lines))


def _tables_source(program: Program) -> str:
    generator, printer = CodeGenerator(program), JavaScriptPrinter()
    tables = "\n".join(printer.definition(tree.Declare(TABLES, generator.new_tables())))
    sections = ("\n".join(_section(each, printer)) for each in generator.sections() if each.pieces)
    return "\n\n".join([tables, *sections])


def _section(section: Section, printer: JavaScriptPrinter) -> Iterator[str]:
    yield printer.comment(section.title)
    texts = numbered_sites(["\n".join(printer.piece(each)) for each in section.pieces], printer)
    for piece, text in zip(section.pieces, texts, strict=True):
        yield f"\n{text}" if isinstance(piece, tree.Function) else text
