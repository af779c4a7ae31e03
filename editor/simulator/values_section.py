"""The Values section: the run's variables, answers and outputs, which can be edited and folded away."""

from functools import partial

from editor.simulator.layouts import CollapsibleSection
from editor.simulator.simulator import Simulator
from editor.simulator.values import ValueList
from model.simulation.editable_values import editable_values_of
from model.simulation.playthrough import Setting
from model.simulation.session import DebugSession


class ValuesSection(CollapsibleSection):
    def __init__(self, simulator: Simulator, is_open: bool) -> None:
        def adjust(setting: Setting) -> None:
            simulator.act(partial(DebugSession.apply_setting, setting=setting))

        values = ValueList(adjust, simulator.reveal)
        super().__init__("Values", values, is_open)
        self.values = values
        self.heading.clicked.connect(simulator.changed)

    def show_session(self, session: DebugSession) -> None:
        timeline = session.timeline
        recent = range(max(0, timeline.position - 10), timeline.position + 1)
        with timeline.runner.at(session.run_state):
            editable_values = editable_values_of(
                timeline.runner, [each for n in recent for each in timeline.step(n).asked]
            )
        self.setVisible(bool(editable_values))
        if not self.values.isHidden():
            self.values.show_editable_values(editable_values)
