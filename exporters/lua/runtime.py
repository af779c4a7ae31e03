"""The engine in Lua: its primitives, its core as printed, and its facade."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from importlib.resources import files

from exporters.inliner import with_calls_inlined
from exporters.lua.printer import LuaPrinter, lua_literal
from exporters.shared_runtime import ProjectEvents, version_of
from exporters.targets import GENERATED, SHARED_STEM
from model.compiler.codegen import tree
from model.compiler.codegen.printer import bracketed, indented
from model.compiler.codegen.routine import RUNTIME_FUNCTIONS
from model.compiler.subset.modules import engine_core

RUNTIME_MODULE = f"_{SHARED_STEM}"
"""No key begins with an underscore."""
RUNTIME_FILE = f"{RUNTIME_MODULE}.lua"
RUNTIME_FOOTER = "\nreturn engine\n"
_TEXT_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*"|--.*')
_NAME = re.compile(r"(?<![\w:])(?<![^.]\.)[A-Za-z_]\w*")
_NAMES_TO_A_LINE = 3


def handwritten(name: str) -> str:
    return files("exporters.lua").joinpath(f"{name}.lua").read_text("utf-8")


def facade_methods() -> set[str]:
    return set(re.findall(r"function (?:Character:|Class\.)(\w+)", handwritten("facade")))


def names_used(source: str) -> set[str]:
    return set(_NAME.findall(_TEXT_OR_COMMENT.sub("", source)))


def imports(names: Collection[str]) -> Iterator[str]:
    for group in _groups(names):
        yield f"local {', '.join(group)} = {', '.join(f'engine.{each}' for each in group)}"


def _groups(names: Collection[str]) -> Iterator[list[str]]:
    ordered = sorted(names)
    return (ordered[start : start + _NAMES_TO_A_LINE] for start in range(0, len(ordered), _NAMES_TO_A_LINE))


def printed(module: tree.Module) -> str:
    printer = LuaPrinter()
    named = [
        each
        for each in module.definitions
        if not isinstance(each, tree.Record) or any(f.default for f in each.fields)
    ]
    forward = [f"local {', '.join(group)}" for group in _groups([tree.name_of(each) for each in named])]
    paragraphs = [printer.comments(module.description), forward, *map(printer.definition, module.definitions)]
    return "\n\n".join("\n".join(each) for each in paragraphs if each)


def _locals_of(source: str) -> set[str]:
    declared = re.findall(r"^local (?:function (\w+)|([\w, ]+))", source, re.MULTILINE)
    return {
        name for function, names in declared for name in [function, *names.replace(",", " ").split()] if name
    }


@cache
def _parts() -> list[str]:
    facade = with_calls_inlined(handwritten("facade"), engine_core(), LuaPrinter())
    return [handwritten("primitives"), *map(printed, engine_core()), facade]


@cache
def public_names() -> frozenset[str]:
    """What a chart's own code may take from the engine."""
    builders = (name for name in _locals_of(_parts()[2]) if name.startswith("add_") or name[0].isupper())
    helpers = {"abs", "floor", "floor_divide", "max", "min", "modulo", "type", "character_class"}
    return frozenset({*RUNTIME_FUNCTIONS, *builders, *helpers} - {"write_log"})


def chained_blocks(parts: Sequence[str], given: Collection[str], wanted: frozenset[str]) -> str:
    """Lua allows 200 locals at once, so each part is a block that hands its names on through `engine`.

    That table has the `given` names beforehand, and the `wanted` ones afterwards.
    """
    blocks, known = [], set(given)
    used = [names_used(each) for each in parts]
    for number, part in enumerate(parts):
        own = _locals_of(part)
        exports = [
            f"{', '.join(f'engine.{n}' for n in group)} = {', '.join(group)}"
            for group in _groups(own & wanted.union(*used[number + 1 :]))
        ]
        title, _, body = part.strip().partition("\n\n")
        lines = [*imports(used[number] & known - own), "", *body.splitlines(), "", *exports]
        blocks.append("\n".join([title, "do", *indented(lines), "end"]).replace("do\n\n", "do\n", 1))
        known |= own
    return "\n\n".join(blocks)


@cache
def shared_names() -> frozenset[str]:
    """What a project's runtime lets the live link take: all that is not private to one part."""
    *engine, _facade = _parts()
    return public_names().union(name for part in engine for name in _locals_of(part) if name[0] != "_")


@cache
def runtime_source(names: frozenset[str]) -> str:
    """Defines the local table `engine`, with at least these names."""
    return f"local engine = {{}}\n\n{chained_blocks(_parts(), (), names)}"


@cache
def _shared_code() -> str:
    return f"{runtime_source(shared_names())}\n\n{handwritten('project_support')}"


@cache
def runtime_version() -> str:
    return version_of(_shared_code())


@cache
def shared_source() -> str:
    """The runtime as a module of its own, without the projects' events and `RUNTIME_FOOTER`."""
    return (
        f"-- {GENERATED}\n-- The runtime that the charts in this folder share. Ship it with them.\n\n"
        f'local VERSION = "{runtime_version()}"\n{_shared_code()}'
    )


def format_project_events(events: ProjectEvents) -> str:
    """A name to a line, so that version control can merge it."""
    keys = bracketed("{", [lua_literal(key) for key in events.keys], "}")
    known = "".join(f"    {lua_literal(name)},\n" for name in events.known)
    former_names = "".join(
        f"    [{lua_literal(old)}] = {lua_literal(new)},\n" for old, new in events.former_names.items()
    )
    return f"add_project({keys}, {{\n{known}}}, {{ -- Former names\n{former_names}}})"
