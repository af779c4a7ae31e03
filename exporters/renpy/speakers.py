"""The Ren'Py character behind each speaker."""

from keyword import iskeyword

from exporters.renpy.names import RESERVED, slug, store_name
from exporters.renpy.text import escape_markup, python_string
from model.chart import Speaker
from model.compiler.program import Program


def character_problem(speaker: Speaker) -> str:
    """Why the speaker's Ren'Py character cannot start a say statement, or nothing. Only a name may."""
    names = speaker.renpy_character.strip().split(".")
    plain = all(each.isidentifier() and not iskeyword(each) and not each.startswith("__") for each in names)
    if names == [""] or (plain and names[0] not in RESERVED):
        return ""
    return (
        f'The Ren\'Py character of {speaker.name} is "{speaker.renpy_character}", which cannot speak a line. '
        "Give the name that the game defines it under, such as e, or leave it empty."
    )


def who_expression(program: Program, speaker: Speaker) -> str:
    return speaker.renpy_character.strip() or f"{store_name(program.key)}.speaker_{slug(speaker.id)}"


def speakers_block(program: Program) -> str:
    """Not `define`, which would make the chart's store one that Ren'Py tracks for rollback."""
    lines = []
    for speaker in program.speakers:
        if not speaker.renpy_character.strip():
            colour = f', color="{speaker.colour}"' if speaker.colour else ""
            lines.append(
                f"    {who_expression(program, speaker)} = Character({_name(program, speaker)}{colour})"
            )
    return "\n".join(["init python:", *lines]) if lines else ""


def _name(program: Program, speaker: Speaker) -> str:
    name = speaker.display or speaker.name
    if "【" not in name and not any(speaker.id in each for each in program.translations.values()):
        return f"_({python_string(escape_markup(name))})"
    # Ren'Py translates a name by its text, and only once in a game. Two charts may share a speaker.
    call = f"{store_name(program.key)}.speaker_name({python_string(speaker.id)}, {python_string(name)})"
    return f"{python_string(call)}, dynamic=True"
