"""The Inspector's part for a state that stands for another chart: which one, and its parameters' values."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QPushButton, QVBoxLayout

from editor.core.document import Document
from editor.core.icons import icon
from editor.files.open_project import OpenProject
from editor.panels.inspector.form import Form, error_label
from editor.shell.inspector_sections import InspectorSection
from editor.shell.window import MainWindow
from editor.widgets.controls import ElidedButton, side_by_side, stacked
from editor.widgets.kinds import kind_icon
from editor.widgets.live_text import Writer
from editor.widgets.messages import plain_label
from editor.widgets.picker import Picker, PickerItem
from editor.widgets.script_field import ScriptField
from model.chart import Chart, Element, State
from model.compiler.declarations import given_default
from model.edits.arrange import fit_words
from model.edits.declarations import TYPE_NAMES
from model.edits.links import set_argument, set_link
from model.project.link_arguments import LinkArgument, link_arguments
from model.project.link_paths import format_link
from model.project.project_file import neighbours_of
from model.script.typed_values import format_value
from model.storage.chart_file import stem_of


class LinkSection(InspectorSection):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._window, self._workspace = window, window.workspace
        self.form = Form[State](window)
        self._slots: list[LinkArgument] = []
        self.choose = ElidedButton("field", self._pick)
        edit, debug = QPushButton("Edit It"), QPushButton("Debug Inside")
        edit.clicked.connect(window.commands["Edit Linked Chart"].trigger)
        debug.clicked.connect(window.commands["Debug Inside Link"].trigger)
        self.form.add(self.choose)
        self.form.add(side_by_side(edit, debug), when=lambda state: state.link)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.form)

    def show_element(self, element: Element) -> None:
        assert isinstance(element, State)
        if element.id != self.form.key:
            self.form.finish()
        self._slots = link_arguments(element, self._workspace.document.context)
        self.choose.say(element.link or "Choose a chart…", kind_icon("link"))
        while len(self.form.fields) < len(self._slots):
            self._add_row(len(self.form.fields))
        self.form.show_subject(element.id)

    def _add_row(self, index: int) -> None:
        label, field = plain_label(role="muted", wrap=True), ScriptField(self._workspace, "expression")

        def read(state: Element) -> str | None:
            if not isinstance(state, State) or index >= len(self._slots):
                return None
            return state.arguments.get(self._slots[index].key, "")

        def begin(document: Document) -> Writer:
            return partial(set_argument, document.chart, self.form.key, self._slots[index].key)

        def update(state: State) -> None:
            row.setVisible(index < len(self._slots))
            for slot in self._slots[index : index + 1]:
                field.aim(state.id)
                if found := slot.parameter:
                    label.setText(f"{found.name} ({TYPE_NAMES.get(found.type, '').lower() or found.type})")
                    field.setPlaceholderText(format_value(given_default(found)))
                else:
                    label.setText("For a parameter that is gone. Clear it.")

        live = self.form.bind(field, f"Parameter {index + 1}", read, begin)
        self.form.add(row := stacked(label, field, error_label(live)))
        self.form.on_show(update)

    def _pick(self) -> None:
        path = self._workspace.document.path
        if path is None:
            self._window.tell("Save this chart first: a link names a chart in the same project or folder.")
            return
        paths = sorted({*neighbours_of(path), *self._window.part(OpenProject).charts} - {path})

        def entries(words: str) -> list[PickerItem]:
            found = [each for each in paths if words.casefold() in each.name.casefold()]
            charts = (
                PickerItem(stem_of(p), p.parent.name, kind_icon("chart"), partial(self._link, p))
                for p in found
            )
            none = PickerItem(
                "None", "a plain state", icon("mdi6.link-variant-off", "muted"), partial(self._link, None)
            )
            return [*charts, none]

        Picker(self.choose, "A chart for this state to stand for", entries).open()

    def _link(self, target: Path | None) -> None:
        path = self._workspace.document.path
        assert path

        def change(chart: Chart, state: State) -> Chart:
            return fit_words(
                chart, set_link(chart, state.id, format_link(target, path) if target else ""), state.id
            )

        self.form.edit("Link a Chart", change)
