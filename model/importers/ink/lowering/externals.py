"""An external function is a query if the story uses its answer, and otherwise a command."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from model.chart import Command, Parameter, Query, Value
from model.chart.ids import declared_id, derived_id
from model.importers.ink.lowering.frames import Shared
from model.importers.ink.lowering.functions import require_arguments
from model.importers.ink.lowering.variables import UNKNOWN, converted
from model.importers.ink.steps import Action
from model.importers.ink.syntax.nodes import (
    Comment,
    Constant,
    Content,
    External,
    FunctionCall,
    FunctionReturn,
    Prose,
    Quotation,
    source_lines,
    walk,
)
from model.importers.story.code import Code, call, constant
from model.importers.story.names import NameTable
from model.wording import listed

if TYPE_CHECKING:
    from model.importers.ink.lowering.expressions import Evaluator


def _fallback(shared: Shared, external: External) -> Content | None:
    """The ink function of the same name, which plays when no game is there."""
    place = shared.places.top.children.get(external.name)
    return (
        [x for x in place.function.content if not isinstance(x, Comment)]
        if place and place.function
        else None
    )


def _answers(fallback: Content) -> list[Value | None]:
    """What it returns, with None for each answer that is not a constant."""
    found: list[Value | None] = []
    for node in walk(fallback):
        match node:
            case FunctionReturn(value=Constant(value=value)):
                found.append(value)
            case FunctionReturn(value=Quotation(content=content)) if all(
                isinstance(x, Prose) for x in content
            ):
                found.append("".join(x.text for x in content if isinstance(x, Prose)))
            case FunctionReturn(value=value) if value:
                found.append(None)
    return found


def _type_of(shared: Shared, subject: object) -> str:
    return kind if (kind := shared.facts.type_of(subject)) != UNKNOWN else "text"


def call_external(evaluator: Evaluator, external: External, node: FunctionCall, wanted: str) -> Code | None:
    shared = evaluator.frame.shared
    require_arguments(node.name, node.arguments, len(external.parameters))
    arguments = evaluator.values(node.arguments)
    for place, each in enumerate(arguments):
        shared.facts.add_type((external, place), each.type)
    arguments = [converted(x, shared.facts.type_of((external, n))) for n, x in enumerate(arguments)]
    answers = _answers(fallback := _fallback(shared, external) or [])
    is_silent = (
        wanted == "shown" and not answers and (fallback or external.name in shared.places.top.children)
    )
    if wanted and not is_silent:
        shared.facts.add("asked", external, "answer")
        known = [constant(each).type for each in answers if each is not None]
        for kind in known or {wanted} - {"any", "shown"}:
            shared.facts.add_type(external, kind)
    name = shared.names.name(external.name, "external")
    if not shared.facts.of("asked", external):
        evaluator.steps.append(Action(evaluator.origin, call(name, "", *arguments).text))
        return None
    answer = call(name, _type_of(shared, external), *arguments)
    return answer if wanted else evaluator.kept(answer, external)


def declare_externals(shared: Shared) -> Iterator[Query | Command]:
    replaced = []
    for external in (each for each in shared.definitions.values() if isinstance(each, External)):
        name, names = shared.names.name(external.name, "external"), NameTable()
        is_query = bool(shared.facts.of("asked", external))
        key = declared_id("queries" if is_query else "commands", name)
        parameters = tuple(
            Parameter(
                id=derived_id(key, str(n)), name=names.name(x, str(n)), type=_type_of(shared, (external, n))
            )
            for n, x in enumerate(external.parameters)
        )
        fallback = _fallback(shared, external) or []
        answers = _answers(fallback)
        source = source_lines(fallback)
        note = external.note
        if len(source) > 1 or (source and (None in answers or not isinstance(fallback[0], FunctionReturn))):
            replaced.append(external.name)
            note = "\n".join([note, "With no game, ink played:", *source]).strip()[:4000]
        if is_query:
            kind = _type_of(shared, external)
            default = next((x for x in answers if x is not None and constant(x).type == kind), None)
            yield Query(id=key, name=name, parameters=parameters, type=kind, default=default, note=note)
        else:
            yield Command(id=key, name=name, parameters=parameters, note=note)
    if replaced:
        shared.notices[
            f"The game supplies {listed(replaced, most=12)}. What ink played without a game is only a note."
        ] = None
