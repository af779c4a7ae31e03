"""Which names a state, declaration or field may have."""

import keyword
from collections.abc import Collection, Iterable

from model.chart import (
    TABLES,
    Chart,
    Command,
    Enum,
    Event,
    Named,
    Option,
    Parameter,
    Query,
    Speaker,
    State,
    Variable,
    Variant,
)
from model.errors import InputError
from model.script.references import find_option, find_parameter, parameters_of
from model.script.syntax.vocabulary import FUNCTIONS, YIELDING_FUNCTIONS

LONGEST_NAME = 1000
_RESERVED = {"true", "false", "event"}
HOST_METHODS = {"broadcast", "say"}
_RESERVED_CALLS = {*FUNCTIONS, "log", *HOST_METHODS} - YIELDING_FUNCTIONS


def name_error(name: str, called: bool = False) -> str:
    """Why scripts could not use this name, or nothing. `called` is for queries and commands."""
    if not name.isidentifier() or name.startswith("_"):
        return f'"{name}" cannot be used in scripts. Start with a letter, then use letters, digits and _.'
    if keyword.iskeyword(name) or name in _RESERVED or (called and name in _RESERVED_CALLS):
        return f"{name} already means something in scripts. Choose another name."
    return ""


def enum_name_error(name: str) -> str:
    if "a" <= name[:1] <= "z":
        return f"An enum's name starts with a capital. Write {name[0].upper()}{name[1:]}."
    return name_error(name)


def check_name(chart: Chart, named: Named | Parameter | Option) -> None:
    """Refuses a name that scripts could not spell, or that something else in `chart` has."""
    name = named.name
    if not name:
        raise InputError("A name cannot be empty.")
    if len(name) > LONGEST_NAME or len(name.splitlines()) > 1:
        raise InputError(f"A name is one line of at most {LONGEST_NAME:,} characters.")
    if isinstance(named, Event):
        if name == "*" or name.endswith(".*"):
            raise InputError("In a trigger * stands for any event, so it cannot be the name of one.")
    elif (isinstance(named, Enum) and (problem := enum_name_error(name))) or (
        problem := ""
        if isinstance(named, State | Speaker | Variant)
        else name_error(name, isinstance(named, Query | Command))
    ):
        raise InputError(problem)
    was = chart.queries.get(named.id)
    if isinstance(named, Query) and name in YIELDING_FUNCTIONS and not (was and was.name == name):
        raise InputError(f"{name} already means something in scripts. Choose another name.")
    for other in must_differ_from(chart, named):
        if other.name == name and other.id != named.id:
            kind = "field" if isinstance(other, Parameter) else type(other).__name__.lower()
            kind = "setting" if isinstance(other, Variable) and other.setting else kind
            place = " here" if isinstance(other, State | Parameter | Option) else ""
            raise InputError(f"Another {kind}{place} is called {name}. Choose another name.")


def numbered(stem: str, taken: Collection[str]) -> str:
    """The first of `stem`, `stem2`, `stem3`... that is not taken."""
    names = (stem + (str(number) if number > 1 else "") for number in range(1, len(taken) + 2))
    return next(each for each in names if each not in taken)


def must_differ_from(chart: Chart, named: Named | Parameter | Option) -> Iterable[Named | Parameter | Option]:
    """All that must have different names from this, perhaps with itself among them."""
    host = (*chart.queries.values(), *chart.commands.values())
    match named:
        case State():
            return [chart.states[each] for each in chart.tree.children(named.parent)]
        case Variable():
            beside = [each for each in chart.variables.values() if each.state == named.state]
            return [*beside, *host] if named.game else beside
        case Query() | Command():
            # The game gives all of these as attributes of one object.
            return [*host, *(each for each in chart.variables.values() if each.game)]
        case Option():
            return held[0].options if (held := find_option(chart, named.id)) else ()
        case Parameter():
            return parameters_of(found[0]) if (found := find_parameter(chart, named.id)) else ()
    table: dict[str, Named] = getattr(chart, TABLES[type(named)])
    return table.values()
