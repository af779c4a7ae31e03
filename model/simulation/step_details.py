"""Describes a step's microsteps, queries and fault as rows of text."""

from collections.abc import Iterator
from typing import NamedTuple

from model.engine.facade.cues import Line
from model.simulation.playable import PlayableChart
from model.simulation.playthrough import Send
from model.simulation.steps import DURING, Microstep, Step
from model.simulation.wording import call_text, change_text, cue_text, rounded_text, states_text
from model.wording import abridged, and_more

_MAX_SHOWN = 200


class StepDetail(NamedTuple):
    kind: str
    """The icon's kind: a state, a trigger's kind, a line, a variable and so on."""
    text: str
    element: str = ""
    microstep: int | None = None


def details_of(playable: PlayableChart, step: Step) -> list[StepDetail]:
    queries = playable.program.queries
    details = [
        detail._replace(microstep=number)
        for number, each in enumerate(step.microsteps[:_MAX_SHOWN])
        for detail in _details(playable, each)
    ]
    details += _overflow_note(len(step.microsteps))
    for query, args, answer in step.asked[:_MAX_SHOWN]:
        details.append(
            StepDetail("query", f"{call_text(queries[query].name, args)} gave {rounded_text(answer)}", query)
        )
    details += _overflow_note(len(step.asked))
    if step.problem:
        details.append(StepDetail("conflict", step.problem, step.fault.element if step.fault else ""))
    return details


def _overflow_note(count: int) -> list[StepDetail]:
    return [StepDetail("keyword", and_more(count - _MAX_SHOWN))] if count > _MAX_SHOWN else []


def _details(playable: PlayableChart, micro: Microstep) -> Iterator[StepDetail]:
    program = playable.program
    for transition in map(program.transitions.__getitem__, micro.transitions):
        heard = (
            f" (heard {micro.cause})" if transition.events and micro.cause not in transition.events else ""
        )
        yield StepDetail(
            "always" if transition.kind in ("default", "jump") else transition.kind,
            transition.name + heard,
            transition.id,
        )
    if micro.beat in playable.scene_lines and micro.beat not in program.phrases:
        yield StepDetail("keyword", playable.scene_lines[micro.beat].text, micro.beat)
    if micro.cause == DURING:
        yield StepDetail("after", f"each {program.tick}")
    if micro.exits:
        yield StepDetail("state", f"Leaves {states_text(playable, micro.exits)}", micro.exits[0])
    # Lines are listed below as cues. Other actions are shown as source, as they may have no visible effect.
    for key in micro.transitions:
        actions = () if program.transitions[key].in_scene else playable.chart.transitions[key].actions
        if written := [each.text.strip() for each in actions if not each.id and each.text.strip()]:
            yield StepDetail("keyword", f"Runs {'; '.join(written)}", key)
    if micro.entries:
        yield StepDetail("state", f"Enters {states_text(playable, micro.entries)}", micro.entries[-1])
    for cue in micro.cues:
        owner = playable.source_of(cue.id) if isinstance(cue, Line) else ""
        yield StepDetail("line" if owner else "command", cue_text(cue), owner)
    yield from (StepDetail("variable", change_text(playable, each), each.variable) for each in micro.changes)
    yield from (StepDetail("keyword", f"log: {each}") for each in micro.logs)


def summary_of(playable: PlayableChart, step: Step) -> str:
    if step.problem or (isinstance(step.input, Send) and step.quiet):
        return step.problem or "ignored"
    changes = [change_text(playable, each) for micro in step.microsteps for each in micro.changes]
    logs = [f"log: {each}" for micro in step.microsteps for each in micro.logs]
    return " · ".join(abridged([*map(cue_text, step.cues), *changes, *logs], 12))
