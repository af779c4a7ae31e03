"""The add-on: the engine as printed, with its primitives, and the scripts that are written by hand."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files
from itertools import groupby

from exporters.godot.literals import gdscript_literal
from exporters.godot.names import NO_MEMBER_NAMES, declared_names
from exporters.godot.printer import GDScriptPrinter, with_tabs
from exporters.godot.symbols import ENGINE_CLASS, engine_symbols
from exporters.shared_runtime import version_of
from exporters.targets import GENERATED
from model.compiler.codegen import tree
from model.compiler.codegen.printer import bracketed
from model.compiler.static_types import typed_engine

ADDON_FOLDER = "addons/cuechart"
CHARACTER_FILE = "character.gd"
_ENGINE_FILE = "engine.gd"
_INLINED_CALL = re.compile(r"^\t(?:return )?(\w+)\((.*)\)  # inline$", re.MULTILINE)
_UNKNOWN_VERSION = 'const _VERSION := ""'


def _engine_paragraphs(primitives: str) -> Iterator[str]:
    printer = GDScriptPrinter(declared_names(primitives))
    names = bracketed("{", [f"{gdscript_literal(each)}: true" for each in sorted(NO_MEMBER_NAMES)], "}")
    yield (
        f"class_name {ENGINE_CLASS}\nextends RefCounted\n"
        "## The statechart engine that Cuechart's simulator runs. A game uses [CuechartCharacter].\n\n"
        f"{_UNKNOWN_VERSION}\nconst _NO_MEMBER_NAMES := {names}"
    )
    yield primitives.strip()
    yield from module_paragraphs(printer, typed_engine())


def module_paragraphs(printer: GDScriptPrinter, modules: Sequence[tree.Module]) -> Iterator[str]:
    for module in modules:
        yield "\n".join(printer.comments(module.description))
        for are_constants, run in groupby(module.definitions, lambda each: isinstance(each, tree.Declare)):
            texts = ("\n".join(printer.definition(each)) for each in run)
            yield ("\n" if are_constants else "\n\n\n").join(texts)


def _flattened(function: tree.Function) -> tree.Function:
    """With the body of `run_frames` in place of its call, whose arguments have the parameters' names."""

    def block(body: tree.Body) -> tree.Body:
        return tuple(each for statement in body for each in expanded(statement))

    def expanded(statement: tree.Instruction) -> tree.Body:
        match statement:
            case tree.Perform(tree.Invoke(function=tree.Name(name="run_frames" as name))):
                return engine_symbols().functions[name].body
            case tree.Branch(cases, otherwise):
                return (tree.Branch(tuple((test, block(body)) for test, body in cases), block(otherwise)),)
        return (statement,)

    return replace(function, body=block(function.body))


def _with_calls_inlined(source: str) -> str:
    """Saves a call on each `send` and `tick`, by copying the engine's method into the facade's."""
    symbols = engine_symbols()
    functions = {symbols.member(name): each for name, each in symbols.functions.items()}
    printer = GDScriptPrinter(declared_names(source))
    return _INLINED_CALL.sub(
        lambda call: "\n".join(printer.inlined(_flattened(functions[call[1]]), call[2].split(", "))), source
    )


def handwritten_scripts(folder: str) -> dict[str, str]:
    """By file name."""
    found = files(__package__).joinpath(folder).iterdir()
    return {each.name: each.read_text("utf-8") for each in found if each.name.endswith(".gd")}


@cache
def _unversioned_scripts() -> dict[str, str]:
    package, scripts = files(__package__), handwritten_scripts("addon")
    scripts[CHARACTER_FILE] = _with_calls_inlined(scripts[CHARACTER_FILE])
    engine = "\n\n\n".join(_engine_paragraphs(package.joinpath("primitives.gd").read_text("utf-8")))
    scripts[_ENGINE_FILE] = engine + "\n"
    # GDScript would take a method of the same name as an override, and say nothing.
    if shared := declared_names(engine) & declared_names(scripts[CHARACTER_FILE]):
        raise ValueError(f"The engine and {CHARACTER_FILE} both declare {', '.join(sorted(shared))}.")
    return {name: f"# {GENERATED}\n{with_tabs(scripts[name])}" for name in sorted(scripts)}


@cache
def character_members() -> frozenset[str]:
    """All that a chart's class inherits from the add-on."""
    scripts = _unversioned_scripts()
    return frozenset(declared_names(scripts[_ENGINE_FILE] + scripts[CHARACTER_FILE]))


@cache
def runtime_version() -> str:
    scripts = _unversioned_scripts()
    return version_of(scripts[_ENGINE_FILE] + scripts[CHARACTER_FILE])


@cache
def addon_scripts() -> Mapping[str, str]:
    """By file name."""
    version = _UNKNOWN_VERSION.replace('""', gdscript_literal(runtime_version()))
    return {
        name: source.replace(_UNKNOWN_VERSION, version) for name, source in _unversioned_scripts().items()
    }
