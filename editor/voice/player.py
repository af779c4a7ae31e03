"""Plays one audio file at a time, through miniaudio on a worker thread."""

from pathlib import Path
from threading import Event
from typing import Any

from PySide6.QtCore import QCoreApplication, QObject, Signal

from editor.core.background import Background
from model.errors import InputError

_BUFFER_SECONDS = 0.1
_BUFFERS_IN_FLIGHT = 4


class VoicePlayer(QObject):
    changed = Signal()
    failed = Signal(object)
    """An `InputError`."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.playing: Path | None = None
        self.backends: list[str] = []
        """The names of miniaudio's backends to choose from. Without any, the system's sound output."""
        self._background = Background(self)
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(self.stop)

    def toggle(self, file: Path) -> None:
        """Stops the file if it is the one that is playing."""
        if file == self.playing:
            self.stop()
            return
        self.playing, backends = file, self.backends
        self._background.attempt(lambda stopped: _play(file, backends, stopped), self._finish)
        self.changed.emit()

    def stop(self) -> None:
        self._background.cancel()
        self._finish(None)

    def _finish(self, error: InputError | None) -> None:
        self.playing = None
        self.changed.emit()
        if error:
            self.failed.emit(error)


def _play(file: Path, backends: list[str], stopped: Event) -> None:
    import miniaudio

    try:
        samples: Any = miniaudio.stream_file(str(file))
    except (miniaudio.MiniaudioError, OSError) as error:
        raise InputError("cannot be played. Cuechart plays WAV, Ogg Vorbis, MP3 and FLAC.", file) from error
    real = [each for each in miniaudio.Backend if each != miniaudio.Backend.NULL]
    try:
        with miniaudio.PlaybackDevice(
            buffersize_msec=round(_BUFFER_SECONDS * 1000),
            backends=[miniaudio.Backend[each] for each in backends] or real,
            app_name="Cuechart",
        ) as device:
            ended = Event()
            next(watched := miniaudio.stream_with_callbacks(samples, end_callback=ended.set))
            device.start(watched)
            while device.running and not (ended.is_set() or stopped.wait(0.02)):
                pass
            # The end of the file has been handed over, and is still to be heard.
            stopped.wait(_BUFFER_SECONDS * _BUFFERS_IN_FLIGHT)
    except miniaudio.MiniaudioError as error:
        raise InputError("cannot be played, because no sound output was found.", file) from error
    finally:
        samples.close()
