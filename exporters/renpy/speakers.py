"""The Ren'Py character behind each speaker."""

from keyword import iskeyword

from exporters.renpy.names import RESERVED, is_image_word, slug, store_name
from exporters.renpy.text import escape_markup, python_string
from model.chart import Speaker
from model.compiler.program import CompiledPhrase, Program
from model.project.renpy_assets import image_words, speaker_tag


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


def speaker_clauses(program: Program, line: CompiledPhrase) -> tuple[list[str], list[str]]:
    """What a say statement has before its words, and its arguments. Narration has neither."""
    store = store_name(program.key)
    if line.speaker_value is not None:
        value = f'"{line.keys[line.speaker_value]}_{slug(line.id)}"'
        who, image = f"{store}.speaker({value})", f"{store}.speaker_face({value})"
    elif line.speaker:
        who = who_expression(program, line.speaker)
        own = python_string(who) if line.speaker.renpy_character.strip() else "None"
        image = f"{store}.face_arguments({own}, {python_string(speaker_tag(line.speaker.name))})"
    else:
        return [], []
    attributes = [each for each in image_words([line.expression]) if is_image_word(each)]
    return [who, *attributes], [f"**{image}"] if attributes else []


def speakers_block(program: Program) -> str:
    """Not `define`, which would make the chart's store one that Ren'Py tracks for rollback."""
    lines, with_faces = [], {x.speaker.id for x in program.phrases.values() if x.speaker and x.expression}
    for speaker in program.speakers:
        if not speaker.renpy_character.strip():
            colour = f', color="{speaker.colour}"' if speaker.colour else ""
            image = f", image={python_string(speaker_tag(speaker.name))}" if speaker.id in with_faces else ""
            character = f"Character({_name(program, speaker)}{colour}{image})"
            lines.append(f"    {who_expression(program, speaker)} = {character}")
    return "\n".join(["init python:", *lines]) if lines else ""


def _name(program: Program, speaker: Speaker) -> str:
    name = speaker.display or speaker.name
    if "【" not in name and not any(speaker.id in each for each in program.translations.values()):
        return f"_({python_string(escape_markup(name))})"
    # Ren'Py translates a name by its text, and only once in a game. Two charts may share a speaker.
    call = f"{store_name(program.key)}.speaker_name({python_string(speaker.id)}, {python_string(name)})"
    return f"{python_string(call)}, dynamic=True"
