"""Edits a project's shared declarations, with the Inspector's own forms."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import (
    QHBoxLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from editor.core.icons import icon
from editor.core.theme import SPACE
from editor.core.workspace import Workspace
from editor.panels.inspector import declaration_forms as declared
from editor.panels.inspector.enum_form import enum_form
from editor.panels.inspector.form import Form
from editor.shell.window import MainWindow
from editor.widgets.controls import side_by_side
from editor.widgets.kinds import element_icon, kind_icon
from editor.widgets.rows import DETAIL, KEY, Rows
from model.chart import Chart, Command, Enum, Event, Named, Query, Speaker, Variable
from model.edits.declarations import add_declaration
from model.project.sharing import shared_declarations

_KINDS: dict[type[Named], tuple[str, Callable[[Form[Any]], None]]] = {
    Speaker: ("speaker", declared.speaker_form),
    Variable: ("game variable", declared.game_variable_form),
    Enum: ("enum", enum_form),
    Event: ("event", declared.event_form),
    Query: ("query", declared.query_form),
    Command: ("command", declared.command_form),
}


class SharedEditor(QWidget):
    def __init__(self, window: MainWindow, shared: Chart) -> None:
        super().__init__()
        self._window, self.workspace = window, Workspace(self)
        self.document = self.workspace.add(shared)
        self._forms: dict[type, Form[Any]] = {}
        self.form: Form[Any] | None = None
        self.rows = Rows("Shared declarations", with_details=True)
        self.rows.say_when_empty(
            "Add the speakers, game variables, enums, events, queries and commands that charts share."
        )
        add, self._remove = QPushButton(icon("mdi6.plus"), "Add"), QPushButton("Remove")
        self.menu = QMenu(add)
        for kind, (title, _) in _KINDS.items():
            self.menu.addAction(
                kind_icon(kind.__name__.lower()), title.capitalize(), partial(self._add, kind)
            )
        add.setMenu(self.menu)
        self._lay_out(side_by_side(add, self._remove))
        self._remove.clicked.connect(self._remove_current)
        self.rows.currentItemChanged.connect(self._choose)
        self.workspace.chart_changed.connect(self._refresh)
        self.workspace.selection_changed.connect(self._refresh)
        self._refresh()

    def show_declaration(self, key: str) -> None:
        """Selects this one, or else the first."""
        keys = [each.id for each in shared_declarations(self.document.chart)]
        self.document.select([key] if key in keys else keys[:1])

    def _lay_out(self, buttons: QWidget) -> None:
        left, row, scroll = QVBoxLayout(), QHBoxLayout(self), QScrollArea(widgetResizable=True)
        self._column = QVBoxLayout(holder := QWidget())
        self._column.setContentsMargins(SPACE, 0, SPACE, 0)
        self._column.addStretch()
        scroll.setWidget(holder)
        left.addWidget(self.rows)
        left.addWidget(buttons)
        row.setContentsMargins(0, SPACE, 0, 0)
        row.addLayout(left, 2)
        row.addWidget(scroll, 3)

    def _add(self, kind: type[Named]) -> None:
        self._finish()
        chart, key = add_declaration(self.document.chart, kind)
        chart = chart.put(chart.variables[key].but(game=True)) if kind is Variable else chart
        self.document.edit("Add", chart, select=[key])
        for name in self.form.fields[:1] if self.form else ():
            name.setFocus()
            name.selectAll()

    def _remove_current(self) -> None:
        self._finish()
        self.document.edit("Remove", self.document.chart.without(*self.document.selection))

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        key = item and item.data(0, KEY)
        self._finish()
        self.document.select([key] if key else [])

    def _finish(self) -> None:
        if self.form:
            self.form.finish()

    def _refresh(self) -> None:
        chart, selection = self.document.chart, self.document.selection
        declarations, chosen = shared_declarations(chart), chart.find(selection[0]) if selection else None
        self.rows.blockSignals(True)
        for item, each in zip(self.rows.reuse(len(declarations)), declarations, strict=True):
            for role, value in (
                (Qt.ItemDataRole.DisplayRole, each.name),
                (KEY, each.id),
                (DETAIL, _KINDS[type(each)][0]),
            ):
                item.setData(0, role, value)
            item.setIcon(0, element_icon(chart, each))
            if each is chosen:
                self.rows.setCurrentItem(item)
        if not chosen:
            self.rows.setCurrentIndex(QModelIndex())
        self.rows.blockSignals(False)
        self._remove.setEnabled(chosen is not None)
        self.form = self._form_for(type(chosen)) if isinstance(chosen, Named) else None
        if self.form and chosen:
            self.form.show_subject(chosen.id)
        for form in self._forms.values():
            form.setVisible(form is self.form)

    def _form_for(self, kind: type[Named]) -> Form[Any]:
        if kind not in self._forms:
            self._forms[kind] = Form[Any](self._window, self.workspace)
            _KINDS[kind][1](self._forms[kind])
            self._column.insertWidget(0, self._forms[kind])
        return self._forms[kind]
