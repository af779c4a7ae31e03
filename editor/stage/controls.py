"""The stage's controls: a character's choices and events, and the game's values."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from editor.core.theme import SPACE
from editor.widgets.controls import ElidedButton, drop_focus, stacked
from editor.widgets.kinds import kind_icon
from editor.widgets.messages import plain_label
from editor.widgets.value_field import ValueField
from model.chart import Event, Query, Value
from model.simulation.conversation import can_read_on, full_menu
from model.simulation.playthrough import Choose, NextLine, Send
from model.simulation.stage import ActorInput, SetGameValue, Stage, StageInput


class _Part(QWidget):
    """A column of rows that is rebuilt only when its subject changes, so that typed values stay."""

    def __init__(self) -> None:
        super().__init__()
        self._made_for: object = None
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(SPACE // 2)
        self._rows: list[QWidget] = []

    def fill(self, subject: object, build: Callable[[], list[QWidget]]) -> None:
        if subject != self._made_for:
            for row in self._rows:
                drop_focus(row)
                row.hide()
                row.deleteLater()
            self._made_for = subject
            self._rows = build()
            for row in self._rows:
                self._column.addWidget(row)
                row.show()
        self.setVisible(bool(self._rows))


class StageControls(QWidget):
    def __init__(self, give: Callable[[StageInput], object]) -> None:
        super().__init__()
        self._give = give
        self._lines = _Part()
        self._choices = _Part()
        self._events = _Part()
        self._game = _Part()
        self._values: dict[str, ValueField] = {}
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for part in (self._lines, self._choices, self._events, self._game):
            column.addWidget(part)
        column.addStretch()

    def show_stage(self, stage: Stage, actor: str) -> None:
        """Shows the controls for an actor, or for everyone if `actor` is empty."""
        actors = [each for each in stage.actors.values() if actor in ("", each.name)]
        speaking = [each.name for each in actors if can_read_on(each.runner)]
        choices = [
            (each.name, one.id, one.text, one.reason) for each in actors for one in full_menu(each.runner)
        ]
        self._lines.fill(speaking, lambda: [self._next_line(each) for each in speaking])
        events = {one.name: one for each in actors for one in each.runner.playable.game_events}
        self._choices.fill(choices, lambda: [self._choice(*each, named=not actor) for each in choices])
        self._events.fill((actor, events), lambda: [self._event(actor, each) for each in events.values()])
        self._game.fill(stage.declared, lambda: self._game_rows(stage))
        for name, field in self._values.items():
            field.show_value(stage.game[name])

    def _next_line(self, actor: str) -> QWidget:
        button = ElidedButton("", partial(self._give, ActorInput(actor, NextLine())))
        button.say(f"Next line of {actor}", kind_icon("line"))
        return button

    def _choice(self, actor: str, key: str, text: str, locked_by: str | None, named: bool) -> QWidget:
        text = text if locked_by is None else f"{text} ({locked_by})"
        button = ElidedButton("", partial(self._give, ActorInput(actor, Choose(key))))
        button.say(f"{actor}: {text}" if named else text, kind_icon("choice"))
        button.setEnabled(locked_by is None)
        return button

    def _event(self, actor: str, event: Event) -> QWidget:
        fields = {each.name: ValueField(each.name, each.type, lambda _: None) for each in event.fields}

        def send() -> None:
            for field in fields.values():
                field.commit()
            values = tuple((name, field.value) for name, field in fields.items())
            self._give(ActorInput(actor, Send("", values, event.name)))

        button = ElidedButton("", send)
        button.say(event.name, kind_icon("event"))
        if not fields:
            return button
        row = QHBoxLayout(holder := QWidget())
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(button, 2, Qt.AlignmentFlag.AlignTop)
        row.addWidget(stacked(*(_labelled(name, field) for name, field in fields.items())), 3)
        return holder

    def _game_rows(self, stage: Stage) -> list[QWidget]:
        def change(name: str, value: Value) -> None:
            self._give(SetGameValue(name, value))

        self._values = {
            name: ValueField(name, x.type, partial(change, name)) for name, x in stage.declared.items()
        }
        rows: list[QWidget] = [plain_label("The game", "heading")] if self._values else []
        for name, field in self._values.items():
            called = f"{name}(…)" if isinstance(stage.declared[name], Query) else name
            rows.append(_labelled(called, field))
        return rows


def _labelled(name: str, field: QWidget) -> QWidget:
    row = QHBoxLayout(holder := QWidget())
    row.setContentsMargins(0, 0, 0, 0)
    for widget in (plain_label(name, "muted"), field):
        widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        row.addWidget(widget, 1)
    return holder
