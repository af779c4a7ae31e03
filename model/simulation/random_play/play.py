"""One random play. It depends only on the chart, the options and its number, so it can be made again."""

from dataclasses import dataclass
from random import Random
from typing import Literal, NamedTuple

from model.chart import Event
from model.engine.inspection import FAILED, SECOND
from model.simulation.countdowns import countdowns, menu_countdown
from model.simulation.playthrough import (
    AdvanceTime,
    Answer,
    Choose,
    EndTask,
    Input,
    NextLine,
    Playthrough,
    Refresh,
    Send,
    Setting,
    SetVariable,
    Start,
    Tick,
    TimeInput,
)
from model.simulation.random_play.counting_runner import CountingRunner
from model.simulation.random_play.game_values import GameValue
from model.simulation.random_play.options import MAX_SEED
from model.simulation.random_play.plan import FAILURE_ODDS, FRAMES_PER_SECOND, REDRAW_ODDS, PlayPlan
from model.simulation.tasks import AwaitedTask
from model.simulation.watches import broken_rules

_MAX_BUSY_TICKS = 1000
"""The longest wait in one move, where ticks cannot be skipped."""
_SPARE_LINES = 1000
_READS_OF_EACH_LINE = 3


class PlayEnd(NamedTuple):
    kind: Literal["ending", "rest", "endless", "fault", "length"]
    states: tuple[str, ...] = ()
    """The innermost states at an ending or at rest."""


@dataclass(slots=True)
class Conversation:
    """From a line or a menu, until nothing is left to read or choose and no scene with words is paused."""

    step: int
    lines: int = 0
    choices: int = 0
    words: int = 0


