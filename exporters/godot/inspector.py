"""Constants from which the character node builds its part of Godot's inspector, where no chart runs."""

from collections.abc import Mapping

from exporters.godot.literals import gdscript_literal
from model.chart import Variable
from model.compiler.codegen.printer import indented
from model.compiler.program import Program


def inspector_constants(program: Program) -> list[str]:
    """A Godot scene stores ids, so that it outlasts a rename."""
    settings = {each.name: _described(each, program) for each in program.settings}
    variants = {each.name: {"id": each.id, "values": each.values} for each in program.variants.values()}
    needs_host = bool(program.queries) or any(each.game for each in program.variables.values())
    return [
        f"const KEY := {gdscript_literal(program.key)}",
        f"const NEEDS_HOST := {gdscript_literal(needs_host)}",
        *_constant("SETTINGS", settings),
        *_constant("VARIANTS", variants),
    ]


def _described(setting: Variable, program: Program) -> dict[str, object]:
    enum = program.enums.get(setting.type.removeprefix("set of "))
    described = {
        "id": setting.id,
        "type": setting.type if enum is None else "option" if setting.type == enum.name else "set",
        "default": setting.default,
        "minimum": setting.minimum,
        "maximum": setting.maximum,
        "options": enum and {each.name: each.id for each in enum.options},
    }
    return {key: value for key, value in described.items() if value is not None}


def _constant(name: str, entries: Mapping[str, object]) -> list[str]:
    rows = [f"{gdscript_literal(key)}: {gdscript_literal(value)}," for key, value in entries.items()]
    return [f"const {name} := {{", *indented(rows), "}"] if rows else [f"const {name} := {{}}"]
