"""Imports `NAME.scene.txt` as a chart of one scene, which starts at once and then finishes."""

from collections.abc import Iterator, Sequence
from itertools import count

from model.chart import Chart, State, Transition
from model.chart.ids import derived_id, new_id
from model.errors import InputError
from model.importers.declarations import declare_from_use
from model.importers.imported import Imported
from model.importers.line_matching import match_lines
from model.importers.prose import ConvertedLine, KnownNames, convert_prose
from model.importers.registry import ImportJob, source_stem
from model.script.scope import Names
from model.script.typecheck.elements import check_element
from model.script.typed_values import checked_text
from model.storage.spreadsheets.encodings import decode, guess_notices
from model.wording import counted, listed

_ENDING = "Finished"


def read_scene_text(text: str, known: KnownNames) -> list[ConvertedLine]:
    """A whole scene's lines, without the blank ones at its end."""
    lines = convert_prose(text, known, whole=True)
    while lines and not lines[-1].text.strip():
        lines.pop()
    if not lines:
        raise InputError("is empty; write the scene in it first")
    for line in lines:
        try:
            checked_text(line.text)
        except InputError as error:
            raise InputError(error.cause, None, f"line {line.number}") from error
    return lines


def import_file(job: ImportJob) -> Imported:
    """The lines keep the ids and notes that they have in the previous import."""
    text, encoding = decode(job.data, job.encoding)
    lines = read_scene_text(text, KnownNames())
    previous, numbers = _previous_scene(job), count()
    script = match_lines(
        previous.scene if previous else (),
        [line.text for line in lines],
        new_id if previous else lambda: derived_id(job.key, "line", str(next(numbers))),
    )
    name = " ".join(source_stem(job.path).replace("/", " ").split())
    scene = State(
        id=previous.id if previous else derived_id(job.key, "scene"),
        name=name if name not in ("", _ENDING) else "Scene",
        kind="scene",
        scene=script,
    )
    ending = State(id=derived_id(job.key, "ending"), name=_ENDING, kind="final")
    done = Transition(id=derived_id(job.key, "done"), source=scene.id, targets=(ending.id,), trigger="done")
    chart = Chart(key=job.key, initial=(scene.id,)).put(scene, ending, done)
    chart = declare_from_use(chart, [scene], chart)
    notices = [*guess_notices(text, encoding), *_conversions(lines), *_errors(chart, scene, lines)]
    if previous:
        before, after = ({line.id for line in each.scene if line.id} for each in (previous, scene))
        kept = counted(len(before & after), "line")
        notices.append(f"Ids: {kept} kept, {len(after - before)} new and {len(before - after)} gone.")
    return Imported(chart, tuple(notices))


def _previous_scene(job: ImportJob) -> State | None:
    states = job.previous.states if job.previous else {}
    scenes = [each for each in states.values() if each.kind == "scene"]
    return states.get(derived_id(job.key, "scene")) or (scenes[0] if len(scenes) == 1 else None)


def _conversions(lines: Sequence[ConvertedLine]) -> Iterator[str]:
    for change, words in (("narration", "narration"), ("choice", "choices")):
        if numbers := [str(line.number) for line in lines if line.change == change]:
            yield f"Read as {words}: {'line' if len(numbers) == 1 else 'lines'} {listed(numbers, most=12)}."


def _errors(chart: Chart, scene: State, lines: Sequence[ConvertedLine]) -> Iterator[str]:
    for result in check_element(scene, Names(chart)).results.values():
        for each in result.diagnostics:
            yield f"Line {lines[each.span.line].number} has an error. {each.message}"
