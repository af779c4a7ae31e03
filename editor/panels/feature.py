"""Puts the editing panels in the window. Each is built when it is first shown."""

from functools import partial

from PySide6.QtWidgets import QMenu

from editor.core.icons import icon
from editor.panels.declarations import GROUPS, Declarations, command_for
from editor.panels.inspector.panel import Inspector
from editor.panels.outline import Outline
from editor.panels.rename_notice import watch_event_renames
from editor.panels.search import SearchPanel
from editor.panels.table.panel import TransitionTable
from editor.shell.inspector_sections import InspectorSections
from editor.shell.panel_ids import PanelId
from editor.shell.window import MainWindow
from editor.widgets.kinds import KINDS
from model.chart import Named, Rule
from model.edits.declarations import add_declaration


def install(window: MainWindow) -> None:
    workspace = window.workspace

    def edit_selection() -> None:
        inspector = window.show_panel(PanelId.INSPECTOR)
        assert isinstance(inspector, Inspector)
        inspector.start_typing()

    def declare(kind: type[Named] | type[Rule]) -> None:
        chart, key = add_declaration(workspace.chart, kind, shared=workspace.document.context.shared)
        workspace.document.edit(f"Add {kind.__name__}", chart, select=[key])
        edit_selection()

    def search() -> SearchPanel:
        panel = window.show_panel(PanelId.SEARCH)
        assert isinstance(panel, SearchPanel)
        return panel

    def follow_selection() -> None:
        selection = workspace.document.selection
        uses.setEnabled(len(selection) == 1 and isinstance(workspace.chart.find(selection[0]), Named))

    def extend_menu(menu: QMenu, key: str) -> None:
        if key and workspace.document.selection == (key,):
            menu.addSeparator()
            menu.addActions([edit, uses] if uses.isEnabled() else [edit])

    window.keep(InspectorSections())
    watch_event_renames(window)
    window.add_command("Edit", "Find…", lambda: search().start_typing(), "Ctrl+F", "mdi6.magnify", "find")
    uses = window.add_command(
        "Edit",
        "Find Uses",
        lambda: search().show_uses(workspace.document.selection[0]),
        "Shift+F12",
        "mdi6.text-search",
        "find",
    )
    edit = window.add_command(
        "Edit", "Edit in Inspector", edit_selection, "Ctrl+I", "mdi6.pencil-outline", "find"
    )
    for kind in GROUPS:
        picture = f"mdi6.{KINDS[kind.__name__.lower()][0]}"
        window.add_command(
            "Insert", command_for(kind), partial(declare, kind), icon=picture, group="declarations"
        )
    window.add_panel(PanelId.OUTLINE, "Outline", partial(Outline, window), "left")
    window.add_panel(PanelId.DECLARATIONS, "Declarations", partial(Declarations, window), "left")
    window.add_panel(PanelId.INSPECTOR, "Inspector", partial(Inspector, window), "right")
    window.add_panel(PanelId.SEARCH, "Search", partial(SearchPanel, window), "bottom", shown=False)
    window.add_panel(
        PanelId.TRANSITIONS, "Transitions", partial(TransitionTable, window), "bottom", shown=False
    )
    window.commands["Transitions"].setShortcut("Ctrl+T")
    window.commands["Transitions"].setIcon(icon("mdi6.table"))
    window.commands["Transitions"].setToolTip("Transition table (Ctrl+T)")
    workspace.selection_changed.connect(follow_selection)
    window.context_menu_opening.connect(extend_menu)
    follow_selection()
