"""The `init python` blocks of an export: the runtime, and each chart's class and tables.

The code is held in string literals, which Python compiles itself. As the body of a block, Ren'Py would read
it word by word and rewrite it for rollback, which is slow, and only an instance needs rollback.
"""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from exporters.python import chart_source, class_source
from exporters.python.plain_source import plain_source
from exporters.python.runtime import FUTURE, runtime_source
from exporters.renpy.aliases import aliases
from exporters.renpy.names import RUNTIME_FILE, RUNTIME_STORE, slug, store_name
from exporters.renpy.runtime import MODULES
from exporters.renpy.text import python_string
from exporters.shared_runtime import ProjectEvents, version_of
from model.compiler.codegen.python_printer import python_literal
from model.compiler.program import Program
from model.script.nodes import Menu, Say, StageDirection, Vary, Wait, statements_in
from model.storage.cache.results import KeptQuery

_PREAMBLE = f"""{FUTURE}

import json
import sys
import time
import weakref

# A save finds a class by this name. Python 2 needs it as bytes.
__name__ = str("store." + STORE)

# Or else loading a save would play the last choice again, under the rules of a chart that may have changed.
renpy.store._greedy_rollback = False

# Only an instance takes part in rollback. The engine behind it gets Python's ordinary types.
RollbackList, RollbackObject = renpy.store.list, renpy.store.object"""

_RUNTIME_BLOCK = """\
# A large game's first launch can take many minutes, which Ren'Py would take for an infinite loop. A
# developer's game shortens the limit again during init, and any game does at its first screen.
python early hide:
    renpy.not_infinite_loop(21600)
    renpy.game.post_init.append(lambda: renpy.not_infinite_loop(21600))

init -999 python hide:
    source = {source}
    # Charts that each carry this version compile it once between them.
    if "cuechart {version}" not in renpy.session:
        filename, line = renpy.get_filename_line()
        renpy.session["cuechart {version}"] = compile("\\n" * line + source, filename, "exec", 0, True)
    names = python_dict(renpy=renpy, STORE="{store}", VERSION="{version}")
    eval(renpy.session["cuechart {version}"], names)
"""

_VERSION_CHECK = """\
init -998 python hide:
    found = getattr(getattr(renpy.store, "{store}", None), "VERSION", None)
    if found != "{version}":
        problem = "is missing" if found is None else "is version " + found
        raise Exception(
            "{key}.rpy needs version {version} of {file}, which " + problem + ". "
            "Export the whole project again with one version of Cuechart."
        )
"""


@cache
@KeptQuery
def renpy_runtime_source() -> str:
    """The engine, and what joins it to Ren'Py. Needs the names `renpy`, `STORE` and `VERSION`."""
    folder = files("exporters.renpy.runtime")
    modules = (plain_source(folder.joinpath(f"{name}.py").read_text("utf-8")) for name in MODULES)
    parts = [_PREAMBLE, runtime_source(), *modules, "install_runtime(STORE)"]
    return re.sub(r"\n{4,}", "\n\n\n", "\n\n\n".join(parts))


@cache
def runtime_version() -> str:
    return version_of(_RUNTIME_BLOCK + renpy_runtime_source())


def runtime_block(store: str) -> str:
    """Puts `define_chart` and the runtime's classes in the store."""
    source = _string_literal(renpy_runtime_source())
    return _RUNTIME_BLOCK.format(source=source, store=store, version=runtime_version())


def version_check_block(key: str) -> str:
    return _VERSION_CHECK.format(key=key, store=RUNTIME_STORE, file=RUNTIME_FILE, version=runtime_version())


def project_block(events: ProjectEvents) -> str:
    def rows(items: list[str]) -> str:
        return "".join(f"\n            {each}," for each in items) + ("\n        " if items else "")

    renames = [f"{python_string(old)}: {python_string(new)}" for old, new in events.former_names.items()]
    return (
        f"\ninit -999 python:\n    {RUNTIME_STORE}.define_project(\n"
        f"        keys=[{rows([python_string(each) for each in events.keys])}],\n"
        f"        events=[{rows([python_string(each) for each in events.known])}],\n"
        f"        former_names={{{rows(renames)}}},\n    )\n"
    )


def chart_blocks(program: Program, runtime_store: str) -> str:
    key = program.key
    interface, tables = (_chart_literal(each) for each in (_interface_source(program), chart_source(program)))
    return (
        f'init -998 python:\n    {runtime_store}.define_chart("{key}", {interface})\n\n'
        f"init -998 python:\n    {store_name(key)}.chart.define_tables({tables})\n"
    )


def _interface_source(program: Program) -> str:
    unusual = (key for key in (*program.phrases, *program.directions) if slug(key) != key)
    slugs = "".join(f'\n    {python_literal(key)}: "{slug(key)}",' for key in unusual)
    renamed = ", ".join(f"{python_literal(k)}: {python_literal(v)}" for k, v in aliases(program).items())
    watched = ", ".join(map(python_literal, _watched_scenes(program)))
    npc = class_source(program, "Npc", "SavedCharacter", "_chart = chart")
    return (
        f"# Ids that cannot be part of a name\nSLUGS = {{{slugs}}}\n\n"
        f"# What the game calls the names that are Ren'Py's own\nALIASES = {{{renamed}}}\n\n"
        f"# The scenes whose waits the play label sits out\nWATCHED_SCENES = [{watched}]\n\n\n{npc}"
    )


def _watched_scenes(program: Program) -> Iterator[str]:
    """A scene with nothing to show is behaviour. It may loop for ever, so the game gives it its time."""
    for state in program.states.values():
        kinds = {type(each) for each in statements_in(state.blocks.get("scene", ()))}
        if Wait in kinds and kinds & {Say, Vary, Menu, StageDirection}:
            yield state.id


def _string_literal(source: str) -> str:
    """Its first line is the one after the opening quotes."""
    escaped = source.replace("\\", "\\\\").replace("'''", "\\'\\'\\'")
    return f"'''\n{escaped}\n'''"


def _chart_literal(source: str) -> str:
    """Ren'Py rewrites `__name` even inside strings, and a designer's text may have one."""
    return _string_literal(source).replace("__", "_\\x5f")
