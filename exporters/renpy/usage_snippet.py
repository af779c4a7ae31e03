"""The lines to paste into a game's script."""

from exporters.renpy.aliases import aliases
from exporters.renpy.example_event import example_event
from exporters.renpy.names import instance_name, play_label
from exporters.renpy.text import escape_mangling
from model.chart import Command, Query
from model.compiler.codegen.python_printer import python_literal
from model.compiler.declarations import given_default
from model.compiler.program import Program
from model.script.naming import numbered
from model.script.option_values import game_form


def advice(program: Program, internal_events: frozenset[str]) -> str:
    lines = _definitions(program)
    if lines:
        lines += ["", "# Inside a label, wherever the character takes part:"]
    npc = instance_name(program.key)
    if event := example_event(program, internal_events):
        name, fields = event
        arguments = "".join(f", {field}={_literal(value)}" for field, value in fields.items())
        lines.append(f"$ {npc}.send({_literal(name)}{arguments})")
    lines += [f"call {play_label(program.key)}", f"# Time passes only when you say so: $ {npc}.tick()"]
    return "\n".join(lines)


def _definitions(program: Program) -> list[str]:
    renamed = aliases(program)
    lines = [
        f"default {renamed.get(each.name, each.name)} = {_literal(game_form(each.default, each.type))}"
        for each in program.variables.values()
        if each.game
    ]
    functions = [
        _function(q, renamed, f"return {_literal(game_form(q.default, q.type))}")
        for q in program.queries.values()
    ]
    functions += [
        _function(each, renamed, _command_body(program, each)) for each in program.commands.values()
    ]
    if functions:
        lines += ["init python:", *functions]
    if not lines:
        return []
    notes = [f"# The name {name} is taken in Ren'Py, so here it is {new}." for name, new in renamed.items()]
    return ["# Once, unless the game has these already. A command may also be a label.", *notes, *lines]


def _command_body(program: Program, command: Command) -> str:
    if not command.task or not command.result:
        return "task.done()  # now or later" if command.task else "pass"
    result = given_default(Query(id="result", name="result", type=command.result), program.enums.values())
    return f"task.done({_literal(game_form(result, command.result))})  # now or later"


def _function(declaration: Query | Command, renamed: dict[str, str], body: str) -> str:
    names = [each.name for each in declaration.parameters]
    if isinstance(declaration, Command) and declaration.task:
        names = ["task", *(numbered(each, {"task", *names}) if each == "task" else each for each in names)]
    parameters = ", ".join(names)
    return f"    def {renamed.get(declaration.name, declaration.name)}({parameters}):\n        {body}"


def _literal(value: object) -> str:
    return escape_mangling(python_literal(value))
