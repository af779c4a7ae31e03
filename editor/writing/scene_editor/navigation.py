"""Going to a section, and to the definition of the name under the cursor."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from editor.assist.ranking import best_matches
from editor.assist.sections import heading_number, section_reference
from editor.shell.panel_ids import PanelId
from editor.shell.window import MainWindow
from editor.widgets.kinds import kind_icon
from editor.widgets.picker import Picker, PickerItem
from model.wording import counted

if TYPE_CHECKING:
    from editor.writing.scene_editor.view import WritingView


def pick_section(window: MainWindow, view: WritingView) -> None:
    view.editor.checker.check_now()

    def search(query: str) -> list[PickerItem]:
        return [
            PickerItem(
                entry.title,
                counted(entry.words, "word"),
                kind_icon("section" if entry.is_section else "choice"),
                partial(view.go_to_line, entry.line),
            )
            for entry in best_matches(query, view.outline.entries, lambda entry: entry.title)
        ]

    Picker(window, "Go to a section or choice", search).open()


def go_to_definition(window: MainWindow, view: WritingView) -> None:
    """A section's heading, another scene's text, a state on the canvas, or a declaration in the Inspector."""
    editor, document = view.editor, window.workspace.document
    editor.binding.finish()
    editor.checker.check_now()
    number, column = editor.line_number, len(editor.around_cursor()[0])
    uses = [use for use in editor.checker.report.checked.uses if use.span.line == number and use.id]
    under_cursor = [use for use in uses if use.span.start <= column <= use.span.end]
    section = section_reference(editor.lines[number].text)
    heading = heading_number(editor.lines, section.text) if section else None
    key = next((use.id for use in under_cursor or uses), None) or ""
    if heading is not None and not under_cursor:
        editor.go_to(heading)
    elif key in document.chart.states and document.chart.states[key].kind == "scene":
        window.workspace.writing.open(key)
    elif key in document.chart.states:
        document.reveal(key)
    elif document.chart.find(key):
        document.reveal(key)
        window.show_panel(PanelId.INSPECTOR)
    elif key:
        window.tell("This is declared in the project's shared declarations, or as a field of an event.")
    else:
        window.tell("There is nothing to go to on this line.")
