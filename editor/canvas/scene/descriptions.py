"""Text descriptions of states, transitions and stickies, for tooltips and screen readers."""

from model.chart import Chart, script_text, scripts_of
from model.chart.titles import state_name
from model.script.syntax.labels import label_text
from model.wording import SLOT_TITLES

_KINDS = {
    "state": "State",
    "scene": "Scene",
    "parallel": "Parallel state",
    "final": "Ending",
    "decision": "Decision",
    "history": "History",
    "deep_history": "Deep history",
}


def summary_of(chart: Chart, key: str) -> str:
    """A one-sentence description of an element, for screen readers."""
    if state := chart.states.get(key):
        parts = [f"{_KINDS[state.kind]} {state.name}"]
        parts += [f"in {chart.states[state.parent].name}"] if state.parent else []
        parts += ["starts here"] if key in chart.initial_of(state.parent) else []
        return ", ".join(parts)
    if transition := chart.transitions.get(key):
        source, *targets = (state_name(chart, end) for end in (transition.source, *transition.targets))
        direction = f"from {source} to {' and '.join(targets)}" if targets else f"that stays in {source}"
        return f"Arrow {direction}: {label_text(transition) or 'always'}"
    return f"Note: {chart.stickies[key].note}"


def details_of(chart: Chart, key: str) -> str:
    """An element's summary, followed by its scripts and note in full."""
    element = chart.states.get(key) or chart.transitions.get(key)
    if element is None:
        return ""
    scripts = [
        f"{SLOT_TITLES[slot].capitalize()}:\n{script_text(s)}"
        for slot, s in scripts_of(element).items()
        if s and slot in SLOT_TITLES and slot != "scene"
    ]
    return "\n\n".join(filter(None, [summary_of(chart, key), *scripts, element.note]))
