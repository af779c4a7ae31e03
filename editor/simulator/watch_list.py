"""Expressions whose values are shown at every step."""

from editor.simulator.entry_list import EntryList
from editor.simulator.simulator import Simulator
from model.errors import InputError
from model.simulation.session import Session
from model.simulation.watches import watch
from model.simulation.wording import value_text


class WatchList(EntryList):
    def __init__(self, simulator: Simulator) -> None:
        super().__init__(simulator, "Watches", "expression", "Add a watch")
        self.rows.say_when_empty("Watch any value, such as gold\u00a0>=\u00a0price")
        self.field.submitted.connect(self._add)

    def show_session(self, session: Session | None) -> None:
        self.fill([(each, each, _value(session, each)) for each in session.watches] if session else [])

    def forget(self, key: str) -> None:
        self.simulator.note(lambda session: session.watches.remove(key))

    def _add(self) -> None:
        if text := self.field.text().strip():
            self.field.setText("")
            self.simulator.note(lambda session: session.watches.append(text))
            self.rows.scrollToBottom()


def _value(session: Session, text: str) -> str:
    try:
        with session.timeline.player.at(session.moment):
            return value_text(watch(session.timeline.player, text))
    except InputError as refusal:
        return str(refusal)
