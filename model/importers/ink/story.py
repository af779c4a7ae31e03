"""Imports a `.ink` file with those that it includes, or the folder of one story."""

from collections.abc import Iterator

from model.chart import Command, Declaration, Parameter
from model.chart.ids import declared_id, derived_id
from model.errors import InputError
from model.importers.imported import Imported
from model.importers.ink.files import StoryReader
from model.importers.ink.lowering.externals import declare_externals
from model.importers.ink.lowering.story import lower_story
from model.importers.ink.script.glue import LineEnds
from model.importers.ink.script.passages import PassageWriter
from model.importers.ink.script.sections import arrange, drop_needless_elses
from model.importers.ink.syntax.nodes import Flow, source_lines
from model.importers.registry import ImportJob
from model.importers.story.building import build_chart
from model.importers.story.passages import Story


def import_file(job: ImportJob) -> Imported:
    try:
        story = _translate(StoryReader(job))
    except RecursionError as error:
        raise InputError("nests its choices, conditions and functions too deeply; flatten some") from error
    return build_chart(story, job)


def _translate(reader: StoryReader) -> Story:
    lowered = lower_story(reader.story)
    knots, shared = lowered.knots, lowered.shared
    line_ends = LineEnds(knots, shared.variables)
    drop_needless_elses(knots)
    arrange(knots)
    writer = PassageWriter(knots, shared.names)
    story = Story(writer.passages(), refusals=lowered.refusals)
    story.declarations = [
        *shared.lists.declarations(),
        *shared.variables.declarations(),
        *declare_externals(shared),
        *_tag(writer.tag_command),
    ]
    story.notices = [*reader.notices, *shared.notices, *shared.names.notices()]
    for menu in line_ends.missed:
        place = f"{menu.origin.file}, line {menu.origin.line}"
        story.notices.append(
            f"{place}: the line above this menu ends there, though glue joins it to the fallback."
        )
    if writer.tag_command:
        story.notices.append(
            f"A tag that has no line of its own, or holds a value, is the command {writer.tag_command}."
        )
    _choose_start(story)
    story.note = "\n\n".join(filter(None, [story.note, *_function_notes(lowered.written_out)]))
    return story


def _function_notes(functions: list[Flow]) -> Iterator[str]:
    if functions:
        yield "These functions of the story are written out wherever it calls them."
    for function in functions:
        yield "\n".join(
            filter(None, [function.note, function.origin.source, *source_lines(function.content)])
        )


def _tag(name: str) -> Iterator[Declaration]:
    if name:
        key = declared_id("commands", name)
        yield Command(
            id=key, name=name, parameters=(Parameter(id=derived_id(key, "0"), name="text", type="text"),)
        )


def _choose_start(story: Story) -> None:
    """A beginning that only diverts needs no scene."""
    top, *others = story.passages
    if len(top.lines) != 1 or top.runs_on:
        return
    if top.lines[0].link in ("jump", "leave") and not top.lines[0].text:
        story.passages, story.start, story.note = others, top.lines[0].target, top.lines[0].note
    elif top.lines[0].text == "-> end" and others:
        story.notices.append(
            "The story has no beginning above its knots, so send a knot's event to start there."
        )
