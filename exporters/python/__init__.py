"""`--to python`: one readable file that needs only the standard library."""

import builtins
import keyword
import re
import sys
import textwrap

from exporters.naming import APART, class_name, event_methods, keep_apart
from exporters.python.runtime import FUTURE, runtime_source
from exporters.targets import GENERATED, Export, Job
from model.chart import Event
from model.compiler.codegen import tree
from model.compiler.codegen.generator import TABLES, CodeGenerator, Piece
from model.compiler.codegen.python_printer import KEYWORDS, PythonPrinter, python_literal
from model.compiler.program import Program
from model.engine.facade.character import Character

_printer = PythonPrinter()


def export(job: Job) -> Export:
    program = job.program
    name, engine = class_name(program.key), runtime_source()
    if hasattr(builtins, name) and re.search(rf"\b{name}\b", engine):
        name += "Chart"
    taken = name if name == TABLES.name or re.search(rf"^(class )?{name}\b", engine, re.MULTILINE) else ""
    if taken:
        engine = re.sub(rf"\b{name}\b", f"{name}_", engine)
    base, tables, fault, snapshot_error = (
        f"{each}_" if each == name else each for each in ("Character", "TABLES", "Fault", "SnapshotError")
    )
    usage = _usage(program.key, name)
    parts = [
        f"# -*- coding: utf-8 -*-\n# {GENERATED}\n"
        f'"""The character {program.key}. The engine comes first; the chart and its class are at the end.\n\n'
        + "".join(f"    {line}\n" for line in usage.splitlines())
        + f'"""\n\n{FUTURE}\n\n__all__ = [str(name) for name in ("{name}", "{fault}", "{snapshot_error}")]',
        "_IS_CUECHART = True  # so that a warning can name the game's own line",
        engine.rstrip(),
        chart_source(program, taken),
        class_source(program, name, base, tables),
    ]
    if program.key in sys.stdlib_module_names:
        usage = f"# {keep_apart('Python', program.key, '.py')}\n{_usage(f'{APART}.{program.key}', name)}"
    return Export(
        {f"{program.key}.py": ("\n\n\n".join(parts) + "\n").encode()}, usage, job.unusable_translations
    )


def _usage(module: str, name: str) -> str:
    plain = f"from {module} import {name}"
    roundabout = f'{name} = __import__("{module}").{name}'
    return f"{roundabout if keyword.iskeyword(module) else plain}\nnpc = {name}(host=None, seed=0)"


def chart_source(program: Program, taken: str = "") -> str:
    """The statements that define `TABLES`, below the runtime. Its name `taken` has gained an underscore."""
    generator = CodeGenerator(program)
    text = "# --- The chart.\n\n" + _printed(tree.Declare(TABLES, generator.new_tables()), taken)
    for section in generator.sections():
        if section.pieces:
            text += f"\n# {section.title}\n" + "".join(_printed(each, taken) for each in section.pieces)
    return re.sub(r"\n{4,}", "\n\n\n", text).rstrip()


def _printed(piece: Piece, taken: str) -> str:
    text = "\n".join(_printer.piece(piece))
    if taken:
        text = re.sub(rf'("(?:[^"\\]|\\.)*"|#.*)|\b{taken}\b', lambda found: found[1] or f"{taken}_", text)
    return f"\n\n{text}\n\n\n" if isinstance(piece, tree.Function) else f"{text}\n"


def class_source(program: Program, name: str, base: str = "Character", tables: str = "TABLES") -> str:
    notes = [f"    {_printer.comment(line)}" for line in textwrap.wrap(program.note, 96)]
    lines = [f"class {name}({base}):", *notes, f"    _tables = {tables}"]
    methods = event_methods(program, {*dir(Character), *KEYWORDS})
    for event in program.events:
        if event.name in methods:
            lines += ["", *_method(event, methods[event.name])]
    return "\n".join(lines)


def _method(event: Event, name: str) -> list[str]:
    fields = [each.name for each in event.fields]
    if all(each.isascii() and each not in KEYWORDS for each in fields):
        taken, given = ("".join(f", {f}={value or f}" for f in fields) for value in ("None", ""))
    else:
        taken = given = ", **fields"
    return [
        f"    def {name}(self{taken}):",
        f"        return self.send({python_literal(event.name)}{given})",
    ]
