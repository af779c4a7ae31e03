"""Paces a simulation that is playing: in real time if the chart counts seconds, and otherwise by ticks."""

from time import perf_counter

from PySide6.QtCore import QObject, Qt, QTimer

from model.simulation.playable import PlayableChart
from model.simulation.playthrough import AdvanceTime, Tick, TimeInput

_FRAME_MS = 16
_LONGEST_FRAME = 0.1
"""If the window falls further behind than this, the run slows down instead of leaping."""
_FINEST_PACE = 100
_COARSEST_TICKS = 10
"""With fewer ticks per second, playing whole ticks would look jerky."""


def shortest_step(playable: PlayableChart) -> TimeInput:
    """One tick, or a tenth of a second if ticks do nothing."""
    return AdvanceTime(0.1) if playable.program.uses_seconds and not playable.program.uses_ticks else Tick()


class PlayClock(QTimer):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, timerType=Qt.TimerType.PreciseTimer)
        self.speed = 1.0
        """The chart's seconds in each real one."""
        self.tick_rate = 2
        """For a chart that counts no seconds: its ticks in each real one."""
        self._owed = self._last_taken = 0.0

    def play(self, playable: PlayableChart | None) -> None:
        self._owed, self._last_taken = 0.0, perf_counter()
        self.start(self._interval_for(playable))

    def take_time(self, playable: PlayableChart) -> TimeInput | None:
        """What is due to pass since the last call."""
        if (interval := self._interval_for(playable)) != self.interval():
            self.setInterval(interval)
        if not playable.program.uses_seconds:
            return Tick()
        now = perf_counter()
        self._owed += min(now - self._last_taken, _LONGEST_FRAME) * self.speed
        self._last_taken = now
        rate = playable.program.ticks_per_second or 0
        pace = rate if rate >= _COARSEST_TICKS else _FINEST_PACE
        seconds = int(self._owed * pace) / pace
        self._owed -= seconds
        return AdvanceTime(seconds) if seconds else None

    def _interval_for(self, playable: PlayableChart | None) -> int:
        return _FRAME_MS if playable and playable.program.uses_seconds else 1000 // self.tick_rate
