"""Draws a run over time: a bar of states for each region, and a plot for each chosen number."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap, QWheelEvent
from PySide6.QtWidgets import QToolTip, QWidget

from editor.canvas.painting.styles import brush, mix, pen, text_style
from editor.core.theme import SPACE, TINTS, theme
from editor.widgets.messages import tooltip
from model.chart.titles import one_line
from model.simulation.timeline import Timeline
from model.simulation.tracks import ROOT, Track
from model.simulation.wording import rounded_text, time_text

BAR_HEIGHT, _PLOT_HEIGHT, _NAMES_WIDTH = 18, 34, 150
_MAX_BARS = 24
_NARROWEST_NAMED = 22
_COLUMN = 2
"""A plot shows the least and greatest value in each column of this many pixels."""
_ZOOM_STEP = 1.25
_FONT_SIZE = 11
_PALETTE = tuple(TINTS.values())


class _Lane(NamedTuple):
    key: str
    title: str
    track: Track[Any]
    is_plot: bool
    top: int
    height: int


class _Axis(NamedTuple):
    start: float
    end: float
    width: int

    def x(self, place: float) -> float:
        return _NAMES_WIDTH + (place - self.start) / (self.end - self.start) * self.width

    def place_at(self, x: float) -> float:
        return self.start + (x - _NAMES_WIDTH) / self.width * (self.end - self.start)


class TrackView(QWidget):
    """Runs along time, or along the steps while no time has passed. Work grows with its width only."""

    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("States and values over time")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.lanes: list[_Lane] = []
        self._timeline: Timeline | None = None
        self._zoomed: tuple[float, float] | None = None
        self._picture = QPixmap()
        self._pictured: object = None
        self._tints: dict[str, str] = {}

    def show_timeline(self, timeline: Timeline | None, plotted: Sequence[str]) -> None:
        if timeline is not self._timeline:
            self._tints = {}
        self._timeline = timeline
        self.lanes = _lanes_of(timeline, plotted) if timeline else []
        self.setMinimumHeight(sum(each.height for each in self.lanes))
        if timeline and self._zoomed:
            start, end = self._zoomed
            now = self._places()[timeline.position]
            self._zoom_to(start + min(0, now - start) + max(0, now - end), end - start)
        self.update()

    def x_of_step(self, step: int) -> float:
        return self._axis().x(self._places()[step])

    def step_at(self, x: float) -> int:
        """The step that is nearest to a point."""
        places, place = self._places(), self._axis().place_at(x)
        after = min(bisect_left(places, place), len(places) - 1)
        nearest = min(places[max(0, after - 1)], places[after], key=lambda each: abs(each - place))
        return bisect_right(places, nearest) - 1

    @property
    def _by_time(self) -> bool:
        return self._timeline is not None and self._timeline.tracks.times[-1] > self._timeline.tracks.times[0]

    def _places(self, track: Track[Any] | None = None) -> Sequence[float]:
        """Where each of a track's samples is on the axis, or else each step."""
        if track is not None:
            return track.times if self._by_time else track.steps
        if self._timeline is None:
            return [0]
        return self._timeline.tracks.times if self._by_time else range(self._timeline.last + 1)

    def _whole(self) -> tuple[float, float]:
        """It runs a little past the last step, so that the states which that step entered show."""
        first, last = self._places()[0], self._places()[-1]
        return first, last + ((last - first) / 12 if self._by_time else 1)

    def _axis(self) -> _Axis:
        return _Axis(*(self._zoomed or self._whole()), max(1, self.width() - _NAMES_WIDTH))

    def _zoom_to(self, start: float, length: float) -> None:
        first, last = self._whole()
        length = max(length, (last - first) / 1e6)
        start = max(first, min(start, last - length))
        self._zoomed = (start, start + length) if length < last - first else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton and event.position().x() > _NAMES_WIDTH - SPACE:
            self.picked.emit(self.step_at(event.position().x()))

    def wheelEvent(self, event: QWheelEvent) -> None:
        start, end, _ = axis = self._axis()
        turn = event.angleDelta()
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            scale, fixed = _ZOOM_STEP ** (-turn.y() / 120), axis.place_at(event.position().x())
            self._zoom_to(fixed - (fixed - start) * scale, (end - start) * scale)
        elif turn.x() or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._zoom_to(start - (turn.x() or turn.y()) / 1200 * (end - start), end - start)
        else:
            event.ignore()
        self.update()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), tooltip(self.describe(event.x(), event.y())), self)
            return True
        return super().event(event)

    def describe(self, x: float, y: float) -> str:
        lane = next((each for each in self.lanes if each.top <= y < each.top + each.height), None)
        if lane is None or self._timeline is None:
            return ""
        places, playable = self._places(lane.track), self._timeline.playable
        index = bisect_right(places, self._axis().place_at(x)) - 1
        if x < _NAMES_WIDTH or index < 0:
            return f"{lane.title}. Click or drag to rewind, and hold Ctrl and scroll to zoom."
        value = lane.track.values[index]
        if lane.is_plot:
            return f"{lane.title} is {rounded_text(value)}"
        end = places[index + 1] if index + 1 < len(places) else self._places()[-1]
        length = f", for {time_text(playable, end - places[index])}" if self._by_time else ""
        return playable.program.states[value].name + length if value else ""

    def paintEvent(self, event: QPaintEvent) -> None:
        timeline, colours, ratio = self._timeline, theme().colours, self.devicePixelRatioF()
        shown = (
            timeline,
            timeline and timeline.revision,
            self.lanes,
            self._zoomed,
            self.size(),
            colours,
            ratio,
        )
        if shown != self._pictured:
            self._pictured = shown
            self._picture = QPixmap(self.size() * ratio)
            self._picture.setDevicePixelRatio(ratio)
            self._picture.fill(brush(colours.panel).color())
            with QPainter(self._picture) as painter:
                for lane in self.lanes:
                    (self._draw_plot if lane.is_plot else self._draw_bar)(painter, lane)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)
            if timeline:
                self._draw_present(painter, timeline)

    def _draw_present(self, painter: QPainter, timeline: Timeline) -> None:
        colours = theme().colours
        for lane in self.lanes:
            value = lane.track.after_step(timeline.position) if lane.is_plot else None
            title = lane.title if value is None else f"{lane.title}  {rounded_text(value)}"
            colour, middle = colours.text if lane.is_plot else colours.muted, lane.top + lane.height / 2
            text_style(_FONT_SIZE).draw_text(painter, title, colour, SPACE, middle, _NAMES_WIDTH - 2 * SPACE)
        x = self.x_of_step(timeline.position)
        if x >= _NAMES_WIDTH:
            painter.fillRect(QRectF(x - 1, 0, 2, self.height()), brush(colours.accent))

    def _draw_bar(self, painter: QPainter, lane: _Lane) -> None:
        assert self._timeline is not None
        colours, states = theme().colours, self._timeline.playable.chart.states
        places, left, axis, width = self._places(lane.track), float(_NAMES_WIDTH), self._axis(), self.width()
        index = max(0, bisect_left(places, axis.place_at(left)) - 1)
        while index < len(places) and left < width:
            left = max(left, axis.x(places[index]))
            end = axis.x(places[index + 1]) if index + 1 < len(places) else width
            right = min(max(end, left + _COLUMN), width)
            if state := states.get(lane.track.values[index]):
                fill = brush(mix(colours.panel, state.colour or self._tint(state.id), 0.4))
                painter.fillRect(QRectF(left, lane.top + 1, right - left - 1, lane.height - 2), fill)
                if right - left > _NARROWEST_NAMED:
                    middle, name = lane.top + lane.height / 2, one_line(state.name)
                    text_style(_FONT_SIZE).draw_text(
                        painter, name, colours.text, left + 3, middle, right - left - 6
                    )
            left = right
            index = max(index + 1, bisect_right(places, axis.place_at(left)) - 1)

    def _tint(self, state: str) -> str:
        # Stepping by 3 gives states that follow each other colours that are far apart.
        return self._tints.setdefault(state, _PALETTE[(5 + 3 * len(self._tints)) % len(_PALETTE)])

    def _draw_plot(self, painter: QPainter, lane: _Lane) -> None:
        colours, places, values = theme().colours, self._places(lane.track), lane.track.values
        columns: list[tuple[int, float, float, float]] = []
        axis = self._axis()
        first = bisect_left(places, axis.place_at(_NAMES_WIDTH))
        for x in range(_NAMES_WIDTH, self.width(), _COLUMN):
            end = bisect_left(places, axis.place_at(x + _COLUMN), first)
            if held := values[max(0, first - 1) : end]:
                columns.append((x, min(held), max(held), held[-1]))
            first = end
        if not columns:
            return
        low, high = min(each[1] for each in columns), max(each[2] for each in columns)
        bottom, scale = lane.top + lane.height - 3, (lane.height - 7) / (high - low or 1)
        points: list[QPointF] = []
        for x, least, most, last in columns:
            points += [QPointF(x, bottom - (each - low) * scale) for each in (least, most, last)]
        painter.fillRect(
            QRectF(_NAMES_WIDTH, lane.top + 1, axis.width, lane.height - 2), brush(colours.hover)
        )
        painter.setPen(pen(colours.event, 0))
        painter.drawPolyline(points)
        limits = rounded_text(low) if low == high else f"{rounded_text(low)} to {rounded_text(high)}"
        style = text_style(_FONT_SIZE - 1)
        style.draw_text(painter, limits, colours.muted, _NAMES_WIDTH + 3, lane.top + 9, axis.width)


def _lanes_of(timeline: Timeline, plotted: Sequence[str]) -> list[_Lane]:
    """Plots come first. A bar that has only ever shown one parallel state is left out."""
    program, tracks = timeline.playable.program, timeline.tracks
    wanted: list[tuple[str, str, Track[Any], bool]] = [
        (key, (program.variables.get(key) or program.queries[key]).name, tracks.numbers[key], True)
        for key in plotted
        if key in tracks.numbers
    ]
    for key, track in tracks.regions.items():
        if len(wanted) == len(plotted) + _MAX_BARS:
            break
        if len(track.values) > 1 or any(program.states[each].kind != "parallel" for each in track.values):
            wanted.append((key, "State" if key == ROOT else program.states[key].name, track, False))
    lanes, top = list[_Lane](), 0
    for key, title, track, is_plot in wanted:
        lanes.append(
            _Lane(key, one_line(title), track, is_plot, top, _PLOT_HEIGHT if is_plot else BAR_HEIGHT)
        )
        top += lanes[-1].height
    return lanes
