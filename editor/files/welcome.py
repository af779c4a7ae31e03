"""The page that covers the window while no chart is open: the engines, the samples, and ways to begin."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QPushButton, QVBoxLayout

from editor.core.theme import SPACE, theme
from editor.files.files import Files
from editor.files.game_runner import GameRunner
from editor.files.recent import recent_paths
from editor.files.sample_card import SampleCard
from editor.files.samples import FIRST_CHARTS, SAMPLES, open_sample
from editor.files.starter_games import GAMES, StarterGame
from editor.shell.window import MainWindow
from editor.widgets.messages import menu_text, plain_label
from editor.widgets.notices import Notices
from model.storage.chart_file import SUFFIX, stem_of

_SAMPLES = (
    ("horn_girl", "Horn girl", "A quest giver. States inside states: start here."),
    ("date_detector", "Date detector", "Timers, and an output for the game to read."),
    ("block_bot", "Block bot", "Asks the game, and acts on every turn."),
    ("monster", "Monster", "A decision, and an event that carries a number."),
    ("shopkeeper", "Shopkeeper", "A conversation with choices, gold and luck."),
    ("town_guard", "Town guard", "Everything together: regions, history, combat."),
    ("mira", "Mira", "A companion, with her talk written as scenes."),
    ("village", "Village", "A project: a shared cast, a linked chart, the stage."),
    ("stealth", "Stealth", "A guard and a boss in real time: seconds, tasks, variants."),
)
_COLUMNS = 3


class Welcome(QFrame):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.setObjectName("welcome")
        self._window, self._notices = window, window.part(Notices)
        self._notices_place = window.centre.indexOf(self._notices)
        self._cards: list[SampleCard] = []
        page = QHBoxLayout()
        page.setContentsMargins(5 * SPACE, 3 * SPACE, 5 * SPACE, 3 * SPACE)
        page.setSpacing(5 * SPACE)
        page.addLayout(self._start_buttons())
        page.addLayout(self._gallery(), 1)
        whole = QVBoxLayout(self)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.addWidget(self._notices)
        whole.addLayout(page, 1)
        window.installEventFilter(self)
        window.workspace.chart_changed.connect(self.leave)
        window.part(Files).folder_opened.connect(self.leave)
        menus = window.menus.by_name
        # What any other command does would happen out of sight, under this page.
        for action in {*window.commands.values()} - {*menus["File"].actions(), *menus["Help"].actions()}:
            action.triggered.connect(self.leave)
        theme().changed.connect(self._apply_theme)
        self._apply_theme()
        self._fit_to_window()
        self.show()
        self.setFocus()
        QTimer.singleShot(50, self, self._load_next_picture)

    def leave(self) -> None:
        if not self.isHidden():
            self._window.centre.insertWidget(self._notices_place, self._notices)
            self.hide()
            self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.LayoutRequest):
            self._fit_to_window()
        return False

    def _fit_to_window(self) -> None:
        menus = self._window.menuBar()
        top = 0 if menus.isNativeMenuBar() else menus.sizeHint().height()
        self.setGeometry(self._window.rect().adjusted(0, top, 0, 0))
        self.raise_()

    def _start_buttons(self) -> QVBoxLayout:
        column, commands = QVBoxLayout(), self._window.commands
        column.setSpacing(SPACE)
        column.addWidget(name := plain_label("Cuechart", "title"))
        name.setObjectName("name")
        words = plain_label("Draw a character, debug it, and ship what you debugged.", "muted")
        words.setWordWrap(True)
        words.setFixedWidth(230)
        column.addWidget(words)
        column.addSpacing(2 * SPACE)
        for title in ("New Chart", "Open…", "Open Folder as Project…"):
            column.addWidget(button := QPushButton(title))
            button.setProperty("role", "primary" if title == "New Chart" else "")
            button.clicked.connect(commands[title].trigger)
        column.addSpacing(2 * SPACE)
        if recent := recent_paths()[:7]:
            column.addWidget(plain_label("Recent", "heading"))
        for path in recent:
            column.addWidget(self._recent_button(path))
        column.addStretch()
        if not self._window.part(Files).is_empty():
            column.addWidget(back := QPushButton("Back to My Charts"))
            back.setShortcut("Esc")
            back.clicked.connect(self.leave)
        return column

    def _recent_button(self, path: Path) -> QPushButton:
        name = f"{path.name}/" if path.is_dir() else f"{path.parent.name}/{stem_of(path)}"
        name = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, 200)
        button = QPushButton(menu_text(name), flat=True)
        button.setObjectName("recent")
        button.clicked.connect(lambda: self._window.part(Files).open(path))
        return button

    def _gallery(self) -> QVBoxLayout:
        column, grid = QVBoxLayout(), QGridLayout()
        column.setSpacing(SPACE)
        column.addWidget(plain_label("Which engine do you use?", "title"))
        column.addWidget(
            plain_label("You get a small game that works, with its characters open here.", "muted")
        )
        column.addLayout(self._engines())
        column.addSpacing(2 * SPACE)
        column.addWidget(plain_label("Or open a sample", "title"))
        column.addWidget(plain_label("Each opens as a copy, so change whatever you like.", "muted"))
        grid.setSpacing(3 * SPACE // 2)
        for key, title, teaches in _SAMPLES:
            sample = SAMPLES / key if (SAMPLES / key).is_dir() else SAMPLES / f"{key}{SUFFIX}"
            card = SampleCard(title, teaches, sample / FIRST_CHARTS[key] if sample.is_dir() else sample)
            card.clicked.connect(partial(self._open, sample))
            grid.addWidget(card, *divmod(len(self._cards), _COLUMNS))
            self._cards.append(card)
        column.addLayout(grid, 1)
        column.addStretch()
        return column

    def _engines(self) -> QHBoxLayout:
        row = QHBoxLayout()
        row.setSpacing(3 * SPACE // 2)
        for game in GAMES:
            row.addWidget(card := SampleCard(game.engine, game.pitch))
            card.clicked.connect(partial(self._start_game, game))
        return row

    def _start_game(self, game: StarterGame) -> None:
        self._window.part(GameRunner).start_game(game)

    def _open(self, sample: Path) -> None:
        self.leave()
        open_sample(self._window, sample)

    def _load_next_picture(self) -> None:
        """One at a time, after the window is up."""
        self._cards.pop(0).load_picture()
        if self._cards:
            QTimer.singleShot(0, self, self._load_next_picture)

    def _apply_theme(self) -> None:
        colours = theme().colours
        self.setStyleSheet(
            f"#welcome {{ background: {colours.canvas}; }} #name {{ font-size: 26px; }}"
            f" #recent {{ text-align: left; border: none; background: none; color: {colours.accent};"
            " padding: 3px 0; }"
        )
