"""Name collisions: different declarations or states to which the two sides of a merge gave one name."""

from collections.abc import Iterator, Sequence

from model.chart import Chart, Enum, Named, State, Variable
from model.chart.ids import declared_id, derived_id
from model.project.sharing import is_bare
from model.script.naming import numbered
from model.script.references import parameters_of, uses_of
from model.script.rewriting import rewrite_mentions
from model.versions.renames import names_in


def name_collisions(merged: Chart, ours: Chart, theirs: Chart) -> Iterator[tuple[Named, Named]]:
    """Pairs that have one name in one place, and did not on either side."""
    seen: dict[object, Named] = {}
    for element in merged.elements():
        if isinstance(element, Named):
            duplicate = seen.setdefault(_scoped_name(element), element)
            if duplicate is not element and not any(
                _has_both(side, duplicate, element) for side in (ours, theirs)
            ):
                yield duplicate, element


def redundant_duplicate(base: Chart, first: Named, second: Named) -> Named | None:
    """The one to drop, if both are new and declare the same thing. The game knows these only by name."""
    if base.find(first.id) or base.find(second.id) or isinstance(first, State) or is_private(first):
        return None
    if is_bare(second) or _signature(first) == _signature(second):
        return second
    return first if is_bare(first) else None


def is_private(element: object) -> bool:
    """Whether this is a variable that the chart keeps for itself."""
    return isinstance(element, Variable) and not element.game


def with_own_ids(base: Chart, ours: Chart, theirs: Chart) -> Chart:
    """Theirs, with another id for each variable that has the id of one of ours only by having its name."""
    for key, variable in theirs.variables.items():
        derived = key == declared_id("variables", variable.name)
        if derived and is_private(variable) and key in ours.variables and key not in base.variables:
            mine, other = ({(x.element.id, x.slot) for x in uses_of(side, key)} for side in (ours, theirs))
            if mine - other and other - mine:
                theirs = theirs.without(key).put(variable.but(id=derived_id(key)))
    return theirs


def with_unique_name(sides: Sequence[Chart], variable: Variable) -> tuple[list[Chart], str]:
    """The charts with a name for this variable that none of them has, and that name."""
    name = numbered(variable.name, {each for side in sides for each in names_in(side).values()})
    return [
        with_variable_name(side, variable.id, name)
        if variable.id in side.variables and side.variables[variable.id].name == variable.name
        else side
        for side in sides
    ], name


def with_variable_name(chart: Chart, key: str, name: str) -> Chart:
    """Unlike a rename, this lets the variable hide another."""
    renamed = chart.put(chart.variables[key].but(name=name))
    return rewrite_mentions(renamed, ((each, name) for each in uses_of(chart, key)))


def with_name_restored(chart: Chart, key: str, name: str) -> Chart:
    """Gives a variable its name back. If another in the same place has that name, the two become one."""
    chart = with_variable_name(chart, key, name)
    place = _scoped_name(chart.variables[key])
    taken = any(each.id != key and _scoped_name(each) == place for each in chart.variables.values())
    return chart.without(key) if taken else chart


def _scoped_name(element: Named) -> object:
    return type(element), getattr(element, "parent", None), getattr(element, "state", None), element.name


def _has_both(side: Chart, *duplicates: Named) -> bool:
    found = [side.find(each.id) for each in duplicates]
    return all(isinstance(e, Named) and _scoped_name(e) == _scoped_name(duplicates[0]) for e in found)


def _signature(element: Named) -> object:
    if isinstance(element, Enum):
        return element.note, [each.name for each in element.options]
    parameters = [(each.name, each.type) for each in parameters_of(element)]
    return element.model_dump(exclude={"id", "fields", "parameters", "former_names"}), parameters
