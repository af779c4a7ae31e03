"""The Stage panel: the project's characters, simulated together."""

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import (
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
from editor.stage.cast_menu import CastMenu
from editor.stage.controls import StageControls
from editor.stage.run import StageRun
from editor.stage.time_bar import StageTimeBar
from editor.stage.transcript import StageTranscript
from editor.widgets.controls import side_by_side, stacked
from editor.widgets.messages import plain_label
from editor.widgets.refresh import RefreshWhileVisible
from editor.widgets.rows import DETAIL, KEY, Rows
from model.engine.inspection import SECOND
from model.simulation.actor import Actor
from model.simulation.wording import states_text

_ROWS_SHOWN = 5
_REDRAW_MS = 150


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
        self.cast_menu = CastMenu(window, self.run, self)
        self.time_bar = StageTimeBar(self.run)
        self.actors = Rows("Characters", with_details=True)
        self.transcript = StageTranscript()
        self.controls = StageControls(self.run)
        self._lay_out()
        self._redraw = QTimer(self, interval=_REDRAW_MS, singleShot=True)
        self._redraw.timeout.connect(self._refresh)
        self.run.frame_played.connect(self._show_frame)
        self.actors.currentItemChanged.connect(self._choose)
        RefreshWhileVisible(self, self.run.follow_edits, self._project.changed, self._workspace.chart_changed)
        RefreshWhileVisible(self, self._refresh, self.run.changed, self._workspace.switched, theme().changed)

    def sizeHint(self) -> QSize:
        return QSize(320, 500)

    def hideEvent(self, event: QHideEvent) -> None:
        self.run.set_playing(False)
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
        tools = stacked(self.time_bar, side_by_side(self.clock, cast))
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

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        """Selects a character, and opens its chart with the active states highlighted."""
        self._actor = item.data(0, KEY) if item else ""
        for role in self.run.cast:
            if role.name == self._actor:
                self._window.part(Files).open(role.path)
        self._refresh()

    def _refresh(self) -> None:
        stage = self.run.stage
        problem = self.run.problem if self._project.root else NO_PROJECT
        self._actor = self._actor if self._actor in stage.actors else ""
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))
        self.time_bar.refresh()
        self._list_actors()
        self.transcript.show_entries(stage.transcript, self._tick_name(), self._actor)
        self.controls.show_stage(self._actor)
        self._show_moment()

    def _tick_name(self) -> str:
        counting = (each.chart.tick for each in self.run.stage.playables if not each.chart.ticks_per_second)
        return next(counting, "tick")

    def _show_frame(self) -> None:
        """The clock and the canvas follow every frame. The rest is slower to redraw, and follows a few."""
        self._show_moment()
        if not self._redraw.isActive():
            self._redraw.start()

    def _show_moment(self) -> None:
        stage, tick = self.run.stage, self._tick_name()
        ticks = f"{tick[:1].upper()}{tick[1:]} {stage.world.ticks:,}"
        seconds = f"{stage.world.time / SECOND:,.2f} s"
        both = f"{seconds}, {ticks}" if stage.world.ticks else seconds
        self.clock.setText(both if stage.uses_seconds else ticks)
        self._highlight()

    def _list_actors(self) -> None:
        actors = self.run.stage.actors
        rows = {"": "", **{name: states_text(each.playable, each.leaves) for name, each in actors.items()}}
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
        """A chart shows its chosen instance, or else its first."""
        document = self._workspace.document
        path = self._window.part(DerivedViews).source_of(document).path
        names = [each.name for each in self.run.cast if each.path == path]
        actor = self.run.stage.actors.get(self._actor if self._actor in names else next(iter(names), ""))
        document.set_marks("stage", _marks(actor) if actor else {})


def _marks(actor: Actor) -> dict[str, Mark]:
    return dict.fromkeys(actor.transitions, Mark("taken")) | dict.fromkeys(actor.active, Mark("active"))
