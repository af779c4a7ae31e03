"""The play label: a real say statement for each line, and real menus for the choices.

A save finds its place by the label before its line or menu. If that was deleted, Ren'Py goes back to
`.next`, and the character carries on from there.
"""

from collections.abc import Iterator

from exporters.renpy.directions import direction_statements
from exporters.renpy.menus import MenuPlanner
from exporters.renpy.names import instance_name, line_name, play_label, slug, store_name
from exporters.renpy.speakers import speaker_clauses
from exporters.renpy.text import (
    choice_caption,
    is_settled_at_run_time,
    locked_caption,
    script_string,
    to_markup,
)
from model.compiler.codegen.python_printer import PythonPrinter
from model.compiler.program import CompiledPhrase, CompiledTransition, Parts, Program

_CHECKPOINT = """\
    # Loading a save goes back no further than this, so the event that was just sent is not sent again.
    if not renpy.in_fixed_rollback():
        $ renpy.checkpoint(hard=False)"""


def say_statement(program: Program, line: CompiledPhrase, parts: Parts, is_prompt: bool) -> str:
    """A prompt waits for a click only when its menu does not follow at once."""
    who, arguments = speaker_clauses(program, line)
    if is_prompt:
        who = who or ["narrator"]
        arguments.insert(0, f'interact=not {store_name(program.key)}.is_due("line_{slug(line.id)}")')
    statement = " ".join([*who, script_string(to_markup(program.key, line, parts))])
    return f"{statement} ({', '.join(arguments)})" if arguments else statement


def play_script(program: Program) -> str:
    key, store, planner = program.key, store_name(program.key), MenuPlanner(program)
    blocks = [
        f"label {play_label(key)}(current_cuechart={instance_name(key)}):\n{_CHECKPOINT}\n    jump .next",
        f"label .next:\n    $ {store}.perform(current_cuechart)",
        f"label .performed:\n    $ {store}.performed(current_cuechart)\n    jump .next",
        "label .done:\n    return",
        _label("choices", *_menu(program, "choices", planner.general_menu())),
    ]
    menus = list(planner.scene_menus())
    prompted = {each.prompt: each for each in menus}
    for line in program.phrases.values():
        if not line.is_choice and not line.is_reason:
            name, menu = f"line_{slug(line.id)}", prompted.get(line.id)
            statement = say_statement(program, line, line.parts, menu is not None)
            said = [*_value_comments(line), f"{statement} id {line_name(key, line.id)}"]
            blocks.append(_label(name, *(_menu(program, name, menu.choices, *said) if menu else said)))
    for menu in menus:
        if not menu.prompt:
            name = f"menu_{slug(menu.id)}"
            blocks.append(_label(name, *_menu(program, name, menu.choices)))
    for direction in program.directions.values():
        blocks.append(_label(f"direction_{slug(direction.id)}", *direction_statements(key, direction)))
    return "\n\n".join(blocks)


def _label(name: str, *body: str) -> str:
    return "\n    ".join([f"label .{name}:", *body, "jump .next"])


def _value_comments(phrase: CompiledPhrase) -> Iterator[str]:
    if is_settled_at_run_time(phrase.parts):
        yield PythonPrinter().comment(phrase.words)
        return
    for key, value in zip(phrase.keys, phrase.values, strict=True):
        yield PythonPrinter().comment(f"{key} is {value.text}")


def _menu(program: Program, name: str, choices: list[CompiledTransition], *prompt: str) -> list[str]:
    items = [line for each in choices for line in _items(program, each)]
    body = [*prompt, f'set {store_name(program.key)}.left_out("{name}")', *items]
    return ["menu:", *(f"    {line}" for line in body)] if choices else []


def _items(program: Program, transition: CompiledTransition) -> Iterator[str]:
    key, store, name = program.key, store_name(program.key), slug(transition.id)
    choice = program.phrases[transition.id]
    yield from _value_comments(choice)
    yield f'{script_string(choice_caption(key, choice, {}))} if {store}.offered("{name}"):'
    yield f'    $ {store}.pick("{name}")'
    if transition.reason:
        reason = program.phrases[transition.reason]
        yield from _value_comments(reason)
        yield f"{script_string(locked_caption(key, choice, reason, {}))} if False:"
        yield "    pass"
