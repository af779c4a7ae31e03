"""All that happened in a step, in order and in words."""

from collections.abc import Iterator
from typing import NamedTuple

from model.engine.facade.cues import Line
from model.simulation.playable import Playable
from model.simulation.playthrough import Send
from model.simulation.steps import DURING, Microstep, Step
from model.simulation.wording import call_text, change_text, cue_text, states_text, value_text
from model.wording import abridged, and_more

_MOST = 200


class Detail(NamedTuple):
    kind: str
    """What sort of thing it is: a state, a trigger's kind, a line, a variable."""
    text: str
    element: str = ""
    microstep: int | None = None


def details_of(playable: Playable, step: Step) -> list[Detail]:
    queries = playable.program.queries
    details = [
        detail._replace(microstep=number)
        for number, each in enumerate(step.microsteps[:_MOST])
        for detail in _details(playable, each)
    ]
    details += _rest(len(step.microsteps))
    for query, args, answer in step.asked[:_MOST]:
        details.append(
            Detail("query", f"{call_text(queries[query].name, args)} gave {value_text(answer)}", query)
        )
    details += _rest(len(step.asked))
    if step.problem:
        details.append(Detail("conflict", step.problem, step.fault.element if step.fault else ""))
    return details


def _rest(count: int) -> list[Detail]:
    return [Detail("keyword", and_more(count - _MOST))] if count > _MOST else []


def _details(playable: Playable, micro: Microstep) -> Iterator[Detail]:
    program = playable.program
    for arrow in map(program.transitions.__getitem__, micro.arrows):
        heard = f" (heard {micro.cause})" if arrow.events and micro.cause not in arrow.events else ""
        yield Detail("always" if arrow.kind == "default" else arrow.kind, arrow.name + heard, arrow.id)
    if micro.cause == DURING:
        yield Detail("after", f"each {program.tick}")
    if micro.exits:
        yield Detail("state", f"Leaves {states_text(playable, micro.exits)}", micro.exits[0])
    # Lines are told below. The rest is shown as written, since an action may leave no trace.
    for key in micro.arrows:
        actions = playable.chart.transitions[key].actions
        if written := [each.text.strip() for each in actions if not each.id and each.text.strip()]:
            yield Detail("keyword", f"Runs {'; '.join(written)}", key)
    if micro.entries:
        yield Detail("state", f"Enters {states_text(playable, micro.entries)}", micro.entries[-1])
    for cue in micro.cues:
        owner = program.phrases[cue.id].owner if isinstance(cue, Line) else ""
        yield Detail("line" if owner else "command", cue_text(cue), owner)
    yield from (Detail("variable", change_text(playable, each), each.variable) for each in micro.changes)
    yield from (Detail("keyword", f"log: {each}") for each in micro.logs)


def summary_of(playable: Playable, step: Step) -> str:
    if step.problem or (isinstance(step.input, Send) and step.quiet):
        return step.problem or "ignored"
    changes = [change_text(playable, each) for micro in step.microsteps for each in micro.changes]
    logs = [f"log: {each}" for micro in step.microsteps for each in micro.logs]
    return " · ".join(abridged([*map(cue_text, step.cues), *changes, *logs], 12))
