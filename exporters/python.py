"""`--to python`: one readable file that needs only the standard library."""

import builtins
import keyword
import re
import sys
import textwrap

from exporters.engine_source import FUTURE, engine_source
from exporters.naming import APART, class_name, event_methods, keep_apart
from exporters.targets import GENERATED, Export, Job
from model.chart import Event
from model.compiler.listing import Listing
from model.compiler.program import Program
from model.compiler.python_dialect import PythonDialect
from model.engine.machine import Machine

_KEYWORDS = {*keyword.kwlist, "print", "exec"}
_dialect = PythonDialect()


def export(job: Job) -> Export:
    program = job.program
    name, engine = class_name(program.key), engine_source()
    if re.search(rf"\b{name}\b", engine):
        if hasattr(builtins, name):
            name += "Chart"
        else:
            engine = re.sub(rf"\b{name}\b", f"{name}_", engine)
    base, tables, fault, snapshot_error = (
        f"{each}_" if each == name else each for each in ("Machine", "Tables", "Fault", "SnapshotError")
    )
    usage = _usage(program.key, name)
    parts = [
        f"# -*- coding: utf-8 -*-\n# {GENERATED}\n"
        f'"""The character {program.key}. The engine comes first; the chart and its class are at the end.\n\n'
        + "".join(f"    {line}\n" for line in usage.splitlines())
        + f'"""\n\n{FUTURE}\n\n__all__ = [str(name) for name in ("{name}", "{fault}", "{snapshot_error}")]',
        engine.rstrip(),
        chart_source(program, tables),
        class_source(program, name, base),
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


def chart_source(program: Program, tables_class: str = "Tables") -> str:
    """The statements that define `TABLES`. They go below `engine_source()`."""
    listing = Listing(program, _dialect)
    text = f"# --- The chart.\n\nTABLES = {tables_class}{_dialect.literal(listing.header)}\n"
    for title, statements in listing.sections():
        if statements:
            spaced = (f"\n{each}\n\n" if each.startswith("def ") else f"{each}\n" for each in statements)
            text += f"\n# {title}\n" + "".join(spaced).replace("\n\n\n", "\n\n")
    sites = "".join(f"\n    {_dialect.literal(site)}," for site in listing.routines.sites)
    return f"{text}\n# Where a fault is reported\nSITES = [{sites}\n]"


def class_source(program: Program, name: str, base: str = "Machine") -> str:
    notes = [f"    {_dialect.comment(line)}" for line in textwrap.wrap(program.note, 96)]
    lines = [f"class {name}({base}):", *notes, "    _tables = TABLES"]
    methods = event_methods(program, {*dir(Machine), *_KEYWORDS})
    for event in program.events:
        if event.name in methods:
            lines += ["", *_method(event, methods[event.name])]
    return "\n".join(lines)


def _method(event: Event, name: str) -> list[str]:
    fields = [each.name for each in event.fields]
    if all(each.isascii() and each not in _KEYWORDS for each in fields):
        taken, given = ("".join(f", {f}={value or f}" for f in fields) for value in ("None", ""))
    else:
        taken = given = ", **fields"
    return [
        f"    def {name}(self{taken}):",
        f"        return self.send({_dialect.literal(event.name)}{given})",
    ]
