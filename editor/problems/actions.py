"""The actions that are offered for a finding: show it, fix it or mark it as intended."""

from collections.abc import Callable
from functools import partial

from editor.problems.explorer import Explorer
from editor.shell.deletion import may_delete
from model.checks.finding import Finding, Fix
from model.checks.suppressions import is_intended, set_intended
from model.project.linker import own_id

MAX_ACTIONS = 4


def actions_for(explorer: Explorer, finding: Finding, outdated: bool) -> dict[str, Callable[[], object]]:
    """The finding's actions, by title."""
    chart = explorer.window.workspace.chart
    actions = dict[str, Callable[[], object]]()
    if finding.playthrough:
        actions["Show in Simulator"] = partial(explorer.show_playthrough, finding.playthrough)
    if outdated:
        return actions
    actions |= {fix.title: partial(_apply, explorer, finding, fix) for fix in finding.fixes}
    if finding.severity == "warning":
        actions["Mark as Intended"] = partial(_mark, explorer, finding, True)
    elif finding.intended and is_intended(chart, own_id(chart, finding.element), finding.code):
        actions["Warn Again"] = partial(_mark, explorer, finding, False)
    return actions


def _apply(explorer: Explorer, finding: Finding, fix: Fix) -> None:
    window = explorer.window
    window.workspace.finish_typing.emit()
    document = window.workspace.document
    if explorer.checker.report.chart is not document.chart:
        window.tell("The chart has just changed, and is being checked again.")
    elif not fix.deletes or may_delete(window, document.chart, [finding.element]):
        window.attempt(fix.title, fix.apply)


def _mark(explorer: Explorer, finding: Finding, intended: bool) -> None:
    document = explorer.window.workspace.document
    if not finding.element or document.chart.find(own_id(document.chart, finding.element)):
        document.edit(
            "Mark as Intended" if intended else "Warn Again", set_intended(document.chart, finding, intended)
        )
