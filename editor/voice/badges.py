"""Shows each line's recording in the writing view: a badge in the margin, and items in the context menu."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from editor.core.writing import LineBadge, ScriptPlace, WritingLink
from editor.voice.monitor import VoiceMonitor
from model.dialogue.voice.status import VoiceRow

_LOOKS = {
    "recorded": ("volume-high", "active", "Recorded. Click to play."),
    "stale": ("microphone-message-off", "warning", "Recorded before the line changed. Click to play."),
    "missing": ("microphone-off", "faint", "Not recorded."),
}


class VoiceBadges(QObject):
    def __init__(self, monitor: VoiceMonitor, link: WritingLink) -> None:
        super().__init__(monitor)
        self._monitor, self._link = monitor, link
        monitor.changed.connect(self._show)
        monitor.player.changed.connect(self._show)
        link.badge_clicked.connect(self.play)
        link.context_menu_opening.connect(self._add_to_menu)

    def play(self, line: str) -> bool:
        """Or stops it. False if it has no recording."""
        row = self._monitor.rows.get(line)
        if row and row.file:
            self._monitor.player.toggle(row.file)
        return bool(row and row.file)

    def _show(self) -> None:
        self._link.show_badges({key: self._badge(row) for key, row in self._monitor.rows.items()})

    def _badge(self, row: VoiceRow) -> LineBadge:
        if row.file and row.file == self._monitor.player.playing:
            return LineBadge("stop", "accent", "Click to stop.")
        icon, colour, tip = _LOOKS[row.status]
        return LineBadge(icon, colour, f"{tip}\n{row.remark}".strip())

    def _add_to_menu(self, menu: QMenu, place: ScriptPlace) -> None:
        row = self._monitor.rows.get(place.line)
        if row and row.file:
            menu.addAction("Play Recording", partial(self.play, place.line))
        if row and row.status == "stale":
            menu.addAction("Recording Is Still Right", partial(self._monitor.confirm, [row]))
