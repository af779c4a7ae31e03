"""Says how the random player and game behave, and lets the designer change it."""

from collections.abc import Mapping
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractItemView,
    QDoubleSpinBox,
    QFormLayout,
    QHeaderView,
    QScrollArea,
    QSpinBox,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from editor.core.theme import SPACE
from editor.simulator.layouts import column, row, with_accessible_name
from editor.simulator.random_play.controller import RandomPlayController
from editor.widgets.controls import Dropdown, set_shown
from editor.widgets.messages import plain_label, tooltip
from editor.widgets.rows import KEY
from model.errors import InputError
from model.simulation.random_play.game_values import GameValue
from model.simulation.random_play.options import MAX_PAUSE, MIN_PAUSE, PlayOptions
from model.simulation.random_play.plan import ChartProfile, PlayPlan

T = TypeVar("T")
_WEIGHT_TIP = "How likely the game is to send it: 1 is as likely as any other move, and 0 is never."
_POOL_TIP = "What it is drawn from: a range such as 1..10, or a list such as true, false, false."
_START_TIP = "The chart changes it, so it is drawn only at the start."
_RESET_TIP = "Clear it to go back to the usual."


class SetupPage(QWidget):
    def __init__(self, controller: RandomPlayController) -> None:
        super().__init__()
        self._controller = controller
        self._shown: tuple[ChartProfile | None, PlayOptions] | None = None
        self._values: dict[str, GameValue] = {}
        self.explanation = plain_label(wrap=True)
        self.explanation.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.refusal = plain_label(role="error", wrap=True)
        self.variant = Dropdown("Variant to play", {})
        self.variant.activated.connect(lambda: controller.set_options(variant=self.variant.currentData()))
        self.pause = QDoubleSpinBox(minimum=MIN_PAUSE, maximum=MAX_PAUSE, singleStep=0.25, suffix=" s")
        with_accessible_name(self.pause, "Pause between moves", "On average")
        self.pause.valueChanged.connect(lambda value: controller.set_options(pause=value))
        self.interruptions = QSpinBox(maximum=100, suffix="%")
        with_accessible_name(
            self.interruptions, "Interruptions", "The game's share of a conversation's moves"
        )
        self.interruptions.valueChanged.connect(lambda value: controller.set_options(interruptions=value))
        self.table = with_accessible_name(QTableWidget(0, 2), "What the game gives")
        self.table.setHorizontalHeaderLabels(["From the game", "Weight or values"])
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.horizontalHeader().setHighlightSections(False)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.table.setEditTriggers(self.table.editTriggers() | QAbstractItemView.EditTrigger.SelectedClicked)
        self.table.setTabKeyNavigation(False)
        self.table.setWordWrap(False)
        self.table.setMinimumHeight(40)
        self.table.itemChanged.connect(self._take)
        self._form = QFormLayout()
        self._lay_out()

    def _lay_out(self) -> None:
        self._form.setVerticalSpacing(2)
        self._form.addRow("Variant", self.variant)
        self._form.addRow("Pause between moves", self.pause)
        self._form.addRow("Interruptions", self.interruptions)
        words = QScrollArea(widgetResizable=True)
        words.setFrameShape(QScrollArea.Shape.NoFrame)
        words.setAccessibleName("How the player and the game behave")
        inside = column(content := QWidget())
        inside.addWidget(self.explanation, 1)
        words.setWidget(content)
        words.setMinimumHeight(40)
        controls = QVBoxLayout()
        controls.setSpacing(2)
        controls.addLayout(self._form)
        controls.addWidget(self.table, 1)
        controls.addWidget(self.refusal)
        controls.addStretch()
        self.refusal.hide()
        whole = row(SPACE)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.addWidget(words, 5)
        whole.addLayout(controls, 4)
        self.setLayout(whole)

    def refresh(self) -> None:
        profile, options = self._controller.profile, self._controller.options
        if self._shown == (profile, options):
            return
        self._shown = profile, options
        variants = profile.playable.program.variants if profile else {}
        self._form.setRowVisible(self.variant, bool(variants or options.variant))
        self._form.setRowVisible(self.pause, bool(profile and profile.is_real_time))
        self._form.setRowVisible(self.interruptions, bool(profile and profile.has_choices))
        self.variant.set_options({"": "None"} | {key: each.name for key, each in variants.items()})
        self.variant.show_value(options.variant)
        self._fill_table(profile, options)
        self.explanation.setText("")
        self._refuse("")
        if profile:
            show_number(self.pause, options.pause)
            usual = profile.usual_interruptions
            show_number(self.interruptions, usual if options.interruptions is None else options.interruptions)
            try:
                self.explanation.setText("\n\n".join(PlayPlan(profile, options).explanation()))
            except InputError as error:
                self._refuse(str(error))

    def _fill_table(self, profile: ChartProfile | None, options: PlayOptions) -> None:
        self._values = {each.key: each for each in profile.values} if profile else {}
        rows = [
            (each.id, each.name, f"{options.weights.get(each.id, 1):g}", _WEIGHT_TIP)
            for each in (profile.playable.game_events if profile else ())
        ]
        for key, each in self._values.items():
            tip = f"{_POOL_TIP} {_START_TIP}" if each.kind == "start" else _POOL_TIP
            rows.append((key, each.title, options.values.get(key, str(each.pool)), tip))
        table = self.table
        table.blockSignals(True)
        table.setRowCount(len(rows))
        for place, (key, title, text, tip) in enumerate(rows):
            name, value = self._cell(place, 0, title), self._cell(place, 1, text)
            name.setFlags(Qt.ItemFlag.ItemIsEnabled)
            name.setToolTip(tooltip(title))
            value.setData(KEY, key)
            value.setToolTip(tooltip(f"{tip} {_RESET_TIP}"))
            font = value.font()
            font.setBold(key in options.weights or key in options.values)
            value.setFont(font)
        table.blockSignals(False)
        set_shown(table, bool(rows))

    def _cell(self, place: int, side: int, text: str) -> QTableWidgetItem:
        if (item := self.table.item(place, side)) is None:
            self.table.setItem(place, side, item := QTableWidgetItem())
        item.setText(text)
        return item

    def _take(self, item: QTableWidgetItem) -> None:
        controller, key, text = self._controller, item.data(KEY), item.text().strip()
        profile, options, refusal = controller.profile, controller.options, ""
        try:
            if profile and key in self._values:
                if text:
                    profile.with_pool(self._values[key], text)
                controller.set_options(values=_with(options.values, key, text or None))
            else:
                controller.set_options(weights=_with(options.weights, key, float(text) if text else None))
        except InputError as error:
            refusal = str(error)
        except ValueError:
            refusal = f'"{text}" is not a number. {_WEIGHT_TIP}'
        self._fill_table(profile, controller.options)
        self._refuse(refusal)

    def _refuse(self, text: str) -> None:
        self.refusal.setText(text)
        self.refusal.setVisible(bool(text))


def show_number(box: QSpinBox | QDoubleSpinBox, value: float) -> None:
    """Without its signal, and without disturbing what is being typed."""
    if box.value() != value:
        box.blockSignals(True)
        box.setProperty("value", value)
        box.blockSignals(False)


def _with(table: Mapping[str, T], key: str, value: T | None) -> dict[str, T]:
    others = {each: kept for each, kept in table.items() if each != key}
    return others if value is None else others | {key: value}
