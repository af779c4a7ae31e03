"""The Tuning panel: the table, and the buttons and menus for its variants."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtWidgets import QInputDialog, QPushButton, QWidget

from editor.core.background import Background
from editor.shell.panel_ids import PanelId
from editor.shell.window import MainWindow
from editor.simulator.layouts import GAP, column, row
from editor.simulator.simulator import Simulator
from editor.simulator.variant_picker import VariantPicker
from editor.tuning.table_model import TuningModel
from editor.tuning.table_view import TuningTable
from editor.widgets.controls import popup_menu, tool_button
from editor.widgets.messages import plain_label
from editor.widgets.refresh import RefreshWhileVisible
from model.chart import Chart, Variant
from model.edits.renaming import rename
from model.edits.states import delete
from model.edits.tuning import add_variant
from model.errors import InputError
from model.project.linker import own_id, resolve

_INTRODUCTION = (
    "A setting is a value to tune, such as how far a guard sees. A variant gives some settings other values, "
    "so a rookie and a veteran can be one chart. Add a setting here, or right-click a number in a script."
)


class TuningPanel(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._window, self._workspace = window, window.workspace
        self._linking = Background(self)
        self._linked_from: tuple[object, ...] = ()
        self.model = TuningModel(window)
        self.table = TuningTable(self._workspace, self.model)
        self.picker = VariantPicker(window.part(Simulator))
        self._introduction = plain_label(_INTRODUCTION, "muted", wrap=True)
        self._introduction.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._variant_actions = (
            ("mdi6.pencil-outline", "Rename Variant…", self._rename),
            ("mdi6.content-duplicate", "Duplicate Variant", self._add),
            ("mdi6.delete-outline", "Delete Variant", self._delete),
        )
        self._variant_buttons = [
            tool_button(picture, title, partial(self._on_current_variant, run))
            for picture, title, run in self._variant_actions
        ]
        self._lay_out()
        self.picker.refresh()
        header = self.table.horizontalHeader()
        header.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header.customContextMenuRequested.connect(self._open_menu)
        header.sectionDoubleClicked.connect(lambda number: self._rename(self.model.variant_at(number)))
        header.sectionClicked.connect(lambda number: self._go_to(self.table.currentIndex().row(), number))
        self.table.verticalHeader().sectionClicked.connect(self._inspect_setting)
        self.table.selectionModel().currentChanged.connect(self._enable_buttons)
        self.setFocusProxy(self.table)
        RefreshWhileVisible(self, self._refresh, self._workspace.chart_changed)

    def _lay_out(self) -> None:
        tools = row()
        for title, run in (
            ("New Setting", self._window.commands["New Setting"].trigger),
            ("New Variant", partial(self._add, None)),
        ):
            button = QPushButton(title)
            button.clicked.connect(lambda _=False, run=run: run())
            tools.addWidget(button)
        for each in self._variant_buttons:
            tools.addWidget(each)
        tools.addStretch()
        tools.addWidget(self.picker)
        layout = column(self, GAP)
        layout.addLayout(tools)
        layout.addWidget(self._introduction, 1)
        layout.addWidget(self.table, 1)

    def sizeHint(self) -> QSize:
        return QSize(700, 240)

    def _refresh(self) -> None:
        document = self._workspace.document
        chart, context = document.chart, document.context
        links = [each for each in chart.states.values() if each.link]
        sources = (context, links, [each.name for each in chart.variables.values()])
        is_other_chart = sources[:1] != self._linked_from[:1]
        if sources != self._linked_from:
            self._linked_from = sources
            self._linking.cancel()
            if links:
                self._linking.start(lambda _: resolve(chart, context), self._show)
        self._show(Chart() if is_other_chart or not links else None)

    def _show(self, resolved: Chart | None) -> None:
        self.model.show_chart(resolved)
        is_empty = not (self.model.rows or self._workspace.chart.variants)
        self._introduction.setVisible(is_empty)
        self.table.setVisible(not is_empty)
        self._enable_buttons()

    def _current_variant(self) -> Variant | None:
        return self.model.variant_at(self.table.currentIndex().column())

    def _on_current_variant(self, action: Callable[[Variant | None], None]) -> None:
        action(self._current_variant())

    def _enable_buttons(self) -> None:
        for each in self._variant_buttons:
            each.setEnabled(self._current_variant() is not None)

    def _go_to(self, number: int, place: int) -> None:
        self.table.setCurrentIndex(self.model.index(max(number, 0), place))
        self.table.setFocus()

    def _inspect_setting(self, number: int) -> None:
        document = self._workspace.document
        document.select([own_id(document.chart, self.model.setting_at(number).id)])
        self._window.show_panel(PanelId.INSPECTOR)

    def _open_menu(self, point: QPoint) -> None:
        header, menu = self.table.horizontalHeader(), popup_menu(self)
        if variant := self.model.variant_at(header.logicalIndexAt(point)):
            for _, title, run in self._variant_actions:
                menu.addAction(title, partial(run, variant))
            menu.addSeparator()
        menu.addAction("New Variant", partial(self._add, None))
        menu.popup(header.mapToGlobal(point))

    def _named(self, title: str, chart: Chart, key: str) -> Chart | None:
        """Asks for a variant's name until it is acceptable. None if the designer gives up."""
        name, prompt = chart.variants[key].name, "The name by which the game asks for it:"
        while True:
            name, accepted = QInputDialog.getText(self, title, prompt, text=name)
            try:
                return rename(chart, key, name) if accepted else None
            except InputError:
                prompt = "Give it a name of one line, that no other variant has:"

    def _add(self, original: Variant | None) -> None:
        self._workspace.finish_typing.emit()
        title = "Duplicate Variant" if original else "New Variant"
        chart = self._workspace.chart
        chart, key = add_variant(chart, original and chart.variants[original.id])
        if named := self._named(title, chart, key):
            self._window.attempt(title, lambda present: present.put(named.variants[key]))
        if key in self._workspace.chart.variants:
            self._go_to(0, self.model.column_of(key))

    def _rename(self, variant: Variant | None) -> None:
        self._workspace.finish_typing.emit()
        if variant and (named := self._named("Rename Variant", self._workspace.chart, variant.id)):
            name = named.variants[variant.id].name
            self._window.attempt("Rename Variant", lambda present: rename(present, variant.id, name))

    def _delete(self, variant: Variant | None) -> None:
        self._workspace.finish_typing.emit()
        if variant:
            self._window.attempt("Delete Variant", lambda chart: delete(chart, [variant.id]))
