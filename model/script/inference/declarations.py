"""Turns the undeclared names that scripts use into declarations."""

from collections.abc import Iterable

from model.chart import Chart, Command, Event, Named, Parameter, Query, Speaker, ValueType, Variable
from model.chart.ids import declared_id, derived_id, new_id
from model.script.inference.argument_names import parameter_names
from model.script.inference.solver import Key
from model.script.inference.uses import NameCollector
from model.script.speakers import intended_speaker


def infer_declarations(uses: NameCollector, chart: Chart) -> list[Named]:
    """What `uses` has met and its names lack. Only `chart`'s own events, and new ones, are given fields."""
    names, types = uses.names, uses.solver.solve()

    def type_of(key: Key) -> ValueType:
        kind = types.get(key, "int")
        # `event.distance > 3` is no reason to refuse 3.5 from the game.
        return "float" if kind == "int" and uses.only_compared.get(key) else kind

    def id_for(table: str, name: str) -> str:
        derived = declared_id(table, name)
        return new_id() if names.chart.find(derived) else derived

    def parameters(owner: str, name: str, lent: list[str]) -> tuple[Parameter, ...]:
        kinds = [type_of(("argument", name, position)) for position in range(len(lent))]
        return tuple(
            Parameter(id=derived_id(owner, each), name=each, type=kind)
            for each, kind in zip(parameter_names(name, lent, kinds), kinds, strict=True)
        )

    added: list[Named] = [
        Speaker(id=id_for("speakers", name), name=name)
        for name in _missing(uses.speakers, names.speakers)
        if not intended_speaker(name, names.speakers)
    ]
    for name in _missing(uses.variables, names.queries):
        added.append(Variable(id=id_for("variables", name), name=name, type=type_of(("variable", name, 0))))
    for name in _missing(uses.queries, names.queries, names.commands):
        key, given = id_for("queries", name), uses.queries[name]
        kind = type_of(("query", name, 0))
        added.append(Query(id=key, name=name, parameters=parameters(key, name, given), type=kind))
    for name in _missing(uses.commands, names.commands, names.queries, uses.queries):
        key = id_for("commands", name)
        command = Command(id=key, name=name, parameters=parameters(key, name, uses.commands[name]))
        result = type_of(("result", name, 0)) if uses.tasks.get(name) else None
        added.append(command.but(task=name in uses.tasks, result=result))
    for name in uses.events:
        event = names.events.get(name) or Event(id=id_for("events", name), name=name)
        if name not in names.events or event.id in chart.events:
            taken = {each.id for each in event.fields}
            fields = [
                Parameter(
                    id=new_id() if derived_id(event.id, each) in taken else derived_id(event.id, each),
                    name=each,
                    type=type_of(("field", each, name)),
                )
                for each in _missing(uses.fields_of(name), (each.name for each in event.fields))
            ]
            added.append(event.but(fields=(*event.fields, *fields)))
    return added


def _missing(used: Iterable[str], *declared: Iterable[str]) -> list[str]:
    taken = {name for each in declared for name in each}
    return [name for name in used if name not in taken]
