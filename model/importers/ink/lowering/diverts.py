"""Lowers diverts and tunnels, with their arguments and the read counts of the flows that they enter."""

from model.importers.ink.lowering import counts
from model.importers.ink.lowering.expressions import Evaluator
from model.importers.ink.lowering.frames import Frame, Shared
from model.importers.ink.lowering.functions import referenced, require_arguments
from model.importers.ink.lowering.places import Place
from model.importers.ink.steps import Block, Branching, Case, Gosub, Goto, Label, Stop, reads_of
from model.importers.ink.syntax.nodes import Divert, Flow, FlowParameter, InkChoice, Reference
from model.importers.story.code import Code, constant, operation
from model.importers.story.passages import UnsupportedError


def lower_divert(node: Divert, frame: Frame) -> Block:
    if frame.place.function:
        raise UnsupportedError("Ink allows no divert in a function.")
    if node.path in ((), ("END",), ("DONE",)):
        return [Stop(node.origin, "return" if not node.path else "end" if node.path == ("END",) else "done")]
    evaluator = Evaluator(frame, node.origin, steps := Block())
    values = evaluator.values(node.arguments)
    name = ".".join(node.path)
    if name not in frame.place.locals and (
        frame.place.find(node.path) or name not in frame.shared.definitions
    ):
        return steps + _go(node, frame, frame.find(node.path), values)
    variable = evaluator.value(Reference(node.path))
    cases = [
        Case(operation(variable, "==", constant(text)), _go(node, frame, place, values), node.origin)
        for text, place in evaluator.targets(variable).items()
        if len(_parameters(place)) == len(values) and not place.function
    ]
    return [*steps, Branching(node.origin, cases, [Stop(node.origin, "end")])] if cases else _no_target(name)


def _no_target(name: str) -> Block:
    raise UnsupportedError(f"Nothing that {name} may name takes these values.")


def _parameters(place: Place) -> list[FlowParameter]:
    return place.node.parameters if isinstance(place.node, Flow) else []


def inner_label(shared: Shared, place: Place) -> Label:
    """Just below a flow's count, since ink does not count a flow that diverts to itself."""
    return shared.labels.setdefault((place, "again"), Label(place.node.origin, (f"{place.name} again",)))


def flow_frame(shared: Shared, place: Place) -> Frame:
    """A `ref` parameter stands for the one variable that the flow is given."""
    frame = Frame(shared, place, place)
    for parameter in _parameters(place):
        for name in sorted(shared.facts.of("refers", (place, parameter.name)))[:1]:
            frame.bindings[parameter.name] = shared.variables.named(name) or frame.changeable(parameter.name)
    return frame


def _go(node: Divert, frame: Frame, place: Place, values: list[Code]) -> Block:
    shared, origin = frame.shared, node.origin
    if place.function:
        raise UnsupportedError(f"{place.name} is a function, so ink allows no divert to it.")
    require_arguments(place.name, node.arguments, len(_parameters(place)))
    steps = _give(node, frame, place, values)
    for flow in place.lineage[:-1]:
        steps += counts.record_visit(shared, flow, origin) if flow not in frame.home.lineage else []
    if isinstance(place.node, InkChoice) and not place.node.is_sticky:
        shared.facts.add("asked", place, "diverted to")
    is_again = place in frame.home.lineage and counts.is_counted(shared, place)
    label = inner_label(shared, place) if is_again else shared.label(place)
    if node.kind == "tunnel":
        return [*steps, Gosub(origin, label)]
    return [*steps, Goto(origin, label, drops_call=node.kind == "onward")]


def _give(node: Divert, frame: Frame, place: Place, values: list[Code]) -> Block:
    shared, callee = frame.shared, flow_frame(frame.shared, place)
    evaluator, assignments, changed = Evaluator(frame, node.origin, Block()), Block(), set[str]()
    for parameter, argument, value in zip(_parameters(place), node.arguments, values, strict=True):
        if parameter.is_reference:
            shared.facts.add("refers", (place, parameter.name), referenced(frame, argument).text)
            if len(shared.facts.of("refers", (place, parameter.name))) > 1:
                raise UnsupportedError(
                    f"{place.name} is given different variables by ref. Make it a function."
                )
            continue
        variable = callee.changeable(parameter.name)
        if variable.text != value.text:
            steady = evaluator.kept(value, argument) if reads_of(value) & changed else value
            assignments.append(shared.variables.assign(node.origin, variable, steady))
            changed.add(variable.text)
    return evaluator.steps + assignments
