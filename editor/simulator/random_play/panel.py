"""The Random Play panel: the options of a batch, its progress, and a list of its plots."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QCheckBox, QProgressBar, QPushButton, QSpinBox, QStackedWidget, QWidget

from editor.core.theme import SPACE
from editor.shell.panel_ids import PanelId
from editor.shell.window import MainWindow
from editor.simulator.layouts import GAP, column, row, with_accessible_name
from editor.simulator.random_play.controller import RandomPlayController
from editor.simulator.random_play.plot_page import PlotPage
from editor.simulator.random_play.setup_page import SetupPage, show_number
from editor.simulator.random_play.tint import PlayTint
from editor.widgets.controls import set_role, set_shown
from editor.widgets.kinds import kind_icon
from editor.widgets.messages import plain_label, tooltip
from editor.widgets.refresh import RefreshWhileVisible
from editor.widgets.rows import DETAIL, KEY, Rows
from model.simulation.random_play.options import MAX_LENGTH, MAX_PLAYS, MAX_SEED
from model.simulation.random_play.results import Results
from model.wording import counted

_SETUP = ""
_CONTENTS_WIDTH = 170
_HEIGHT = 290


class RandomPlayPanel(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._window = window
        controller = self.controller = RandomPlayController(window)
        self._tint = PlayTint(self)
        self._listed: Results | None = None
        self._wanted = _SETUP
        """The key of the plot to show, as soon as there are results that have it."""
        self.start = with_accessible_name(QPushButton(), "Play or stop")
        self.start.setProperty("role", "primary")
        self.start.setMinimumWidth(64)
        self.start.clicked.connect(lambda: controller.stop() if controller.playing else self.play())
        self.plays = self._number("plays", "Number of plays", 1, MAX_PLAYS, "How many times to play")
        self.length = self._number("length", "Length of a play", 1, MAX_LENGTH, "When to cut a play off")
        self.seed = self._number("seed", "Seed", 0, MAX_SEED, "The same seed gives the same plays")
        self.plays.setSingleStep(100)
        self.length.setSingleStep(10)
        self.seed.setFixedWidth(72)
        self._unit = plain_label()
        self.progress = with_accessible_name(QProgressBar(textVisible=False), "Progress")
        self.progress.setFixedHeight(SPACE)
        self.progress.setMinimumWidth(3 * SPACE)
        self.status = plain_label(role="muted")
        self.status.setMinimumWidth(1)
        self.notice = plain_label(wrap=True)
        self.tint = with_accessible_name(
            QCheckBox("Tint chart"),
            "Tint chart",
            "Show on each arrow and line the share of plays that met it",
        )
        self.tint.setChecked(True)
        self.contents = Rows("Plots", with_details=True)
        self.contents.setFixedWidth(_CONTENTS_WIDTH)
        self.contents.setMinimumHeight(40)
        self.contents.itemSelectionChanged.connect(self._choose_plot)
        self.setup, self.page = SetupPage(controller), PlotPage(controller)
        self._pages = QStackedWidget()
        self._lay_out()
        self._list_plots(None)
        RefreshWhileVisible(self, self._refresh, controller.changed)
        RefreshWhileVisible(self, controller.want_profile, window.workspace.chart_changed)
        dock = window.docks[PanelId.RANDOM_PLAY]
        for signal in (controller.changed, self.tint.toggled, dock.visibilityChanged):
            signal.connect(self._update_tint)
        QTimer.singleShot(0, self, self._make_room)

    def play(self) -> None:
        self._window.workspace.finish_typing.emit()
        self._wanted = self._wanted or "endings"
        self.controller.play()

    def _number(self, option: str, name: str, least: int, most: int, tip: str) -> QSpinBox:
        box = with_accessible_name(QSpinBox(minimum=least, maximum=most), name, tip)
        box.valueChanged.connect(lambda value: self.controller.set_options(**{option: value}))
        return box

    def _lay_out(self) -> None:
        bar = row(GAP + 2)
        words = [plain_label(each) for each in ("times, for up to", "seed")]
        for widget in (self.start, self.plays, words[0], self.length, self._unit, words[1], self.seed):
            bar.addWidget(widget)
        bar.addWidget(self.progress, 1)
        bar.addStretch()
        bar.addWidget(self.status)
        bar.addWidget(self.tint)
        self._pages.addWidget(self.setup)
        self._pages.addWidget(self.page)
        body = row(SPACE)
        body.addWidget(self.contents)
        body.addWidget(self._pages, 1)
        layout = column(self, GAP + 2)
        layout.addLayout(bar)
        layout.addWidget(self.notice)
        layout.addLayout(body, 1)

    def _make_room(self) -> None:
        dock = self._window.docks[PanelId.RANDOM_PLAY]
        if dock.height() < _HEIGHT:
            self._window.resizeDocks([dock], [_HEIGHT], Qt.Orientation.Vertical)

    def _refresh(self) -> None:
        controller = self.controller
        options, profile, batch = controller.options, controller.profile, controller.batch
        self.start.setText("Stop" if controller.playing else "Play")
        show_number(self.plays, options.plays)
        show_number(self.seed, options.seed)
        self.length.setEnabled(profile is not None)
        if profile:
            show_number(self.length, options.length or profile.usual_length)
        self._unit.setText(f"{profile.unit if profile else 'move'}s,")
        set_shown(self.progress, controller.playing)
        if batch:
            self.progress.setMaximum(batch.options.plays)
            self.progress.setValue(batch.plays_done)
        self.status.setText(self._status_text())
        self.status.setToolTip(tooltip(self.status.text()))
        notice, role = self._notice()
        self.notice.setText(notice)
        set_role(self.notice, role)
        self.notice.setVisible(bool(notice))
        if (results := batch.results if batch else None) is not self._listed:
            self._list_plots(results)
        self._show_page()

    def _status_text(self) -> str:
        batch = self.controller.batch
        if batch and self.controller.playing:
            return f"{batch.plays_done:,}"
        if not (batch and batch.results):
            return ""
        plays = counted(batch.results.plays, "play")
        return plays if batch.results.plays == batch.options.plays else f"Stopped: {plays}"

    def _notice(self) -> tuple[str, str]:
        """Its words and its role."""
        error, batch = self.controller.error, self.controller.batch
        if not (batch and batch.results):
            return error, "error"
        if batch.is_outdated:
            return (
                f"Out of date: the chart has changed since these plays. {error or 'Play again.'}",
                "warning",
            )
        if error:
            return error, "error"
        if batch.options != self.controller.options:
            return "These plays were made with other options. Play again to use the new ones.", "warning"
        faulty = batch.results.faulty_plays
        return f"{counted(faulty, 'play')} went wrong. See Faults." if faulty else "", "error"

    def _list_plots(self, results: Results | None) -> None:
        self._listed = results
        plots = results.plots if results else ()
        self.contents.blockSignals(True)
        first, *items = self.contents.reuse(1 + len(plots))
        first.setText(0, "Player and game")
        first.setData(0, KEY, _SETUP)
        chosen = first
        for item, plot in zip(items, plots, strict=True):
            item.setText(0, plot.title)
            item.setToolTip(0, tooltip(plot.title))
            item.setData(0, KEY, plot.key)
            item.setData(0, DETAIL, str(len(plot.bars) or "") if plot.kind == "faults" else "")
            item.setData(
                0, Qt.ItemDataRole.DecorationRole, kind_icon("variable") if plot.kind == "variable" else None
            )
            chosen = item if plot.key == self._wanted else chosen
        if not chosen.isSelected():
            self.contents.setCurrentItem(chosen)
        self.contents.blockSignals(False)

    def _choose_plot(self) -> None:
        for item in self.contents.selectedItems():
            self._wanted = item.data(0, KEY)
        self._show_page()

    def _show_page(self) -> None:
        batch = self.controller.batch
        plot = self._listed.plot(self._wanted) if self._listed else None
        self._pages.setCurrentWidget(self.page if batch and plot else self.setup)
        if batch and plot:
            self.page.show_plot(plot, batch.is_outdated)
        else:
            self.setup.refresh()

    def _update_tint(self) -> None:
        """It stays while another tab is in front, and goes when the panel is closed."""
        batch = self.controller.batch
        is_wanted = self.tint.isChecked() and not self._window.docks[PanelId.RANDOM_PLAY].isHidden()
        if is_wanted and batch and batch.plan and batch.results and not batch.is_outdated:
            self._tint.show(self._window.workspace.document, batch.plan.playable, batch.results)
        else:
            self._tint.clear()
