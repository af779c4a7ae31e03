"""The files in a game's `tl` folder."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from exporters.renpy.names import line_name
from exporters.renpy.play_script import say_statement
from exporters.renpy.text import choice_caption, locked_caption, python_string
from exporters.targets import GENERATED
from model.compiler.program import Parts, Program
from model.errors import InputError
from model.project.renpy_assets import TRANSLATION_SUFFIX
from model.storage.cache.tracing import Query
from model.storage.disk import names_in


def with_plain_languages(program: Program, path: Path | None) -> Program:
    """A `translate` statement takes only an identifier, so `sr@latin` is `sr_latin` in the game."""
    originals: dict[str, str] = {}
    for language in program.translations:
        plain = language.replace("@", "_")
        if (other := originals.setdefault(plain, language)) != language:
            cause = f"has the languages {other} and {language}, which are both {plain} to Ren'Py"
            raise InputError(f"{cause}; rename one of the PO files", path)
    translations = {plain: program.translations[name] for plain, name in originals.items()}
    locales = {name.replace("@", "_"): each for name, each in program.locales.items()}
    return replace(program, translations=translations, locales=locales)


def translation_files(program: Program, game: Path) -> dict[str, str]:
    """By path within `game`. The file of a language that was removed is emptied."""
    # Not KEY.rpy, which is where Ren'Py itself would put translations of the export.
    name = program.key + TRANSLATION_SUFFIX
    files = {f"tl/{each}/{name}": _translation(program, each, x) for each, x in program.translations.items()}
    removed = _other_languages(game / "tl", name, tuple(program.translations))
    return {f"tl/{each}/{name}": f"# {GENERATED}\n" for each in removed} | files


@Query
def _other_languages(folder: Path, name: str, languages: tuple[str, ...]) -> list[str]:
    return [
        each for each in names_in(folder) if each not in languages and os.path.exists(folder / each / name)
    ]


def _translation(program: Program, language: str, texts: Mapping[str, Parts]) -> str:
    """Covers untranslated lines too, or Ren'Py would generate blocks that later clash with ours."""
    blocks = [f"# {GENERATED}"]
    prompts = {beat.id for state in program.states.values() for beat in state.beats if beat.is_prompt}
    for line in program.phrases.values():
        if not line.is_choice and not line.is_reason:
            statement = say_statement(program, line, texts.get(line.id, line.parts), line.id in prompts)
            blocks.append(f"translate {language} {line_name(program.key, line.id)}:\n    {statement}")
    captions = zip(_captions(program, {}), _captions(program, texts), strict=True)
    strings = [f"    old {python_string(old)}\n    new {python_string(new)}" for old, new in captions]
    if strings:
        blocks += [f"translate {language} strings:", *strings]
    return "\n\n".join(blocks) + "\n"


def _captions(program: Program, texts: Mapping[str, Parts]) -> Iterator[str]:
    for choice in program.phrases.values():
        if choice.is_choice:
            yield choice_caption(program.key, choice, texts)
            if reason := program.transitions[choice.id].reason:
                yield locked_caption(program.key, choice, program.phrases[reason], texts)
