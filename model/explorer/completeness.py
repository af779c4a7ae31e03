"""Plain words about how much of a chart a search has seen."""

from typing import Literal

from model.explorer.influence import Source
from model.explorer.places import LONGEST_RACE
from model.explorer.search import Search
from model.wording import counted, listed

Completeness = Literal["complete", "sampled", "cut off", "blocked"]
_LIMITS = {
    "cancelled": "stopped by you",
    "situations": "cut off by its budget",
    "memory": "cut off by its memory budget",
    "time": "cut off by its time budget",
}


def completeness_of(search: Search) -> Completeness:
    if search.cut_off:
        return "cut off"
    if search.guessed:
        return "sampled"
    return "blocked" if search.has_faults else "complete"


def summary_of(search: Search) -> str:
    situations = counted(search.situations, "situation")
    if search.cut_off:
        return f"The search was {_LIMITS[search.cut_off]} after {situations}, so it may have missed problems."
    if search.guessed:
        names = listed(sorted(_name(search, each) for each in search.guessed))
        return f"The search played {situations}, but only sampled {names}, so it may have missed problems."
    if search.has_faults:
        return f"The search played {situations}, but a fault hides whatever lies behind it."
    return f"The search was complete: it played every path, through {situations}."


def _name(search: Search, source: Source) -> str:
    match source:
        case "var", key:
            return search.program.variables[key].name
        case "query", key:
            return f"{search.program.queries[key].name}()"
        case "field", name:
            return f"event.{name}"
        case "waits", _:
            return f"the waits within timers longer than {LONGEST_RACE}"
        case "outcomes", _:
            return "the outcomes of some steps"
    return source[1]
