"""Classifies and describes how complete a search was."""

from typing import Literal

from model.explorer.influence import Source
from model.explorer.search import StateSpaceSearch
from model.explorer.waits import MAX_RACE_TICKS
from model.script.awaiting import is_result_field
from model.wording import counted, listed

Completeness = Literal["complete", "sampled", "cut off", "blocked"]
_LIMITS = {
    "cancelled": "stopped by you",
    "situations": "cut off by its budget",
    "memory": "cut off by its memory budget",
    "time": "cut off by its time budget",
}


def completeness_of(search: StateSpaceSearch) -> Completeness:
    if search.cut_off:
        return "cut off"
    if search.sampled:
        return "sampled"
    return "blocked" if search.has_faults else "complete"


def summary_of(search: StateSpaceSearch) -> str:
    situations = counted(search.situations, "situation")
    if search.cut_off:
        return f"The search was {_LIMITS[search.cut_off]} after {situations}, so it may have missed problems."
    if search.sampled:
        names = listed(sorted(_name(search, each) for each in search.sampled))
        return f"The search played {situations}, but only sampled {names}, so it may have missed problems."
    if search.has_faults:
        return f"The search played {situations}, but a fault hides whatever lies behind it."
    if search.depends_on_settings:
        variants = (
            f" and in {counted(len(search.program.variants), 'variant')}" if search.program.variants else ""
        )
        return f"The search played every path with the default settings{variants}, through {situations}."
    return f"The search was complete: it played every path, through {situations}."


def _name(search: StateSpaceSearch, source: Source) -> str:
    match source:
        case "var", key:
            return search.program.variables[key].name
        case "query", key:
            return f"{search.program.queries[key].name}()"
        case "field", name:
            return f"the result of {name}" if is_result_field(name) else f"event.{name}"
        case "waits", _:
            in_seconds = " or in seconds" if search.program.uses_seconds else ""
            return f"the waits within timers longer than {MAX_RACE_TICKS}{in_seconds}"
        case "outcomes", _:
            return "the outcomes of some steps"
    return source[1]
