"""The engine as one piece of source text, valid in Python 2.7 and 3."""

import re
from functools import cache
from importlib.resources import files

from exporters.inlining import with_calls_inlined
from exporters.python.plain_source import plain_source
from model.compiler.codegen import tree
from model.compiler.codegen.python_printer import PythonPrinter
from model.compiler.subset.modules import engine_core
from model.engine import facade

FUTURE = "from __future__ import division, unicode_literals"


def _by_hand(name: str) -> str:
    return plain_source(files("model.engine").joinpath(f"{name}.py").read_text("utf-8"))


def _printed(module: tree.Module) -> str:
    printer = PythonPrinter()
    paragraphs = [printer.comments(f"--- {module.description}"), *map(printer.definition, module.definitions)]
    return "\n\n\n".join(map("\n".join, paragraphs))


@cache
def runtime_source() -> str:
    """Needs `FUTURE` above it."""
    core = engine_core()
    outside = (
        with_calls_inlined(_by_hand(f"facade/{name}"), core, PythonPrinter()) for name in facade.MODULES
    )
    parts = [_by_hand("errors"), _by_hand("primitives"), *map(_printed, core), *outside]
    return re.sub(r"\n{4,}", "\n\n\n", "\n\n\n".join(parts))
