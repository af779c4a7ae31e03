"""The list of breakpoints, with a field for the selected one's condition."""

from functools import partial

from editor.assist.ranking import best_matches
from editor.simulator.entry_list import EntryList
from editor.simulator.simulator import Simulator
from editor.widgets.controls import tool_button
from editor.widgets.kinds import element_icon, kind_icon
from editor.widgets.picker import Picker, PickerItem
from model.chart.titles import title_of
from model.simulation.session import DebugSession


class BreakpointList(EntryList):
    def __init__(self, simulator: Simulator) -> None:
        super().__init__(simulator, "Breakpoints", "condition", "Only if…")
        self.rows.say_when_empty("Stop at a state, an arrow, a line or a variable")
        self.add = tool_button(
            "mdi6.plus", "Add a breakpoint", lambda: Picker(self.add, "Stop at", self._search).open()
        )
        self.heading.insertWidget(1, self.add)
        self.rows.currentItemChanged.connect(self._show_condition)
        self.rows.itemDoubleClicked.connect(lambda: simulator.reveal(self.chosen or ""))
        self.field.textEdited.connect(self._set_condition)

    def show_session(self, session: DebugSession | None) -> None:
        entries = []
        count = self.rows.topLevelItemCount()
        if session:
            chart, lines = session.timeline.playable.chart, session.timeline.playable.scene_lines
            for key, condition in session.breakpoints.items():
                element = chart.find(key)
                if title := title_of(chart, element) if element else key in lines and lines[key].text:
                    entries.append((key, title, f"if {condition}" if condition else ""))
        self.fill(entries)
        if len(entries) > count:
            self.rows.setCurrentIndex(self.rows.model().index(len(entries) - 1, 0))
        self._show_condition()

    def remove_entry(self, key: str) -> None:
        self._toggle(key)

    def _toggle(self, key: str) -> None:
        self.simulator.update_session(partial(DebugSession.toggle_breakpoint, element=key))

    def _show_condition(self) -> None:
        session = self.simulator.session
        key = self.chosen
        self.field.setEnabled(key is not None)
        self.field.setText(session.breakpoints.get(key, "") if session and key else "")
        if session and key:
            variable = session.timeline.playable.chart.variables.get(key)
            line = session.timeline.playable.scene_lines.get(key)
            self.field.aim(variable.state if variable else line.scene if line else key)

    def _set_condition(self, text: str) -> None:
        if key := self.chosen:
            self.simulator.update_session(lambda session: session.breakpoints.update({key: text}))

    def _search(self, words: str) -> list[PickerItem]:
        if not (session := self.simulator.session):
            return []
        chart = session.timeline.playable.chart
        elements = (*chart.variables.values(), *chart.states.values(), *chart.transitions.values())
        free = (each for each in elements if each.id not in session.breakpoints)
        lines = session.timeline.playable.scene_lines
        free_lines = (key for key in lines if key not in session.breakpoints)
        return [
            PickerItem(title_of(chart, each), "", element_icon(chart, each), partial(self._toggle, each.id))
            for each in best_matches(words, free, partial(title_of, chart))
        ] + [
            PickerItem(lines[key].text, "", kind_icon("line"), partial(self._toggle, key))
            for key in best_matches(words, free_lines, lambda key: lines[key].text)
        ]
