"""The simulator's runner, made quick by counting what a step meets instead of describing it."""

from contextlib import suppress

from model.chart import Value
from model.engine.errors import Fault
from model.engine.facade.cues import Cue, Line
from model.engine.inspection import Dispatch, Plan
from model.simulation.playable import PlayableChart
from model.simulation.playthrough import Answer, Input, Start
from model.simulation.runner import ChartRunner
from model.simulation.trace import Trace


class _CountingTrace(Trace):
    def __init__(self, runner: "CountingRunner") -> None:
        super().__init__(runner)
        self._counting = runner
        self._unsettled: list[str] = []

    def microstep(self, dispatch: Dispatch, plan: Plan) -> None:
        self.count_work()
        if plan.transitions or plan.entries:
            self._unsettled += [
                x.id for rows in (plan.transitions, plan.defaults, plan.entries) for x in rows
            ]
        if dispatch.beat and self._counting.runs_on(dispatch.beat.id):
            self._unsettled.append(dispatch.beat.id)

    def step_ended(self) -> None:
        if self._unsettled and not self.character.failure:
            for key in self._unsettled:
                self._counting.meet(key)
            self._counting.last_change = self.character.machine.now, self.character.time
        self._unsettled.clear()


class CountingRunner(ChartRunner):
    def __init__(self, playable: PlayableChart, start: Start) -> None:
        self._answered: dict[tuple[str, tuple[Value, ...] | None], Value] = {}
        super().__init__(playable, start)
        self.inputs: list[Input] = []
        self.first_steps: dict[str, int] = {}
        """By the id of each state, transition and line that has been met: the step that first met it."""
        self.times: dict[str, int] = {}
        self.lines: list[str] = []
        """The ids of those that have been said, in order."""
        self.last_change = 0, 0
        """The ticks and the microseconds at the latest transition."""
        self.fault = self.opening.fault
        self.values = dict(self.character.variables)
        """By slot. A state's own variable keeps the last value that it had between two inputs."""
        for microstep in self.opening.microsteps:
            for key in (*microstep.transitions, *microstep.entries):
                self.meet(key)
            if self.runs_on(microstep.beat):
                self.meet(microstep.beat)
        self._hear(list(self.opening.cues))

    def give(self, input: Input) -> None:
        """As `apply`, but makes no `Step`. After a fault it does nothing."""
        if self.fault:
            return
        self.inputs.append(input)
        self.trace = _CountingTrace(self)
        if isinstance(input, Answer):
            self._answered.clear()
        try:
            # As in the simulator, an input that the engine refuses is skipped.
            with suppress(ValueError):
                self._perform(input)
        except Fault as fault:
            self.fault = fault.with_traceback(None)
        self._hear(self.character.take_given_cues())
        self.character.accept_menu()
        self.values.update(self.character.variables)

    def answer(self, query: str, args: tuple[Value, ...] | None) -> Value:
        if (query, args) not in self._answered:
            self._answered[query, args] = super().answer(query, args)
        return self._answered[query, args]

    def runs_on(self, beat: str) -> bool:
        """Whether it is a line whose words are kept for a later one, and so is never a cue."""
        phrase = self.playable.program.phrases.get(beat)
        return phrase is not None and phrase.runs_on

    def meet(self, key: str) -> None:
        self.first_steps.setdefault(key, len(self.inputs))
        self.times[key] = self.times.get(key, 0) + 1

    def _hear(self, cues: list[Cue]) -> None:
        for cue in cues:
            if isinstance(cue, Line):
                self.lines.append(cue.id)
                self.meet(cue.id)
