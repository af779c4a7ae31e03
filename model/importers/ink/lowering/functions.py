"""A call of an ink function becomes an expression, or its body written out, or a call of a section."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from model import limits
from model.chart.value_types import is_set
from model.importers.ink.lowering.counts import record_visit
from model.importers.ink.lowering.frames import Frame, added_label
from model.importers.ink.lowering.operators import alike
from model.importers.ink.lowering.places import Place
from model.importers.ink.steps import (
    Block,
    Branching,
    Gosub,
    Goto,
    Label,
    Output,
    Refusal,
    Remark,
    Spacing,
    Step,
    Stop,
    Tagging,
    blocks_of,
    is_blank,
    is_spacing,
    reads_of,
    steps_in,
    writes_of,
)
from model.importers.ink.syntax.nodes import (
    Alternatives,
    Assignment,
    Expression,
    Flow,
    FunctionCall,
    Reference,
    walk,
)
from model.importers.story.code import Code, conditional, constant
from model.importers.story.passages import Origin, UnsupportedError
from model.wording import counted

if TYPE_CHECKING:
    from model.importers.ink.lowering.expressions import Evaluator

_MOST_LINES_WRITTEN_OUT = 8


def require_arguments(name: str, arguments: Sequence[Expression], count: int) -> None:
    if len(arguments) != count:
        raise UnsupportedError(f"{name} takes {counted(count, 'value')}.")


def first_refusal(block: Block, otherwise: str) -> UnsupportedError:
    return UnsupportedError(next((x.reason for x in steps_in(block) if isinstance(x, Refusal)), otherwise))


def referenced(frame: Frame, argument: Expression) -> Code:
    """The variable that a `ref` parameter is given."""
    if not isinstance(argument, Reference):
        raise UnsupportedError("A ref parameter must be given a variable.")
    return frame.changeable(".".join(argument.path))


def call_function(evaluator: Evaluator, place: Place, node: FunctionCall) -> Code | None:
    caller, function = evaluator.frame, place.function
    assert function
    require_arguments(node.name, node.arguments, len(function.parameters))
    if function in caller.callers:
        raise UnsupportedError(f"{node.name} calls itself, which has no equivalent. Write it as a loop.")
    if len(caller.callers) > limits.BLOCK_DEPTH:
        raise UnsupportedError(f"Functions call each other past the limit of {limits.BLOCK_DEPTH} deep.")
    values = evaluator.values(node.arguments)
    given = list(zip(function.parameters, node.arguments, values, strict=True))
    frame = replace(
        caller,
        place=place,
        bindings={x.name: referenced(caller, argument) for x, argument, _ in given if x.is_reference},
        signature=tuple(each.type for each in values),
        callers=(*caller.callers, function),
        is_repeated=caller.is_repeated or caller.shared.call_counts[node.name] > 1,
    )
    copied = {each.name: value for each, _, value in given if not each.is_reference}
    if frame.is_repeated and not caller.is_quoted and _is_long(function):
        body, result = _section_call(frame, function, copied, evaluator.origin)
    else:
        body, result = _written_out(frame, function, copied, evaluator.origin)
    if refusal := next((each for each in steps_in(body) if isinstance(each, Refusal)), None):
        raise UnsupportedError(f"{refusal.reason.partition(' It is in ')[0]} It is in {_where(refusal)}.")
    evaluator.steps += body
    return result


def _where(refusal: Refusal) -> str:
    return refusal.reason.partition(" It is in ")[2][:-1] or f"a function, on line {refusal.origin.line}"


def _is_long(function: Flow) -> bool:
    nodes = list(walk(function.content))
    lines = {each.origin.line for each in nodes if hasattr(each, "origin")}
    is_shuffled = any(isinstance(each, Alternatives) and each.is_shuffled for each in nodes)
    return len(lines) > _MOST_LINES_WRITTEN_OUT or is_shuffled


def _body(frame: Frame, function: Flow) -> Block:
    visit = record_visit(frame.shared, frame.place, function.origin)
    body = _with_returns_last([*visit, *frame.shared.lower(function.content, frame)])
    if not _speaks(body):
        return _without_spacing(body)
    _trim(body, -1)
    _trim(body, 0)
    return body


def _written_out(
    frame: Frame, function: Flow, given: dict[str, Code], origin: Origin
) -> tuple[Block, Code | None]:
    """A parameter stands for its value itself, unless the function changes either of them."""
    shared = frame.shared
    changed = shared.facts.of("writes", function) | {each.text for each in frame.bindings.values()}
    assigned = {each.name for each in walk(function.content) if isinstance(each, Assignment)}
    assigned |= {x.path[0] for x in _passed_on(frame, function) if isinstance(x, Reference)}
    steps, bindings = Block(), dict(frame.bindings)
    for name, value in given.items():
        if name in assigned or value.rolls_dice or reads_of(value) & changed:
            steps.append(shared.variables.assign(origin, frame.changeable(name), value))
        else:
            bindings[name] = value
    body = _body(replace(frame, bindings=bindings), function)
    shared.facts.add("writes", function, *writes_of(body))
    if not _speaks(body) and (chosen := _as_value(body)):
        return steps, chosen
    if body and isinstance(last := body[-1], Stop) and len(_returns(body)) == 1:
        return [*steps, *_as_part_of_a_line(body[:-1], origin)], last.value
    end = added_label(frame.home, frame.place)
    result = _store_results(frame, body, end)
    ending = [end] if any(isinstance(x, Goto) and x.target is end for x in steps_in(body)) else []
    return [*steps, *_as_part_of_a_line([*body, *ending], origin)], result


def _passed_on(frame: Frame, function: Flow) -> list[Expression]:
    """What it gives to the `ref` parameters of other functions."""
    found: list[Expression] = []
    for call in (each for each in walk(function.content) if isinstance(each, FunctionCall)):
        if (place := frame.shared.places.top.children.get(call.name)) and place.function:
            found += (
                x for x, y in zip(call.arguments, place.function.parameters, strict=False) if y.is_reference
            )
    return found


def _section_call(
    frame: Frame, function: Flow, given: dict[str, Code], origin: Origin
) -> tuple[Block, Code | None]:
    shared, references = frame.shared, tuple(each.text for each in frame.bindings.values())
    key = (function, frame.signature, references)
    parameters = [frame.changeable(name) for name in given]
    arguments = tuple(map(shared.variables.fitted, parameters, given.values()))
    if key not in shared.sections:
        is_repeated = bool(function.parameters) and len(shared.facts.of("copies", function)) > 1
        shared.facts.add("copies", function, repr((frame.signature, references)))
        body = _body(replace(frame, is_repeated=is_repeated), function)
        shared.results[key] = _store_results(frame, body, None)
        names = (" ".join([function.name, *references]),)
        heading = Label(function.origin, names, "function", (*(x.text for x in parameters),), function.note)
        shared.sections[key] = [heading, *body, Stop(function.origin, "return", is_added=True)]
    label, *body = shared.sections[key]
    assert isinstance(label, Label)
    if refusals := [each for each in steps_in(body) if isinstance(each, Refusal)]:
        del shared.sections[key]
        return [refusals[0]], None
    call = Gosub(origin, label, arguments, frozenset({*writes_of(body), *label.parameters}))
    speaks: Block = [Spacing(origin, "enter function"), call, Spacing(origin, "leave function")]
    return speaks if _speaks(body) else [call], shared.results[key]


def _speaks(block: Block) -> bool:
    return any(
        is_spacing(x, "glue", "enter function") or (isinstance(x, Output | Tagging) and not is_blank(x))
        for x in steps_in(block)
    )


def _without_spacing(block: Block) -> Block:
    for inner in (inner for step in block for inner in blocks_of(step)):
        inner[:] = _without_spacing(inner)
    return [each for each in block if not (is_spacing(each, "newline") or is_blank(each))]


def _trim(block: Block, end: int) -> None:
    """Ink drops the newlines at either end of what a function says."""
    for step in block[::-1] if end else block.copy():
        if is_spacing(step, "newline") or (end and is_blank(step)):
            block.remove(step)
        elif isinstance(step, Label | Goto):
            return
        else:
            is_early = bool(end and _returns([step]) and _speaks(block[block.index(step) + 1 :]))
            for inner in [] if is_early else blocks_of(step):
                _trim(inner, end)
            if _speaks([step]):
                return


def _as_part_of_a_line(body: Block, origin: Origin) -> Block:
    if not any(is_spacing(each, "newline") for each in steps_in(body)):
        return body
    return [Spacing(origin, "enter function"), *body, Spacing(origin, "leave function")]


def _returns(block: Sequence[Step]) -> list[Stop]:
    return [each for each in steps_in(block) if isinstance(each, Stop)]


def _always_returns(block: Block) -> bool:
    return any(
        isinstance(x, Stop) or (isinstance(x, Branching) and all(map(_always_returns, blocks_of(x))))
        for x in block
    )


def _with_returns_last(block: Block) -> Block:
    """What follows `if x: return` moves into its `else`."""
    for place, step in enumerate(block):
        if isinstance(step, Stop):
            return block[: place + 1]
        if _returns([step]):
            open_blocks = [each for each in blocks_of(step) if not _always_returns(each)]
            if len(open_blocks) == 1:
                open_blocks[0] += block[place + 1 :]
            for inner in blocks_of(step):
                inner[:] = _with_returns_last(inner)
            if len(open_blocks) <= 1:
                return block[: place + 1]
    return block


def _as_value(block: Block) -> Code | None:
    """If all that it does is choose a value."""
    match [each for each in block if not isinstance(each, Remark)]:
        case [Stop(value=value)]:
            return value
        case [Branching() as step]:
            values = [value for each in blocks_of(step) if (value := _as_value(each))]
            if len(values) > len(step.cases) and not any(is_set(each.type) for each in values):
                *chosen, result = alike(*values)
                for case, each in zip(step.cases[::-1], chosen[::-1], strict=True):
                    result = conditional(each, case.test, result)
                return result
    return None


def _store_results(frame: Frame, body: Block, end: Label | None) -> Code | None:
    """Each return gives its value to a variable. One that is not last goes to `end`, if there is one."""
    variables, stops, origin = frame.shared.variables, _returns(body), frame.place.node.origin
    result = None
    if any(each.value for each in stops):
        result = variables.declare((frame.place, frame.signature), f"{frame.place.name}_result")
    is_partial = not (_always_returns(body) and all(each.value for each in stops))
    if result and is_partial and frame.shared.facts.of("shown", frame.place):
        # Ink shows nothing for a function that returns nothing, so only a text can hold its result.
        body.insert(0, variables.assign(origin, result, constant("")))

    def rewrite(block: Block, is_last: bool) -> None:
        for step in block.copy():
            for inner in blocks_of(step):
                rewrite(inner, is_last and step is block[-1])
            if isinstance(step, Stop):
                stored = [variables.assign(step.origin, result, step.value)] if result and step.value else []
                leaving = Goto(step.origin, end) if end else replace(step, value=None)
                place = block.index(step)
                block[place:] = [*stored] if is_last else [*stored, leaving]

    rewrite(body, True)
    return result
