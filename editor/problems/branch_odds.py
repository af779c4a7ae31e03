"""The Inspector section that shows the odds of each branch of a decision by weight."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QVBoxLayout

from editor.core.theme import SPACE, theme
from editor.core.workspace import Workspace
from editor.problems.branch_values import decision_of, outcome_text
from editor.shell.inspector_sections import InspectorSection
from model.chart import Chart, Element, State, Transition
from model.chart.titles import one_line
from model.checks.odds import Share, odds_of
from model.compiler.structure import by_priority
from model.project.sharing import with_shared
from model.script.branches import BranchSort, branch_sort, weighted_branches
from model.script.syntax.triggers import parse_trigger
from model.wording import listed, percent


def has_odds(chart: Chart, element: Element) -> bool:
    decision = decision_of(chart, element)
    return decision is not None and bool(weighted_branches(chart, decision.id))


class BranchOdds(InspectorSection):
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
        self.words.setText(_odds_html(chart, decision) if decision else "")


def _odds_html(chart: Chart, decision: State) -> str:
    odds = odds_of(chart, decision.id)
    shares = {each.branch.id: each for each in odds.shares} if odds else {}
    rows = [_row(chart, each, shares.get(each.id)) for each in by_priority(chart, decision.id)]
    if not odds:
        note = "The odds depend on values that only a run has. The simulator's Why Not gives them."
    else:
        note = "With every branch in the draw"
        note += f", and {one_line(listed(odds.variables), 120)} as at the start." if odds.variables else "."
    return f'<table width="100%" cellspacing="0">{"".join(rows)}</table><p>{_muted(note)}</p>'


def _row(chart: Chart, branch: Transition, share: Share | None) -> str:
    trigger, guard = parse_trigger(branch.trigger), one_line(branch.guard, 60)
    heading = {BranchSort.CONDITIONAL: "first", BranchSort.ELSE: "else"}.get(branch_sort(branch), "?")
    details = [
        f"{percent(share.over_time)} over time" if share and _differs_over_time(share) else "",
        f"weight {one_line(trigger.weight.text, 60)}" if trigger.weight and not share else "",
        f"if {guard}" if guard else "",
        f"cooldown {one_line(trigger.cooldown.text, 60)}" if trigger.cooldown else "",
        "when none is left" if heading == "else" else "",
    ]
    below = f"<br>{_muted(' · '.join(filter(None, details)))}" if any(details) else ""
    return (
        f'<tr><td align="right" width="44" style="padding-right: {SPACE}px">'
        f"<b>{percent(share.of_a_draw) if share else heading}</b></td>"
        f'<td style="padding-bottom: {SPACE // 2}px">{escape(outcome_text(chart, branch))}{below}</td></tr>'
    )


def _differs_over_time(share: Share) -> bool:
    return share.over_time > 0 and percent(share.over_time) != percent(share.of_a_draw)


def _muted(text: str) -> str:
    return f'<span style="color: {theme().colours.muted}">{escape(text)}</span>'
