"""`--to lua`: a module for each chart, which needs no library and sets no globals."""

import textwrap
from collections.abc import Callable, Iterator
from pathlib import Path

from exporters.layout import host_summary, numbered_sites
from exporters.lua.link import LINK_FILE, link_source
from exporters.lua.printer import KEYWORDS, LuaPrinter, lua_literal
from exporters.lua.runtime import (
    RUNTIME_FILE,
    RUNTIME_FOOTER,
    RUNTIME_MODULE,
    facade_methods,
    format_project_events,
    imports,
    names_used,
    public_names,
    runtime_source,
    runtime_version,
    shared_source,
)
from exporters.naming import SUGGESTED_FOLDER, event_methods, folder_advice
from exporters.shared_runtime import requirement, runtime_file
from exporters.targets import GENERATED, Export, Job
from model.compiler.codegen import tree
from model.compiler.codegen.generator import TABLES, CodeGenerator, Piece
from model.compiler.codegen.printer import indented
from model.compiler.program import Program

# What `require` finds already loaded in Lua, LuaJIT or LÖVE.
_BUILT_IN = {
    "bit", "bit32", "conf", "coroutine", "debug", "enet", "ffi", "io", "jit", "love", "main", "math", "os",
    "package", "socket", "string", "table", "utf8",
}  # fmt: skip
# Lua limits the constants and the locals of one function, so the tables are filled by many small ones.
_STATEMENTS_TO_A_PART = 300
_FUNCTIONS_TO_A_PART = 100
_printer = LuaPrinter()


def export(job: Job) -> Export:
    program = job.own_program
    usage = f'local npc = require("{program.key}").new(host, seed)'
    if program.key in _BUILT_IN:
        in_folder = f'local npc = require("{SUGGESTED_FOLDER}.{program.key}").new(host, seed)'
        usage = f"-- {folder_advice('Lua', program.key, '.lua')}\n{in_folder}"
    if program.has_scenes:
        usage += "\n-- In a scene, show current_line() and choices(), then call next_line or choose."
    files = {f"{program.key}.lua": _module(program, usage, job.shares_runtime).encode()}
    shared = {}
    if job.shares_runtime:
        source = shared_source()
        shared[RUNTIME_FILE] = runtime_file(
            job, RUNTIME_FILE, source, "--", format_project_events, RUNTIME_FOOTER
        )
    return Export(files | shared, usage, job.unusable_translations, shared=frozenset(shared))


def link_files(folder: Path) -> dict[str, Callable[[], str]]:
    return {LINK_FILE: link_source}


def _module(program: Program, usage: str, shares_runtime: bool) -> str:
    title = f"The character {program.key}."
    if shares_runtime:
        opening = [requirement(RUNTIME_FILE, runtime_version()), title]
        runtime = (
            'local folder = (... or ""):match("^.*[./]") or ""\n'
            f'local engine = require(folder .. "{RUNTIME_MODULE}")\n'
            f'engine.require_version("{runtime_version()}", "{program.key}")'
        )
        ending = "engine.add_project_events(TABLES)\nreturn Class\n"
    else:
        opening = [f"{title} The runtime comes first, and the chart is at the end."]
        runtime, ending = runtime_source(public_names()), "return Class\n"
    header = [f"-- {line}".rstrip() for line in [GENERATED, *opening, "", *usage.splitlines()]]
    return "\n\n".join(["\n".join(header), runtime, chart_source(program), ending])


def chart_source(program: Program) -> str:
    """Needs the local `engine` above it, and defines the locals `TABLES` and `Class`."""
    generator = CodeGenerator(program)
    taken = {*KEYWORDS, *facade_methods(), "vars", "settings", "outputs", "fault_of", "World"}
    methods = [
        f"function Class:{name}(fields) return self:send({lua_literal(event)}, fields) end"
        for event, name in event_methods(program, taken).items()
    ]
    tables = _printer.instruction(tree.Declare(TABLES, generator.new_tables()))
    paragraphs = [
        "\n".join([*tables, "local Class = character_class(TABLES)"]),
        "-- Lua limits the locals and constants of one function, so the chart is built in parts.\n"
        "local function part(build) build() end",
        *(
            _part("A method for each event", methods[start : start + _STATEMENTS_TO_A_PART])
            for start in range(0, len(methods), _STATEMENTS_TO_A_PART)
        ),
        *(part for each in generator.sections() for part in _parts(each.title, each.pieces)),
    ]
    body = "\n\n".join(paragraphs)
    return "\n\n".join([_introduction(program), "\n".join(imports(names_used(body) & public_names())), body])


def _introduction(program: Program) -> str:
    lines = ["The chart."]
    if program.note.strip():
        lines += ["", *textwrap.wrap(program.note, 96)]
    if summary := host_summary(program):
        lines += ["", "The host needs:", *indented(summary)]
    return "\n".join(map(_printer.comment, lines))


def _parts(title: str, pieces: list[Piece]) -> Iterator[str]:
    """A function stays in the same part as the row that names it."""
    lines, functions, statements = list[str](), 0, 0
    texts = numbered_sites(["\n".join(_printer.piece(each)) for each in pieces], _printer)
    for number, (piece, text) in enumerate(zip(pieces, texts, strict=True), 1):
        if isinstance(piece, tree.Function):
            if lines:
                lines.append("")
            lines += f"local {text}".split("\n")
            functions += 1
            continue
        lines += text.split("\n")
        statements += 1
        if functions >= _FUNCTIONS_TO_A_PART or statements >= _STATEMENTS_TO_A_PART or number == len(pieces):
            yield _part(title, lines)
            lines, functions, statements = [], 0, 0


def _part(title: str, lines: list[str]) -> str:
    return "\n".join([f"-- {title}", "part(function()", *indented(lines), "end)"])
