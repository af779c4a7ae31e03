"""The Python of an export: the engine, the chart and the runtime, in a store of their own."""

import re
from functools import cache
from importlib.resources import files

from exporters.python import chart_source, class_source
from exporters.python.plain_source import plain_source
from exporters.python.runtime import FUTURE, runtime_source
from exporters.renpy.aliases import aliases
from exporters.renpy.names import store_name, tag
from exporters.renpy.runtime import MODULES
from exporters.renpy.text import python_string, unmangled
from model.compiler.program import Program

_OPENING = f"""{FUTURE}

import json
import weakref

# Or else loading a save would play the last choice again, under the rules of a chart that may have changed.
renpy.store._greedy_rollback = False

# Only an instance takes part in rollback. The engine behind it gets Python's ordinary types.
_constant = True
RollbackList, RollbackObject = list, object
for name in ("dict", "list", "object", "range", "set", "sorted", "str"):
    globals().pop(name, None)
__renpy__dict__, __renpy__list__, __renpy__set__ = dict, list, set"""


@cache
def _glue_source() -> str:
    folder = files("exporters.renpy.runtime")
    return "\n\n".join(plain_source(folder.joinpath(f"{name}.py").read_text("utf-8")) for name in MODULES)


def python_source(program: Program) -> str:
    tags = "".join(f'\n    {python_string(key)}: "{tag(key)}",' for key in program.phrases if tag(key) != key)
    renamed = ", ".join(f"{python_string(k)}: {python_string(v)}" for k, v in aliases(program).items())
    parts = [
        _OPENING,
        runtime_source().rstrip(),
        unmangled(chart_source(program)),
        f"# Ids that cannot be part of a name\nTAGS = {{{tags}}}",
        f"# What the game calls the names that are Ren'Py's own\nALIASES = {{{renamed}}}",
        _glue_source().rstrip(),
        unmangled(class_source(program, "Npc", "SavedCharacter")),
    ]
    return re.sub(r"\n{4,}", "\n\n\n", "\n\n\n".join(parts))


def python_block(program: Program) -> str:
    body = "".join(f"    {line}\n" if line else "\n" for line in python_source(program).split("\n"))
    return f"init -999 python in {store_name(program.key)}:\n{body}"
