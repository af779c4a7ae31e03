"""The rows of one kind of element. A form is built once, and then reused for each selected element."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Generic, TypeVar, cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit, QVBoxLayout, QWidget

from editor.core.document import Document
from editor.core.theme import SPACE
from editor.core.workspace import Workspace
from editor.shell.window import MainWindow
from editor.widgets.busy_indicator import wait_for
from editor.widgets.controls import Dropdown, set_shown, side_by_side, stacked
from editor.widgets.line_field import LineField
from editor.widgets.live_text import LiveText, Writer
from editor.widgets.messages import plain_label, tooltip
from editor.widgets.text_box import TextBox
from model.chart import Chart, Element
from model.edits.arrange import fit_words
from model.edits.renaming import is_slow_to_rename, rename
from model.errors import InputError
from model.project.sharing import NO_SHARED
from model.script.typed_values import checked_text

S = TypeVar("S", bound=Element | Chart)
_LABEL_WIDTH = 76


class Form(QWidget, Generic[S]):
    """Its subject is an element, or the chart itself while `key` is empty."""

    def __init__(self, window: MainWindow, workspace: Workspace | None = None) -> None:
        super().__init__()
        self.main, self.workspace = window, workspace or window.workspace
        self.key = ""
        self.fields: list[QLineEdit | TextBox] = []
        self._sections_at = -1
        self._updates: list[Callable[[S], object]] = []
        self._texts: list[LiveText] = []
        self.rows = QVBoxLayout(self)
        self.rows.setContentsMargins(0, 0, 0, 0)
        self.rows.setSpacing(SPACE)

    @property
    def chart(self) -> Chart:
        return self.workspace.chart

    @property
    def subject(self) -> S:
        return cast(S, self.chart.find(self.key) if self.key else self.chart)

    def show_subject(self, key: str) -> None:
        self.key = key
        subject = self.subject
        for update in self._updates:
            update(subject)

    def finish(self) -> None:
        for text in self._texts:
            text.finish()

    def on_show(self, update: Callable[[S], object]) -> None:
        self._updates.append(update)

    def edit(self, title: str, change: Callable[[Chart, S], Chart]) -> None:
        self.workspace.finish_typing.emit()
        try:
            self.workspace.document.edit(title, change(self.chart, self.subject))
        except InputError as error:
            self.main.tell(str(error))
        # If the edit was rejected, this puts the chart's value back in the control.
        self.show_subject(self.key)

    def add(self, *widgets: QWidget, when: Callable[[S], object] | None = None) -> None:
        """One row, of widgets stacked closely. `when` says for which subjects it is there."""
        self.rows.addWidget(row := stacked(*widgets))
        if when:
            self.on_show(lambda subject: set_shown(row, bool(when(subject))))

    def leave_room_for_sections(self) -> None:
        """Other features' sections come here instead of last."""
        self._sections_at = self.rows.count()

    def add_section(self, section: QWidget) -> None:
        self.rows.insertWidget(self._sections_at, section)

    def add_labelled(
        self, title: str, widget: QWidget, *below: QWidget, when: Callable[[S], object] | None = None
    ) -> None:
        label = plain_label(title, "muted")
        label.setFixedSize(_LABEL_WIDTH, 26)
        row = side_by_side(label, widget)
        cast(QVBoxLayout, row.layout()).setAlignment(label, Qt.AlignmentFlag.AlignTop)
        self.add(row, *below, when=when)

    def bind(
        self,
        field: QLineEdit | TextBox,
        title: str,
        read: Callable[[S], str | None],
        begin: Callable[[Document], Writer],
    ) -> LiveText:
        def begin_fitting(document: Document) -> Writer:
            first, write = document.chart, begin(document)
            return lambda text: fit_words(first, write(text), self.key)

        field.setAccessibleName(title)
        self.fields.append(field)
        live = LiveText(
            self.workspace,
            field,
            f"Edit {title}",
            lambda: None if self.subject is None else read(self.subject),
            begin_fitting,
        )
        self._texts.append(live)
        self.on_show(lambda _: live.refresh())
        return live

    def line(
        self,
        title: str,
        read: Callable[[S], str | None],
        write: Callable[[Chart, S, str], Chart],
        hint: str = "",
    ) -> tuple[QLineEdit, QWidget]:
        """A one-line field, and the label that says why its text was refused."""
        field = LineField(hint)
        live = self.bind(field, title, read, lambda document: partial(write, document.chart, self.subject))
        return field, error_label(live)

    def add_line(
        self,
        title: str,
        read: Callable[[S], str],
        write: Callable[[Chart, S, str], Chart],
        hint: str = "",
    ) -> None:
        self.add_labelled(title, *self.line(title, read, write, hint))

    def add_name(self) -> None:
        self.add_line(
            "Name",
            lambda subject: getattr(subject, "name", ""),
            lambda chart, _, name: self.renamed(
                chart, self.key, name, self.workspace.document.context.shared
            ),
        )

    def renamed(self, chart: Chart, key: str, name: str, shared: Chart = NO_SHARED) -> Chart:
        work = partial(rename, chart, key, name, shared)
        return wait_for(self.main, lambda: "Renaming…", work) if is_slow_to_rename(chart, key) else work()

    def add_note(self, title: str = "Note", hint: str = "For you and your team", lines: int = 2) -> None:
        field = TextBox(lines=(lines, 14))
        field.setPlaceholderText(hint)
        live = self.bind(
            field,
            title,
            lambda subject: subject.note,
            lambda document: partial(setter("note"), document.chart, self.subject),
        )
        self.add(plain_label(title, "heading"), field, error_label(live))

    def dropdown(
        self,
        title: str,
        options: Mapping[Any, str],
        read: Callable[[S], str],
        write: Callable[[Chart, S, Any], Chart],
    ) -> Dropdown:
        box = Dropdown(title, options)
        box.activated.connect(
            lambda: self.edit(
                f"Change {title}", lambda chart, subject: write(chart, subject, box.currentData())
            )
        )
        self.on_show(lambda subject: box.show_value(read(subject)))
        return box

    def add_check(
        self, title: str, field: str, explanation: str, when: Callable[[S], object] | None = None
    ) -> None:
        box = QCheckBox(title)
        box.setToolTip(tooltip(explanation))
        box.clicked.connect(
            lambda on: self.edit(
                f"Change {field.replace('_', ' ').title()}",
                lambda chart, subject: setter(field)(chart, subject, on),
            )
        )
        self.on_show(lambda subject: box.setChecked(getattr(subject, field)))
        self.add(box, when=when)


def setter(field: str) -> Callable[[Chart, Element | Chart, Any], Chart]:
    """The edit that puts a value in one field of an element, or of the chart."""

    def write(chart: Chart, subject: Element | Chart, value: Any) -> Chart:
        new = subject.but(**{field: checked_text(value) if isinstance(value, str) else value})
        return new if isinstance(new, Chart) else chart.put(new)

    return write


def error_label(live: LiveText) -> QWidget:
    label = plain_label(role="error", wrap=True)
    label.hide()

    def show_error(cause: str) -> None:
        label.setText(cause)
        label.setVisible(bool(cause))

    live.refused.connect(show_error)
    return label
