"""Declares the names that some elements' scripts use, with the types that their use implies."""

from collections.abc import Callable, Iterable, Sequence

from model.chart import (
    Chart,
    Command,
    Element,
    Event,
    Parameter,
    Query,
    Speaker,
    State,
    Transition,
    ValueType,
    Variable,
)
from model.ids import declared_id, derived_id, new_id
from model.importers.causes import events_leading_to
from model.importers.guessing import Key
from model.importers.uses import Uses
from model.script.scope import Names


def declare_from_use(chart: Chart, elements: Sequence[State | Transition], visible: Chart) -> Chart:
    """Adds what `elements` use and `visible` lacks. `visible` is the chart with its project's names."""
    names = Names(visible)
    uses = Uses(_known_types(visible), chart.tick)
    for element in elements:
        uses.read(element)
        for cause in events_leading_to(chart, element) if uses.fields_read else ():
            uses.events.setdefault(cause, {}).update(uses.fields_read)
    uses.guesser.solve()

    def type_of(key: Key) -> ValueType:
        kind = uses.guesser.types.get(key, "int")
        # `event.distance > 3` is no reason to refuse 3.5 from the game.
        return "float" if kind == "int" and uses.only_compared.get(key) else kind

    def id_for(table: str, name: str) -> str:
        derived = declared_id(table, name)
        return new_id() if visible.find(derived) else derived

    def parameters(owner: str, name: str, given: list[str]) -> tuple[Parameter, ...]:
        return tuple(
            Parameter(id=derived_id(owner, each), name=each, type=type_of(("argument", name, n)))
            for n, each in enumerate(given)
        )

    def missing(used: Iterable[str], *declared: Iterable[str]) -> list[str]:
        taken = {name for each in declared for name in each}
        return [name for name in used if name not in taken]

    added: list[Element] = [
        Speaker(id=id_for("speakers", name), name=name) for name in missing(uses.speakers, names.speakers)
    ]
    for name in missing(uses.variables, (name for _, name in names.variables), uses.queries, names.queries):
        added.append(Variable(id=id_for("variables", name), name=name, type=type_of(("variable", name, 0))))
    for name in missing(uses.queries, names.queries, names.commands):
        key, given = id_for("queries", name), uses.queries[name]
        kind = type_of(("query", name, 0))
        added.append(Query(id=key, name=name, parameters=parameters(key, name, given), type=kind))
    for name in missing(uses.commands, names.commands, names.queries, uses.queries):
        key = id_for("commands", name)
        added.append(Command(id=key, name=name, parameters=parameters(key, name, uses.commands[name])))
    for name, fields in uses.events.items():
        event = names.events.get(name) or Event(id=id_for("events", name), name=name)
        if name not in names.events or event.id in chart.events:
            extra = missing(fields, (each.name for each in event.fields))
            added.append(event.but(fields=event.fields + _fields(event, extra, type_of)))
    return chart.put(*added)


def _fields(event: Event, names: list[str], type_of: Callable[[Key], ValueType]) -> tuple[Parameter, ...]:
    return tuple(Parameter(id=derived_id(event.id, x), name=x, type=type_of(("field", x, 0))) for x in names)


def _known_types(chart: Chart) -> dict[Key, ValueType]:
    known: dict[Key, ValueType] = {("variable", x.name, 0): x.type for x in chart.variables.values()}
    known |= {("field", x.name, 0): x.type for event in chart.events.values() for x in event.fields}
    known |= {("query", x.name, 0): x.type for x in chart.queries.values()}
    functions: list[Query | Command] = [*chart.queries.values(), *chart.commands.values()]
    return known | {("argument", f.name, n): x.type for f in functions for n, x in enumerate(f.parameters)}
