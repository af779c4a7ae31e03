"""Shows scenario coverage as a tint on the canvas and a list of what is not reached."""

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QPushButton, QWidget

from editor.core.document import Mark
from editor.simulator.layouts import GAP, column, row, with_accessible_name
from editor.simulator.scenarios import ScenarioController, SuiteReport
from editor.simulator.simulator import Simulator
from editor.widgets.kinds import element_icon, kind_icon
from editor.widgets.messages import plain_label, tooltip
from editor.widgets.rows import KEY, Rows
from model.chart.titles import one_line
from model.project.linker import own_id
from model.simulation.wording import transition_text
from model.wording import and_more

_MAX_SHOWN = 300


class CoverageView(QWidget):
    def __init__(self, simulator: Simulator, scenarios: ScenarioController) -> None:
        super().__init__()
        self._workspace = simulator.window.workspace
        self._scenarios = scenarios
        self._report: SuiteReport | None = None
        self.summary = plain_label(role="muted")
        self.summary.setMinimumWidth(1)
        self.tint = with_accessible_name(
            QCheckBox("Tint chart"), "Tint chart", "Green where a scenario has been, dashed where none has"
        )
        self.tint.toggled.connect(self._mark)
        self.explore = with_accessible_name(
            QPushButton(), "Cover the rest", "Have the explorer write scenarios for what is not reached"
        )
        self.explore.clicked.connect(scenarios.toggle_cover_the_rest)
        self.missed = Rows("Never reached")
        self.missed.itemClicked.connect(lambda item: simulator.reveal(item.data(0, KEY)))
        heading = row(2 * GAP)
        heading.addWidget(plain_label("Not reached", "heading"), 1)
        heading.addWidget(self.tint)
        heading.addWidget(self.explore)
        layout = column(self, GAP + 2)
        layout.setSpacing(0)
        layout.addLayout(heading)
        layout.addWidget(self.missed, 1)
        layout.addWidget(self.summary)
        self.missed.setMinimumHeight(30)

    def refresh(self) -> None:
        scenarios = self._scenarios
        # The last report is of an earlier version while the chart cannot run.
        report = None if scenarios.broken else scenarios.report
        can_explore = bool(report and report.coverage.missed and self._workspace.document.path)
        self.explore.setText("Stop Exploring" if scenarios.exploring else "Cover the Rest")
        self.explore.setEnabled(can_explore or scenarios.exploring)
        if report is not self._report:
            self._report = report
            self.summary.setText(f"Reached {report.coverage}" if report else "")
            self.summary.setToolTip(tooltip(self.summary.text()))
            self.missed.clear()
            if report:
                self._list(report)
        unknown = "Coverage is not known while the chart cannot run." if scenarios.broken else ""
        self.missed.say_when_empty("Every arrow and line is reached." if report else unknown)
        self._mark()

    def _list(self, report: SuiteReport) -> None:
        playable = report.playable
        coverage = report.coverage
        phrases = [playable.program.phrases[key] for key, heard in coverage.lines.items() if not heard]
        transitions = [key for key, taken in coverage.transitions.items() if not taken]
        for phrase in phrases[:_MAX_SHOWN]:
            item = self.missed.add_row(None, one_line(phrase.attributed), key=playable.source_of(phrase.id))
            item.setIcon(0, kind_icon("line"))
        for key in transitions[:_MAX_SHOWN]:
            item = self.missed.add_row(None, one_line(transition_text(playable, key)), key=key)
            drawn = playable.chart.transitions.get(key)
            in_scene = "choice" if key in playable.program.phrases else "always"
            item.setIcon(0, element_icon(playable.chart, drawn) if drawn else kind_icon(in_scene))
        if rest := len(phrases[_MAX_SHOWN:]) + len(transitions[_MAX_SHOWN:]):
            self.missed.add_row(None, and_more(rest)).setDisabled(True)

    def _mark(self) -> None:
        """Tints the canvas. A link counts as covered only if everything inside it is."""
        document = self._workspace.document
        marks = dict[str, Mark]()
        if self._report and self.tint.isChecked() and self.isVisible():
            reached = self._report.coverage.states | self._report.coverage.transitions
            lines = self._report.playable.scene_lines
            reached |= {key: heard for key, heard in self._report.coverage.lines.items() if key in lines}
            for key in sorted(reached, key=reached.__getitem__, reverse=True):
                mark = Mark("covered") if reached[key] else Mark("uncovered", "No scenario reaches this")
                marks[own_id(document.chart, key)] = mark
        document.set_marks("coverage", marks)

    def showEvent(self, event: QShowEvent) -> None:
        self._mark()

    def hideEvent(self, event: QHideEvent) -> None:
        self._mark()
