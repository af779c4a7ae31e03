"""The live link's development scripts: its protocol as printed, and those that are written by hand."""

from functools import cache

from exporters.godot.literals import gdscript_literal
from exporters.godot.printer import GDScriptPrinter, with_tabs
from exporters.godot.runtime import character_members, handwritten_scripts, module_paragraphs, runtime_version
from exporters.godot.symbols import link_symbols
from exporters.targets import GENERATED
from model.compiler.static_types import typed_link

LINK_FOLDER = ".link"
"""Within the add-on. Godot exports nothing from a folder whose name begins with a point."""
_PROTOCOL_FILE = "protocol.gd"


def link_script_names() -> list[str]:
    return sorted([*handwritten_scripts("link"), _PROTOCOL_FILE])


@cache
def link_script(name: str) -> str:
    source = _protocol() if name == _PROTOCOL_FILE else handwritten_scripts("link")[name]
    return f"# {GENERATED}\n{source}"


def _protocol() -> str:
    printer = GDScriptPrinter(character_members(), symbols=link_symbols())
    opening = (
        'extends "../engine.gd"\n'
        "## The game's side of the live link. It extends the engine only to have its names.\n\n"
        f"const ENGINE_VERSION := {gdscript_literal(runtime_version())}"
    )
    return with_tabs("\n\n\n".join([opening, *module_paragraphs(printer, typed_link())])) + "\n"
