"""The engine in JavaScript: its primitives, its core as printed, and its facade."""

import re
from functools import cache
from importlib.resources import files

from exporters.js.names import js_literal
from exporters.js.printer import HELPERS, JavaScriptPrinter, identifier
from exporters.shared_runtime import ProjectEvents, version_of
from exporters.targets import GENERATED, SHARED_STEM
from model.compiler.codegen import tree
from model.compiler.codegen.printer import bracketed, indented
from model.compiler.codegen.routine import RUNTIME_FUNCTIONS
from model.compiler.subset.modules import engine_core, engine_link

RUNTIME_STEM = f"{SHARED_STEM}.esm"
"""No key has a dot. A leading underscore would hide the file from some web hosts."""
RUNTIME_FILE = f"{RUNTIME_STEM}.js"
PUBLIC_CLASSES = ("Fault", "SnapshotError", "World")
_PROJECT_SUPPORT = ("requireVersion", "addProjectEvents", "addChartClass")
_DEFINITION = re.compile(r"^(?:function|const|class) ([\w$]+)", re.MULTILINE)
_TEXT_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*"|//.*')
_NAME = re.compile(r"(?<![\w$.])[A-Za-z_][\w$]*")


def handwritten(name: str) -> str:
    return files("exporters.js").joinpath(name).read_text("utf-8")


def names_used(source: str) -> set[str]:
    return set(_NAME.findall(_TEXT_OR_COMMENT.sub("", source)))


def character_members() -> set[str]:
    body = handwritten("facade.js").partition("class Character")[2].partition("\n}")[0]
    return set(re.findall(r"^    (?:get )?(\w+)\(", body, re.MULTILINE))


def _printed(module: tree.Module) -> str:
    printer = JavaScriptPrinter()
    paragraphs = [printer.comments(module.description), *map(printer.definition, module.definitions)]
    return "\n\n".join("\n".join(each) for each in paragraphs if each)


@cache
def engine_source() -> str:
    """With no imports or exports, so that it can also stand in a page."""
    return "\n\n".join(
        [handwritten("primitives.js"), *map(_printed, engine_core()), handwritten("facade.js")]
    )


@cache
def chart_imports() -> frozenset[str]:
    """What a chart's own code may take from the runtime."""
    defined = (tree.name_of(each) for module in engine_core() for each in module.definitions)
    names = {each for each in defined if each in RUNTIME_FUNCTIONS or re.match(r"add_|[A-Z][a-z]", each)}
    return frozenset({*map(identifier, names), *HELPERS, "Character", *_PROJECT_SUPPORT})


@cache
def link_code() -> str:
    """The live link, which needs `link_imports`."""
    by_hand = (handwritten(f"link/{name}.js").rstrip() for name in ("connection", "stand_ins", "game"))
    return "\n\n".join([*map(_printed, engine_link()), *by_hand])


def link_imports() -> list[str]:
    defined = _DEFINITION.findall(engine_source() + handwritten("project_support.js"))
    return sorted(names_used(link_code()).intersection(defined))


@cache
def _code() -> str:
    exported = sorted({*chart_imports(), *PUBLIC_CLASSES, "engineForLink"})
    for_link = [
        "// For the live link's development file.",
        "function engineForLink() {",
        *indented([bracketed("return {", link_imports(), "};")]),
        "}",
    ]
    parts = [handwritten("project_support.js"), "\n".join(for_link), bracketed("export {", exported, "};")]
    return "\n\n".join([engine_source(), *parts])


@cache
def runtime_version() -> str:
    return version_of(_code())


def runtime_source() -> str:
    """The runtime's module, without the projects' events."""
    return (
        f"// {GENERATED}\n// The runtime that the charts in this folder share. Ship it with them.\n\n"
        f'const VERSION = "{runtime_version()}";\n\n{_code()}\n'
    )


def format_project_events(events: ProjectEvents) -> str:
    """A name to a line, so that version control can merge it."""
    keys = bracketed("[", [js_literal(key) for key in events.keys], "]")
    known = "".join(f"    {js_literal(name)},\n" for name in events.known)
    former = "".join(f"    [{js_literal(k)}, {js_literal(v)}],\n" for k, v in events.former_names.items())
    return f"addProject({keys}, [\n{known}], [ // Former names\n{former}]);"
