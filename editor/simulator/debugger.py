"""The Debugger panel: why not, watches and breakpoints, side by side."""

from PySide6.QtWidgets import QSplitter

from editor.simulator.breakpoint_list import BreakpointList
from editor.simulator.simulator import Simulator
from editor.simulator.watch_list import WatchList
from editor.simulator.why_view import WhyView
from editor.widgets.refresh import RefreshWhileVisible


class DebuggerPanel(QSplitter):
    def __init__(self, simulator: Simulator) -> None:
        super().__init__(childrenCollapsible=False)
        self._simulator = simulator
        self.why = WhyView(simulator)
        self.watches = WatchList(simulator)
        self.breakpoints = BreakpointList(simulator)
        for part in (self.why, self.watches, self.breakpoints):
            self.addWidget(part)
        self.setSizes([400, 300, 300])
        RefreshWhileVisible(
            self, self._refresh, simulator.changed, simulator.window.workspace.selection_changed
        )

    def _refresh(self) -> None:
        for part in (self.why, self.watches, self.breakpoints):
            part.setEnabled(self._simulator.session is not None)
            part.show_session(self._simulator.session)
