"""The running tasks, with buttons to finish or fail them, and how long each task takes by itself."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from editor.simulator.layouts import (
    GAP,
    CollapsibleSection,
    clear_layout,
    column,
    row,
    tab_focus_only,
    with_accessible_name,
)
from editor.simulator.simulator import Simulator
from editor.widgets.controls import ElidedButton, set_shown
from editor.widgets.kinds import kind_icon
from editor.widgets.line_field import LineField
from editor.widgets.messages import plain_label, tooltip
from editor.widgets.value_field import ValueField
from model.chart import Command, Value
from model.errors import InputError
from model.script.typed_values import parse_value
from model.simulation.enabled_transitions import finishing_input, task_result
from model.simulation.playable import PlayableChart
from model.simulation.session import DebugSession, SimulatorMessage
from model.simulation.task_times import time_left
from model.simulation.tasks import AwaitedTask
from model.simulation.wording import call_text, time_text, value_text
from model.wording import and_more

_MAX_RUNNING = 8
_FIELD_WIDTH = 76
_TIME_WIDTH = 62


def _row_height(widget: QWidget) -> int:
    return widget.fontMetrics().height() + 3 * GAP


def _result_field(simulator: Simulator, playable: PlayableChart, task: Command) -> ValueField | None:
    def store(value: Value) -> None:
        simulator.update_session(lambda session: session.field_values.update({task.id: value}))

    if task.result is None:
        return None
    field = ValueField(f"Result of {task.name}", task.result, store, playable.options_of(task.result))
    field.setMaximumWidth(_FIELD_WIDTH)
    return field


def _show_result(field: ValueField | None, session: DebugSession, task: str) -> None:
    value = task_result(session.timeline.playable, task, session.field_values)
    if field and value is not None:
        field.show_value(value)


class _RunningRow(QWidget):
    def __init__(self, simulator: Simulator, playable: PlayableChart, task: AwaitedTask) -> None:
        super().__init__()
        self._simulator, self._task = simulator, task
        self._name = ElidedButton("row", lambda: simulator.reveal(self._task.line))
        self._result = _result_field(simulator, playable, playable.program.commands[task.command])
        self.setLayout(layout := row())
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self._name, 1)
        if self._result:
            layout.addWidget(self._result)
        self.setFixedHeight(_row_height(self))
        self._buttons = [self._button("Done", self._finish), self._button("Fail", self._fail)]
        for each in self._buttons:
            layout.addWidget(each)

    def _button(self, title: str, answer: Callable[[], None]) -> QPushButton:
        button = with_accessible_name(tab_focus_only(QPushButton(title)), f"{title}: {self._task.name}")
        button.clicked.connect(answer)
        return button

    def show_task(self, session: DebugSession, task: AwaitedTask) -> None:
        if task.ticket != self._task.ticket:
            # A press that began on the last task must not answer this one.
            for each in self._buttons:
                each.setDown(False)
        self._task = task
        for control in filter(None, (self._result, *self._buttons)):
            set_shown(control, not session.game)
        left = None if session.game else time_left(session.timeline.runner, task, session.task_times)
        remark = "" if left is None else f", {time_text(session.timeline.playable, round(left, 1))} left"
        self._name.say(call_text(task.name, task.args) + remark, kind_icon("command"))
        self._name.setToolTip(tooltip(f"{self._name.words}. Click to show its line."))
        _show_result(self._result, session, task.command)

    def _finish(self) -> None:
        if self._result:
            self._result.commit()
        self._simulator.act(
            lambda s: s.apply(finishing_input(s.timeline.playable, self._task, s.field_values))
        )

    def _fail(self) -> None:
        self._simulator.act(lambda session: session.apply(self._task.failing()))


class _TimeRow(QWidget):
    def __init__(self, simulator: Simulator, playable: PlayableChart, task: Command) -> None:
        super().__init__()
        self._simulator, self._task = simulator, task.id
        self._in_seconds = playable.program.uses_seconds
        name = ElidedButton("row", partial(simulator.reveal, task.id))
        name.say(task.name, kind_icon("command"))
        self._result = _result_field(simulator, playable, task)
        unit = "seconds" if self._in_seconds else "ticks"
        tip = f"It finishes after this many {unit}. Left empty, it waits for a click."
        self._time = with_accessible_name(LineField("a click"), f"Time for {task.name}", tip)
        self._time.setFixedWidth(_TIME_WIDTH)
        self._time.editingFinished.connect(self._commit)
        self.setLayout(layout := row())
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(name, 1)
        if self._result:
            layout.addWidget(plain_label("gives", "muted"))
            layout.addWidget(self._result)
        layout.addWidget(plain_label("after", "muted"))
        layout.addWidget(self._time)

    def _commit(self) -> None:
        self._time.setModified(False)
        try:
            time = parse_value("float" if self._in_seconds else "int", self._time.text().rstrip(" s"))
            self._simulator.update_session(
                lambda session: session.set_task_time(self._task, float(time or 0))
            )
        except InputError as error:
            self._simulator.show_message(SimulatorMessage(str(error), "warning"))

    def show_session(self, session: DebugSession) -> None:
        time = session.task_times.get(self._task)
        text = value_text(time) + (" s" if self._in_seconds else "") if time else ""
        if not self._time.isModified() and self._time.text() != text:
            self._time.setText(text)
        _show_result(self._result, session, self._task)


class TaskList(QWidget):
    def __init__(self, simulator: Simulator) -> None:
        super().__init__()
        self._simulator = simulator
        self._declared: object = None
        self._running: dict[tuple[str, int], _RunningRow] = {}
        """A row whose task is over is hidden for reuse."""
        self._time_rows: list[_TimeRow] = []
        layout = column(self)
        layout.setSpacing(0)
        layout.addWidget(running := QWidget())
        self._running_column = column(running)
        self._rest = plain_label(role="muted")
        # It holds a task's place, so that nothing moves between one task and the next.
        self._idle = plain_label("No task is running", "muted")
        self._idle.setIndent(GAP)
        self._idle.setFixedHeight(_row_height(self))
        self.times = CollapsibleSection("How long tasks take", QWidget(), is_open=False)
        """For the panel to place, among its values."""
        self.times.heading.clicked.connect(simulator.changed)
        self._time_column = column(self.times.body)
        layout.addWidget(self._rest)
        layout.addWidget(self._idle)

    def show_session(self, session: DebugSession) -> None:
        playable, program = session.timeline.playable, session.timeline.playable.program
        set_shown(self, bool(playable.tasks))
        if (
            declared := (playable.tasks, program.enums, program.uses_seconds, program.tick)
        ) != self._declared:
            self._declared, self._running, self._time_rows = declared, {}, []
            clear_layout(self._running_column)
            clear_layout(self._time_column)
        self._show_running(session)
        set_shown(self.times, bool(playable.tasks) and not session.game)
        if not self.times.body.isHidden():
            for task in playable.tasks[len(self._time_rows) :]:
                self._time_rows.append(_TimeRow(self._simulator, playable, task))
                self._time_column.addWidget(self._time_rows[-1])
            for each in self._time_rows:
                each.show_session(session)

    def _show_running(self, session: DebugSession) -> None:
        tasks = session.timeline.runner.tasks
        shown = {(each.command, each.number): each for each in tasks[:_MAX_RUNNING]}
        for key, task in shown.items():
            if key not in self._running:
                self._running[key] = _RunningRow(self._simulator, session.timeline.playable, task)
                self._running_column.addWidget(self._running[key])
            self._running[key].show_task(session, task)
        for key, each in self._running.items():
            set_shown(each, key in shown)
        set_shown(self._idle, not tasks)
        self._rest.setText(and_more(len(tasks) - _MAX_RUNNING))
        set_shown(self._rest, len(tasks) > _MAX_RUNNING)
