"""The engine's interface for tools: the simulator, the explorer and the checks.

They import from here and not from `core`. The records that are exported here may be read, but not changed.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from model.engine.core import machine as machines
from model.engine.core.actions import shown_values
from model.engine.core.catching_up import restore_machine
from model.engine.core.clock import SECOND, TICK_SLACK, microseconds, present_time, time_at
from model.engine.core.configurations import Configuration
from model.engine.core.deadlines import timer_for_menu
from model.engine.core.delivery import is_cue
from model.engine.core.dice import DICE, between, chance, face, fraction_between, next_roll, roll
from model.engine.core.dispatch import (
    ALWAYS,
    Dispatch,
    dispatch_cause,
    dispatch_event,
    names_that_hear,
    planned,
)
from model.engine.core.draws import branch_for_roll, was_drawn_last
from model.engine.core.enums import as_declared, members_of, wrong_value, zero_of
from model.engine.core.failures import fail, present_site, succeeded
from model.engine.core.inputs import current_offers, new_machine, start_machine, take_step
from model.engine.core.machine import (
    Checkpoint,
    Facade,
    Failure,
    Fields,
    Machine,
    Observers,
    Offer,
    Timer,
    Tracer,
    Variables,
)
from model.engine.core.menus import MenuItem, has_own_offer, is_held_back, list_menu
from model.engine.core.plans import Operation, Plan, plan_entry
from model.engine.core.queries import preview_plan, preview_value
from model.engine.core.scene_saves import position_of, return_to_position
from model.engine.core.scenes import (
    beat_of,
    can_continue,
    go_to_beat,
    is_held,
    line_values,
    open_choices,
    speaking_scene,
    value_slot,
)
from model.engine.core.state_matching import compatible_survivors, surviving_configuration, survivor_of
from model.engine.core.tables import VARIANT_SLOT, Beat, EnumRow, StateRow, Tables, TransitionRow, VariableRow
from model.engine.core.task_answers import FAILED, UNHANDLED_FAILURE, fail_task, finish_task, result_field
from model.engine.core.timers import delay_left
from model.engine.core.tuning import resume_variant
from model.engine.core.variables import assign_variable, clamped, out_of_range
from model.engine.core.variants import unused_variants, use_variant
from model.engine.core.words import in_language
from model.engine.facade.character import Character
from model.engine.facade.cues import Choice, Command, Cue, Line, public_choice, public_cue

__all__ = [
    "DICE",
    "FAILED",
    "SECOND",
    "TICK_SLACK",
    "UNHANDLED_FAILURE",
    "VARIANT_SLOT",
    "Checkpoint",
    "Configuration",
    "Dispatch",
    "EnumRow",
    "Evaluator",
    "Failure",
    "InspectedCharacter",
    "Machine",
    "Offer",
    "Plan",
    "StateRow",
    "Tables",
    "Timer",
    "Tracer",
    "TransitionRow",
    "VariableRow",
    "Variables",
    "as_declared",
    "awaited_beats",
    "between",
    "branch_for_roll",
    "can_continue",
    "chance",
    "clamped",
    "compatible_survivors",
    "delay_left",
    "face",
    "fraction_between",
    "in_language",
    "members_of",
    "microseconds",
    "names_that_hear",
    "next_roll",
    "out_of_range",
    "present_time",
    "result_field",
    "roll",
    "shown_values",
    "surviving_configuration",
    "survivor_of",
    "unused_variants",
    "use_variant",
    "was_drawn_last",
    "wrong_value",
    "zero_of",
]  # fmt: skip

Evaluator = Callable[[Machine, Variables], Any]
"""A compiled expression."""


def resumed_beat(old: Tables, new: Tables, beat: str) -> tuple[str, bool]:
    """Where a save made at a beat of `old` carries on in `new`, and whether it had to go back to a start."""
    facade = Facade(deliver=lambda m, cue: False, stand_in=lambda m: None, warn=lambda message: None)
    saved, loaded = (new_machine(tables, facade, None, 0) for tables in (old, new))
    state = old.states[old.beats[beat].scene]
    was, now = state.scene, new.by_id[state.id].scene
    assert was and now, "The state must be a scene in both."
    go_to_beat(saved, was, beat)
    position = position_of(saved, was)
    return_to_position(loaded, now, position)
    resumed = beat_of(loaded, now)
    own = {"", *(key for key, each in new.beats.items() if each.scene == now.state)}
    is_in_place = resumed is not None and resumed.after != "" and resumed.after == position.after
    return resumed.id if resumed else "", not is_in_place and own.isdisjoint([beat, *position.fallbacks])


def awaited_beats(tables: Tables, state: Checkpoint | Machine) -> Iterator[tuple[Beat, str, int, list[Any]]]:
    """For each running task, in the order of their scenes: its beat, name, ticket and arguments."""
    variables: dict[str, Any] = state.variables
    for scene in state.configuration.scenes:
        if (ticket := variables.get(scene.ticket_slot, 0)) > 0:
            beat = tables.beats[variables[scene.beat_slot]]
            assert beat.task, "A scene has a ticket only at an await."
            count = len(tables.commands[beat.task.command].parameters)
            yield beat, beat.task.command, ticket, [variables[value_slot(scene, n)] for n in range(count)]


class InspectedCharacter(Character):
    """A character with no host, which a tool can stop, question and rewind. It waits to be started."""

    __slots__ = ("holds_commands",)

    def __init__(self, tables: Tables, game: object, tracer: Tracer, seed: int = 0) -> None:
        """Scripts call their queries on `game`, and read their game variables from it."""
        facade = Facade(deliver=lambda m, cue: False, stand_in=lambda m: game, warn=lambda message: None)
        facade = replace(facade, is_performing=lambda m: self.holds_commands)
        self.holds_commands = False
        """While true, a scene that has given a command does not go on."""
        self._machine = new_machine(tables, facade, None, seed)
        machines.observe(self._machine, Observers([], None, tracer))

    def select_variant(self, id: str) -> None:
        """Before it starts."""
        self._machine.variables = self._machine.variables.copy()
        resume_variant(self._machine, id)

    def start(self) -> None:
        start_machine(self._machine)

    def start_in(self, states: Sequence[StateRow], fields: Fields, beat: str = "") -> None:
        """Enters these instead of the chart's start. Enter actions see `fields` as an event's.

        The scene that holds `beat` starts there, and must be among the states.
        """
        tables = self._machine.tables
        plan = plan_entry(tables, list(states))
        if beat:
            onward = Operation(kind="go to beat", state=tables.states[tables.beats[beat].scene], id=beat)
            plan = replace(plan, operations=[*plan.operations, onward])
        take_step(self._machine, planned(plan), fields)

    def start_from(self, snapshot: object, renews_menus: bool = True) -> None:
        m = self._machine
        m.facade = replace(m.facade, renews_menus=renews_menus)
        m.variables = m.variables.copy()
        restore_machine(m, snapshot)

    def checkpoint(self) -> Checkpoint:
        """Costs the same however large the chart. It leaves out the counts that only a snapshot shows."""
        return machines.checkpoint(self._machine)

    def rewind(self, checkpoint: Checkpoint) -> None:
        machines.rewind(self._machine, checkpoint)

    @property
    def machine(self) -> Machine:
        """The live state, for a tool that reads it more often than it needs a checkpoint."""
        return self._machine

    @property
    def configuration(self) -> Configuration:
        return self._machine.configuration

    @property
    def variables(self) -> Variables:
        """By slot."""
        return self._machine.variables

    @property
    def failure(self) -> Failure | None:
        """Set while a script that has failed runs on to its end."""
        return self._machine.failure

    @property
    def is_previewing(self) -> bool:
        return self._machine.observers is None

    def offers(self) -> list[Offer]:
        return current_offers(self._machine)

    @property
    def time(self) -> int:
        """The clock of seconds, in microseconds."""
        m = self._machine
        return time_at(m, m.now, m.lead)

    def menu_timer(self) -> Timer | None:
        """The one whose time is `time_left`. It never runs a step."""
        return timer_for_menu(self._machine)

    def waiting_line(self) -> Line | None:
        """As `current_line`, but never runs a step."""
        m = self._machine
        scene = speaking_scene(m)
        beat = scene and beat_of(m, scene)
        return Line(m.tables, beat.id, line_values(m, scene, beat), None) if scene and beat else None

    def can_read_on(self) -> bool:
        scene = speaking_scene(self._machine)
        return scene is not None and not has_own_offer(scene, self._machine.offers)

    def is_held(self) -> bool:
        """Whether a scene is waiting for a held command."""
        return is_held(self._machine)

    def open_choices(self) -> list[TransitionRow]:
        """The choices that are on offer, and those that a guard, `once` or a scene keeps back."""
        return open_choices(self._machine)

    def is_held_back(self, choice: str) -> bool:
        """Whether a transition's choice is waiting for a scene to reach a menu."""
        m = self._machine
        return is_held_back(m, m.tables.transitions_by_id[choice], m.offers)

    def full_menu(self, language: str) -> list[Choice]:
        """As `all_choices`, but never runs a step. Raises `Fault`."""
        items: list[MenuItem] = []
        self.evaluate(lambda m, _: list_menu(m, items), {})
        translated = replace(self._machine, language=language)
        return [public_choice(translated, each) for each in items]

    def accept_menu(self) -> None:
        """The menu stands as it is, though commands have been taken since it was worked out."""
        self._machine.stale = False

    def queued_cues(self, start: int) -> tuple[list[Line | Command], int]:
        """The cues of the step in progress, from a place on; and the place of the next."""
        m = self._machine
        effects = m.effects or []
        return [public_cue(m, each) for each in effects[start:] if is_cue(each)], len(effects)

    def snapshot_with(self, cues: Sequence[Cue]) -> dict[str, Any]:
        """A snapshot in which cues that have been taken are still waiting."""
        self._machine.cues = [each.effect for each in cues]
        snapshot, self._machine.cues = self.snapshot(), None
        return snapshot

    def take_event(self, name: str, fields: Fields) -> bool:
        """As `send`, but takes the fields as they are, so they can be decided only when they are read."""
        m = self._machine
        return take_step(m, dispatch_event(m.tables, m.configuration, name), fields)

    def has_yet_to_give(self, ticket: int) -> bool:
        """Whether a task's cue is still waiting its turn, so that no game could answer it."""
        return any(each.task and each.task.ticket == ticket for each in self._machine.outbox or ())

    def end_task(self, ticket: int, has_failed: bool, result: Any = None) -> bool:
        m = self._machine
        return fail_task(m, ticket) if has_failed else finish_task(m, ticket, result)

    def take_given_cues(self) -> list[Any]:
        """As `take_cues`, with the tasks that have been cancelled since, which a host would have had."""
        self._machine.tasks = None
        return self.take_cues()

    def listens_for(self, event: str) -> bool:
        return bool(dispatch_event(self._machine.tables, self.configuration, event).chains)

    def enabled_by(self, event: str | None, fields: Fields) -> list[TransitionRow]:
        """What an event would take now, or for None the always-transitions that hold. Raises `Fault`."""
        m = self._machine
        if event is None:
            dispatch = dispatch_cause(m.tables, m.configuration, ALWAYS)
        else:
            dispatch = dispatch_event(m.tables, m.configuration, event)
        plan = preview_plan(m, dispatch, fields)
        return plan.transitions if succeeded(m) and plan else []

    def evaluate(self, expression: Evaluator, fields: Fields | None = None) -> Any:
        """Leaves no trace, even in the middle of a step. Raises `Fault`."""
        value = preview_value(self._machine, expression, self._machine.fields if fields is None else fields)
        succeeded(self._machine)
        return value

    def assign(self, variable: VariableRow, value: object) -> None:
        """Even a setting's value is moved into its range, which an edit may have narrowed."""
        typed = as_declared(self._machine.tables, value, variable.type)
        assign_variable(self._machine, variable, value if typed is None else clamped(variable, typed))

    def fail(self, expression: str, reason: str) -> None:
        """From a tracer: makes the step or tick in progress fault."""
        fail(self._machine, "fault", reason, present_site(self._machine, expression))
