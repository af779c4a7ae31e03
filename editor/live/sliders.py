"""The watched character's settings, each with a slider that tunes the running game."""

from collections.abc import Callable
from functools import partial
from itertools import product

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QScrollArea, QWidget

from editor.live.controller import LiveLink
from editor.live.setting_row import SettingRow
from editor.simulator.layouts import clear_layout, column, row, with_accessible_name
from editor.simulator.simulator import Simulator
from editor.widgets.controls import Dropdown, set_shown
from editor.widgets.refresh import RefreshWhileVisible
from model.chart import Chart, Value, Variable
from model.edits.tuning import set_value, without_values
from model.live.game import LiveGame
from model.live.messages import Reloaded, Report
from model.simulation.live_tuning import values_for_run
from model.simulation.outcome import current_values
from model.simulation.timeline import Timeline


class SettingSliders(QWidget):
    def __init__(self, link: LiveLink) -> None:
        super().__init__()
        self._link, self._simulator = link, link.window.part(Simulator)
        self._settings: list[Variable] = []
        self.rows: dict[str, SettingRow] = {}
        self._kept: dict[str, list[tuple[int | str, Variable]]] = {}
        """By chart, the overrides to remove once the game has their values from the chart."""
        self.scope = Dropdown("Whose settings to tune", {})
        self.keep = self._button("Keep in Chart", "Put these values in the chart, as one edit", self._keep)
        self.reset = self._button("Reset", "Give the game the chart's values again", self._reset)
        self._list = column(holder := QWidget())
        self._list.setAlignment(Qt.AlignmentFlag.AlignTop)
        scroll = QScrollArea(widgetResizable=True)
        scroll.setFrameShape(QScrollArea.Shape.NoFrame)
        scroll.setWidget(holder)
        buttons = row()
        buttons.addWidget(self.keep, 1)
        buttons.addWidget(self.reset)
        layout = column(self)
        layout.addWidget(self.scope)
        layout.addWidget(scroll, 1)
        layout.addLayout(buttons)
        RefreshWhileVisible(
            self, self._show_values, self._simulator.changed, link.window.workspace.chart_changed
        )
        link.changed.connect(self._show_settings)
        link.server.reported.connect(self._after_reloading)
        link.server.detached.connect(lambda _: self._kept.clear())
        self._show_settings()

    def _button(self, title: str, tip: str, run: Callable[[], object]) -> QPushButton:
        button = with_accessible_name(QPushButton(title), title, tip)
        button.clicked.connect(lambda: run())
        return button

    @property
    def _timeline(self) -> Timeline | None:
        follower = self._link.follower
        return follower.session.timeline if follower and follower.session else None

    def _show_settings(self) -> None:
        timeline, follower = self._timeline, self._link.follower
        settings = list(timeline.playable.program.settings) if timeline else []
        set_shown(self, bool(settings))
        if not (timeline and follower):
            return
        scope, character = self.scope.currentData() or "one", follower.character
        scopes = {"one": f"Tune {character.name} only"}
        if variant := timeline.playable.chart.variants.get(timeline.variant):
            scopes["variant"] = f"Tune every {variant.name}"
        self.scope.set_options(scopes := scopes | {"all": f"Tune every {character.chart}"})
        self.scope.show_value(scope if scope in scopes else "one")
        if [each.but(default=None) for each in settings] != [x.but(default=None) for x in self._settings]:
            clear_layout(self._list)
            self.rows = {}
            for each in settings:
                options, reveal = (
                    timeline.playable.options_of(each.type),
                    partial(self._simulator.reveal, each.id),
                )
                self.rows[each.id] = SettingRow(each, options, partial(self._send, each), reveal)
                self._list.addWidget(self.rows[each.id])
        self._settings = settings
        self._show_values()

    def _values(self) -> dict[str, Value]:
        values = current_values(timeline.runner) if (timeline := self._timeline) else {}
        return {key: values[key] for key in self.rows if key in values}

    def _tuned(self, values: dict[str, Value]) -> dict[str, Value]:
        """Those that differ from the chart's."""
        timeline, follower = self._timeline, self._link.follower
        charted = values_for_run(timeline, follower.document.chart) if timeline and follower else {}
        return {key: value for key, value in values.items() if charted.get(key, value) != value}

    def _show_values(self) -> None:
        values = self._values()
        for key, value in values.items():
            self.rows[key].show_value(value)
        self.keep.setEnabled(bool(self._tuned(values)))

    def _owners(self) -> list[int | str]:
        """The numbers of the characters to tune, or their chart's key."""
        follower, scope = self._link.follower, self.scope.currentData()
        if not follower:
            return []
        watched, cast = follower.character, follower.game.characters.values()
        if scope == "variant":
            return [x.id for x in cast if (x.chart, x.variant) == (watched.chart, watched.variant)]
        return [watched.chart if scope == "all" else watched.id]

    def _send(self, setting: Variable, value: Value | None) -> None:
        for whose in self._owners():
            if game := self._link.game:
                game.set_value(whose, setting, value)

    def _reset(self) -> None:
        for each in self._settings:
            self._send(each, None)

    def _keep(self) -> None:
        """What was tuned for all becomes the default of all. Otherwise it goes to the character's variant."""
        for each in self.rows.values():
            each.field.commit()
        timeline, follower = self._timeline, self._link.follower
        tuned = self._tuned({key: each.field.value for key, each in self.rows.items()})
        if not (timeline and follower):
            return
        is_for_all, settings = self.scope.currentData() == "all", [x for x in self._settings if x.id in tuned]
        variant = None if is_for_all else follower.document.chart.variants.get(timeline.variant)
        window, before = self._link.window, follower.document.chart

        def with_values(chart: Chart) -> Chart:
            enums = list(timeline.playable.program.enums.values())
            for each in settings:
                chart = set_value(chart, each, variant.id if variant else "", tuned[each.id], enums)
            return without_values(chart, tuned) if is_for_all else chart

        window.workspace.switch_to(follower.document)
        window.attempt("Keep Tuned Settings", with_values)
        if follower.document.chart is not before:
            self._kept.setdefault(before.key, []).extend(product(self._owners(), settings))
            whose = variant.name if variant else "every variant" if is_for_all else "the default"
            window.tell(
                f"Kept {', '.join(each.name for each in settings)} for {whose}. Save to make it last."
            )

    def _after_reloading(self, game: LiveGame, report: Report) -> None:
        """An override that stayed would hide the designer's next edit of that setting."""
        if isinstance(report, Reloaded) and not report.problem and game is self._link.game:
            for whose, setting in self._kept.pop(report.chart, ()):
                if isinstance(whose, str) or whose in game.characters:
                    game.set_value(whose, setting, None)
