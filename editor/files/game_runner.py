"""Makes a starter game where the designer says, and runs it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QObject, QProcess, QUrl
from PySide6.QtGui import QDesktopServices

from editor.files.files import Files
from editor.files.open_project import OpenProject
from editor.files.recent import remember_paths, remembered_paths
from editor.files.starter_games import GAMES, Launcher, StarterGame, first_chart, make_game
from editor.shell.window import MainWindow
from editor.widgets.busy_indicator import wait_for
from editor.widgets.file_dialogs import ask_for_file, ask_for_folder
from editor.widgets.notices import Notices
from model.chart.titles import one_line
from model.errors import InputError

if TYPE_CHECKING:
    from editor.files.page_server import PageServer

RUN_GAME = "Run the Starter Game"
_TOPIC = "starter game"


class GameRunner(QObject):
    """It runs only games that were made here, by this person. A stranger's project cannot pass for one."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._files, self._notices = window, window.part(Files), window.part(Notices)
        self._project = window.part(OpenProject)
        self._process: QProcess | None = None
        self._server: tuple[Path, PageServer] | None = None
        self._action = window.add_command(
            "Project", RUN_GAME, self._run_current, icon="mdi6.gamepad-variant-outline", group="project"
        )
        self._project.changed.connect(self._enable)
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(self.stop)
        self._enable()

    def start_game(self, game: StarterGame) -> None:
        """Asks where to put it, and opens it as a project."""
        window = self._window
        if parent := ask_for_folder(
            window, f"Choose where to put the game for {game.engine}", self._files.folder
        ):
            try:
                root = wait_for(window, lambda: "Making the game…", lambda: make_game(game, parent.resolve()))
            except InputError as error:
                self._notices.show_error(error)
                return
            remember_paths(_made(game), [*remembered_paths(_made(game)), root])
            self._files.open(first_chart(game, root))
            self._files.open(root)
            self._enable()
            then = (
                f"Project > {RUN_GAME} plays it with your latest edits."
                if game.can_run
                else f"{game.how_to_play} After an edit, choose File > Export All."
            )
            run = {"Run the Game": partial(self._run, game, root)} if game.can_run else {}
            self._notices.announce(_TOPIC, f"Your game is in {root}. {then}", run | _show_folder(root))

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            process.blockSignals(True)
            process.kill()
            process.waitForFinished(1000)
            process.deleteLater()
        if self._server:
            self._server[1].close()
            self._server = None

    def _current(self) -> StarterGame | None:
        return next((each for each in GAMES if self._project.root in remembered_paths(_made(each))), None)

    def _enable(self) -> None:
        self._action.setEnabled(self._current() is not None)

    def _run_current(self) -> None:
        if (game := self._current()) and (root := self._project.root):
            self._run(game, root)

    def _run(self, game: StarterGame, root: Path) -> None:
        self._notices.dismiss(_TOPIC)
        try:
            if not self._export(root):
                return
            if game.is_served:
                self._serve(root)
            elif game.launcher:
                self._launch(game, game.launcher, root)
            else:
                self._notices.announce(_TOPIC, f"Exported to {root}. {game.how_to_play}", _show_folder(root))
        except InputError as error:
            self._notices.announce(_TOPIC, f"The game was not started. {error}", level="error")

    def _export(self, root: Path) -> bool:
        """False if a chart could not be saved, which has then been reported."""
        from exporters.project import export_project

        documents = (x for x in self._window.workspace.documents if x.path and x.path.is_relative_to(root))
        if not all(self._files.save(each) for each in list(documents) if each.modified):
            return False
        report = wait_for(self._window, lambda: "Exporting…", lambda: export_project(root))
        for error in report.errors.values():
            raise error
        return True

    def _serve(self, root: Path) -> None:
        from editor.files.page_server import PageServer

        if not (self._server and self._server[0] == root):
            self.stop()
            try:
                self._server = root, PageServer(root)
            except OSError as error:
                raise InputError(f"cannot be served ({error.strerror})", root) from error
        if not QDesktopServices.openUrl(QUrl(url := self._server[1].url)):
            self._notices.announce(_TOPIC, f"Open {url} in your browser.")

    def _launch(self, game: StarterGame, launcher: Launcher, root: Path) -> None:
        chosen = [str(each) for each in remembered_paths(_program(game))]
        if program := next(iter(chosen), None) or launcher.find():
            self.stop()
            self._window.tell("Starting the game…")
            self._start(game, root, program, launcher.runs)
        else:
            self._report(game, root, f"{launcher.title} was not found.")

    def _start(self, game: StarterGame, root: Path, program: str, runs: tuple[tuple[str, ...], ...]) -> None:
        def finished(code: int, status: QProcess.ExitStatus) -> None:
            said = bytes(process.readAll().data()).decode(errors="replace").strip().rpartition("\n")[2]
            self.stop()
            if code or status != QProcess.ExitStatus.NormalExit:
                self._report(game, root, f"The game stopped: {one_line(said, 200) or f'status {code}'}.")
            elif runs[1:]:
                self._start(game, root, program, runs[1:])

        def failed(error: QProcess.ProcessError) -> None:
            if error == QProcess.ProcessError.FailedToStart:
                self._report(game, root, f"{program} could not be started.")

        self._process = process = QProcess(self)
        process.setWorkingDirectory(str(root))
        process.setProcessChannelMode(QProcess.ProcessChannelMode.MergedChannels)
        process.finished.connect(finished)
        process.errorOccurred.connect(failed)
        # Ren'Py's own script changes its folder before it reads a path.
        process.start(program, [str(root) if each == "." else each for each in runs[0]])

    def _report(self, game: StarterGame, root: Path, trouble: str) -> None:
        assert game.launcher
        remedies = {f"Locate {game.launcher.title}…": partial(self._locate, game, root)} | _show_folder(root)
        self._notices.announce(
            _TOPIC, f"{trouble} To run it yourself: {game.how_to_play}", remedies, "warning"
        )

    def _locate(self, game: StarterGame, root: Path) -> None:
        if program := ask_for_file(
            self._window, "Choose the program that runs the game", Path.home(), "Programs (*)"
        ):
            # On macOS an application is a folder.
            inside = sorted(program.glob("Contents/MacOS/*"), key=lambda each: each.name != program.stem)
            remember_paths(_program(game), [next(iter(inside), program)])
            self._run(game, root)


def _made(game: StarterGame) -> str:
    return f"starter_games/{game.target}"


def _program(game: StarterGame) -> str:
    return f"programs/{game.target}"


def _show_folder(root: Path) -> dict[str, Callable[[], object]]:
    return {"Show the Folder": partial(QDesktopServices.openUrl, QUrl.fromLocalFile(root))}
