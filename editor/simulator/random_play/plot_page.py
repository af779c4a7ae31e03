"""One plot, beside the plays behind its selected bar."""

from PySide6.QtCore import QStringListModel
from PySide6.QtWidgets import QLineEdit, QListView, QPushButton, QStackedWidget, QVBoxLayout, QWidget

from editor.core.theme import SPACE
from editor.simulator.layouts import row, with_accessible_name
from editor.simulator.random_play.bar_list import BarList
from editor.simulator.random_play.controller import RandomPlayController
from editor.simulator.random_play.histogram_view import HistogramView
from editor.widgets.controls import Dropdown, set_shown
from editor.widgets.messages import plain_label
from model.simulation.random_play.results import Bar, Plot
from model.wording import counted

_ORDERS = {"rarest": "Rarest first", "commonest": "Commonest first", "chart": "As written"}
_SIDE_WIDTH = 128


class PlotPage(QWidget):
    def __init__(self, controller: RandomPlayController) -> None:
        super().__init__()
        self._controller = controller
        self.plot: Plot | None = None
        self._is_outdated = False
        self._numbers: list[int] = []
        self.caption = plain_label(role="muted", wrap=True)
        self.search = with_accessible_name(QLineEdit(placeholderText="Find"), "Find a bar")
        self.search.setFixedWidth(90)
        self.order = Dropdown("Order of the bars", _ORDERS)
        self.order.setFixedWidth(self.order.sizeHint().width())
        self.bar_list, self.histogram = BarList(), HistogramView()
        self.behind = plain_label(role="muted", wrap=True)
        self.plays = with_accessible_name(QListView(), "Plays behind the bar", "Click a play to open it")
        self._play_names = QStringListModel(self)
        self.plays.setModel(self._play_names)
        self.plays.setUniformItemSizes(True)
        self.plays.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.plays.setMinimumHeight(24)
        self.reveal = with_accessible_name(QPushButton("Show in Chart"), "Show in Chart")
        self._views = QStackedWidget()
        self._lay_out()
        self.search.textChanged.connect(self._draw)
        self.order.currentIndexChanged.connect(self._draw)
        for view in (self.bar_list, self.histogram):
            self._views.addWidget(view)
            view.bar_selected.connect(self._list_plays)
            view.bar_activated.connect(lambda: self._open(0))
        self.plays.clicked.connect(lambda index: self._open(index.row()))
        self.plays.activated.connect(lambda index: self._open(index.row()))
        self.reveal.clicked.connect(self._reveal)

    def _lay_out(self) -> None:
        heading = row()
        heading.addWidget(self.caption, 1)
        heading.addWidget(self.search)
        heading.addWidget(self.order)
        plot, side = QVBoxLayout(), QVBoxLayout()
        plot.addLayout(heading)
        plot.addWidget(self._views, 1)
        for widget in (self.behind, self.plays, self.reveal):
            widget.setFixedWidth(_SIDE_WIDTH)
            side.addWidget(widget, widget is self.plays)
        whole = row(SPACE)
        whole.setContentsMargins(0, 0, 0, 0)
        for layout in (plot, side):
            layout.setSpacing(2)
            whole.addLayout(layout, layout is plot)
        self.setLayout(whole)

    @property
    def selected(self) -> Bar | None:
        return (self.histogram if self.plot and self.plot.is_histogram else self.bar_list).selected

    def show_plot(self, plot: Plot, is_outdated: bool) -> None:
        if plot is not self.plot or is_outdated != self._is_outdated:
            self.plot, self._is_outdated = plot, is_outdated
            self._draw()

    def _draw(self) -> None:
        if (plot := self.plot) is None:
            return
        self.caption.setText(plot.caption)
        for each in (self.search, self.order):
            set_shown(each, plot.kind == "elements")
        self._views.setCurrentWidget(self.histogram if plot.is_histogram else self.bar_list)
        if plot.is_histogram:
            self.histogram.show_plot(plot, self._is_outdated)
        else:
            self.bar_list.show_bars(plot, self._arranged(plot), self._is_outdated)
        self._list_plays()

    def _arranged(self, plot: Plot) -> list[Bar]:
        if plot.kind != "elements":
            return list(plot.bars)
        wanted, order = self.search.text().strip().casefold(), self.order.currentData()
        bars = [each for each in plot.bars if wanted in each.label.casefold()]
        return bars if order == "chart" else sorted(bars, key=lambda x: x.size, reverse=order == "commonest")

    def _list_plays(self) -> None:
        bar = self.selected
        numbers = bar.plays if bar and not self._is_outdated else []
        if numbers != self._numbers:
            place = self.plays.verticalScrollBar().value() if numbers[:1] == self._numbers[:1] else 0
            self._numbers = numbers
            self._play_names.setStringList([f"Play {each:,}" for each in numbers])
            self.plays.doItemsLayout()
            self.plays.verticalScrollBar().setValue(place)
        if self._is_outdated:
            self.behind.setText("Play again to open these plays.")
        elif bar is None:
            self.behind.setText("Click a bar to open its plays in the simulator.")
        else:
            span = f"{bar.label}: " if self.plot and self.plot.is_histogram else ""
            self.behind.setText(span + (counted(len(numbers), "play") if numbers else "No play"))
        set_shown(self.reveal, bool(bar and bar.element))

    def _reveal(self) -> None:
        if bar := self.selected:
            self._controller.reveal(bar.element)

    def _open(self, place: int) -> None:
        if self.plot and (bar := self.selected) and place < len(self._numbers):
            self._controller.open_play(self.plot, bar, self._numbers[place])
