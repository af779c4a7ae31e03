"""The abstract transition system: the real engine runs a sliced skeleton, and an interpreter its scripts."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from model.compiler.codegen.loading import LoadedProgram
from model.engine.errors import Fault
from model.engine.inspection import (
    Checkpoint,
    Configuration,
    Dispatch,
    InspectedCharacter,
    Machine,
    Offer,
    Plan,
    Timer,
    Tracer,
    delay_left,
    names_that_hear,
    surviving_configuration,
)
from model.explorer.environment import ids_reached
from model.explorer.game_events import GameEvents
from model.explorer.live_memory import LiveMemory
from model.explorer.proofs.data_flow import DataFlow
from model.explorer.proofs.domain import EITHER, FALSE, TRUE, Abstract, Store, join_stores, widen
from model.explorer.proofs.interpreter import MAX_TIMED_TICKS, AbstractInterpreter, InfeasibleError, Precision
from model.explorer.proofs.skeleton import UNTIMED, Skeleton
from model.explorer.proofs.slicing import Slicer
from model.explorer.task_inputs import failure_is_heard
from model.script.nodes import Assign
from model.simulation.tasks import running_tasks

_SHORT_STEP = 3
"""Loops are looked for only after this many microsteps."""
_ROUNDS_BEFORE_WIDENING = 3
_DUE = 1
"""The moment of a counted timer with no ticks left."""


class Place(NamedTuple):
    """All of an abstract situation but its variables."""

    checkpoint: Checkpoint
    is_mid_tick: bool = False
    """Whether the counted timers have moved on, but the rest of the tick has not run."""
    is_interrupted: bool = False
    """Whether an event that ends its scenes comes next, so that it stands for all their beats at once."""


class Move(NamedTuple):
    play: Callable[[], object]
    start: Place
    """Where it is played, which for a timer or a choice has been prepared."""
    is_countdown: bool = False


class AbstractMachine:
    """One slice of a chart. The proofs that share it each bring their own interpreter."""

    def __init__(
        self, skeleton: Skeleton, slicer: Slicer, regions: frozenset[str], flow: DataFlow, events: GameEvents
    ) -> None:
        """The `regions` are left out."""
        self._skeleton, self._slicer, self._regions, self._flow = skeleton, slicer, regions, flow
        self._events = events
        self.left_out = slicer.states_in(regions)
        self.tables = LoadedProgram(
            slicer.sliced(regions), write_game=self._run, draw_branch=self._draw, microseconds=int
        ).tables
        tracer = Tracer(
            on_tick=lambda _: None,
            on_microstep=self._after_microstep,
            on_step_end=lambda _: self.interpreter.end_step(),
            on_cue=lambda _: None,
        )
        self._character = InspectedCharacter(self.tables, self, tracer)
        self._machine = self._character.machine
        self._memory = LiveMemory(self.tables)
        self._menus = {
            beat.choices[0]: beat.choices
            for state in skeleton.original.states.values()
            for beat in state.beats
            if beat.choices
        }
        self.origin = Place(self._character.checkpoint())
        self.interpreter = self.new_interpreter(Precision())
        self.has_looped = False
        """Whether the latest input went round a loop, so that it may have done more than it noted."""
        self._visited: dict[Hashable, tuple[Store, int]] = {}
        self._sorted_events: dict[str, tuple[list[str], list[str]]] = {}
        self._microsteps = 0
        self._has_run_during = False

    def new_interpreter(self, precision: Precision) -> AbstractInterpreter:
        unknown = {key for key, states in self._flow.writers.items() if not self.left_out.isdisjoint(states)}
        return AbstractInterpreter(self._skeleton, precision, unknown, self._is_active)

    def _is_active(self, state: str) -> Abstract:
        row = self.tables.by_id.get(state)
        stand_in = row or self.tables.by_id[self._slicer.stand_in(state, self._regions)]
        return FALSE if stand_in.index not in self._machine.configuration.active else TRUE if row else EITHER

    def holds(self, number: int) -> bool:
        return not self._machine.failure and self.interpreter.holds(number)

    def delay(self, number: int) -> int:
        return self.interpreter.delay(number)

    def _run(self, machine: Machine, variables: object, name: str, number: int) -> None:
        self.interpreter.run(self._skeleton.blocks[number])

    def _draw(self, machine: Machine, weights: list[float]) -> int:
        return self.interpreter.choice_points.pick([n for n, each in enumerate(weights) if each] or [-1])

    def _after_microstep(self, machine: Machine, dispatch: Dispatch, plan: Plan) -> None:
        """Cuts a loop short once it comes back to where it has been, with no values that are new."""
        interpreter = self.interpreter
        interpreter.reached += ids_reached(dispatch, plan)
        self._has_run_during |= dispatch.cause == "during"
        self._microsteps += 1
        interpreter.work += 2
        if self._microsteps < _SHORT_STEP:
            return
        queue = tuple(each.name for each in machine.raised or ())
        key = self._key(machine), queue, dispatch.cause, self._has_run_during
        earlier, rounds = self._visited.get(key, (None, 0))
        if earlier is not None:
            self.has_looped = True
            grown = join_stores(earlier, interpreter.store)
            if grown == earlier:
                raise InfeasibleError
            if rounds >= _ROUNDS_BEFORE_WIDENING:
                interpreter.store = widen(earlier, grown, self._flow.thresholds)
        self._visited[key] = interpreter.store.copy(), rounds + 1

    def key(self, place: Place) -> Hashable:
        """Places with equal keys have the same future."""
        if place.is_interrupted:
            return self._key(replace(place.checkpoint, variables={}))
        menus = tuple(each.choice.source for each in place.checkpoint.offers if each.choice.beat is not None)
        return self._key(place.checkpoint), menus, place.is_mid_tick

    def _key(self, state: Checkpoint | Machine) -> Hashable:
        slots, histories = self._memory.of(state.configuration)
        parts: list[Any] = [state.configuration.key, *map(state.variables.get, slots)]
        for index in histories:
            memory = state.history.get(index)
            parts.append(
                memory and (memory.key, memory.pause and frozenset(memory.pause.microseconds.items()))
            )
        if state.timers:
            parts += sorted(map(_timer_key, _without_repeats(state.timers)))
        return tuple(parts)

    def play(self, move: Move, store: Store) -> Place | None:
        """Plays the outcome that the choice points have planned. None if it cannot happen."""
        self._character.rewind(move.start.checkpoint)
        self.interpreter.begin(store)
        self._visited, self._microsteps = {}, 0
        self._has_run_during = self.has_looped = False
        try:
            if move.play() is False:
                return None
        except (InfeasibleError, Fault):
            return None
        finally:
            self._machine.cues = self._machine.tasks = None
            self._character.accept_menu()
        self.interpreter.end_step()
        checkpoint = self._character.checkpoint()
        if len(checkpoint.timers) > 2:
            checkpoint.timers = _without_repeats(checkpoint.timers)
        return move.start._replace(checkpoint=checkpoint)

    def moves(self, place: Place, store: Store, from_cast: Sequence[Assign]) -> list[Move]:
        """Everything that can happen next."""
        character, checkpoint = self._character, place.checkpoint
        configuration = checkpoint.configuration
        if place is self.origin:
            return [Move(character.start, place)]
        if configuration.finished:
            return []
        ordinary, interrupting = self._events_in(configuration)
        if place.is_interrupted:
            return [Move(partial(character.take_event, each, {}), Place(checkpoint)) for each in interrupting]
        moves = [*self._timer_moves(place)]
        if configuration.always or configuration.live_choices:
            moves.append(Move(character.refresh, place))
        if not place.is_mid_tick:
            plays: list[Callable[[], object]] = [
                *self._scene_plays(checkpoint),
                *(partial(character.take_event, x, {}) for x in ordinary),
            ]
            plays += (partial(self.interpreter.run, (each,)) for each in from_cast)
            moves += [Move(_nothing, Place(checkpoint, is_interrupted=True))] if interrupting else []
            moves += [*self._choice_moves(place, store), *(Move(each, place) for each in plays)]
        return [*moves, *self._tick_moves(place)]

    def _events_in(self, configuration: Configuration) -> tuple[list[str], list[str]]:
        """The game's events: first the rest, then those that are sure to end every active scene for good."""
        if configuration.key not in self._sorted_events:
            scenes = [self.tables.states[each.state].id for each in configuration.scenes]
            may_end = bool(scenes) and not self._memory.resumable
            rows = [row for state in configuration.states for row in state.transitions]
            staying = {
                name
                for row in rows
                for name in row.events
                if not (may_end and all(self._slicer.always_leaves(row.id, each) for each in scenes))
            }
            ordinary, interrupting = self._sorted_events[configuration.key] = [], []
            for event in self._events.heard_in(configuration):
                (interrupting if staying.isdisjoint(names_that_hear(event.name)) else ordinary).append(
                    event.name
                )
        return self._sorted_events[configuration.key]

    def _scene_plays(self, checkpoint: Checkpoint) -> Iterator[Callable[[], object]]:
        character = self._character
        if checkpoint.configuration.scenes:
            yield character.next_line
        for task in running_tasks(self.tables, checkpoint):
            yield partial(character.end_task, task.ticket, False, 0)
            if failure_is_heard(self.tables, task):
                yield partial(character.end_task, task.ticket, True)

    def _choice_moves(self, place: Place, store: Store) -> Iterator[Move]:
        self._character.rewind(place.checkpoint)
        self.interpreter.begin(store)
        offered = {each.choice for each in place.checkpoint.offers}
        for row in self._character.open_choices():
            is_open = row in offered if row.beat is not None else not self._character.is_held_back(row.id)
            for key in self._menus.get(row.id, (row.id,)):
                condition = self._skeleton.choices[key]
                sides = self.interpreter.sides(condition.expression, condition.written)
                if is_open and sides and sides[0][0]:
                    alone = replace(place.checkpoint, offers=[Offer(self.tables.transitions_by_id[key], [])])
                    yield Move(partial(self._choose, key), Place(alone))

    def _choose(self, key: str) -> None:
        self.interpreter.require(self._skeleton.choices[key])
        self._character.choose(key)

    def _timer_moves(self, place: Place) -> Iterator[Move]:
        """Two alike stand for any number, so firing one of them may still leave two."""
        timers, fire = place.checkpoint.timers, partial(self._character.advance_time, 0.0)
        for index, timer in enumerate(timers):
            if timer.moment in (_DUE, UNTIMED):
                is_repeat = timer.event and any(_timer_key(x) == _timer_key(timer) for x in timers[:index])
                rest = timers if is_repeat else timers[:index] + timers[index + 1 :]
                prepared = replace(place.checkpoint, timers=[replace(timer, moment=0), *rest])
                yield Move(fire, Place(prepared, place.is_mid_tick))

    def _tick_moves(self, place: Place) -> Iterator[Move]:
        checkpoint, timers = place.checkpoint, place.checkpoint.timers
        if place.is_mid_tick:
            if all(each.moment != _DUE for each in timers):
                yield Move(self._character.tick, Place(checkpoint))
        elif any(each.moment != UNTIMED for each in timers):
            later = [x if x.moment == UNTIMED else replace(x, moment=x.moment - 1) for x in timers]
            may_fire = any(each.moment in (_DUE, UNTIMED) for each in later)
            play = _nothing if may_fire else self._character.tick
            yield Move(play, Place(replace(checkpoint, timers=later), may_fire), is_countdown=True)
        elif checkpoint.configuration.during:
            yield Move(self._character.tick, place)

    def place_of(self, real: Machine, is_timed: bool) -> Place:
        """The place that stands for a situation of the real chart."""
        tables = self.tables

        def kept(states: Sequence[Any]) -> list[Any]:
            ids = dict.fromkeys(self._slicer.stand_in(each.id, self._regions) for each in states)
            return [tables.by_id[key] for key in ids]

        def moment(left: int, is_counted: bool) -> int:
            return _DUE + left if is_timed and is_counted and left <= MAX_TIMED_TICKS else UNTIMED

        history = {}
        for index, memory in real.history.items():
            if row := tables.by_id.get(real.tables.states[index].id):
                pause = memory.pause and replace(memory.pause, ticks={}, microseconds={
                    key: left and moment(left, key in memory.pause.ticks)
                    for key, left in (memory.pause.ticks | memory.pause.microseconds).items()
                    if key in tables.transitions_by_id
                })  # fmt: skip
                states = kept(memory.states)
                key = "".join(f"{each.index}," for each in states)
                history[row.index] = replace(memory, states=states, key=key, pause=pause)
        timers = []
        for timer in real.timers:
            timed = timer.transition and tables.transitions_by_id.get(timer.transition.id)
            if timed or timer.event:
                due = moment(delay_left(real, timer), bool(timed) and not timer.in_seconds)
                timers.append(Timer(UNTIMED, timed, timer.event, due, True))
        leaves = [[each.id] for each in kept(real.configuration.leaves)]
        checkpoint = replace(
            self.origin.checkpoint, configuration=surviving_configuration(tables, leaves, {}),
            variables=real.variables, history=history, timers=_without_repeats(timers),
        )  # fmt: skip
        self._character.rewind(checkpoint)
        offered, choices = {each.choice.id for each in real.offers}, self._character.open_choices()
        checkpoint.offers = [Offer(x, []) for x in choices if offered & {*self._menus.get(x.id, ())}]
        return Place(checkpoint)


def _nothing() -> None:
    pass


def _timer_key(timer: Timer) -> tuple[str, int, int]:
    return (
        timer.event.name if timer.event else "",
        timer.transition.index if timer.transition else 0,
        timer.moment,
    )


def _without_repeats(timers: list[Timer]) -> list[Timer]:
    """Keeps at most two of each delayed event."""
    if len(timers) <= 2:
        return timers
    seen, kept = Counter[Hashable](), []
    for timer in timers:
        seen[_timer_key(timer)] += 1
        if seen[_timer_key(timer)] <= 2:
            kept.append(timer)
    return kept
