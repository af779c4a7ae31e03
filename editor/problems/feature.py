"""Installs the Problems panel and the commands of the checks and the explorer in the window."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from editor.files.files import Files
from editor.problems.branch_odds import BranchOdds, has_odds
from editor.problems.branch_values import BranchValues, decision_of
from editor.problems.checker import BackgroundChecker
from editor.problems.event_origins import EventOrigins, listens_to_own_events
from editor.problems.explorer import Explorer
from editor.problems.panel import ProblemsPanel
from editor.problems.quick_look import QuickLook
from editor.problems.verdicts_panel import VerdictsPanel
from editor.shell.inspector_sections import InspectorSections
from editor.shell.panel_ids import PanelId
from editor.shell.window import MainWindow
from editor.widgets.messages import menu_text
from model.chart import State, Transition
from model.dialogue.lines import lines_in
from model.wording import and_more

_MAX_LINES_IN_MENU = 30


def install(window: MainWindow) -> None:
    workspace = window.workspace
    checker = window.keep(BackgroundChecker(workspace))
    explorer = window.keep(Explorer(window, checker))

    def step(by: int) -> None:
        window.show_panel(PanelId.PROBLEMS)
        window.part(ProblemsPanel).step(by)

    def selected() -> State | Transition | None:
        selection = workspace.document.selection
        element = workspace.chart.find(selection[0]) if len(selection) == 1 else None
        return element if isinstance(element, State | Transition) else None

    def extend_menu(menu: QMenu, key: str) -> None:
        if (element := selected()) is None or element.id != key:
            return
        menu.addAction(here)
        if lines := [each for each in lines_in(workspace.chart, element) if each.kind == "line"]:
            submenu = menu.addMenu("How Do I Hear")
            for line in lines[:_MAX_LINES_IN_MENU]:
                find = partial(explorer.find_line, line)
                submenu.addAction(menu_text(line.words)).triggered.connect(lambda _=False, find=find: find())
            if len(lines) > _MAX_LINES_IN_MENU:
                submenu.addAction(and_more(len(lines) - _MAX_LINES_IN_MENU)).setEnabled(False)

    def add(title: str, run: Callable[[], object], shortcut: str, icon: str) -> QAction:
        return window.add_command("Run", title, run, shortcut, f"mdi6.{icon}", "checks")

    add("Explore Every Path", explorer.explore, "F4", "source-branch-check")
    quick_look = window.keep(QuickLook(explorer))
    here = add(
        "How Do I Get Here?",
        lambda: explorer.find_path(workspace.document.selection[0]),
        "Shift+F4",
        "map-marker-path",
    )
    add("Next Problem", partial(step, 1), "F12", "alert-outline")
    add("Previous Problem", partial(step, -1), "Ctrl+F12", "alert-outline")
    here.setEnabled(False)
    window.add_panel(PanelId.PROBLEMS, "Problems", partial(ProblemsPanel, explorer), "bottom")
    window.add_panel(PanelId.VERDICTS, "Verdicts", partial(VerdictsPanel, explorer), "bottom", shown=False)
    window.part(InspectorSections).add(
        "What takes each branch",
        lambda chart, element: decision_of(chart, element) is not None and not has_odds(chart, element),
        partial(BranchValues, workspace),
    )
    window.part(InspectorSections).add("Odds", has_odds, partial(BranchOdds, workspace))
    window.part(InspectorSections).add(
        "Raised by this chart", listens_to_own_events, partial(EventOrigins, window)
    )
    workspace.selection_changed.connect(lambda: here.setEnabled(selected() is not None))
    window.context_menu_opening.connect(extend_menu)
    # Where a chart is decides which project, links and translations it has.
    window.part(Files).saved.connect(lambda _: checker.request())
    window.installed.connect(lambda: window.close_guards.extend([quick_look.abandon, explorer.abandon]))
