"""Classifies and describes how complete a search was."""

from typing import Literal

from model.explorer.explorer import Explorer
from model.explorer.source_names import source_name
from model.wording import counted, listed

Completeness = Literal["complete", "sampled", "cut off", "blocked"]
_LIMITS = {
    "cancelled": "stopped by you",
    "situations": "cut off by its budget",
    "memory": "cut off by its memory budget",
    "time": "cut off by its time budget",
}
_UNKNOWN_CAST = (
    " Another chart cannot be read, cannot run or declares a shared variable differently, so the game was"
    " assumed to change all of its variables."
)


def completeness_of(explorer: Explorer) -> Completeness:
    if explorer.space.unexpanded:
        return "cut off"
    if explorer.space.sampled:
        return "sampled"
    return "blocked" if explorer.space.has_faults else "complete"


def summary_of(explorer: Explorer) -> str:
    return _extent(explorer) + _UNKNOWN_CAST * explorer.is_cast_unknown


def _extent(explorer: Explorer) -> str:
    space, situations = explorer.space, counted(explorer.situations, "situation")
    if space.unexpanded:
        limit = _LIMITS.get(explorer.cut_off, "ended")
        return f"The search was {limit} after {situations}, so it may have missed problems."
    if space.sampled:
        desugarer = explorer.prover.skeleton.desugarer
        names = listed(sorted(source_name(desugarer, space.chart, each) for each in space.sampled))
        return f"The search played {situations}, but only sampled {names}, so it may have missed problems."
    if space.has_faults:
        return f"The search played {situations}, but a fault hides whatever lies behind it."
    if space.depends_on_settings:
        variants = len(space.program.variants)
        others = f" and in {counted(variants, 'variant')}" if variants else ""
        return f"The search played every path with the default settings{others}, through {situations}."
    return f"The search was complete: it played every path, through {situations}."
