"""The engine in C#: its core as printed, with the hand-written files in sources/."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from exporters.csharp.escape_analysis import Pooling, analyse_escapes, callbacks
from exporters.csharp.formatting import braced, paragraphs
from exporters.csharp.names import OBJECT_MEMBERS, Identifiers, literal, pascal_case
from exporters.csharp.printer import CSharpPrinter, type_name
from exporters.csharp.records import pooled_constructor, record_class
from exporters.csharp.rewriting import (
    with_empty_defaults,
    with_entries_made_only_to_record,
    with_wrappers_inlined,
)
from exporters.shared_runtime import ProjectEvents, version_of
from exporters.targets import GENERATED, SHARED_STEM
from model.compiler.codegen import tree
from model.compiler.codegen.printer import indented
from model.compiler.codegen.routine import RUNTIME_FUNCTIONS
from model.compiler.static_types import typed_engine

RUNTIME_FILE = f"_{SHARED_STEM}.cs"
"""No key begins with an underscore."""
RUNTIME_FOOTER = "        };\n    }\n}\n"
# CS1591 asks for a comment on every public member.
PRAGMAS = ("#nullable enable annotations", "#nullable disable warnings", "#pragma warning disable CS1591")
ENGINE_USINGS = ("using System;", "using static Primitives;")
_SOURCES = (
    "Character", "Views", "Cues", "Hosting", "Tasks", "World", "Chart", "Errors", "Value", "Unity",
    "LiveLink", "Primitives", "Texts", "Json", "Collections", "Variables", "Pool",
)  # fmt: skip
_BORROWERS = ("send_event", "would_take")
"""sources/Character.cs gives these an event's fields from the pool."""
_TAPED = (("record_answer", "entry"), ("snapshot_of", "return"))
"""What the live link's tapes keep."""


class Engine(NamedTuple):
    modules: list[tree.Module]
    names: dict[str, str]
    """Those in C# of its functions and constants."""
    pooling: Pooling
    callbacks: dict[str, tree.CodeType]


@cache
def engine() -> Engine:
    given = [each for module in typed_engine() for each in module.definitions]
    records = {each.name: each for each in given if isinstance(each, tree.Record)}
    functions = {each.name: each for each in given if isinstance(each, tree.Function)}

    def improved(definition: tree.Definition) -> tree.Definition:
        if isinstance(definition, tree.Function):
            inlined = with_wrappers_inlined(definition, functions)
            return with_entries_made_only_to_record(with_empty_defaults(inlined, records))
        return definition

    modules = [replace(x, definitions=tuple(map(improved, x.definitions))) for x in typed_engine()]
    names = global_names(modules, {})
    by_hand = set(re.findall(r"\bCore\.(\w+)", _handwritten()))
    builders = {x.name for x in given if isinstance(x, tree.Function) and _fills_tables(x)}
    entry_points = {*RUNTIME_FUNCTIONS, *builders, *(each for each in names if names[each] in by_hand)}
    definitions = [each for module in modules for each in module.definitions]
    pooling = analyse_escapes(definitions, entry_points, {*RUNTIME_FUNCTIONS, *_BORROWERS}, _TAPED)
    if not pooling.borrowers.issuperset(_BORROWERS):
        raise AssertionError("The engine keeps an event's fields, so Character.cs must not pool them.")
    return Engine(modules, names, pooling, callbacks(functions))


def global_names(modules: Sequence[tree.Module], earlier: Mapping[str, str]) -> dict[str, str]:
    """`earlier`, and the names in C# of these modules' functions and constants."""
    scope = Identifiers({*OBJECT_MEMBERS, "Core", "Math", "Texts", "Value", *earlier.values()})
    values = (tree.name_of(x) for each in modules for x in each.definitions if not isinstance(x, tree.Record))
    public_first = sorted(values, key=lambda name: name.startswith("_"))
    return {**earlier, **{each: scope.claim(pascal_case(each.lower())) for each in public_first}}


def _fills_tables(function: tree.Function) -> bool:
    return function.name.startswith("add_") and function.parameters[0].type.name == "Tables"


def _handwritten() -> str:
    folder = files(__package__).joinpath("sources")
    return "\n".join(folder.joinpath(f"{name}.cs").read_text("utf-8") for name in _SOURCES)


def printed(module: tree.Module, printer: CSharpPrinter) -> list[str]:
    pooling = engine().pooling
    records = [each for each in module.definitions if isinstance(each, tree.Record)]
    members = [printer.definition(each) for each in module.definitions if not isinstance(each, tree.Record)]
    constructors = [pooled_constructor(each, printer) for each in records if each.name in pooling.records]
    return paragraphs(
        printer.comments(module.description),
        *(record_class(each, printer, pooling) for each in records),
        braced("internal sealed partial class Machine", paragraphs(*constructors)) if constructors else [],
        braced("internal static partial class Core", paragraphs(*members)) if members else [],
    )


@cache
def _code() -> str:
    printer = CSharpPrinter(engine().names, engine().pooling.sites)
    printer.delegates = {each: f"{engine().names[each]}Delegate" for each in engine().callbacks}
    delegates = [
        f"private static readonly {type_name(kind)} {printer.delegates[name]} = {engine().names[name]};"
        for name, kind in engine().callbacks.items()
    ]
    core = paragraphs(
        ENGINE_USINGS,
        braced("internal static partial class Core", delegates),
        *(printed(each, printer) for each in engine().modules),
    )
    subset = "\n".join(braced("namespace Cuechart.Engine", core))
    return "\n".join(
        [
            *PRAGMAS,
            "",
            _handwritten(),
            "#nullable disable\n",
            subset,
        ]
    )


@cache
def runtime_version() -> str:
    return version_of(_code())


def version_constant() -> str:
    """A chart names it, so beside another version the compiler's error says what to do."""
    return f"ExportEveryChartAgainIfThisIsMissing_{runtime_version()}"


@cache
def runtime_source() -> str:
    """Without the projects' events and `RUNTIME_FOOTER`."""
    version = braced(
        "internal static class RuntimeVersion", [f"public const bool {version_constant()} = true;"]
    )
    projects = [
        "internal sealed partial class Project",
        "{",
        "    public static readonly Project[] All =",
        "    {",
    ]
    return "\n".join(
        [
            f"// <auto-generated>{GENERATED}</auto-generated>",
            "// The runtime that the charts in this folder share. Compile it with them.\n",
            _code(),
            "\nnamespace Cuechart.Engine\n{",
            *indented([*version, "", *projects]),
            "",
        ]
    )


def format_project_events(events: ProjectEvents) -> str:
    """A name to a line, so that version control can merge it."""
    former_names = (f"({literal(old)}, {literal(new)})," for old, new in events.former_names.items())
    arguments = [
        f"new[] {{ {', '.join(map(literal, events.keys))} }},",
        *braced("new string[]", [f"{literal(name)}," for name in events.known]),
    ]
    arguments[-1] += ","
    arguments += braced("new (string, string)[]", list(former_names))
    return "\n".join(indented(indented(indented(["new Project(", *indented(arguments)])))) + "),"
