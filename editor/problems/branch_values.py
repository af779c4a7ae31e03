"""The Inspector's account of which values take each branch of a decision."""

from PySide6.QtWidgets import QVBoxLayout

from editor.panels.sections import Section
from editor.widgets.messages import plain_label
from editor.workspace import Workspace
from model.assist.titles import one_line, state_name
from model.chart import Chart, Element, State, Transition, script_text
from model.checks.branches import branches_of
from model.checks.wording import listed
from model.project.resolve import with_shared

_MOST_BRANCHES = 40


def decision_of(chart: Chart, element: Element) -> State | None:
    """The decision that this is, or is a branch of."""
    state = chart.states.get(element.source if isinstance(element, Transition) else element.id)
    fits = state and state.kind == "decision" and 0 < len(chart.tree.outgoing(state.id)) <= _MOST_BRANCHES
    return state if fits else None


class BranchValues(Section):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self.words = workspace, plain_label(wrap=True)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.words)

    def show_element(self, element: Element) -> None:
        chart = with_shared(self.workspace.chart, self.workspace.document.path)
        decision = decision_of(chart, element)
        branches = decision and branches_of(chart, decision.id)
        if not branches:
            self.words.setText("This cannot be told while a guard has a mistake, or is very long.")
            return
        rows = [f"When {branches.number} is"] if branches.number else []
        for place, (arrow, values) in enumerate(branches.values, 1):
            rows.append(f"{place}. {values or 'never'}\n      → {_outcome(chart, arrow)}")
        self.words.setText("\n".join(rows))


def _outcome(chart: Chart, arrow: Transition) -> str:
    actions = f" / {script_text(arrow.actions)}" if arrow.actions else ""
    targets = listed([state_name(chart, each) for each in arrow.targets])
    return one_line(f"{'' if arrow.guard.strip() else '(else) '}{targets}{actions}", 36)
