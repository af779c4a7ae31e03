"""A button for each event, with inputs for its fields. Those that would be taken are marked."""

from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QLineEdit, QPushButton, QToolTip, QWidget

from editor.icons import icon
from editor.simulator.parts import Flow, column, empty, tabbed
from editor.simulator.simulator import Simulator
from editor.widgets.controls import set_icon, set_role, side_by_side
from editor.widgets.messages import menu_text, plain_label, tooltip
from editor.widgets.value_field import ValueField
from model.chart import Event, Value
from model.simulation.playthrough import Send
from model.simulation.prospects import sending, takers
from model.simulation.session import Session
from model.simulation.why_not import why_ignored

_MOST = 24


class Events(QWidget):
    def __init__(self, simulator: Simulator) -> None:
        super().__init__()
        self._simulator = simulator
        self._shown: list[Event] = []
        self.buttons: dict[str, QPushButton] = {}
        self._fields: dict[str, ValueField] = {}
        self.search = QLineEdit(placeholderText="Find or send an event", clearButtonEnabled=True)
        self.search.setAccessibleName("Find or send an event")
        self.search.textChanged.connect(simulator.changed)
        self.search.returnPressed.connect(self._send_by_name)
        layout = column(self)
        layout.addWidget(self.search)
        layout.addWidget(buttons := QWidget())
        self._flow = Flow(buttons)

    def show_session(self, session: Session) -> None:
        program, taken = session.timeline.playable.program, takers(session.timeline.player, session.typed)
        events = list(program.events)
        open_ended = len(events) > _MOST or session.timeline.playable.hears_unknown_events
        if len(events) > _MOST:
            words = self.search.text().strip().casefold()
            events = sorted(
                (e for e in events if words in e.name.casefold()), key=lambda e: e.id not in taken
            )
        self.search.setVisible(open_ended)
        self.setVisible(bool(program.events) or open_ended)
        if events[:_MOST] != self._shown:
            self._lay_out(events[:_MOST])
        for event in self._shown:
            button, ready = self.buttons[event.id], event.id in taken
            sign = ("mdi6.lightning-bolt", "on_accent") if ready else ("mdi6.lightning-bolt-outline", "faint")
            if set_icon(button, icon(*sign)):
                set_role(button, "primary" if ready else "")
                button.setAccessibleDescription("Would be taken" if ready else "Would be ignored")
            for key, value in sending(event, session.typed).fields:
                self._fields[key].show_value(value)

    def _lay_out(self, events: list[Event]) -> None:
        self._shown, self.buttons, self._fields = events, {}, {}
        empty(self._flow)
        for event in sorted(events, key=lambda each: bool(each.fields)):
            button = self.buttons[event.id] = tabbed(QPushButton(menu_text(event.name)))
            button.setAccessibleName(event.name)
            button.clicked.connect(partial(self._send, event))
            button.installEventFilter(self)
            pieces: list[list[QWidget]] = [[] for _ in event.fields] or [[]]
            pieces[0].append(button)
            for piece, each in zip(pieces, event.fields, strict=False):
                field = self._fields[each.id] = ValueField(
                    f"{event.name}: {each.name}", each.type, partial(self._type, each.id)
                )
                field.setFixedWidth({"bool": 22, "text": 110}.get(each.type, 56))
                piece += [plain_label(each.name[:24], "muted"), field]
            for piece in pieces:
                self._flow.addWidget(holder := side_by_side(*piece))
                holder.show()

    def _type(self, field: str, value: Value) -> None:
        self._simulator.note(lambda session: session.typed.update({field: value}))

    def _send(self, event: Event) -> None:
        for field in list(self._fields.values()):
            field.commit()
        self._simulator.act(lambda session: session.give(sending(event, session.typed)))

    def _send_by_name(self) -> None:
        if (session := self._simulator.session) and (name := self.search.text().strip()):
            if event := session.timeline.playable.events_by_name.get(name):
                self._send(event)
            else:
                self._simulator.act(lambda session: session.give(Send("", (), name)))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A button's tooltip says why not. It is worked out only when asked for."""
        if not (isinstance(event, QHelpEvent) and (session := self._simulator.session)):
            return False
        for each in (each for each in self._shown if self.buttons[each.id] is watched):
            verdicts = why_ignored(session.timeline.player, sending(each, session.typed))
            QToolTip.showText(event.globalPos(), tooltip(max(verdicts, key=lambda v: v.ready).reason), self)
        return True
