"""`--to renpy`: one script to drop into a game, and a file for each language."""

from exporters.renpy.advice import advice
from exporters.renpy.cast import character_problem, definitions
from exporters.renpy.code import python_block
from exporters.renpy.dialogue import play_script
from exporters.renpy.names import RESERVED, instance_name, store_name
from exporters.renpy.translations import translation_files, with_plain_languages
from exporters.targets import GENERATED, Export, Job
from model.compiler.program import Program
from model.errors import InputError
from model.script.internal_events import internal_events


def export(job: Job) -> Export:
    """Given a project's own folder, it writes into `game`."""
    program = with_plain_languages(job.program, job.path)
    for problem in filter(None, map(character_problem, program.speakers)):
        raise InputError(problem, job.path)
    for language in RESERVED & program.translations.keys():
        cause = f'has a language called "{language}", a word that Ren\'Py reserves; rename its PO file'
        raise InputError(cause, job.path)
    inside = "game/" if (job.folder / "game").is_dir() else ""
    files = {f"{program.key}.rpy": _script(program), **translation_files(program, job.folder / inside)}
    encoded = {inside + name: text.encode() for name, text in files.items()}
    lines_to_paste = advice(program, internal_events(job.resolved, program.blocks))
    return Export(encoded, lines_to_paste, job.unusable_translations)


def _script(program: Program) -> str:
    key = program.key
    parts = [
        f"# {GENERATED}\n# The character {key}. Its dialogue comes first, and then the code that runs it.",
        f"default -999 {instance_name(key)} = {store_name(key)}.Npc()",
        "\n".join(definitions(program)),
        play_script(program),
        python_block(program),
    ]
    return "\n\n".join(filter(None, parts))
