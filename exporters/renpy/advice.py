"""The lines to paste into a game's script."""

from exporters.renpy.names import instance_name, play_label
from model.chart import ZERO, Command, Query
from model.compiler.program import Program
from model.compiler.python_dialect import PythonDialect

_literal = PythonDialect().literal


def advice(program: Program) -> str:
    needs = [f"default {v.name} = {_literal(v.default)}" for v in program.variables.values() if v.game]
    functions = [
        *(
            f"    def {_signature(q)}:\n        return {_literal(q.default)}"
            for q in program.queries.values()
        ),
        *(f"    def {_signature(each)}:\n        pass" for each in program.commands.values()),
    ]
    if functions:
        needs += ["init python:", *functions]
    if needs:
        needs = ["# Once, unless the game has these already. A command may also be a label.", *needs, ""]
        needs.append("# Inside a label, wherever the character takes part:")
    npc = instance_name(program.key)
    use = [f"$ {npc}.{_first_input(program)}", f"call {play_label(program.key)}"]
    return "\n".join([*needs, *use, f"# Time passes only when you say so: $ {npc}.tick()"])


def _signature(declaration: Query | Command) -> str:
    return f"{declaration.name}({', '.join(each.name for each in declaration.parameters)})"


def _first_input(program: Program) -> str:
    for event in program.events[:1]:
        fields = "".join(f", {each.name}={_literal(ZERO[each.type])}" for each in event.fields)
        return f"send({_literal(event.name)}{fields})"
    return "tick()"
