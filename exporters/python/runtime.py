"""The engine as one piece of source text, valid in Python 2.7 and 3."""

import re
from functools import cache
from importlib.resources import files

from exporters.inliner import with_calls_inlined
from exporters.python.plain_source import plain_source
from exporters.shared_runtime import ProjectEvents, version_of
from exporters.targets import GENERATED, SHARED_STEM
from model.compiler.codegen import tree
from model.compiler.codegen.printer import bracketed
from model.compiler.codegen.python_printer import PythonPrinter, python_literal
from model.compiler.subset.modules import engine_core
from model.engine import facade
from model.storage.cache.results import KeptQuery

FUTURE = "from __future__ import division, unicode_literals"
ENCODING = "# -*- coding: utf-8 -*-"
OWN_FRAME = "_IS_CUECHART = True  # so that a warning can name the game's own line"
RUNTIME_MODULE = f"_{SHARED_STEM}"
"""No key begins with an underscore."""
RUNTIME_FILE = f"{RUNTIME_MODULE}.py"


def handwritten(name: str, package: str = "model.engine") -> str:
    return plain_source(files(package).joinpath(f"{name}.py").read_text("utf-8"))


def printed(module: tree.Module) -> str:
    printer = PythonPrinter()
    paragraphs = [printer.comments(f"--- {module.description}"), *map(printer.definition, module.definitions)]
    return "\n\n\n".join(map("\n".join, paragraphs))


@cache
@KeptQuery
def runtime_source() -> str:
    """Needs `FUTURE` above it."""
    core = engine_core()
    facades = (
        with_calls_inlined(handwritten(f"facade/{name}"), core, PythonPrinter()) for name in facade.MODULES
    )
    parts = [handwritten("errors"), handwritten("primitives"), *map(printed, core), *facades]
    return re.sub(r"\n{4,}", "\n\n\n", "\n\n\n".join(parts))


@cache
def runtime_names() -> frozenset[str]:
    """Its top-level classes, functions and constants."""
    return frozenset(re.findall(r"^(?:class |def )?(\w+)(?=\(| = )", runtime_source(), re.MULTILINE))


@cache
def standalone_source() -> str:
    """The runtime as a lone chart's file has it."""
    source = f"{runtime_source().rstrip()}\n\n\n{handwritten('format_1_pickles', 'exporters.python')}"
    return re.sub(r"\n{4,}", "\n\n\n", source).rstrip()


@cache
def _shared_code() -> str:
    return f"{standalone_source()}\n\n\n{handwritten('project_support', 'exporters.python')}"


@cache
def runtime_version() -> str:
    return version_of(_shared_code())


@cache
def shared_source() -> str:
    """The runtime as a module of its own, without the projects' events."""
    code = re.sub(r"\n{4,}", "\n\n\n", _shared_code())
    code = code.replace('\nVERSION = ""\n', f'\nVERSION = "{runtime_version()}"\n')
    return (
        f"{ENCODING}\n# {GENERATED}\n# mypy: ignore-errors\n"
        '"""The runtime that the charts in this folder share. Ship it with them."""\n\n'
        f"{FUTURE}\n\n{OWN_FRAME}\n\n\n{code}"
    )


def format_project_events(events: ProjectEvents) -> str:
    """A name to a line, so that version control can merge it."""
    keys = bracketed("[", [python_literal(key) for key in events.keys], "]")
    known = "".join(f"    {python_literal(name)},\n" for name in events.known)
    former_names = "".join(
        f"    {python_literal(old)}: {python_literal(new)},\n" for old, new in events.former_names.items()
    )
    return f"add_project({keys}, events=[\n{known}], former_names={{\n{former_names}}})"
