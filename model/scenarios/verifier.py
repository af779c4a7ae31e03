"""Verifies a step's outcome against its scenario's expectations."""

import math
from dataclasses import replace

from model.chart import Value
from model.scenarios.binding import ExpectationError, ScenarioBinding
from model.scenarios.formatter import format_statement
from model.scenarios.scenario import CUES, PhraseReference, ScenarioStep, Statement, words_key
from model.simulation.outcome import DIRECTION, ObservedCall, ObservedText, StepOutcome, observations_text
from model.simulation.wording import states_text, value_text

_QUOTING_A_LINE = ("says", "waits")


def same_value(one: Value | None, other: Value | None) -> bool:
    if isinstance(one, str) or isinstance(other, str) or one is None or other is None:
        return one == other
    return math.isclose(one, other, rel_tol=1e-13) if float in (type(one), type(other)) else one == other


class Verifier:
    """Raises `ExpectationError` on a mismatch, and records the line or choice that each text matched."""

    def __init__(self, binding: ScenarioBinding) -> None:
        self._binding = binding
        self._playable = binding.playable
        self._exact = binding.scenario.exact
        self.phrase_references: dict[str, list[PhraseReference]] = {}
        self.reworded: dict[int, Statement] = {}
        """The statements whose text the chart has reworded, with the new text, by line number."""
        statements = binding.scenario.statements
        ids = binding.scenario.ids
        self._watched = {
            binding.name_table.find("value", x.names[0], ids) for x in statements if x.verb == "now"
        }

    def verify(self, scenario_step: ScenarioStep, before: StepOutcome | None, outcome: StepOutcome) -> None:
        self._fault(scenario_step, outcome)
        self._waiting(scenario_step, outcome)
        self._states(scenario_step, before, outcome)
        self._cues(scenario_step, outcome)
        self._offers(scenario_step, before, outcome)
        self._values(scenario_step, before, outcome)

    def matched(self, statement: Statement, actual: list[ObservedText]) -> None:
        written = (statement.text,) if statement.verb in _QUOTING_A_LINE else statement.names
        for words, each in zip(written, actual, strict=True):
            for key in {words_key(words), words_key(each.text)}:
                if all(kept.id != each.id for kept in self.phrase_references.setdefault(key, [])):
                    self.phrase_references[key].append(PhraseReference(each.id, each.values))
        if (current_texts := tuple(each.text for each in actual)) != written:
            updated = (
                replace(statement, text=current_texts[0])
                if statement.verb in _QUOTING_A_LINE
                else replace(statement, names=current_texts)
            )
            self.reworded[statement.line] = replace(updated, source_text="")

    def _fault(self, scenario_step: ScenarioStep, outcome: StepOutcome) -> None:
        expected = _statements_with(scenario_step, "faults")
        if outcome.fault and not expected:
            raise ExpectationError(scenario_step.head, f"the step fails: {outcome.fault}")
        for each in expected:
            if not outcome.fault or each.text not in outcome.fault:
                raise ExpectationError(
                    each, f"expected {each.text or 'a fault'}, but got {outcome.fault or 'no fault'}"
                )

    def _waiting(self, scenario_step: ScenarioStep, outcome: StepOutcome) -> None:
        for each in _statements_with(scenario_step, "waits"):
            if not (outcome.waiting and self._binding.matches_text(each.text, outcome.waiting)):
                raise ExpectationError(each, f"expected a scene to wait at “{each.text}”, but none did")
            self.matched(each, [outcome.waiting])

    def _states(self, scenario_step: ScenarioStep, before: StepOutcome | None, outcome: StepOutcome) -> None:
        tree = self._playable.chart.tree
        lines = _statements_with(scenario_step, "in")
        chains = [{leaf, *tree.ancestors(leaf)} for leaf in outcome.states]
        here = states_text(self._playable, outcome.states)
        wanted = set[str]()
        for each in lines:
            wanted.update(self._binding.find(each, name) for name in each.names)
            missing = not wanted <= set[str]().union(*chains)
            if missing or (self._exact and each is lines[-1] and not all(wanted & chain for chain in chains)):
                raise ExpectationError(each, f"expected to be in {', '.join(each.names)}, but is in {here}")
        if self._exact and not lines and before and outcome.states and before.states != outcome.states:
            was = states_text(self._playable, before.states)
            raise ExpectationError(scenario_step.head, f"expected to stay in {was}, but is in {here}")

    def _cues(self, scenario_step: ScenarioStep, outcome: StepOutcome) -> None:
        lines = _statements_with(scenario_step, *CUES)
        verbs = set(CUES) if self._exact else {"says" if x.verb == "silent" else x.verb for x in lines}
        actual = [each for each in outcome.cues if self._verb(each) in verbs]
        expected = [each for each in lines if each.verb != "silent"]
        for index, statement in enumerate(expected):
            found = actual[index : index + 1]
            if not found or not self._is_cue(statement, found[0]):
                raise ExpectationError(
                    statement,
                    f"expected {_expected_text(statement)}, but got {observations_text(tuple(found))}",
                )
        if extra := actual[len(expected) :][:3]:
            raise ExpectationError(
                lines[-1] if lines else scenario_step.head,
                f"did not expect {observations_text(tuple(extra))}",
            )

    def _verb(self, cue: ObservedText | ObservedCall) -> str:
        if isinstance(cue, ObservedText):
            return "says"
        if cue.id == DIRECTION:
            return "directs"
        return "broadcasts" if cue.id in self._playable.events else "does"

    def _is_cue(self, statement: Statement, cue: ObservedText | ObservedCall) -> bool:
        binding = self._binding
        speakers = {each.name: each.id for each in self._playable.program.speakers}
        if statement.verb != self._verb(cue):
            return False
        if isinstance(cue, ObservedText):
            named = [
                binding.name_table.find("speaker", x, binding.scenario.ids) or speakers.get(x)
                for x in statement.names
            ]
            actual = [cue.speaker] if cue.speaker else []
            if actual not in (named, list(statement.names)) or not binding.matches_text(statement.text, cue):
                return False
            self.matched(statement, [cue])
            return True
        if statement.verb == "directs":
            return statement.text.split() == cue.display_text.split()
        if statement.verb == "does":
            equal_args = len(statement.args or ()) == len(cue.args) and all(
                map(same_value, statement.args or (), cue.args)
            )
            return binding.find(statement, statement.names[0]) == cue.id and equal_args
        send = binding.event(statement)
        fields = dict(zip((each.id for each in self._playable.events[cue.id].fields), cue.args, strict=True))
        return send.event == cue.id and all(same_value(value, fields[key]) for key, value in send.fields)

    def _offers(self, scenario_step: ScenarioStep, before: StepOutcome | None, outcome: StepOutcome) -> None:
        lines = _statements_with(scenario_step, "offers")
        offered = outcome.choices
        for each in lines:
            if len(each.names) != len(offered) or not all(
                map(self._binding.matches_text, each.names, offered)
            ):
                raise ExpectationError(
                    each,
                    f"expected it to offer {_expected_text(each)}, "
                    f"but it offers {observations_text(offered)}",
                )
            self.matched(each, list(offered))
        if self._exact and not lines and offered != (earlier := before.choices if before else ()):
            raise ExpectationError(
                scenario_step.head,
                f"expected it to offer {observations_text(earlier)}, "
                f"but it offers {observations_text(offered)}",
            )

    def _values(self, scenario_step: ScenarioStep, before: StepOutcome | None, outcome: StepOutcome) -> None:
        lines = _statements_with(scenario_step, "now")
        keys = [self._binding.find(each, each.names[0]) for each in lines]
        for each, key in zip(lines, keys, strict=True):
            if not same_value(each.value, actual := outcome.values.get(key)):
                found = "does not exist now" if actual is None else f"is {value_text(actual)}"
                raise ExpectationError(
                    each, f"expected {each.names[0]} to be {_expected_text(each)}, but it {found}"
                )
        if scenario_step.head.verb == "set":
            keys.append(self._binding.find(scenario_step.head, scenario_step.head.names[0]))
        for key, value in outcome.values.items() if self._exact and before else ():
            was = before.values.get(key, value) if before else value
            if (
                was != value
                and key not in keys
                and (key in self._watched or key in self._playable.program.variables)
            ):
                name = self._binding.name_table.name("value", key)
                raise ExpectationError(
                    scenario_step.head,
                    f"expected {name} to stay {value_text(was)}, but it is {value_text(value)}",
                )


def _expected_text(statement: Statement) -> str:
    match statement.verb:
        case "says":
            return f"“{': '.join([*statement.names, statement.text])}”"
        case "offers":
            return ", ".join(f"“{each}”" for each in statement.names) or "nothing"
        case "now" if statement.value is not None:
            return value_text(statement.value)
    return format_statement(statement).removeprefix("does ").removeprefix("directs ")


def _statements_with(scenario_step: ScenarioStep, *verbs: str) -> list[Statement]:
    return [each for each in scenario_step.body if each.verb in verbs]
