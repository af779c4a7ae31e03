"""The Game panel: the attached game, its characters, and the watched one's settings."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QPushButton, QSplitter, QWidget

from editor.core.icons import icon
from editor.live.cast_table import CastTable
from editor.live.instructions import LinkInstructions
from editor.live.parts import LiveParts
from editor.live.sliders import SettingSliders
from editor.simulator.layouts import GAP, column, command_button, menu_button, row
from editor.widgets.controls import Dropdown, set_role, set_shown
from editor.widgets.messages import plain_label
from model.live.running_charts import version_id


class GamePanel(QWidget):
    def __init__(self, parts: LiveParts) -> None:
        super().__init__()
        link = self._link = parts.link
        self._patcher = parts.patcher
        commands = link.window.commands
        self.games = Dropdown("Attached games", {})
        self.games.setMinimumWidth(60)
        self.games.activated.connect(lambda place: link.choose_game(link.server.games[place]))
        more = menu_button("More", "mdi6.dots-vertical", "More")
        more.menu().addActions(link.window.menus.by_name["Running Game"].actions()[1:])
        self.filter = QLineEdit(placeholderText="Filter by name or state", clearButtonEnabled=True)
        self.filter.setAccessibleName("Filter characters")
        self.table, self.sliders = CastTable(link), SettingSliders(link)
        self.filter.textChanged.connect(self.table.set_filter)
        self.status = plain_label(role="muted", wrap=True)
        self.send = QPushButton("Send the Saved Chart")
        self.send.clicked.connect(self._send_saved)
        self.instructions = LinkInstructions(link, parts.project)
        tools = row()
        tools.addWidget(self.games, 1)
        for each in (
            command_button(commands["Pause the Game"]),
            command_button(commands["Tint by Use"]),
            more,
        ):
            tools.addWidget(each)
        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        splitter.addWidget(self.table)
        splitter.addWidget(self.sliders)
        attached = column(holder := QWidget())
        self._attached = holder
        attached.addLayout(tools)
        attached.addWidget(self.filter)
        attached.addWidget(splitter, 1)
        layout = column(self, GAP)
        for widget in (self._attached, self.instructions):
            layout.addWidget(widget, 1)
        layout.addWidget(self.status)
        layout.addWidget(self.send)
        self.setFocusProxy(self.filter)
        link.changed.connect(self._refresh)
        self._refresh()

    def sizeHint(self) -> QSize:
        return QSize(260, 500)

    def showEvent(self, event: QShowEvent) -> None:
        self._link.listen()

    def _refresh(self) -> None:
        link, games = self._link, self._link.server.games
        set_shown(self._attached, link.game is not None)
        set_shown(self.instructions, link.game is None)
        self.games.set_options({str(place): each.name for place, each in enumerate(games)})
        if link.game in games:
            self.games.setCurrentIndex(games.index(link.game))
            self.games.setItemIcon(self.games.currentIndex(), icon("mdi6.access-point", "active"))
        problem = self._problem()
        self.status.setText(problem or self._hint())
        set_role(self.status, "warning" if problem else "muted")
        set_shown(self.status, bool(self.status.text()))
        set_shown(self.send, link.follower is not None and link.follower.is_outdated)

    def _problem(self) -> str:
        link, follower = self._link, self._link.follower
        if follower and follower.is_outdated:
            return f"The game has another version of {follower.character.chart}, so it cannot be shown yet."
        character = link.game.characters.get(link.watched) if link.game and not follower else None
        if character and (chart := link.charts.find(version_id(character))) and not chart.path:
            return f"No chart here has the key {character.chart}. Open the game's project."
        return follower.problem if follower else link.problem

    def _hint(self) -> str:
        game, follower = self._link.game, self._link.follower
        if game and game.is_paused:
            return "The characters are paused."
        if follower:
            return "Loading its past…" if follower.is_loading_past else ""
        return "Click a character to watch it." if game else ""

    def _send_saved(self) -> None:
        if (follower := self._link.follower) and follower.document.path:
            self._patcher.send_saved(follower.character.chart, follower.document.path)
