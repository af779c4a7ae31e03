"""`--to lua`: one module that needs nothing and sets no globals."""

from collections.abc import Iterator

from exporters.lua.printer import KEYWORDS, LuaPrinter, lua_literal
from exporters.lua.runtime import facade_methods, imports, names_used, public_names, runtime_source
from exporters.naming import APART, event_methods, keep_apart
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
    program = job.program
    usage = f'local npc = require("{program.key}").new(host, seed)'
    if program.key in _BUILT_IN:
        apart = f'local npc = require("{APART}.{program.key}").new(host, seed)'
        usage = f"-- {keep_apart('Lua', program.key, '.lua')}\n{apart}"
    title = f"The character {program.key}. The engine comes first, and the chart is at the end."
    header = "".join(f"-- {line}".rstrip() + "\n" for line in [GENERATED, title, "", *usage.splitlines()])
    text = f"{header}\n{runtime_source()}\n\n{chart_source(program)}"
    return Export({f"{program.key}.lua": text.encode()}, usage, job.unusable_translations)


def chart_source(program: Program) -> str:
    """Needs the local `engine` above it, and returns the character's class."""
    generator = CodeGenerator(program)
    taken = {*KEYWORDS, *facade_methods(), "vars", "outputs", "fault_of"}
    methods = [
        f"function Class:{name}(fields)\n    return self:send({lua_literal(event)}, fields)\nend"
        for event, name in event_methods(program, taken).items()
    ]
    paragraphs = [
        "\n".join(_printer.instruction(tree.Declare(TABLES, generator.new_tables()))),
        "local Class = character_class(TABLES)\nlocal function part(fill) fill() end",
        *(part for each in generator.sections() for part in _parts(each.title, each.pieces)),
        *(
            _part("A method for each event", methods[start : start + _STATEMENTS_TO_A_PART])
            for start in range(0, len(methods), _STATEMENTS_TO_A_PART)
        ),
    ]
    body = "\n\n".join(paragraphs)
    return "\n".join(
        ["-- The chart.", "", *imports(names_used(body) & public_names()), body, "", "return Class", ""]
    )


def _parts(title: str, pieces: list[Piece]) -> Iterator[str]:
    """A function stays in the same part as the row that names it."""
    lines, functions, statements = list[str](), 0, 0
    for number, piece in enumerate(pieces, 1):
        if isinstance(piece, tree.Function):
            printed = _printer.piece(piece)
            lines += [*([""] if lines and lines[-1] else []), f"local {printed[0]}", *printed[1:]]
            functions += 1
            continue
        lines += _printer.piece(piece)
        statements += 1
        if functions >= _FUNCTIONS_TO_A_PART or statements >= _STATEMENTS_TO_A_PART or number == len(pieces):
            yield _part(title, lines)
            lines, functions, statements = [], 0, 0


def _part(title: str, lines: list[str]) -> str:
    return "\n".join([f"-- {title}", "part(function()", *indented(lines), "end)"])
