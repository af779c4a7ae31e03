"""Lowers a whole story, again and again until it knows its variables' types and what must be counted."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from model.errors import InputError
from model.importers.ink.lowering import counts
from model.importers.ink.lowering.diverts import flow_frame, inner_label
from model.importers.ink.lowering.expressions import Evaluator
from model.importers.ink.lowering.frames import Frame, Shared
from model.importers.ink.lowering.lists import ListTable
from model.importers.ink.lowering.menus import MenuBuilder
from model.importers.ink.lowering.places import Places
from model.importers.ink.lowering.variables import Facts
from model.importers.ink.lowering.weave import lower_content, lower_weave
from model.importers.ink.lowering.wording import gather_lines
from model.importers.ink.steps import Block, Gosub, Goto, Offering, Step, Stop, steps_in
from model.importers.ink.syntax.nodes import (
    Comment,
    Definition,
    Flow,
    FunctionCall,
    Global,
    InkStory,
    ListDefinition,
    is_variable,
    walk,
)
from model.importers.story.passages import Origin, UnsupportedError

BEGINNING = "Beginning"
_MOST_PASSES = 30


@dataclass
class LoweredStory:
    knots: list[Block]
    """The top of the story, each knot with its stitches, and each function that is called as a section."""
    shared: Shared
    refusals: list[tuple[str, Origin]]
    written_out: list[Flow]
    """The functions that have no section: their bodies stand wherever they are called, if they are."""


def lower_story(story: InkStory) -> LoweredStory:
    places = Places(story)
    definitions, refusals = _definitions(story)
    flows = [each for knot in (story.top, *story.knots) for each in (knot, *knot.stitches)]
    calls = Counter(x.name for flow in flows for x in walk(flow.content) if isinstance(x, FunctionCall))
    lists: ListTable | None = ListTable([x] for x in definitions.values() if isinstance(x, ListDefinition))
    while lists:
        blank = partial(Shared, places, definitions, calls, lists, Facts(), lower_content)
        shared, knots, unset = _lowered_until_settled(story, blank)
        lists = lists.merged(shared.facts.mixtures())
    knots += shared.sections.values()
    arrivals = Counter(x.target for knot in knots for x in _every_step(knot) if isinstance(x, Goto | Gosub))
    menus = MenuBuilder(shared.variables, arrivals)
    knots = [menus.build(gather_lines(each)) for each in knots]
    sections = {each[0].origin for each in shared.sections.values()}
    written_out = [x for x in places.functions() if x.origin not in sections and x.name not in definitions]
    return LoweredStory(knots, shared, [*places.refusals, *refusals, *unset], written_out)


def _lowered_until_settled(
    story: InkStory, blank: Callable[[], Shared]
) -> tuple[Shared, list[Block], list[tuple[str, Origin]]]:
    for _ in range(_MOST_PASSES):
        shared = blank()
        known, unset = shared.facts.size, list(_start_globals(shared))
        knots = [_knot(each, shared) for each in (story.top, *story.knots) if not each.is_function]
        if shared.facts.size == known:
            shared.variables.settle_types(shared.lists)
        if shared.facts.size == known:
            return shared, knots, unset
    raise InputError(f"passes values along a chain of over {_MOST_PASSES} variables, last to first")


def _every_step(block: Block) -> Iterator[Step]:
    for step in steps_in(block):
        yield from _every_step(step.body) if isinstance(step, Offering) else [step]


def _definitions(story: InkStory) -> tuple[dict[str, Definition], list[tuple[str, Origin]]]:
    found: dict[str, Definition] = {}
    refusals = []
    for each in story.definitions:
        earlier = found.setdefault(each.name, each)
        if earlier.origin.source != each.origin.source:
            refusals.append((f"Something else is already called {each.name}.", each.origin))
    return found, refusals


def _start_globals(shared: Shared) -> Iterator[tuple[str, Origin]]:
    frame = Frame(shared, shared.places.top, shared.places.top, names_constants=False)
    declared = list(filter(is_variable, shared.definitions.values()))
    variables = [shared.variables.declare(x.name, x.name, is_own=True, note=x.note) for x in declared]
    for definition, variable in zip(declared, variables, strict=True):
        try:
            if isinstance(definition, ListDefinition):
                value = shared.lists.start_of(definition)
            else:
                assert isinstance(definition, Global)
                value = Evaluator(frame, definition.origin, []).value(definition.value)
            if value.value is None:
                raise UnsupportedError("A variable must start as a constant.")
            shared.variables.start(variable, shared.variables.fitted(variable, value).value)
        except UnsupportedError as error:
            yield str(error), definition.origin


def _knot(knot: Flow, shared: Shared) -> Block:
    steps = Block()
    for flow in (knot, *knot.stitches):
        place, origin = shared.places.by_node[flow], flow.origin
        label, frame = shared.label(place), flow_frame(shared, place)
        label.names = label.names if flow.name else (BEGINNING,)
        steps += [label, *counts.record_visit(shared, place, origin)]
        steps += [inner_label(shared, place)] if counts.is_counted(shared, place) else []
        ending: Stop | Goto = Stop(origin, "done", is_added=True)
        if flow.name and flow.stitches and all(isinstance(each, Comment) for each in flow.content):
            first = shared.places.by_node[flow.stitches[0]]
            ending = (
                ending if flow.stitches[0].parameters else Goto(origin, shared.label(first), is_added=True)
            )
        steps += lower_weave(flow.content, frame, None, ending)
    return steps
