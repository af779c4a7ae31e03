"""The Stage panel: the project's characters, simulated together."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import (
    QMenu,
    QScrollArea,
    QSizePolicy,
    QSplitter,
    QToolButton,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from editor.core.document import Mark
from editor.core.icons import icon
from editor.core.theme import SPACE, theme
from editor.files.derived_views import DerivedViews
from editor.files.files import Files
from editor.files.open_project import NO_PROJECT, OpenProject
from editor.shell.window import MainWindow
from editor.stage.controls import StageControls
from editor.stage.run import StageRun
from editor.stage.transcript import StageTranscript
from editor.widgets.controls import side_by_side, tool_button
from editor.widgets.messages import menu_text, plain_label
from editor.widgets.refresh import RefreshWhileVisible
from editor.widgets.rows import DETAIL, KEY, Rows
from model.simulation.cast import actor_name
from model.simulation.playthrough import Tick
from model.simulation.stage import Actor
from model.simulation.wording import states_text

_ROWS_SHOWN = 5


class StagePanel(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._window = window
        self._workspace = window.workspace
        self._project = window.part(OpenProject)
        self.run = StageRun(window, self)
        self._actor = ""
        self.clock = plain_label(role="muted")
        self.problem = plain_label(role="error", wrap=True)
        self.cast_menu = QMenu(self)
        self.actors = Rows("Characters", with_details=True)
        self.transcript = StageTranscript()
        self.controls = StageControls(self.run.apply)
        self._lay_out()
        self.cast_menu.aboutToShow.connect(self._fill_cast_menu)
        self.actors.currentItemChanged.connect(self._choose)
        RefreshWhileVisible(self, self.run.follow_edits, self._project.changed, self._workspace.chart_changed)
        RefreshWhileVisible(self, self._refresh, self.run.changed, self._workspace.switched, theme().changed)

    def sizeHint(self) -> QSize:
        return QSize(320, 500)

    def hideEvent(self, event: QHideEvent) -> None:
        for document in self._workspace.documents:
            document.set_marks("stage", {})

    def showEvent(self, event: QShowEvent) -> None:
        self._highlight()

    def _lay_out(self) -> None:
        cast = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        cast.setText("Cast")
        cast.setIcon(icon("mdi6.account-multiple-plus-outline", "muted"))
        cast.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        cast.setMenu(self.cast_menu)
        tools = side_by_side(
            tool_button("mdi6.restart", "Restart the stage", self.run.restart),
            tool_button("mdi6.undo", "Take back the last input", self.run.back),
            tool_button("mdi6.skip-next", "One tick", partial(self.run.apply, Tick(1))),
            tool_button("mdi6.fast-forward-10", "Ten ticks", partial(self.run.apply, Tick(10))),
            self.clock,
            cast,
        )
        for squeezed in (self.clock, self.controls):
            squeezed.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        scroll = QScrollArea(widgetResizable=True)
        split = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        scroll.setWidget(self.controls)
        split.addWidget(self.transcript)
        split.addWidget(scroll)
        split.setSizes([1000, 1000])
        column = QVBoxLayout(self)
        column.setContentsMargins(SPACE, SPACE // 2, SPACE, SPACE)
        for widget in (tools, self.problem, self.actors):
            column.addWidget(widget)
        column.addWidget(split, 1)

    def _fill_cast_menu(self) -> None:
        self.cast_menu.clear()
        root = self._project.root
        for path in self._project.charts if root else ():
            action = self.cast_menu.addAction(menu_text(actor_name(path, root or path)))
            action.setCheckable(True)
            action.setChecked(path in self.run.cast)
            action.toggled.connect(partial(self.run.set_in_cast, path))

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        """Selects a character, and opens its chart with the active states highlighted."""
        self._actor = item.data(0, KEY) if item else ""
        root = self.run.root
        for path in self.run.cast:
            if root and actor_name(path, root) == self._actor:
                self._window.part(Files).open(path)
        self._refresh()

    def _refresh(self) -> None:
        stage = self.run.stage
        tick = next((each.runner.playable.chart.tick for each in stage.actors.values()), "tick")
        problem = self.run.problem if self._project.root else NO_PROJECT
        self._actor = self._actor if self._actor in stage.actors else ""
        self.clock.setText(f"{tick[:1].upper()}{tick[1:]} {stage.clock:,}")
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))
        self._list_actors()
        self.transcript.show_entries(stage.transcript, tick)
        self.controls.show_stage(stage, self._actor)
        self._highlight()

    def _list_actors(self) -> None:
        actors = self.run.stage.actors
        rows = {
            "": "",
            **{n: states_text(a.runner.playable, a.runner.run_state.states) for n, a in actors.items()},
        }
        self.actors.blockSignals(True)
        for item, (name, states) in zip(self.actors.reuse(len(rows)), rows.items(), strict=True):
            item.setText(0, name or "Everyone")
            item.setIcon(0, icon("mdi6.account" if name else "mdi6.account-group", "muted"))
            item.setData(0, KEY, name)
            item.setData(0, DETAIL, states)
            if name == self._actor and item is not self.actors.currentItem():
                self.actors.setCurrentItem(item)
        self.actors.blockSignals(False)
        self.actors.setFixedHeight(self.actors.sizeHintForRow(0) * min(len(rows), _ROWS_SHOWN) + SPACE // 2)

    def _highlight(self) -> None:
        document = self._workspace.document
        root = self.run.root
        path = self._window.part(DerivedViews).source_of(document).path
        actor = (
            self.run.stage.actors.get(actor_name(path, root))
            if root and path and path in self.run.cast
            else None
        )
        document.set_marks("stage", _marks(actor) if actor else {})


def _marks(actor: Actor) -> dict[str, Mark]:
    return dict.fromkeys(actor.transitions, Mark("taken")) | dict.fromkeys(
        actor.runner.run_state.active, Mark("active")
    )
