"""Records inputs and their outcomes as scenario statements."""

import json
from collections.abc import Collection, Iterator
from dataclasses import replace

from model.scenarios.names import ScenarioNames
from model.scenarios.scenario import PhraseReference, Scenario, Statement, words_key
from model.script.option_values import marked
from model.simulation.outcome import DIRECTION, ObservedCall, ObservedText, StepOutcome, observe_text
from model.simulation.playable import PlayableChart
from model.simulation.playthrough import (
    AdvanceTime,
    Answer,
    Choose,
    EndTask,
    ForceRolls,
    HoldCommands,
    Input,
    NestedInput,
    NextLine,
    Refresh,
    Send,
    SetVariable,
    ShutDown,
    Start,
    Tick,
)
from model.simulation.runner import resolve_event
from model.simulation.steps import RunState


class ScenarioRecorder:
    def __init__(self, playable: PlayableChart) -> None:
        self._playable = playable
        self.name_table = ScenarioNames(playable.chart)
        self._speakers = {each.id: each.name for each in playable.program.speakers}
        self._phrase_references: dict[str, dict[str, PhraseReference]] = {}

    def scenario(self, statements: list[Statement], old: Scenario | None = None) -> Scenario:
        """Builds the scenario. `old` supplies the ids of statements that this recorder did not write."""
        phrase_references = {key: tuple(each.values()) for key, each in self._phrase_references.items()}
        whole = Scenario(
            tuple(statements),
            old.ids if old else {},
            {**(old.phrase_references if old else {}), **phrase_references},
        )
        return self.name_table.with_ids(whole)

    def start(self, start: Start) -> Iterator[Statement]:
        if start.seed and start.snapshot is None:
            yield Statement("seed", value=start.seed)
        if start.snapshot is None and (variant := self._names("variant", (start.variant,))):
            yield Statement("variant", variant)
        yield from filter(None, (self.input(each, None) for each in start.settings))
        if start.snapshot is not None:
            yield Statement("start", text=json.dumps(start.snapshot, separators=(",", ":")))
        elif line := self._names("line", (start.line,)):
            yield Statement("start", line, value=True)
        else:
            yield Statement("start", self._names("state", start.states))

    def input(self, input: Input, run_state: RunState | None) -> Statement | None:
        """The statement for an input, or None if its target has been deleted."""
        match input:
            case Send():
                name, fields = resolve_event(self._playable, input)
                return Statement("send", (name,), fields=tuple(fields.items())) if name else None
            case Tick(count):
                return Statement("tick", value=count)
            case AdvanceTime(seconds):
                return Statement("wait", value=round(seconds, 9))
            case Choose(choice):
                offered = (
                    [observe_text(each) for each in self._playable.choices(run_state)] if run_state else []
                )
                for chosen in (each for each in offered if each.id == choice):
                    duplicates = [each for each in offered if self._words(each) == chosen.text]
                    return Statement("choose", (chosen.text,), value=duplicates.index(chosen) + 1)
            case NextLine():
                return Statement("read")
            case EndTask(key, number, failed, result) if names := self._names("command", (key,)):
                kind = self._playable.program.commands[key].result
                result = marked(result, kind) if kind else None
                return Statement("fail" if failed else "done", names, (number,), value=result)
            case ShutDown():
                return Statement("shut")
            case HoldCommands(held):
                return Statement("hold", value=held)
            case Refresh(choices_only):
                return Statement("refresh", value=choices_only or None)
            case SetVariable(key, value) if names := self._names("value", (key,)):
                return Statement(
                    "set", names, value=marked(value, self._playable.program.variables[key].type)
                )
            case Answer(key, args, value) if names := self._names("query", (key,)):
                return Statement(
                    "answer", names, args, value=marked(value, self._playable.program.queries[key].type)
                )
            case ForceRolls(rolls, repeat):
                return Statement("dice", args=rolls, value=repeat)
            case NestedInput(call, inner) if statement := self.input(inner, run_state):
                return replace(statement, call=call)
        return None

    def changes(self, before: StepOutcome | None, outcome: StepOutcome, given: str = "") -> list[Statement]:
        """The expectations of a step in an exact scenario. `given` is the variable that its input set."""
        if before:
            values = [key for key, value in outcome.values.items() if before.values.get(key, value) != value]
        else:
            values = [key for key in outcome.values if key in self._playable.chart.outputs]
        verbs = {"says", "does", "directs", "broadcasts", "waits", "faults"}
        if not before or before.states != outcome.states:
            verbs.add("in")
        if outcome.choices != (before.choices if before else ()):
            verbs.add("offers")
        return list(self.expectations(outcome, verbs, [each for each in values if each != given]))

    def expectations(
        self, outcome: StepOutcome, verbs: Collection[str], values: list[str]
    ) -> Iterator[Statement]:
        if outcome.fault:
            yield Statement("faults", text=outcome.fault)
        yield from (each for each in map(self._cue, outcome.cues) if each.verb in verbs)
        if "waits" in verbs and outcome.waiting and outcome.has_read:
            yield Statement("waits", text=self._words(outcome.waiting))
        if "in" in verbs and outcome.states:
            yield Statement("in", self._names("state", outcome.states))
        for key in filter(outcome.values.__contains__, values):
            yield Statement("now", self._names("value", (key,)), value=outcome.values[key])
        if "offers" in verbs:
            yield Statement("offers", tuple(map(self._words, outcome.choices)))

    def _cue(self, cue: ObservedText | ObservedCall) -> Statement:
        if isinstance(cue, ObservedText):
            return Statement(
                "says",
                (self._speakers.get(cue.speaker, cue.speaker),) if cue.speaker else (),
                text=self._words(cue),
            )
        if cue.id == DIRECTION:
            return Statement("directs", text=cue.display_text)
        if event := self._playable.events.get(cue.id):
            fields = tuple(zip((each.name for each in event.fields), cue.args, strict=True))
            return Statement("broadcasts", (event.name,), fields=fields)
        return Statement("does", self._names("command", (cue.id,)), cue.args)

    def _names(self, kind: str, keys: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for key in keys if (name := self.name_table.name(kind, key)) is not None)

    def _words(self, words: ObservedText) -> str:
        self._phrase_references.setdefault(words_key(words.text), {})[words.id] = PhraseReference(
            words.id, words.values
        )
        return words.text
