"""Shares the Simulator's height between the values and the transcript."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QSplitter, QTextBrowser, QWidget

from editor.core.debounce import Debouncer
from editor.simulator.control_area import ControlArea
from editor.simulator.layouts import column
from model.simulation.playable import PlayableChart
from model.simulation.session import DebugSession

_FEW_LINES = 6
_SHARE_FOR_TALK = 0.7


class RunSplitter(QSplitter):
    """The values get all the room that the run has not needed yet.

    They hang from the top, so no row moves as the transcript grows. The divider only ever rises during a run,
    and stays where the designer drags it until it is double-clicked.
    """

    def __init__(self, values: ControlArea, transcript: QTextBrowser, *below: QWidget) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False)
        self._values, self._transcript, self._below = values, transcript, below
        self._playable: PlayableChart | None = None
        self._is_talk = False
        self._most_needed = 0
        self._dragged: int | None = None
        self._debouncer = Debouncer(self, 0, self.fit)
        layout = column(run := QWidget())
        layout.setSpacing(0)
        layout.addWidget(transcript, 1)
        for widget in below:
            layout.addWidget(widget)
        self.addWidget(values)
        self.addWidget(run)
        self.setStretchFactor(1, 1)
        for watched in (self.handle(1), run):
            watched.installEventFilter(self)
        self.splitterMoved.connect(self._keep_drag)

    def show_session(self, session: DebugSession) -> None:
        """A chart with choices may take most of the room for its transcript, and any other a few lines."""
        timeline = session.timeline
        if timeline.playable is not self._playable or not timeline.last:
            self._playable, self._most_needed = timeline.playable, 0
            self._is_talk = any(each.is_choice for each in timeline.playable.program.phrases.values())
        self.fit()

    def fit(self) -> None:
        room, transcript = self.height() - self.handleWidth(), self._transcript
        text = transcript.document().size().height()
        lines = text if self._is_talk else min(text, _FEW_LINES * self.fontMetrics().lineSpacing())
        controls = sum(each.sizeHint().height() for each in self._below if not each.isHidden())
        needed = max(round(lines), transcript.minimumHeight()) + controls
        self._most_needed = max(self._most_needed, needed)
        cap = max(round(room * _SHARE_FOR_TALK), transcript.minimumHeight() + controls)
        spare = room - min(self._most_needed, cap) if self._dragged is None else self._dragged
        height = min(self._values.sizeHint().height(), spare)
        if self.sizes()[0] != height:
            self.setSizes([height, room - height])

    def _keep_drag(self) -> None:
        self._dragged = self.sizes()[0]

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize) and self.count() == 2:
            self.fit()
        return handled

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonDblClick and watched is self.handle(1):
            self._dragged = None
            self.fit()
        elif event.type() == QEvent.Type.LayoutRequest:
            self._debouncer.request()
        return False
