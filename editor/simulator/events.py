"""Buttons for the game's events, with inputs for their fields. Enabled events are highlighted."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QLineEdit, QPushButton, QToolTip, QWidget

from editor.core.icons import icon
from editor.simulator.layouts import FlowLayout, clear_layout, column, menu_button, tab_focus_only
from editor.simulator.simulator import Simulator
from editor.widgets.controls import set_icon, set_role, side_by_side
from editor.widgets.messages import menu_text, plain_label, tooltip
from editor.widgets.value_field import ValueField
from model.chart import Enum, Event, Value
from model.edits.event_origin import set_from_game
from model.simulation.enabled_transitions import enabled_by_event, send_input
from model.simulation.playable import PlayableChart
from model.simulation.playthrough import Send
from model.simulation.session import DebugSession
from model.simulation.why_not import why_ignored
from model.wording import counted

_MAX_SHOWN = 24
_MAX_INTERNAL = 40
_INTERNAL_TIP = "The chart raises these itself, so they have no button. Pick one that the game sends too."


class EventButtons(QWidget):
    def __init__(self, simulator: Simulator) -> None:
        super().__init__()
        self._simulator = simulator
        self._shown: list[Event] = []
        self._enums: list[Enum] = []
        self.buttons: dict[str, QPushButton] = {}
        self._fields: dict[str, ValueField] = {}
        self.search = QLineEdit(placeholderText="Find or send an event", clearButtonEnabled=True)
        self.search.setAccessibleName("Find or send an event")
        self.search.textChanged.connect(simulator.changed)
        self.search.returnPressed.connect(self._send_by_name)
        layout = column(self)
        layout.addWidget(self.search)
        layout.addWidget(buttons := QWidget())
        self._flow = FlowLayout(buttons)
        self._internal_names: list[str] = []
        self.internal = menu_button("Internal events", "mdi6.dots-horizontal", tooltip(_INTERNAL_TIP))
        self.internal.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.internal.menu().aboutToShow.connect(self._fill_internal_menu)
        layout.addWidget(self.internal)

    def show_session(self, session: DebugSession) -> None:
        playable = session.timeline.playable
        taken = enabled_by_event(session.timeline.runner, session.field_values)
        events = playable.game_events
        open_ended = len(events) > _MAX_SHOWN or playable.hears_unknown_events
        self._internal_names = sorted(playable.internal_events)
        self.internal.setText(counted(len(self._internal_names), "internal event"))
        self.internal.setVisible(bool(self._internal_names))
        if len(events) > _MAX_SHOWN:
            words = self.search.text().strip().casefold()
            events = sorted(
                (e for e in events if words in e.name.casefold()), key=lambda e: e.id not in taken
            )
        self.search.setVisible(open_ended)
        self.setVisible(bool(playable.program.events) or open_ended)
        if (events[:_MAX_SHOWN], list(playable.program.enums.values())) != (self._shown, self._enums):
            self._lay_out(playable, events[:_MAX_SHOWN])
        for event in self._shown:
            button = self.buttons[event.id]
            ready = event.id in taken
            sign = ("mdi6.lightning-bolt", "on_accent") if ready else ("mdi6.lightning-bolt-outline", "faint")
            if set_icon(button, icon(*sign)):
                set_role(button, "primary" if ready else "")
                button.setAccessibleDescription("Would be taken" if ready else "Would be ignored")
            for key, value in send_input(session.timeline.playable, event, session.field_values).fields:
                self._fields[key].show_value(value)

    def _lay_out(self, playable: PlayableChart, events: list[Event]) -> None:
        self._shown, self._enums = events, list(playable.program.enums.values())
        self.buttons = {}
        self._fields = {}
        clear_layout(self._flow)
        for event in sorted(events, key=lambda each: bool(each.fields)):
            button = self.buttons[event.id] = tab_focus_only(QPushButton(menu_text(event.name)))
            button.setAccessibleName(event.name)
            button.clicked.connect(partial(self._send, event))
            button.installEventFilter(self)
            pieces: list[list[QWidget]] = [[] for _ in event.fields] or [[]]
            pieces[0].append(button)
            for piece, each in zip(pieces, event.fields, strict=False):
                field = self._fields[each.id] = ValueField(
                    f"{event.name}: {each.name}",
                    each.type,
                    partial(self._type, each.id),
                    playable.options_of(each.type),
                )
                field.setFixedWidth({"bool": 22, "int": 56, "float": 56}.get(each.type, 110))
                piece += [plain_label(each.name[:24], "muted"), field]
            for piece in pieces:
                self._flow.addWidget(holder := side_by_side(*piece))
                holder.show()

    def _fill_internal_menu(self) -> None:
        menu = self.internal.menu()
        words = self.search.text().strip().casefold()
        menu.clear()
        for name in sorted(self._internal_names, key=lambda each: words not in each.casefold())[
            :_MAX_INTERNAL
        ]:
            menu.addAction(f"The Game Sends {menu_text(name)} Too", partial(self._mark_from_game, name))

    def _mark_from_game(self, name: str) -> None:
        """Marks the event as sent by the game, and selects it so that the Inspector shows its tick box."""
        window = self._simulator.window
        window.workspace.finish_typing.emit()
        document = window.workspace.document
        edit = partial(set_from_game, name=name, from_game=True, context=document.context)
        window.attempt("Change Who Sends Event", edit)
        document.select([key for key, each in document.chart.events.items() if each.name == name])

    def _type(self, field: str, value: Value) -> None:
        self._simulator.update_session(lambda session: session.field_values.update({field: value}))

    def _send(self, event: Event) -> None:
        for field in list(self._fields.values()):
            field.commit()
        self._simulator.act(
            lambda session: session.apply(send_input(session.timeline.playable, event, session.field_values))
        )

    def _send_by_name(self) -> None:
        if (session := self._simulator.session) and (name := self.search.text().strip()):
            if event := session.timeline.playable.events_by_name.get(name):
                self._send(event)
            else:
                self._simulator.act(lambda session: session.apply(Send("", (), name)))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Computes a button's why-not tooltip on demand."""
        if not (isinstance(event, QHelpEvent) and (session := self._simulator.session)):
            return False
        for each in (each for each in self._shown if self.buttons[each.id] is watched):
            explanations = why_ignored(
                session.timeline.runner, send_input(session.timeline.playable, each, session.field_values)
            )
            QToolTip.showText(
                event.globalPos(), tooltip(max(explanations, key=lambda v: v.ready).reason), self
            )
        return True
