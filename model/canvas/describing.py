"""States, arrows and stickies in words."""

from collections.abc import Sequence

from model.chart import Chart, script_text, scripts_of
from model.edits.uses import Mention
from model.script.labels import label_text

_KINDS = {
    "state": "State",
    "parallel": "Parallel state",
    "final": "Ending",
    "decision": "Decision",
    "history": "History",
    "deep_history": "Deep history",
}
_SLOTS = {"enter": "On entering", "start": "At start", "during": "Each tick", "exit": "On exit"}
_NAMED = 3


def summary_of(chart: Chart, key: str) -> str:
    """One sentence, for someone who cannot see the canvas."""
    if state := chart.states.get(key):
        parts = [f"{_KINDS[state.kind]} {state.name}"]
        parts += [f"in {chart.states[state.parent].name}"] if state.parent else []
        parts += ["starts here"] if key in chart.initial_of(state.parent) else []
        return ", ".join(parts)
    if arrow := chart.transitions.get(key):
        source, *targets = (
            chart.states[end].name if end in chart.states else "a missing state" for end in (arrow.source, *arrow.targets)
        )
        way = f"from {source} to {' and '.join(targets)}" if targets else f"that stays in {source}"
        return f"Arrow {way}: {label_text(arrow) or 'always'}"
    return f"Note: {chart.stickies[key].note}"


def details_of(chart: Chart, key: str) -> str:
    """Everything that an element says, in full."""
    element = chart.states.get(key) or chart.transitions.get(key)
    if element is None:
        return ""
    scripts = [f"{_SLOTS[slot]}:\n{script_text(s)}" for slot, s in scripts_of(element).items() if s and slot in _SLOTS]
    return "\n\n".join(filter(None, [summary_of(chart, key), *scripts, element.note]))


def breakage(mentions: Sequence[Mention]) -> str:
    """What to tell a designer who deleted something that these pieces of script still mention."""
    names = ", ".join(list(dict.fromkeys(each.use.name for each in mentions))[:_NAMED])
    lines = list(dict.fromkeys(each.line.strip()[:80] for each in mentions))
    more = f", and {len(lines) - _NAMED} more" if len(lines) > _NAMED else ""
    return f"You deleted {names}, so this will no longer work: " + "; ".join(f"“{x}”" for x in lines[:_NAMED]) + more
