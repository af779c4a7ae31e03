"""The list of watches: expressions whose values are shown at every step."""

from editor.simulator.entry_list import EntryList
from editor.simulator.simulator import Simulator
from model.errors import InputError
from model.simulation.session import DebugSession
from model.simulation.watches import evaluate_watch
from model.simulation.wording import rounded_text


class WatchList(EntryList):
    def __init__(self, simulator: Simulator) -> None:
        super().__init__(simulator, "Watches", "expression", "Add a watch")
        self.rows.say_when_empty("Watch any value, such as gold\u00a0>=\u00a0price")
        self.field.submitted.connect(self._add)

    def show_session(self, session: DebugSession | None) -> None:
        self.fill([(each, each, _value(session, each)) for each in session.watches] if session else [])

    def remove_entry(self, key: str) -> None:
        self.simulator.update_session(lambda session: session.watches.remove(key))

    def _add(self) -> None:
        if text := self.field.text().strip():
            self.field.setText("")
            self.simulator.update_session(lambda session: session.watches.append(text))
            self.rows.scrollToBottom()


def _value(session: DebugSession, text: str) -> str:
    try:
        with session.timeline.runner.at(session.run_state):
            return rounded_text(evaluate_watch(session.timeline.runner, text))
    except InputError as error:
        return str(error)
