"""The play label: a real say statement for each line, and a real menu for the choices.

A save finds its place by the label before its line. If that line was deleted, Ren'Py goes back to
`.next`, and the character carries on from there.
"""

from collections.abc import Iterator

from exporters.renpy.names import instance_name, line_name, play_label, slug, store_name
from exporters.renpy.speakers import who_expression
from exporters.renpy.text import script_string, to_markup
from model.compiler.codegen.python_printer import PythonPrinter
from model.compiler.program import CompiledPhrase, Parts, Program

_CHECKPOINT = """\
    # Loading a save goes back no further than this, so the event that was just sent is not sent again.
    if not renpy.in_fixed_rollback():
        $ renpy.checkpoint(hard=False)"""


def say_statement(program: Program, line: CompiledPhrase, parts: Parts) -> str:
    words = script_string(to_markup(program.key, line, parts))
    return f"{who_expression(program, line.speaker)} {words}" if line.speaker else words


def play_script(program: Program) -> str:
    key, store = program.key, store_name(program.key)
    blocks = [
        f"label {play_label(key)}(current_cuechart={instance_name(key)}):\n{_CHECKPOINT}\n    jump .next",
        f"label .next:\n    $ {store}.perform(current_cuechart)",
        f"label .performed:\n    $ {store}.performed(current_cuechart)\n    jump .next",
        "label .done:\n    return",
        "\n".join(["label .choices:", *_menu(program), "    jump .next"]),
    ]
    for line in program.phrases.values():
        if not line.is_choice:
            said = f"    {say_statement(program, line, line.parts)} id {line_name(key, line.id)}"
            blocks.append(
                "\n".join(
                    [f"label .line_{slug(line.id)}:", *_value_comments(line, 4), said, "    jump .next"]
                )
            )
    return "\n\n".join(blocks)


def _value_comments(phrase: CompiledPhrase, margin: int) -> Iterator[str]:
    for key, value in zip(phrase.keys, phrase.values, strict=True):
        yield " " * margin + PythonPrinter().comment(f"{key} is {value.text}")


def _menu(program: Program) -> Iterator[str]:
    store = store_name(program.key)
    if choices := _in_offered_order(program):
        yield f"    menu:\n        set {store}.elsewhere"
    for choice in choices:
        caption, name = script_string(to_markup(program.key, choice, choice.parts)), slug(choice.id)
        yield from _value_comments(choice, 8)
        yield f'        {caption} if {store}.offered("{name}"):\n            $ {store}.pick("{name}")'


def _in_offered_order(program: Program) -> list[CompiledPhrase]:
    """Each state's choices come after those of the states inside it, so one menu suits every moment."""
    places: dict[str | None, tuple[int, ...]] = {None: ()}
    for number, state in enumerate(program.states.values()):
        places[state.id] = (*places[state.parent], number)
    transitions = [each for each in program.transitions.values() if each.kind == "choice"]
    transitions.sort(key=lambda each: (*places[each.source], len(places)))
    return [program.phrases[each.id] for each in transitions]
