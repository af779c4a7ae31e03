"""Lowers a weave: each choice holds what follows it, and its loose end goes to the next gather."""

from dataclasses import dataclass, field, replace

from model.importers.ink.lowering import counts
from model.importers.ink.lowering.expressions import Evaluator
from model.importers.ink.lowering.frames import Frame
from model.importers.ink.lowering.operators import negation
from model.importers.ink.lowering.statements import lower_statements
from model.importers.ink.steps import (
    Block,
    Branching,
    Case,
    Goto,
    Label,
    Offering,
    Refusal,
    Stop,
    Tagging,
    is_spacing,
)
from model.importers.ink.syntax.nodes import Comment, Content, Gather, InkChoice
from model.importers.story.code import constant, joined
from model.importers.story.passages import UnsupportedError


@dataclass
class _Point:
    """A choice or a gather, with all that is below it as far as the next at its level."""

    node: InkChoice | Gather
    note: str
    content: Content = field(default_factory=list)


def lower_content(content: Content, frame: Frame) -> Block:
    """For what stands in braces, or in a function. Neither has gathers."""
    if frame.place.function and (point := next(filter(_is_point, content), None)):
        return [Refusal(point.origin, "Ink allows no choice or gather in a function.")]
    return _weave(content, frame, None)[0]


def lower_weave(content: Content, frame: Frame, after: Label | None, ending: Goto | Stop) -> Block:
    """`after` is the gather that collects its loose ends."""
    steps, gathered = _weave(content, frame, after)
    return [*steps, ending, *gathered]


def _is_point(node: object) -> bool:
    return isinstance(node, InkChoice | Gather)


def _points(content: Content) -> tuple[Content, list[_Point]]:
    top, points = Content(), list[_Point]()
    for node in content:
        above = points[-1].content if points else top
        if isinstance(node, InkChoice | Gather) and (not points or node.depth <= points[0].node.depth):
            notes: list[str] = []
            while above and isinstance(last := above[-1], Comment) and isinstance(node, InkChoice):
                notes.insert(0, last.text)
                above.pop()
            points.append(_Point(node, "\n".join(notes)))
        else:
            above.append(node)
    return top, points


def _weave(content: Content, frame: Frame, after: Label | None) -> tuple[Block, Block]:
    """What runs on into whatever follows it, and the gathers that only a jump can reach."""
    top, points = _points(content)
    shared, places = frame.shared, frame.shared.places.by_node
    first = steps = lower_statements(top, frame)
    gathered, waiting, has_choices = Block(), Block(), False
    followers, following = [], after
    for point in reversed(points):
        followers.append(following)
        following = shared.label(places[point.node]) if isinstance(point.node, Gather) else following
    for point in points:
        node, following = point.node, followers.pop()
        if isinstance(node, InkChoice):
            steps += _choice(node, point, frame, following)
            has_choices = True
            continue
        if has_choices:
            steps += [] if steps is first else [Stop(node.origin, "done", is_added=True)]
            gathered += waiting
            steps, waiting, has_choices = gathered, [], False
        steps += [shared.label(places[node]), *counts.record_visit(shared, places[node], node.origin)]
        inner, below = _weave(point.content, frame, following)
        steps += inner
        waiting += below
        if not followers and after and not any(map(_is_point, point.content)):
            steps.append(Goto(node.origin, after, is_added=True))
    if steps is not first:
        steps.append(Stop(points[-1].node.origin, "done", is_added=True))
    return first, gathered + waiting


def _choice(node: InkChoice, point: _Point, frame: Frame, after: Label | None) -> Block:
    shared, place, origin = frame.shared, frame.shared.places.by_node[node], node.origin
    body = [] if node.is_fallback else counts.record_turn(shared, origin)
    if counts.counts_choices(frame):
        body.append(shared.variables.assign(origin, counts.choice_count(frame), constant(0)))
    body += [shared.label(place), *counts.record_visit(shared, place, origin)]
    # The start of its words is played twice, and a sequence in it moves on both times.
    body += lower_statements(node.start, replace(frame, is_repeated=True))
    is_loose = after and not any(map(_is_point, point.content))
    ending = Goto(origin, after, is_added=True) if after and is_loose else Stop(origin, "done", is_added=True)
    body += lower_weave([*node.taken, *point.content], frame, after, ending)
    offer = Offering(origin, [], [], None, body, is_fallback=node.is_fallback, note=point.note)
    evaluator = Evaluator(replace(frame, is_repeated=True), origin, Block())
    try:
        _word(node, offer, evaluator)
        _guard(node, offer, evaluator)
    except UnsupportedError as error:
        offer.parts, offer.guard = [origin.source], None
        return [Refusal(origin, str(error)), offer]
    if not counts.counts_choices(frame):
        return [*evaluator.steps, offer]
    offer.guard = offer.guard and evaluator.kept(offer.guard, node)
    counting = counts.increment(shared, origin, counts.choice_count(frame))
    counted = [Branching(origin, [Case(offer.guard, counting, origin)])] if offer.guard else counting
    return [*evaluator.steps, offer, *counted]


def _word(node: InkChoice, offer: Offering, evaluator: Evaluator) -> None:
    block = lower_statements([*node.start, *node.offered], replace(evaluator.frame, is_quoted=True))
    tags = [each.text.value for each in block if isinstance(each, Tagging)]
    if not all(isinstance(each, str) for each in tags):
        raise UnsupportedError("A choice's tag cannot hold a value.")
    offer.tags = [*map(str, tags)]
    offer.parts = evaluator.quoted(
        [x for x in block if not (isinstance(x, Tagging) or is_spacing(x, "glue"))]
    )


def _guard(node: InkChoice, offer: Offering, evaluator: Evaluator) -> None:
    """A variable stands in for `once` where a divert can use the choice up, or script must know."""
    frame = evaluator.frame
    place = frame.shared.places.by_node[node]
    tests = evaluator.truths(node.conditions)
    offer.is_conditional = bool(tests)
    is_asked = node.is_fallback or counts.counts_choices(frame)
    if not node.is_sticky and (is_asked or "diverted to" in frame.shared.facts.of("asked", place)):
        tests.insert(0, negation(counts.was_seen(frame.shared, place)))
    else:
        offer.is_once = not node.is_sticky
    offer.guard = joined("and", tests) if tests else None
