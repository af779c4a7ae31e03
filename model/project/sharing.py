"""Adds a project's declarations to a chart. Where both have a name, the chart's declaration wins."""

from collections.abc import Iterable

from model.chart import TABLES, Chart, Declaration, Event, Named, Speaker, Variable
from model.chart.value_types import enum_name
from model.project.condensing import condensed
from model.project.recent import reusing_recent
from model.script.former_names import drop_taken_names, join_former_names
from model.script.references import (
    clues_to,
    elements_holding,
    listens_for,
    mentions_in,
    parameters_of,
    types_in,
)
from model.script.scope import Names

SHARED_TABLES = ("speakers", "enums", "variables", "events", "queries", "commands")
NO_SHARED = Chart()
"""The shared declarations of a chart that is in no project."""


def shared_declarations(chart: Chart) -> list[Declaration]:
    """Those of a chart's declarations that a project could hold."""
    every = (each for table in SHARED_TABLES for each in getattr(chart, table).values())
    return [each for each in every if getattr(each, "game", True)]


def is_bare(declaration: Named) -> bool:
    """Whether this is only a name, as a speaker or an event is when a script first mentions it."""
    return isinstance(declaration, Speaker | Event) and not any(
        value for field, value in declaration if field not in ("id", "name", "intended", "former_names")
    )


def defers(declaration: Named) -> bool:
    """Whether it takes its details from a declaration of the same name. `from_game` is not a detail."""
    return is_bare(declaration.but(from_game=False) if isinstance(declaration, Event) else declaration)


def merged(own: Declaration, other: Declaration) -> Declaration:
    """Merges two declarations of one name. The game sends an event if either says so."""
    result = other.but(id=own.id, intended=own.intended) if defers(own) and not defers(other) else own
    result = join_former_names(result, own, other)
    if isinstance(own, Event) and isinstance(other, Event) and own.from_game != other.from_game:
        return result.but(from_game=True)
    return result


def outer_name(declaration: Named) -> tuple[type, str] | None:
    """What a declaration is known by throughout a chart. A state's own variable has no such name."""
    if isinstance(declaration, Variable) and declaration.state:
        return None
    return type(declaration), declaration.name


def by_outer_name(chart: Chart) -> dict[tuple[type, str] | None, Declaration]:
    tables = (chart.speakers, chart.enums, chart.variables, chart.events, chart.queries, chart.commands)
    return {outer_name(each): each for table in tables for each in table.values()}


def with_shared(chart: Chart, shared: Chart) -> Chart:
    """The chart plus its project's declarations: every name that its scripts can see."""
    if shared is NO_SHARED:
        return chart
    own, added = by_outer_name(chart), []
    for each in shared_declarations(shared):
        existing = own.get(outer_name(each))
        if existing is None and not chart.find(each.id):
            added.append(each)
        elif existing and (joined := merged(existing, each)) is not existing:
            added.append(joined)
    seen = drop_taken_names(chart.put(*added)) if added else chart
    return seen if seen.cast is shared.cast else seen.but(cast=shared.cast)


@reusing_recent
def with_used(chart: Chart, shared: Chart) -> Chart:
    """Leaves out what no script mentions, so that a game need not supply it to this character."""
    full = with_shared(chart, shared)
    unused = {
        each.id: each
        for each in shared_declarations(full)
        if each.id not in getattr(chart, TABLES[type(each)])
    }
    owners = {field.id: each.id for each in unused.values() for field in parameters_of(each)}
    names = Names(full)
    for element in elements_holding(chart, *_clues(unused.values())) if unused else ():
        for mention in mentions_in(condensed(element), names):
            unused.pop(owners.get(mention.use.id or "", mention.use.id or ""), None)
            for each in list(unused.values()) if mention.use.kind == "event" else ():
                if isinstance(each, Event) and listens_for(mention, each.name):
                    del unused[each.id]
        if not unused:
            return full
    kept = (each for each in full.elements() if each.id not in unused)
    needed = {enum_name(kind) for each in kept for kind in types_in(each)} if full.enums else set()
    gone = [key for key, each in unused.items() if not (key in full.enums and each.name in needed)]
    return full.without(*gone) if gone else full


def _clues(declarations: Iterable[Declaration]) -> set[str]:
    """An event's field can be read without the event being named."""
    named = (one for each in declarations for one in (each, *getattr(each, "fields", ())))
    return {clue for each in named for clue in clues_to(each)}