class RandomPlay:
    def __init__(self, plan: PlayPlan, number: int) -> None:
        """Plays it to its end. Plays are numbered from 1."""
        self.plan, self.number = plan, number
        self._dice = Random(f"{plan.options.seed}/{number}")
        settings = [self._drawn(each) for each in plan.values if each.kind in ("query", "variable", "start")]
        self._start = Start(self._dice.randint(0, MAX_SEED), tuple(settings), variant=plan.options.variant)
        self.runner = CountingRunner(plan.playable, self._start)
        self.conversations: list[Conversation] = []
        self.is_talking = False
        self.broken_rules: dict[str, int] = {}
        """By id, the step at which each was first broken."""
        self._moves = self._frames = self._lines_counted = 0
        self._observe()
        self.end = self._play()

    @property
    def playthrough(self) -> Playthrough:
        return Playthrough(tuple(self.runner.inputs), self._start)

    @property
    def length(self) -> float:
        """In the unit of the chart's profile."""
        profile = self.plan.profile
        if not profile.is_real_time:
            return self._moves
        if self.end.kind in ("ending", "rest"):
            ticks, microseconds = self.runner.last_change
            return ticks / FRAMES_PER_SECOND if profile.counts_frames else microseconds / SECOND
        return self._frames / FRAMES_PER_SECOND

    def _play(self) -> PlayEnd:
        plan, runner = self.plan, self.runner
        is_real_time = plan.profile.is_real_time
        while not (end := self._read_on()):
            if (self._frames / FRAMES_PER_SECOND if is_real_time else self._moves) >= plan.length:
                return PlayEnd("length")
            self._redraw_values()
            if is_real_time:
                self._pause()
            if end := self._read_on():
                break
            if not self._move():
                return PlayEnd("rest", tuple(runner.run_state.states))
            self._moves += 1
        return end

    def _read_on(self) -> PlayEnd | None:
        runner, character = self.runner, self.runner.character
        for _ in range(_SPARE_LINES + _READS_OF_EACH_LINE * len(self.plan.word_counts)):
            if runner.fault:
                return PlayEnd("fault")
            if character.configuration.finished or self._is_story_over():
                return PlayEnd("ending", tuple(runner.run_state.states))
            if not character.can_read_on():
                return None
            self._give(NextLine())
        return PlayEnd("endless")

    def _is_story_over(self) -> bool:
        """An imported story's ending is inside the state whose events start it again."""
        if self.is_talking or not self.plan.profile.is_story:
            return False
        machine, states = self.runner.character.machine, self.plan.playable.program.states
        return not machine.timers and all(states[x.id].kind == "final" for x in machine.configuration.leaves)

    def _move(self) -> bool:
        """False if there is none to make."""
        in_conversation = self._conversation_moves()
        if in_conversation and self._dice.randrange(100) >= self.plan.interruptions:
            self._give(self._dice.choice(in_conversation))
        elif not self._game_move():
            if not in_conversation:
                return False
            self._give(self._dice.choice(in_conversation))
        return True

    def _conversation_moves(self) -> list[Input]:
        if not self.is_talking:
            return []
        if offers := self.runner.character.offers():
            countdown = menu_countdown(self.runner)
            # Where time runs, the pauses between moves are what runs a menu out.
            waits = [countdown.wait] if countdown and not self.plan.profile.is_real_time else []
            return [*(Choose(each.choice.id) for each in offers), *map(self._affordable, waits)]
        if self.plan.profile.is_real_time:
            return []
        return [*map(self._ending, self._scene_tasks()), *map(self._affordable, self._scene_waits())]

    def _game_move(self) -> bool:
        plan, runner, dice = self.plan, self.runner, self._dice
        character = runner.character
        moves: list[tuple[Event | AwaitedTask | None, float]] = [
            each for each in plan.events if character.listens_for(each[0].name)
        ]
        moves += [(each, 1) for each in runner.tasks]
        configuration = character.configuration
        can_change = bool(moves or character.machine.timers or not configuration.idle)
        if can_change and (plan.playable.uses_time or plan.profile.is_real_time):
            moves.append((None, 1))
        if not moves:
            # A new answer may yet open a choice, or let an arrow with no trigger through.
            return bool(plan.changing_values and (character.open_choices() or configuration.always))
        [(move, _)] = dice.choices(moves, [weight for _, weight in moves])
        if isinstance(move, AwaitedTask):
            self._give(self._ending(move))
        elif move:
            self._give(
                Send(move.id, tuple((x.id, plan.pools[x.id].draw(dice)) for x in move.fields), move.name)
            )
        elif not plan.profile.is_real_time:
            self._give(self._wait())
        return True

    def _ending(self, task: AwaitedTask) -> EndTask:
        if self._dice.randrange(FAILURE_ODDS) == 0 and self._handles_failure(task):
            return task.failing()
        pool = self.plan.pools.get(task.command)
        return task.finishing(pool.draw(self._dice) if pool else None)

    def _handles_failure(self, task: AwaitedTask) -> bool:
        chart, program = self.plan.playable.chart, self.plan.playable.program
        around = {task.scene, *chart.tree.ancestors(task.scene)}
        return any(FAILED in x.events and x.source in around for x in program.transitions.values())

    def _wait(self) -> TimeInput:
        program = self.plan.playable.program
        timers = countdowns(self.runner.run_state)
        if timers and self._dice.random() < 0.5:
            return self._affordable(timers[0].wait)
        in_seconds = program.uses_seconds and (
            program.ticks_per_second or not program.uses_ticks or self._dice.random() < 0.5
        )
        return AdvanceTime(1.0) if in_seconds else Tick()

    def _affordable(self, wait: TimeInput) -> TimeInput:
        rate = self.plan.playable.program.ticks_per_second
        if not self.runner.character.configuration.restless:
            return wait
        if isinstance(wait, Tick):
            return Tick(min(wait.count, _MAX_BUSY_TICKS))
        return AdvanceTime(min(wait.seconds, _MAX_BUSY_TICKS / rate)) if rate else wait

    def _pause(self) -> None:
        plan, program = self.plan, self.plan.playable.program
        usual = round(plan.options.pause * FRAMES_PER_SECOND)
        frames = min(self._dice.randint(1, 2 * usual - 1), plan.length * FRAMES_PER_SECOND - self._frames)
        self._frames += frames
        if program.uses_seconds:
            self._give(AdvanceTime(frames / FRAMES_PER_SECOND))
        if not program.ticks_per_second and (plan.profile.counts_frames or program.uses_ticks):
            self._give(Tick(frames if plan.profile.counts_frames else 1))

    def _redraw_values(self) -> None:
        due = [each for each in self.plan.changing_values if self._dice.randrange(REDRAW_ODDS) == 0]
        for each in due:
            self.runner.give(self._drawn(each))
        if due and self.runner.character.open_choices():
            self._give(Refresh())

    def _drawn(self, value: GameValue) -> Setting:
        drawn = value.pool.draw(self._dice)
        return Answer(value.id, value.args, drawn) if value.kind == "query" else SetVariable(value.id, drawn)

    def _give(self, input: Input) -> None:
        if self.runner.fault or self.runner.character.configuration.finished:
            return
        self.runner.give(input)
        if isinstance(input, Choose):
            self.conversations[-1].choices += 1
        self._observe()

    def _observe(self) -> None:
        runner, character = self.runner, self.runner.character
        step = len(runner.inputs)
        said = runner.lines[self._lines_counted :]
        self._lines_counted = len(runner.lines)
        is_waiting = bool(character.machine.offers) or character.can_read_on()
        if (said or is_waiting) and not self.is_talking:
            self.conversations.append(Conversation(step))
            self.is_talking = True
        if self.is_talking:
            self.conversations[-1].lines += len(said)
            self.conversations[-1].words += sum(self.plan.word_counts[each] for each in said)
        self.is_talking = is_waiting or (self.is_talking and bool(self._scene_tasks() or self._scene_waits()))
        if self.plan.playable.chart.rules and not runner.fault:
            for rule in broken_rules(runner):
                self.broken_rules.setdefault(rule, step)

    def _scene_tasks(self) -> list[AwaitedTask]:
        return [each for each in self.runner.tasks if each.scene in self.plan.profile.speaking_scenes]

    def _scene_waits(self) -> list[TimeInput]:
        tables, scenes = self.plan.playable.tables, self.plan.profile.speaking_scenes
        return [
            each.wait
            for each in countdowns(self.runner.run_state)
            if each.transition in tables.beats
            and tables.states[tables.beats[each.transition].scene].id in scenes
        ]
