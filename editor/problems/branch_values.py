"""The Inspector section that shows which values take each branch of a decision."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QVBoxLayout

from editor.core.theme import SPACE
from editor.core.workspace import Workspace
from editor.shell.inspector_sections import InspectorSection
from model.chart import Chart, Element, State, Transition, script_text
from model.chart.titles import one_line, state_name
from model.checks.branches import branches_of
from model.project.sharing import with_shared
from model.script.branches import is_conditional
from model.wording import listed

_MAX_BRANCHES = 40


def decision_of(chart: Chart, element: Element) -> State | None:
    """The decision that the element is or leaves, if there is one."""
    state = chart.states.get(element.source if isinstance(element, Transition) else element.id)
    fits = state and state.kind == "decision" and 0 < len(chart.tree.outgoing(state.id)) <= _MAX_BRANCHES
    return state if fits else None


class BranchValues(InspectorSection):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.words = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.words)

    def show_element(self, element: Element) -> None:
        chart = with_shared(self.workspace.chart, self.workspace.document.context.shared)
        decision = decision_of(chart, element)
        branches = decision and branches_of(chart, decision.id)
        if not branches:
            self.words.setText("This cannot be told while a guard has a mistake, or is very long.")
            return
        rows = [f"When {escape(branches.number)} is"] if branches.number else []
        for transition, values in branches.values:
            outcome = ("" if is_conditional(transition) else "(else) ") + outcome_text(chart, transition)
            rows.append(f"<b>{escape(values[:400]) or 'never'}</b><br>→ {escape(outcome)}")
        self.words.setText("".join(f'<p style="margin: 0 0 {SPACE // 2}px">{row}</p>' for row in rows))


def outcome_text(chart: Chart, transition: Transition) -> str:
    actions = " ".join(script_text(transition.actions).split())
    targets = listed([state_name(chart, each) for each in transition.targets])
    words = f"{targets}{actions and ' / '}{actions}"
    return one_line(words, 40).replace(".…", "…")
