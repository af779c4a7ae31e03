"""Lets a scene be edited as a text file, and takes the changes back."""

from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog

from editor.core.document import Document
from editor.core.home import home
from editor.files.files import Files
from editor.shell.window import MainWindow
from editor.widgets.busy_indicator import is_busy
from editor.widgets.file_dialogs import ask_for_file, may_replace
from editor.widgets.notices import Notices
from model.chart import Script, State, script_text
from model.chart.ids import derived_id, key_from
from model.errors import InputError
from model.importers.registry import SCENE_SUFFIX
from model.importers.scene_exchange import SceneVersions, send_scene, take_back
from model.storage.files import read_bytes
from model.storage.folders import make_folder
from model.storage.spreadsheets.encodings import decode, guess_notices
from model.storage.stamps import Stamp, stamp_of

_KIND = f"Scenes (*{SCENE_SUFFIX})"
_POLL_MILLISECONDS = 300


@dataclass
class _WatchedFile:
    document: Document
    scene: str
    base: Script
    """What the file held when it was last written or taken."""
    taken: Stamp
    seen: Stamp


class OutsideEditor(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._workspace, self._notices = window, window.workspace, window.part(Notices)
        self._watched: dict[Path, _WatchedFile] = {}
        # Many editors save by replacing the file, after which a file system watcher loses it.
        self._timer = QTimer(self, interval=_POLL_MILLISECONDS)
        self._timer.timeout.connect(self._poll)

    def edit(self, scene: State) -> None:
        document, versions = self._workspace.document, _versions(scene.id)
        folder = versions.folder / derived_id(str(document.path or ""))
        path = next(folder.glob(f"*{SCENE_SUFFIX}"), folder / _file_name(scene))
        if path.exists():
            # It may have been saved while Cuechart was closed.
            text = decode(read_bytes(path), "")[0]
            base = versions.closest(text)
            if text.strip() and text.rstrip().splitlines() != script_text(base or ()).rstrip().splitlines():
                self._take(document, scene.id, path)
        scene = document.chart.states[scene.id]
        make_folder(folder)
        send_scene(scene, path, versions)
        self._watched[path] = _WatchedFile(document, scene.id, scene.scene, stamp_of(path), stamp_of(path))
        self._timer.start()
        if QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
            self._window.tell(f"Each time you save {path.name}, its changes come into {scene.name}")
        else:
            text = f"No program is set to open text files. Open {path} yourself, and each save comes back."
            self._notices.post("outside editor", text, level="warning")

    def save(self, scene: State) -> None:
        suggestion = self._window.part(Files).folder / _file_name(scene)
        name, _ = QFileDialog.getSaveFileName(self._window, "Save the scene as text", str(suggestion), _KIND)
        path = Path(name.removesuffix(".txt").removesuffix(".scene") + SCENE_SUFFIX)
        if name and (path == Path(name) or may_replace(self._window, path)):
            send_scene(scene, path, _versions(scene.id))
            self._window.tell(f"Saved {path.name}")

    def choose_and_take(self, scene: State) -> None:
        document, folder = self._workspace.document, self._window.part(Files).folder
        if path := ask_for_file(self._window, f"Take back the text of {scene.name}", folder, _KIND):
            self._take(document, scene.id, path)

    def _take(self, document: Document, key: str, path: Path, base: Script | None = None) -> Script:
        self._workspace.finish_typing.emit()
        before, versions = document.chart, _versions(key)
        scene = before.states.get(key)
        if scene is None or scene.kind != "scene" or document.locked:
            raise InputError(f"was not taken back. {document.locked or 'Its scene is gone.'}", path)
        try:
            text, encoding = decode(read_bytes(path), "")
            base = versions.closest(text) if base is None else base
            chart, theirs = take_back(before, scene, text, base, document.context.shared)
        except InputError as error:
            raise error.about(path) from error
        versions.keep(theirs, sent=False)
        document.edit(f"Take Back {scene.name}", chart)
        self._notices.dismiss(f"refused {path}")
        warnings = (
            [f"{path.name} is not UTF-8, so check its accents."] if guess_notices(text, encoding) else []
        )
        if chart.conflicts.keys() - before.conflicts.keys():
            warnings.append(
                f"{scene.name} and {path.name} differ in ways that could not be joined. "
                "Both are kept: choose in the Conflicts panel."
            )
        if warnings:
            self._notices.post("outside editor", " ".join(warnings), level="warning", document=document)
        changed = chart != before
        self._window.tell(f"Took the changes in {path.name}" if changed else f"Nothing new in {path.name}")
        return theirs

    def _poll(self) -> None:
        for path, watched in list(self._watched.items()):
            if watched.document not in self._workspace.documents:
                del self._watched[path]
                continue
            stamp, earlier = stamp_of(path), watched.seen
            watched.seen = stamp
            # A file that has only just changed may be half written.
            if stamp and stamp == earlier != watched.taken and not is_busy(self._window):
                watched.taken = stamp
                try:
                    watched.base = self._take(watched.document, watched.scene, path, watched.base)
                except InputError as error:
                    self._notices.show_error(error)
        if not self._watched:
            self._timer.stop()


def _versions(scene: str) -> SceneVersions:
    return SceneVersions(home() / "scenes", scene)


def _file_name(scene: State) -> str:
    return key_from(scene.name[:100]) + SCENE_SUFFIX
