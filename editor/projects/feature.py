"""Puts projects and linked charts in the window. Panels load when first shown."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from editor.canvas.view import CanvasView
from editor.core.document import Document
from editor.files.derived_views import DerivedViews
from editor.files.files import Files
from editor.files.open_project import EXPORTS, OpenProject
from editor.files.recovery import Recovery
from editor.files.session import WindowSession
from editor.projects.cast_renames import CastRenames
from editor.projects.checks import ProjectChecks
from editor.projects.context_watcher import ContextWatcher
from editor.projects.link_navigation import debug_link, edit_link, selected_link
from editor.shell.dock import Side, on_first_show
from editor.shell.inspector_sections import InspectorSection, InspectorSections
from editor.shell.panel_ids import PanelId
from editor.shell.window import MainWindow
from editor.widgets.notices import Notices, Remedies
from model.chart import State
from model.edits.links import can_link
from model.errors import InputError
from model.project.link_paths import relinked
from model.project.project_file import Project, load_project
from model.versions.form_drafts import ProjectDraft

if TYPE_CHECKING:
    from editor.projects.settings import ProjectSettings

_PANELS: dict[PanelId, tuple[str, str, str, Side]] = {
    PanelId.PROJECT: ("Project", "chart_list", "ChartList", "left"),
    PanelId.PROJECT_PROBLEMS: ("Project Problems", "problems", "ProjectProblems", "bottom"),
    PanelId.PROJECT_SEARCH: ("Project Search", "search", "ProjectSearch", "bottom"),
}


def install(window: MainWindow) -> None:
    window.keep(OpenProject(window))
    for part in (ContextWatcher, CastRenames, ProjectChecks, DerivedViews):
        window.keep(part(window))
    for panel, (title, module, name, side) in _PANELS.items():
        window.add_panel(
            panel, title, on_first_show(f"editor.projects.{module}", name, window), side, shown=False
        )
    _install_project(window)
    _install_links(window)


def _install_project(window: MainWindow) -> None:
    project, notices = window.part(OpenProject), window.part(Notices)

    def open_settings(root: Path, opened: Project) -> "ProjectSettings":
        from editor.projects.settings import ProjectSettings

        dialog = ProjectSettings(window, root, opened)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()
        return dialog

    def restore_settings(draft: ProjectDraft) -> None:
        root, (opened, edited) = Path(draft.path), draft.projects()
        if not os.path.isdir(root):
            raise InputError("is no longer there", root)
        window.part(Files).open(root)
        dialog = open_settings(root, opened)
        dialog.take("Recover unsaved changes", edited)
        changed = (each.id for each in edited.shared.elements() if each != opened.shared.find(each.id))
        dialog.shared.show_declaration(next(changed, ""))

    def show_settings(selected: str = "") -> None:
        path = window.workspace.document.path
        if project.root is None:
            make = {"Make Its Folder a Project": partial(make_project, path.parent)} if path else {}
            remedies: Remedies = {
                **make,
                "Open a Folder…": window.commands["Open Folder as Project…"].trigger,
            }
            notices.post("project", "This chart is not in a project.", remedies)
        else:
            dialog = open_settings(project.root, load_project(project.root))
            if selected == EXPORTS:
                dialog.tabs.setCurrentWidget(dialog.targets)
            else:
                dialog.shared.show_declaration(selected)

    def make_project(folder: Path) -> None:
        window.part(Files).open(folder)
        project.settings_wanted.emit("")

    def share() -> None:
        from editor.projects.project_edits import share_selection

        share_selection(window)

    def search() -> None:
        window.show_panel(PanelId.PROJECT_SEARCH).setFocus()

    def add(title: str, run: Callable[[], object], keys: str, icon: str, group: str) -> None:
        window.add_command("Project", title, partial(notices.attempt, run), keys, f"mdi6.{icon}", group)

    add("Project Settings…", show_settings, "", "cog-outline", "project")
    add("Share with Project", share, "", "share-variant-outline", "project")
    add("Find in Project…", search, "Ctrl+Shift+F", "magnify", "across")
    add("Check All Charts", partial(window.show_panel, PanelId.PROJECT_PROBLEMS), "", "check-all", "across")
    window.part(Recovery).orphaned_drafts.restorers[ProjectDraft] = restore_settings
    project.settings_wanted.connect(lambda key: notices.attempt(partial(show_settings, key)))
    project.opened.connect(lambda: window.part(WindowSession).restoring or window.show_panel(PanelId.PROJECT))


def _install_links(window: MainWindow) -> None:
    def drill(go: Callable[[MainWindow, State], None], key: str = "") -> None:
        if state := window.workspace.chart.states.get(key) or selected_link(window):
            window.part(Notices).attempt(partial(go, window, state))

    def section() -> InspectorSection:
        from editor.projects.link_section import LinkSection

        return LinkSection(window)

    def enable() -> None:
        for action in actions:
            action.setEnabled(selected_link(window) is not None)

    def offer(menu: QMenu, key: str) -> None:
        if (state := selected_link(window)) and state.id == key:
            menu.addActions(actions)

    def keep_links(document: Document, old_path: Path | None, _key: str) -> None:
        if old_path and document.path and old_path.parent != document.path.parent:
            document.edit("Keep the Links", relinked(document.chart, old_path, document.path))
            if document.modified:
                window.part(Files).save(document)

    add = partial(window.add_command, "Project", group="links")
    actions = [
        add("Edit Linked Chart", partial(drill, edit_link), icon="mdi6.link-variant"),
        add("Debug Inside Link", partial(drill, debug_link), icon="mdi6.debug-step-into"),
    ]
    window.part(InspectorSections).add("Stands for another chart", can_link, section)
    window.part(CanvasView).link_opened.connect(partial(drill, edit_link))
    window.part(Files).renamed.connect(keep_links)
    window.context_menu_opening.connect(offer)
    window.workspace.selection_changed.connect(enable)
    window.workspace.chart_changed.connect(enable)
    enable()
