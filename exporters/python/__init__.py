"""`--to python`: a module for each chart, with its type stub. It needs only the standard library."""

import keyword
import re
import sys
import textwrap
from collections.abc import Callable
from pathlib import Path

from exporters.layout import host_summary, numbered_sites
from exporters.naming import SUGGESTED_FOLDER, folder_advice
from exporters.python.link import LINK_FILE, link_source
from exporters.python.names import chart_class_name, is_plain, method_names, renamed
from exporters.python.runtime import (
    ENCODING,
    FUTURE,
    OWN_FRAME,
    RUNTIME_FILE,
    RUNTIME_MODULE,
    format_project_events,
    runtime_names,
    runtime_version,
    shared_source,
    standalone_source,
)
from exporters.python.stubs import stub_source
from exporters.shared_runtime import requirement, runtime_file
from exporters.targets import GENERATED, Export, Job
from model.chart import Event
from model.compiler.codegen import tree
from model.compiler.codegen.generator import TABLES, CodeGenerator, Piece
from model.compiler.codegen.python_printer import PythonPrinter, python_literal
from model.compiler.program import Program

_printer = PythonPrinter()


def export(job: Job) -> Export:
    program = job.own_program
    name = chart_class_name(program)
    module = _module(program, name, job.shares_runtime)
    files = {f"{program.key}.py": module.encode(), f"{program.key}.pyi": stub_source(program, name).encode()}
    shared = {}
    if job.shares_runtime:
        shared[RUNTIME_FILE] = runtime_file(job, RUNTIME_FILE, shared_source(), "#", format_project_events)
    usage = _usage(program.key, name)
    if program.key in sys.stdlib_module_names:
        in_folder = _usage(f"{SUGGESTED_FOLDER}.{program.key}", name)
        usage = f"# {folder_advice('Python', program.key, '.py')}\n{in_folder}"
    if program.has_scenes:
        usage += "\n# In a scene, show npc.current_line and npc.choices, then call next_line or choose."
    return Export(files | shared, usage, job.unusable_translations, shared=frozenset(shared))


def link_files(folder: Path) -> dict[str, Callable[[], str]]:
    return {LINK_FILE: link_source}


def _usage(module: str, name: str) -> str:
    statement = f"from {module} import {name}"
    call = f'{name} = __import__("{module}").{name}'
    return f"{call if keyword.iskeyword(module) else statement}\nnpc = {name}(host=None, seed=0)"


def _module(program: Program, name: str, shares_runtime: bool) -> str:
    """Where the runtime has something with the class's name, the runtime's gains an underscore."""
    taken = name if name == TABLES.name or name in runtime_names() else ""
    new_names = {name: f"{name}_"} if taken else {}
    base, tables, fault, snapshot_error, world = (
        new_names.get(each, each) for each in ("Character", TABLES.name, "Fault", "SnapshotError", "World")
    )
    public = f'__all__ = [str(name) for name in ("{name}", "{fault}", "{snapshot_error}", "{world}")]'
    parts = [f"{_header(program.key, name, shares_runtime)}\n\n{public}\n{OWN_FRAME}"]
    chart = chart_source(program, taken)
    classes = [_host_class(program, name), class_source(program, name, base, f"_tables = {tables}")]
    if shares_runtime:
        alias = f"\n{name}_ = {name}" if taken and name != TABLES.name else ""
        parts += [
            f'require_runtime("{runtime_version()}", __name__){alias}',
            f"{chart}\nadd_project_events({tables})",
            *classes,
            f"revive = pickle_by_own_module({name})",
        ]
    else:
        parts += [renamed(standalone_source(), new_names), chart, *classes]
    return "\n\n\n".join(parts) + "\n"


def _header(key: str, name: str, shares_runtime: bool) -> str:
    usage = textwrap.indent(_usage(key, name), "    ")
    if not shares_runtime:
        title = f"The character {key}. The runtime comes first; the chart and its class are at the end."
        return f'{ENCODING}\n# {GENERATED}\n"""{title}\n\n{usage}\n"""\n\n{FUTURE}'
    return (
        f"{ENCODING}\n# {GENERATED}\n# {requirement(RUNTIME_FILE, runtime_version())}\n"
        f'"""The character {key}. The chart comes first, and its class is at the end.\n\n{usage}\n"""\n\n'
        f"{FUTURE}\n\n"
        f'if "." in __name__:  # in a package\n    from .{RUNTIME_MODULE} import *\n'
        f"else:\n    from {RUNTIME_MODULE} import *"
    )


def chart_source(program: Program, taken: str = "") -> str:
    """The statements that define `TABLES`, below the runtime. Its name `taken` has gained an underscore.

    So does a function of the chart's that would replace one of the runtime's.
    """
    generator = CodeGenerator(program)
    clashes = {taken} if taken else set()
    text = "# --- The chart.\n\n" + _printed(tree.Declare(TABLES, generator.new_tables()))
    for section in generator.sections():
        clashes |= runtime_names() & {each.name for each in section.pieces if isinstance(each, tree.Function)}
        if section.pieces:
            printed = numbered_sites([_printed(each) for each in section.pieces], _printer)
            text += f"\n\n# --- {section.title}\n\n" + "".join(printed)
    text = re.sub(r"\n{4,}", "\n\n\n", text).rstrip()
    return renamed(text, {name: f"{name}_" for name in clashes})


def _printed(piece: Piece) -> str:
    text = "\n".join(_printer.piece(piece))
    return f"\n\n{text}\n\n\n" if isinstance(piece, tree.Function) else f"{text}\n"


def _host_class(program: Program, name: str) -> str:
    """The stub's protocol must exist when the game runs, so that the game can import it."""
    lines = [
        f"class {name}Host(object):",
        f'    """What the chart needs of the game. {program.key}.pyi makes this a protocol."""',
    ]
    if summary := host_summary(program):
        lines += ["", *(f"    {_printer.comment(line)}" for line in summary)]
    return "\n".join(lines)


def class_source(program: Program, name: str, base: str, binding: str) -> str:
    """`binding` is the statement in the class that ties it to its chart."""
    notes = [f"    {_printer.comment(line)}" for line in textwrap.wrap(program.note, 96)]
    lines = [f"class {name}({base}):", *notes, f"    {binding}"]
    methods = method_names(program)
    for event in program.events:
        if event.name in methods:
            lines += ["", *_method(event, methods[event.name])]
    return "\n".join(lines)


def _method(event: Event, name: str) -> list[str]:
    fields = [each.name for each in event.fields]
    if all(map(is_plain, fields)):
        parameters = "".join(f", {each}=None" for each in fields)
        arguments = "".join(f", {each}={each}" for each in fields)
    else:
        parameters = arguments = ", **fields"
    return [
        f"    def {name}(self{parameters}):",
        f"        return self.send({python_literal(event.name)}{arguments})",
    ]
