"""The Verdicts panel: whether each line, choice, arrow and state was reached, and if not, why not."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QPushButton, QSizePolicy, QWidget

from editor.core.writing import ScriptPlace
from editor.problems.explorer import Explorer
from editor.problems.panel_layout import lay_out
from editor.widgets.messages import plain_label
from editor.widgets.refresh import RefreshWhileVisible
from editor.widgets.rows import KEY, Rows
from model.chart.diff import plays_the_same
from model.project.linker import own_id
from model.wording import and_more

if TYPE_CHECKING:
    from model.explorer.verdicts import Verdict

_OUTCOMES = ("impossible", "unknown", "reached")
_MAX_ROWS = 2000
"""For each outcome. The filter finds the rest."""


class VerdictsPanel(QWidget):
    def __init__(self, explorer: Explorer) -> None:
        super().__init__()
        self.explorer, self.workspace = explorer, explorer.window.workspace
        self.filter = QLineEdit(placeholderText="Filter", clearButtonEnabled=True)
        self.filter.setAccessibleName("Filter the verdicts")
        self.status = plain_label(role="muted", wrap=True)
        self.button = QPushButton("Show in Simulator")
        self.rows = Rows("Verdicts", with_details=True)
        self.rows.setRootIsDecorated(True)
        self._shown: object = None
        self._lay_out()
        self.filter.textChanged.connect(self._fill)
        self.button.clicked.connect(self._play)
        self.rows.itemSelectionChanged.connect(self._describe)
        self.rows.clicked.connect(self._jump)
        self.rows.activated.connect(self._jump)
        self.rows.doubleClicked.connect(self._play)
        RefreshWhileVisible(self, self._refresh, explorer.changed, self.workspace.chart_changed)

    def sizeHint(self) -> QSize:
        return QSize(600, 150)

    def _lay_out(self) -> None:
        self.filter.setMaximumWidth(200)
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        head = QHBoxLayout()
        head.addWidget(self.filter)
        head.addWidget(self.status, 1)
        head.addWidget(self.button)
        lay_out(self, head, self.rows)

    @property
    def _chosen(self) -> Verdict | None:
        explored, items = self.explorer.explored, self.rows.selectedItems()
        return explored.result.verdicts.by_id.get(items[0].data(0, KEY)) if explored and items else None

    def _refresh(self) -> None:
        if self.explorer.explored is not self._shown:
            self._fill()
        self._describe()

    def _fill(self) -> None:
        explored = self._shown = self.explorer.explored
        words = self.filter.text().casefold()
        verdicts = explored.result.verdicts.by_id.values() if explored else ()
        matching = [each for each in verdicts if words in each.heading.casefold()]
        self.rows.clear()
        for outcome in _OUTCOMES:
            if not (
                alike := sorted((x for x in matching if x.outcome == outcome), key=lambda x: x.kind != "goal")
            ):
                continue
            group = self.rows.add_row(None, f"{outcome.capitalize()} ({len(alike):,})")
            for each in alike[:_MAX_ROWS]:
                self.rows.add_row(group, each.heading, each.detail, each.id)
            if len(alike) > _MAX_ROWS:
                self.rows.add_row(group, and_more(len(alike) - _MAX_ROWS))
            group.setExpanded(True)

    def _describe(self) -> None:
        explored, verdict = self.explorer.explored, self._chosen
        self.rows.say_when_empty(
            "Nothing matches." if explored else "Explore Every Path (F4) gives the verdicts."
        )
        self.button.setEnabled(bool(verdict and verdict.outcome == "reached"))
        words = verdict.reason if verdict else ""
        if explored and not words:
            is_current = plays_the_same(explored.chart, self.workspace.chart)
            words = (
                f"{explored.result.verdicts}."
                if is_current
                else "The chart has changed since it was explored."
            )
        self.status.setText(words)

    def _jump(self) -> None:
        chart = self.workspace.chart
        if (verdict := self._chosen) and chart.find(key := own_id(chart, verdict.element)):
            self.workspace.document.reveal(key)
            if key in chart.states and any(each.id == verdict.id for each in chart.states[key].scene):
                self.workspace.writing.open_requested.emit(ScriptPlace(key, "scene", verdict.id, None))

    def _play(self) -> None:
        explored, verdict = self.explorer.explored, self._chosen
        if explored and verdict and (playthrough := explored.result.verdicts.playthrough(verdict.id)):
            self.explorer.show_playthrough(playthrough)
