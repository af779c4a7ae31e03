"""Shows the form for what is selected, and the sections that other features have for it."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from editor.core.theme import SPACE
from editor.panels.inspector import declaration_forms, diagram_forms
from editor.panels.inspector.enum_form import enum_form
from editor.panels.inspector.form import Form
from editor.panels.inspector.import_leftovers import add_leftovers
from editor.shell.deletion import delete_selection
from editor.shell.inspector_sections import InspectorSection, InspectorSections, SectionProvider
from editor.shell.window import MainWindow
from editor.widgets.controls import set_shown, side_by_side, stacked, tool_button
from editor.widgets.messages import plain_label
from editor.widgets.refresh import RefreshWhileVisible
from model.chart import Conflict, Element, Named, Variable

_FORMS: dict[str, Callable[[Form[Any]], None]] = {
    "Chart": diagram_forms.chart_form,
    "Several": diagram_forms.several_form,
    "State": diagram_forms.state_form,
    "Transition": diagram_forms.transition_form,
    "Sticky": diagram_forms.sticky_form,
    "Conflict": Form.add_note,
    "Variable": declaration_forms.variable_form,
    "Variant": declaration_forms.variant_form,
    "Enum": enum_form,
    "Event": declaration_forms.event_form,
    "Query": declaration_forms.query_form,
    "Command": declaration_forms.command_form,
    "Output": declaration_forms.output_form,
    "Rule": declaration_forms.rule_form,
    "Speaker": declaration_forms.speaker_form,
}
_TITLES = {"Transition": "Arrow", "Sticky": "Sticky note", "Conflict": "Merge conflict"}


class Inspector(QScrollArea):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(widgetResizable=True)
        self._window, self._workspace = window, window.workspace
        self._forms: dict[str, Form[Any]] = {}
        self._sections: dict[SectionProvider, tuple[QWidget, InspectorSection]] = {}
        self._showing: object = None
        self.form: Form[Any] | None = None
        self.title = plain_label(role="title")
        self._uses = tool_button("mdi6.text-search", "Find uses", window.commands["Find Uses"].trigger)
        self._delete = tool_button("mdi6.delete-outline", "Delete", lambda: delete_selection(window))
        self._column = QVBoxLayout(content := QWidget())
        self._column.setContentsMargins(SPACE + 4, SPACE, SPACE + 4, SPACE)
        self._column.setSpacing(SPACE)
        self._column.addWidget(side_by_side(self.title, self._uses, self._delete))
        self._column.addStretch()
        self.title.setMinimumHeight(26)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumWidth(312)
        content.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setWidget(content)
        RefreshWhileVisible(
            self, self._refresh, self._workspace.chart_changed, self._workspace.selection_changed
        )

    def sizeHint(self) -> QSize:
        return QSize(320, 400)

    def start_typing(self) -> None:
        """Puts the keyboard in the first field, with its text selected."""
        for field in self.form.fields if self.form else ():
            if field.isVisible():
                field.setFocus()
                field.selectAll()
                return

    def _refresh(self) -> None:
        document = self._workspace.document
        if (document, document.selection) != self._showing:
            self._showing = document, document.selection
            if self.form:
                self.form.finish()
            # The next key would otherwise be typed into an element that nobody chose to edit.
            if (focused := self._window.focusWidget()) and self.isAncestorOf(focused):
                self._window.canvas_focus_requested.emit()
            self.verticalScrollBar().setValue(0)
        count = len(document.selection)
        element = document.chart.find(document.selection[0]) if count == 1 else None
        kind = type(element).__name__ if element else "Several" if count else "Chart"
        title = "Setting" if isinstance(element, Variable) and element.setting else _TITLES.get(kind, kind)
        self.title.setText(f"{count:,} selected" if count > 1 else title)
        self._uses.setVisible(isinstance(element, Named))
        self._delete.setVisible(count > 0 and not isinstance(element, Conflict))
        form = self._forms.get(kind) or self._build(kind)
        if self.form and self.form is not form:
            set_shown(self.form, False)
        self.form = form
        form.show_subject(element.id if element else "")
        self._show_sections(form, element)
        form.show()

    def _build(self, kind: str) -> Form[Any]:
        form = self._forms[kind] = Form[Any](self._window)
        if kind != "Several":
            add_leftovers(form)
        _FORMS[kind](form)
        self._column.insertWidget(1, form)
        return form

    def _show_sections(self, form: Form[Any], element: Element | None) -> None:
        for provider in self._window.part(InspectorSections).providers:
            applies = element is not None and provider.applies(self._workspace.chart, element)
            if applies and provider not in self._sections:
                section = provider.build()
                self._sections[provider] = stacked(plain_label(provider.title, "heading"), section), section
            if provider in self._sections:
                holder, section = self._sections[provider]
                if element and applies:
                    if holder.parent() is not form:
                        form.add_section(holder)
                    section.show_element(element)
                set_shown(holder, applies)
