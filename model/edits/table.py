"""Reads and edits a transition as a row of the transition table."""

from model.chart import Chart, Transition, script_text
from model.edits.scripts import CutLines, set_script
from model.edits.transitions import reconnect
from model.errors import InputError
from model.project.sharing import NO_SHARED
from model.script.diagnostics import did_you_mean

COLUMNS = {"trigger": "Event", "source": "From", "targets": "To", "guard": "Guard", "actions": "Action"}


def cell_text(chart: Chart, transition: Transition, column: str) -> str:
    if column in ("source", "targets"):
        ends = transition.targets if column == "targets" else (transition.source,)
        return ", ".join(chart.tree.short_path(each) if each in chart.states else each for each in ends)
    return script_text(transition.actions) if column == "actions" else str(getattr(transition, column))


def set_cell(
    chart: Chart, key: str, column: str, text: str, shared: Chart = NO_SHARED, cut: CutLines | None = None
) -> Chart:
    if text == cell_text(chart, chart.transitions[key], column):
        return chart
    if column == "source":
        return reconnect(chart, key, source=_state(chart, text))
    if column == "targets":
        return reconnect(chart, key, targets=_states(chart, text))
    return set_script(chart, key, column, text, shared, cut)


def _states(chart: Chart, text: str) -> list[str]:
    """Commas part the targets of a fork, except those inside a state's name."""
    pieces, found = text.split(",") if text.strip() else [], []
    while pieces:
        lengths = range(min(len(pieces), 20), 0, -1)
        length = next((n for n in lengths if chart.tree.lookup(",".join(pieces[:n]).strip())), 1)
        found.append(_state(chart, ",".join(pieces[:length])))
        del pieces[:length]
    return found


def _state(chart: Chart, text: str) -> str:
    found = chart.tree.lookup(path := text.strip())
    if len(found) > 1:
        raise InputError(
            f"Several states are called {path}. Write {chart.tree.short_path(found[0])} or the like."
        )
    if not found:
        hint = did_you_mean(path, (state.name for state in chart.states.values()))
        raise InputError(f"There is no state called {path}.{hint}" if path else "Give the name of a state.")
    return found[0]
