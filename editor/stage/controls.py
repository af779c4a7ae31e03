"""The stage's controls: a character's choices, tasks, events and values, and the game's values."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from editor.stage.parts import RowColumn, ValueColumn, ValueRow, labelled
from editor.stage.run import StageRun
from editor.widgets.controls import Dropdown, ElidedButton, side_by_side, stacked, tool_button
from editor.widgets.kinds import kind_icon
from editor.widgets.value_field import ValueField
from model import limits
from model.chart import Event, Query, Value
from model.simulation.actor import Actor
from model.simulation.enabled_transitions import finishing_input
from model.simulation.playable import PlayableChart
from model.simulation.playthrough import Choose, NextLine, Send, SetVariable
from model.simulation.stage_inputs import ActorInput, SetGameValue, SetOwnAnswer, SetTaskTime, StageInput
from model.simulation.tasks import AwaitedTask
from model.simulation.wording import call_text


class StageControls(QWidget):
    def __init__(self, run: StageRun) -> None:
        super().__init__()
        self._run, self._give = run, run.apply
        self._lines, self._choices, self._tasks, self._events, self._variant = (RowColumn() for _ in range(5))
        self._own, self._game, self._task_times = (ValueColumn() for _ in range(3))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for part in (self._lines, self._choices, self._events, self._variant, self._own, self._game):
            column.addWidget(part)
        # These come and go as the stage plays, and would make all that is below them jump.
        column.addWidget(self._task_times)
        column.addWidget(self._tasks)
        column.addStretch()

    def show_stage(self, name: str) -> None:
        """Shows the controls for an actor, or for everyone if `name` is empty."""
        stage = self._run.stage
        actor = stage.actors.get(name)
        actors = {name: actor} if actor else stage.actors
        speaking = [key for key, each in actors.items() if each.character.can_read_on()]
        choices = [(key, x.id, x.text, x.reason) for key, each in actors.items() for x in each.menu]
        playables = [actor.playable] if actor else stage.playables
        events = {x.name: (x, each) for each in playables for x in each.game_events}
        tasks = actor.tasks if actor else []
        self._lines.fill(speaking, lambda: [self._next_line(each) for each in speaking])
        self._choices.fill((name, choices), lambda: [self._choice(*x, named=not actor) for x in choices])
        self._events.fill(
            (name, [(event, each.program.enums) for event, each in events.values()]),
            lambda: [self._event(name, *each) for each in events.values()],
        )
        self._tasks.fill((name, tasks), lambda: [self._task(name, each) for each in tasks])
        self._show_variant(name, actor)
        self._own.show_values(f"Only {name}", list(self._own_rows(name, actor)) if actor else [])
        self._game.show_values("The game", list(self._game_rows(with_queries=not actor)))
        unit = "Seconds" if stage.uses_seconds else "Ticks"
        self._task_times.show_values(f"{unit} to finish (0 waits for you)", list(self._task_time_rows()))

    def _next_line(self, actor: str) -> QWidget:
        button = ElidedButton("", partial(self._give, ActorInput(actor, NextLine())))
        button.say(f"Next line of {actor}", kind_icon("line"))
        return button

    def _choice(self, actor: str, key: str, text: str, locked_by: str | None, named: bool) -> QWidget:
        text = text if locked_by is None else f"{text} ({locked_by})"
        button = ElidedButton("", partial(self._give, ActorInput(actor, Choose(key))))
        button.say(f"{actor}: {text}" if named else text, kind_icon("choice"))
        button.setEnabled(locked_by is None)
        return button

    def _task(self, actor: str, task: AwaitedTask) -> QWidget:
        ending = finishing_input(self._run.stage.actors[actor].playable, task, {})
        done = ElidedButton("", partial(self._give, ActorInput(actor, ending)))
        done.say(f"Finish {call_text(task.name, task.args)}", kind_icon("done"))
        fail = partial(self._give, ActorInput(actor, task.failing()))
        return side_by_side(done, tool_button("mdi6.close-circle-outline", f"Fail {task.name}", fail))

    def _event(self, actor: str, event: Event, playable: PlayableChart) -> QWidget:
        fields = {
            each.name: ValueField(each.name, each.type, lambda _: None, playable.options_of(each.type))
            for each in event.fields
        }

        def send() -> None:
            for field in fields.values():
                field.commit()
            values = tuple((name, field.value) for name, field in fields.items())
            self._give(ActorInput(actor, Send("", values, event.name)))

        button = ElidedButton("", send)
        button.say(event.name, kind_icon("event"))
        if not fields:
            return button
        row = QHBoxLayout(holder := QWidget())
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(button, 2, Qt.AlignmentFlag.AlignTop)
        row.addWidget(stacked(*(labelled(name, field) for name, field in fields.items())), 3)
        return holder

    def _show_variant(self, name: str, actor: Actor | None) -> None:
        variants = {key: each.name for key, each in actor.playable.program.variants.items()} if actor else {}
        chosen = next((x.variant for x in self._run.cast if x.name == name and x.variant in variants), "")

        def build() -> list[QWidget]:
            picker = Dropdown("Variant", {"": "(none)", **variants})
            picker.show_value(chosen)
            picker.activated.connect(lambda _: self._run.set_variant(name, picker.currentData()))
            return [labelled("Variant", picker)]

        self._variant.fill((name, variants, chosen), build if variants else list)

    def _editor(self, make: Callable[..., StageInput], *names: str) -> Callable[[Value], None]:
        return lambda value: self._give(make(*names, value))

    def _own_rows(self, name: str, actor: Actor) -> Iterator[ValueRow]:
        playable, shared = actor.playable, self._run.stage.game.values
        for query in playable.program.queries.values():
            answer = actor.answers.get(query.name, shared[query.name])
            edited = self._editor(SetOwnAnswer, name, query.name)
            options = playable.options_of(query.type)
            yield ValueRow(query.name, f"{query.name}(…)", query.type, options, answer, edited)
        for each, value in actor.values():
            assign = self._editor(lambda key, new: ActorInput(name, SetVariable(key, new)), each.id)
            is_read = each.id in playable.program.readings
            options = playable.options_of(each.type)
            yield ValueRow(each.name, each.name, each.type, options, value, None if is_read else assign)

    def _game_rows(self, with_queries: bool) -> Iterator[ValueRow]:
        game = self._run.stage.game
        for name, (declaration, options) in game.declared.items():
            if with_queries or not isinstance(declaration, Query):
                title = f"{name}(…)" if isinstance(declaration, Query) else name
                edited = self._editor(SetGameValue, name)
                yield ValueRow(name, title, declaration.type, options, game.values[name], edited)

    def _task_time_rows(self) -> Iterator[ValueRow]:
        def setting(task: str, length: float) -> SetTaskTime:
            return SetTaskTime(task, min(max(0, length), limits.SECONDS))

        stage = self._run.stage
        for name in stage.tasks:
            length = stage.task_times.get(name, 0.0)
            yield ValueRow(f"Time of {name}", name, "float", (), length, self._editor(setting, name))
