"""Keeps ink's read counts and turns in variables, but only those that the story asks about."""

from model.importers.ink.lowering.frames import Frame, Shared
from model.importers.ink.lowering.places import Place
from model.importers.ink.steps import Block
from model.importers.story.code import Code, conditional, constant, operation
from model.importers.story.passages import Origin

_ZERO, _ONE, _NEVER = constant(0), constant(1), constant(-1)


def is_counted(shared: Shared, place: Place) -> bool:
    """Whether it matters how often, and not only whether, it was seen."""
    return bool(shared.facts.of("asked", place) & {"how often", "when"})


def _visits(shared: Shared, place: Place) -> Code:
    wishes = (place.name, place.path) if place.name else (f"{place.path}chosen",)
    if "how often" in shared.facts.of("asked", place):
        return shared.variables.typed("int", place, *wishes, minimum=0)
    return shared.variables.typed("bool", place, *wishes)


def read_count(shared: Shared, place: Place) -> Code:
    shared.facts.add("asked", place, "how often")
    return _visits(shared, place)


def was_seen(shared: Shared, place: Place) -> Code:
    shared.facts.add("asked", place, "whether")
    visits = _visits(shared, place)
    return visits if visits.type == "bool" else operation(visits, ">", _ZERO)


def turns(shared: Shared) -> Code:
    shared.facts.add("asked", None, "turns")
    return shared.variables.typed("int", "turns", "turns", minimum=0, note="How many choices were made.")


def _last_turn(shared: Shared, place: Place) -> Code:
    return shared.variables.typed("int", (place, "turn"), f"{place.name}_turn", default=-1)


def turns_since(shared: Shared, place: Place) -> Code:
    shared.facts.add("asked", place, "when")
    last = _last_turn(shared, place)
    return conditional(operation(turns(shared), "-", last), operation(last, ">=", _ZERO), _NEVER)


def choice_count(frame: Frame) -> Code:
    frame.shared.facts.add("asked", frame.home, "choices")
    return frame.shared.variables.typed("int", "choice count", "choice_count", minimum=0)


def counts_choices(frame: Frame) -> bool:
    return "choices" in frame.shared.facts.of("asked", frame.home)


def increment(shared: Shared, origin: Origin, counter: Code) -> Block:
    return [shared.variables.assign(origin, counter, operation(counter, "+", _ONE))]


def record_visit(shared: Shared, place: Place, origin: Origin) -> Block:
    asked, steps = shared.facts.of("asked", place), Block()
    if "how often" in asked:
        steps += increment(shared, origin, _visits(shared, place))
    elif "whether" in asked:
        steps.append(shared.variables.assign(origin, _visits(shared, place), constant(True)))
    if "when" in asked:
        steps.append(shared.variables.assign(origin, _last_turn(shared, place), turns(shared)))
    return steps


def record_turn(shared: Shared, origin: Origin) -> Block:
    return increment(shared, origin, turns(shared)) if shared.facts.of("asked", None) else []
