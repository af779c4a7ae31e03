"""Lowers sequences, cycles and shuffles: to a line's variants where those fit, or else to a counter."""

from model.importers.ink.lowering.counts import increment
from model.importers.ink.lowering.frames import Frame
from model.importers.ink.lowering.wording import as_words, has_words
from model.importers.ink.steps import Block, Branching, Case, Output, Spacing, is_spacing
from model.importers.ink.syntax.nodes import Alternatives
from model.importers.story.code import Code, call, constant, operation
from model.importers.story.passages import UnsupportedError

_MOST_SHUFFLED = 50
_ZERO, _ONE, _TWO = constant(0), constant(1), constant(2)


def lower_alternatives(node: Alternatives, frame: Frame, is_whole_line: bool) -> Block:
    bodies = [frame.shared.lower(each, frame) for each in node.elements]
    is_own_line = not (frame.is_repeated or frame.is_quoted) and (is_whole_line or node.is_shuffled)
    if is_own_line and (variants := _variants(node, bodies)):
        return variants
    steps, place = _shuffled(node, frame) if node.is_shuffled else _in_turn(node, frame)
    otherwise = [] if node.ending == "once" else bodies.pop()
    numbered = (Case(operation(place, "==", constant(n)), x, node.origin) for n, x in enumerate(bodies, 1))
    cases = [each for each in numbered if each.body or otherwise]
    return [*steps, Branching(node.origin, cases, otherwise)] if cases else otherwise


def _variants(node: Alternatives, bodies: list[Block]) -> Block:
    """Nothing, unless each element is just one line of words."""
    order = {("stopping", False): "sequence", ("cycle", False): "cycle", ("cycle", True): "shuffle"}
    is_block = all(
        len(x) > 2 and is_spacing(x[0], "newline") and is_spacing(x[-1], "newline") for x in bodies
    )
    splits = [as_words(each[1:-1] if is_block else each) for each in bodies]
    variants = [each[1] for each in splits if each and not each[0] and has_words(each[1])]
    if len(variants) < len(bodies) or (node.ending, node.is_shuffled) not in order:
        return []
    line = Output(node.origin, [], order=order[node.ending, node.is_shuffled], variants=variants)
    return [Spacing(node.origin, "newline"), line, Spacing(node.origin, "newline")] if is_block else [line]


def _counter(node: Alternatives, frame: Frame, word: str, most: int) -> Code:
    name = f"{frame.place.name or 'beginning'}_{word}"
    return frame.shared.variables.typed("int", (node, word), name, minimum=0, maximum=most)


def _in_turn(node: Alternatives, frame: Frame) -> tuple[Block, Code]:
    """The steps that move it on, and the number of the element that is due, from 1."""
    count = len(node.elements)
    if node.ending != "cycle":
        place = _counter(node, frame, "sequence", count + (node.ending == "once"))
        return increment(frame.shared, node.origin, place), place
    place = _counter(node, frame, "cycle", count)
    following = operation(operation(place, "%", constant(count)), "+", _ONE)
    return [frame.shared.variables.assign(node.origin, place, following)], place


def _shuffled(node: Alternatives, frame: Frame) -> tuple[Block, Code]:
    """Draws one of those that are left, and counts past those that are used, which have a bit each."""
    count, origin = len(node.elements) - (node.ending == "stopping"), node.origin
    if count > _MOST_SHUFFLED:
        raise UnsupportedError(f"A shuffle of over {_MOST_SHUFFLED} must be plain lines, outside any choice.")
    place, drawn = _counter(node, frame, "shuffle", count + 1), _counter(node, frame, "drawn", count)
    used = _counter(node, frame, "used", 2 ** (count + 1))

    def assign(variable: Code, value: Code) -> Block:
        return [frame.shared.variables.assign(origin, variable, value)]

    def when(test: Code, body: Block, otherwise: Block) -> Block:
        return [Branching(origin, [Case(test, body, origin)], otherwise)]

    draw = assign(place, call("random", "int", _ONE, operation(constant(count), "-", drawn)))
    for number in range(1, count + 1):
        is_used = operation(operation(operation(used, "//", constant(2**number)), "%", _TWO), "==", _ONE)
        is_passed = operation(operation(place, ">=", constant(number)), "and", is_used)
        draw += when(is_passed, increment(frame.shared, origin, place), [])
    draw += assign(used, operation(used, "+", operation(_TWO, "**", place)))
    draw += increment(frame.shared, origin, drawn)
    is_spent = operation(drawn, "==", constant(count))
    if node.ending == "cycle":
        return when(is_spent, assign(drawn, _ZERO) + assign(used, _ZERO), []) + draw, place
    return when(is_spent, assign(place, constant(count + 1)), draw), place
