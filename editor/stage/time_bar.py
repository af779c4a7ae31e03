"""The stage's buttons for passing time, playing and going back."""

from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QWidget

from editor.core.icons import icon
from editor.simulator.time_controls import rate_picker, speed_picker
from editor.stage.run import StageRun
from editor.widgets.controls import set_icon, set_shown, tool_button
from model.simulation.playthrough import AdvanceTime, Tick


class StageTimeBar(QWidget):
    def __init__(self, run: StageRun) -> None:
        super().__init__()
        self._run = run
        self._play = tool_button(
            "mdi6.play", "Play or pause the stage", lambda: run.set_playing(not run.clock.isActive())
        )
        self._by_ticks = [
            tool_button("mdi6.skip-next", "One tick", partial(run.apply, Tick(1))),
            tool_button("mdi6.fast-forward-10", "Ten ticks", partial(run.apply, Tick(10))),
        ]
        self._by_seconds = [
            tool_button("mdi6.step-forward", "A tenth of a second", partial(run.apply, AdvanceTime(0.1))),
            tool_button("mdi6.fast-forward", "One second", partial(run.apply, AdvanceTime(1))),
        ]
        self._rate, self._speed = rate_picker(run.clock), speed_picker(run.clock)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(tool_button("mdi6.restart", "Restart the stage", run.restart))
        row.addWidget(tool_button("mdi6.undo", "Take back the last input", run.back))
        for widget in (*self._by_ticks, *self._by_seconds, self._play, self._rate, self._speed):
            row.addWidget(widget)
        row.addStretch()

    def refresh(self) -> None:
        stage = self._run.stage
        has_turns = any(
            each.program.uses_ticks and not each.program.ticks_per_second for each in stage.playables
        )
        for button in self._by_ticks:
            set_shown(button, has_turns or not stage.uses_seconds)
        for widget in (*self._by_seconds, self._speed):
            set_shown(widget, stage.uses_seconds)
        set_shown(self._rate, not stage.uses_seconds)
        playing = self._run.clock.isActive()
        set_icon(self._play, icon("mdi6.pause", "accent") if playing else icon("mdi6.play", "active"))
