"""`--to renpy`: a script for the chart, a file for each language and, in a project, the shared runtime."""

from exporters.renpy.live_link import link_files as link_files
from exporters.renpy.names import RESERVED, RUNTIME_FILE, RUNTIME_STORE, instance_name, store_name
from exporters.renpy.play_script import play_script
from exporters.renpy.python_blocks import (
    chart_blocks,
    project_block,
    runtime_block,
    runtime_version,
    version_check_block,
)
from exporters.renpy.speakers import character_problem, speakers_block
from exporters.renpy.translations import translation_files, with_plain_languages
from exporters.renpy.usage_snippet import advice
from exporters.shared_runtime import requirement, runtime_file
from exporters.targets import GENERATED, Export, Job
from model.compiler.program import Program
from model.errors import InputError
from model.script.internal_events import internal_events
from model.storage.disk import is_folder


def export(job: Job) -> Export:
    """Given a project's own folder, it writes into `game`."""
    program = with_plain_languages(job.own_program, job.path)
    for problem in filter(None, map(character_problem, program.speakers)):
        raise InputError(problem, job.path)
    for language in RESERVED & program.translations.keys():
        cause = f'has a language called "{language}", a word that Ren\'Py reserves; rename its PO file'
        raise InputError(cause, job.path)
    inside = "game/" if is_folder(job.folder / "game") else ""
    files = {f"{program.key}.rpy": _script(program, job.shares_runtime)}
    files |= translation_files(program, job.folder / inside)
    encoded = {inside + name: text.encode() for name, text in files.items()}
    runtime = inside + RUNTIME_FILE
    shared = {runtime: _runtime_script(job, runtime)} if job.shares_runtime else {}

    def lines_to_paste() -> str:
        return advice(program, internal_events(job.resolved, program.blocks))

    return Export(encoded | shared, lines_to_paste, job.unusable_translations, shared=frozenset(shared))


def _script(program: Program, shares_runtime: bool) -> str:
    key = program.key
    header = f"# {GENERATED}\n# The character {key}. Its dialogue comes first, then the code that runs it."
    if shares_runtime:
        header += f"\n# {requirement(RUNTIME_FILE, runtime_version())}"
        code = [version_check_block(key), chart_blocks(program, RUNTIME_STORE)]
    else:
        code = [chart_blocks(program, store_name(key)), runtime_block(store_name(key))]
    parts = [
        header,
        f"default -999 {instance_name(key)} = {store_name(key)}.Npc()",
        speakers_block(program),
        play_script(program),
        "\n".join(code),
    ]
    return "\n\n".join(filter(None, parts))


def _runtime_script(job: Job, name: str) -> bytes:
    header = f"# {GENERATED}\n# Version {runtime_version()} of the runtime that the charts beside it share."
    return runtime_file(job, name, f"{header}\n\n{runtime_block(RUNTIME_STORE)}", "#", project_block)
