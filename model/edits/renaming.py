"""Renames that update every use, and leave the chart doing what it did."""

from model.chart import Chart, Enum, Event, Named, Option, Parameter, State, Variable
from model.edits.enums import rename_enum, rename_option
from model.errors import InputError
from model.project.sharing import NO_SHARED, with_shared
from model.script.former_names import record_former_names
from model.script.naming import check_name
from model.script.references import (
    Mention,
    clues_to,
    elements_holding,
    find_named,
    find_option,
    find_parameter,
    listens_for,
    mentions_in,
    parameters_of,
    uses_of,
)
from model.script.rewriting import format_name, keep_references, rewrite_mentions
from model.script.scope import Names
from model.script.syntax.triggers import format_event, hears, parse_trigger

_QUICKLY_READ = 100


def rename(chart: Chart, element_id: str, name: str, shared: Chart = NO_SHARED) -> Chart:
    """Renames a state, declaration, field, argument or option. `shared` holds the project's declarations."""
    return record_former_names(chart, replace_name(chart, element_id, name, shared))


def replace_name(chart: Chart, element_id: str, name: str, shared: Chart = NO_SHARED) -> Chart:
    """Like `rename`, but an event does not remember its old name: for repeating or undoing a rename."""
    old = find_named(chart, element_id)
    if old is None:
        raise InputError("This has no name to change.")
    new = old.but(name=name.strip())
    if new.name == old.name:
        return chart
    seen = with_shared(chart, shared)
    check_name(seen, new)
    if isinstance(new, State):
        return keep_references(chart, chart.put(new))
    if isinstance(new, Event):
        return _rename_event(chart, seen, old.name, new.name)
    if isinstance(new, Option):
        found = find_option(chart, element_id)
        assert found
        return rename_option(chart, seen, *found, new.name)
    if isinstance(old, Enum):
        return rename_enum(chart, seen, old, new.name)
    if isinstance(new, Parameter):
        assert isinstance(old, Parameter)
        return _rename_parameter(chart, seen, old, new.name)
    uses = uses_of(chart, element_id)
    if isinstance(new, Variable):
        _refuse_shadowing(seen, new, uses)
    return rewrite_mentions(
        chart.put(new), ((each, format_name(each.use.kind, new.name, each.slot)) for each in uses)
    )


def is_slow_to_rename(chart: Chart, element_id: str) -> bool:
    """Whether so many scripts have to be read that it takes longer than a few frames."""
    named = find_named(chart, element_id)
    return named is not None and len(list(elements_holding(chart, *clues_to(named)))) > _QUICKLY_READ


def _refuse_shadowing(chart: Chart, renamed: Variable, uses: list[Mention]) -> None:
    """A state's own variable hides an outer one of the same name, and an option hides a variable."""
    after = Names(chart.put(renamed))
    if (enum := after.enum_of(renamed.type)) and enum.option(renamed.name):
        raise InputError(f"{enum.name} has an option called {renamed.name}. Choose another name.")
    same_named = [each for each in chart.variables.values() if each.name == renamed.name]
    if not same_named:
        return
    for mention in [*uses, *(each for other in same_named for each in uses_of(chart, other.id))]:
        seen = after.scope(mention.element).variable(renamed.name)
        if seen and seen.id != mention.use.id:
            owner = chart.states[seen.state].name if seen.state in chart.states else "the chart"
            raise InputError(
                f"Two variables would be called {renamed.name} inside {owner}, "
                f'and "{mention.line.strip()}" would use the wrong one. Choose another name.'
            )


def _rename_event(chart: Chart, seen: Chart, old: str, new: str) -> Chart:
    """`attack.melee` follows `attack`. A trigger that would stop hearing an event gets its new name too."""

    def moved(name: str) -> str:
        return new + name[len(old) :] if name == old or name.startswith(old + ".") else name

    family = [
        chart.events.get(key, each).but(name=moved(each.name))
        for key, each in seen.events.items()
        if moved(each.name) != each.name
    ]
    after = seen.put(*family)
    for each in family:
        _require_own(chart, seen.events[each.id])
        check_name(after, each)
    renamed, family = chart.put(*family), [chart.events[each.id] for each in family]
    names, changes = Names(chart), []
    for element in elements_holding(chart, *clues_to(family[0])):
        for mention in mentions_in(element, names):
            if mention.use.kind != "event":
                continue
            name = moved(mention.use.name)
            lost = [moved(each.name) for each in family if listens_for(mention, each.name)]
            listened = [moved(each) for each in parse_trigger(mention.line).events] if lost else []
            lost = [each for each in lost if not any(hears(other, each) for other in listened)]
            if lost or name != mention.use.name:
                changes.append(
                    (mention, ", ".join([format_name("event", name, mention.slot), *map(format_event, lost)]))
                )
    return rewrite_mentions(renamed, changes)


def _rename_parameter(chart: Chart, seen: Chart, old: Named | Parameter, name: str) -> Chart:
    """One `event.damage` may read the field of several events. Those are renamed together."""
    names = Names(seen)
    places: dict[object, list[Mention]] = {}
    for element in elements_holding(chart, old.name):
        for mention in mentions_in(element, names):
            if mention.use.kind == "field" and mention.use.id:
                places.setdefault((element.id, mention.slot, mention.use.span), []).append(mention)
    groups = [{str(each.use.id) for each in place} for place in places.values()]
    linked = {old.id}
    while joined := [group for group in groups if group & linked and group - linked]:
        linked.update(*joined)
    for owner, parameter in filter(None, [find_parameter(seen, each) for each in sorted(linked)]):
        _require_own(chart, owner)
        check_name(chart, renamed := parameter.but(name=name))
        chart = chart.put(with_parameter(owner, renamed))
    return rewrite_mentions(
        chart, ((each, name) for place in places.values() for each in place if each.use.id in linked)
    )


def _require_own(chart: Chart, named: Named) -> None:
    if not chart.find(named.id):
        raise InputError(f"This would also change {named.name}, which the whole project shares.")


def with_parameter(owner: Named, parameter: Parameter) -> Named:
    """An event, query or command with the field or argument of this id replaced."""
    return with_parameters(
        owner, [parameter if each.id == parameter.id else each for each in parameters_of(owner)]
    )


def with_parameters(owner: Named, parameters: list[Parameter]) -> Named:
    return owner.but(**{"fields" if isinstance(owner, Event) else "parameters": tuple(parameters)})
