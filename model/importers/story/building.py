"""Makes a chart of a story: its scenes inside one state, from which an event leads to each passage."""

from collections.abc import Iterator, Sequence

from model import limits
from model.chart import Chart, Event, Script, ScriptLine, State, Transition, Variable
from model.chart.ids import declared_id, derived_id
from model.errors import InputError
from model.importers.declarations import declare_from_use
from model.importers.imported import Imported
from model.importers.registry import ImportJob
from model.importers.story.drawing import draw_story
from model.importers.story.ids import identify_lines, identify_scenes, ids_notice
from model.importers.story.names import START_VARIABLE
from model.importers.story.passages import Story
from model.importers.story.scenes import ENDING, WHOLE_STORY, Scene, ScenePlan
from model.script.scope import Names
from model.script.syntax.triggers import format_event
from model.script.typecheck.elements import check_element


def build_chart(story: Story, job: ImportJob) -> Imported:
    """The passages must have different names. Ids are kept from `job.previous`."""
    if not story.passages:
        reason, origin = story.refusals[0] if story.refusals else ("holds no story", None)
        raise InputError(reason, None, f"{origin.file}, line {origin.line}" if origin else "")
    plan, key = ScenePlan(story), job.key
    _require_limits(plan.scenes)
    plan.scenes.sort(key=lambda each: each is not plan.beginning[0])
    scripts = identify_lines(plan.scenes, key, job.previous)
    names = [each.name for each in plan.scenes]
    ids = dict(zip(names, identify_scenes(names, scripts, key, job.previous), strict=True))
    first, action = plan.beginning
    whole = State(
        id=derived_id(key, "story"), name=WHOLE_STORY, initial=(ids[first.name],), start=_script(action)
    )
    states = [
        State(
            id=ids[scene.name],
            name=scene.name,
            parent=whole.id,
            kind="scene",
            scene=script,
            note=scene.passages[0].note[: limits.TEXT_BYTES],
            colour=scene.passages[0].colour,
        )
        for scene, script in zip(plan.scenes, scripts, strict=True)
    ]
    chart = Chart(key=key, initial=(whole.id,), note=story.note[: limits.TEXT_BYTES])
    chart = chart.put(whole, *states, *story.declarations, *_starts(plan, whole.id, ids))
    chart = chart.put(*_ending(key, whole.id, [ids[each.name] for each in plan.scenes if each.can_end]))
    if any(each.entries for each in plan.scenes):
        chart = chart.put(
            Variable(id=declared_id("variables", START_VARIABLE), name=START_VARIABLE, type="text")
        )
    owned = (x.but(state=ids[each.name]) for each in plan.scenes for y in each.passages for x in y.variables)
    chart = chart.put(*owned)
    chart = declare_from_use(chart, states, chart)
    chart = draw_story(chart, whole.id, {ids[each.name]: each.passages[0] for each in plan.scenes})
    notices = [*story.notices, *([ids_notice(job.previous, chart)] if job.previous else [])]
    return Imported(chart, tuple(notices), errors=tuple(_errors(chart, plan.scenes, states)))


def _require_limits(scenes: Sequence[Scene]) -> None:
    for scene in scenes:
        for line in scene.lines:
            if max(len(line.text) + 4 * line.depth, len(line.note)) > limits.TEXT_BYTES:
                place = f"{line.origin.file}, line {line.origin.line}"
                raise InputError("is too long for a line of a scene, or its note; split it", None, place)


def _script(action: str) -> Script:
    return (ScriptLine(text=action),) if action else ()


def _starts(plan: ScenePlan, whole: str, ids: dict[str, str]) -> Iterator[Event | Transition]:
    # An arrow for `cave` also hears `cave.pool`, so the longer name goes first.
    for name in sorted(plan.entrances, key=lambda each: -each.count(".")):
        scene, action = plan.entrances[name]
        yield Event(id=declared_id("events", name), name=name)
        yield Transition(
            id=derived_id(whole, "start", name),
            source=whole,
            targets=(ids[scene.name],),
            trigger=format_event(name),
            actions=_script(action),
            local=True,
        )


def _ending(key: str, whole: str, sources: Sequence[str]) -> Iterator[State | Transition]:
    """It is inside the story's state, so that events still start passages afterwards."""
    ending = State(id=derived_id(key, "ending"), name=ENDING, parent=whole, kind="final")
    if sources:
        yield ending
    for source in sources:
        yield Transition(id=derived_id(source, "done"), source=source, targets=(ending.id,), trigger="done")


def _errors(chart: Chart, scenes: Sequence[Scene], states: Sequence[State]) -> Iterator[InputError]:
    names = Names(chart)
    for scene, state in zip(scenes, states, strict=True):
        found: dict[int, str] = {}
        for result in check_element(state, names).results.values():
            for each in result.diagnostics:
                found.setdefault(each.span.line, each.message)
        for number, message in sorted(found.items()):
            line = scene.lines[number]
            if line.text.startswith("??"):
                message = line.text.rpartition(" ?? ")[2].rpartition(
                    " (" + " ".join(line.origin.file.split())
                )[0]
            source = " ".join(line.origin.source.split())[:200]
            yield InputError(f"{message} {source}", line.origin.file, f"line {line.origin.line}")
