"""Compares what a step did with what its scenario expects."""

import math
from dataclasses import replace

from model.chart import Value
from model.scenarios.binding import Binding, Unmet
from model.scenarios.scenario import CUES, Block, Phrasing, Statement, words_key
from model.scenarios.spelling import spell
from model.simulation.outcome import Done, Outcome, Said, listed
from model.simulation.wording import states_text, value_text


def same_value(one: Value | None, other: Value | None) -> bool:
    if isinstance(one, str) or isinstance(other, str) or one is None or other is None:
        return one == other
    return math.isclose(one, other, rel_tol=1e-13) if float in (type(one), type(other)) else one == other


class Judge:
    """Raises `Unmet`. On the way it notes which line or choice each of the scenario's words matched."""

    def __init__(self, binding: Binding) -> None:
        self._binding, self._playable, self._exact = binding, binding.playable, binding.scenario.exact
        self.phrasings: dict[str, list[Phrasing]] = {}
        self.reworded: dict[int, Statement] = {}
        """By line number, with today's words."""
        statements, ids = binding.scenario.statements, binding.scenario.ids
        self._watched = {
            binding.vocabulary.find("value", x.names[0], ids) for x in statements if x.verb == "now"
        }

    def judge(self, block: Block, before: Outcome | None, outcome: Outcome) -> None:
        self._fault(block, outcome)
        self._states(block, before, outcome)
        self._cues(block, outcome)
        self._offers(block, before, outcome)
        self._values(block, before, outcome)

    def matched(self, statement: Statement, actual: list[Said]) -> None:
        written = (statement.text,) if statement.verb == "says" else statement.names
        for words, each in zip(written, actual, strict=True):
            for key in {words_key(words), words_key(each.text)}:
                if all(kept.id != each.id for kept in self.phrasings.setdefault(key, [])):
                    self.phrasings[key].append(Phrasing(each.id, each.values))
        if (today := tuple(each.text for each in actual)) != written:
            fresh = (
                replace(statement, text=today[0])
                if statement.verb == "says"
                else replace(statement, names=today)
            )
            self.reworded[statement.line] = replace(fresh, typed="")

    def _fault(self, block: Block, outcome: Outcome) -> None:
        expected = _lines(block, "faults")
        if outcome.fault and not expected:
            raise Unmet(block.head, f"the step fails: {outcome.fault}")
        for each in expected:
            if not outcome.fault or each.text not in outcome.fault:
                raise Unmet(each, f"expected {each.text or 'a fault'}, but got {outcome.fault or 'no fault'}")

    def _states(self, block: Block, before: Outcome | None, outcome: Outcome) -> None:
        tree, lines = self._playable.chart.tree, _lines(block, "in")
        chains = [{leaf, *tree.ancestors(leaf)} for leaf in outcome.states]
        here, wanted = states_text(self._playable, outcome.states), set[str]()
        for each in lines:
            wanted.update(self._binding.find(each, name) for name in each.names)
            missing = not wanted <= set[str]().union(*chains)
            if missing or (self._exact and each is lines[-1] and not all(wanted & chain for chain in chains)):
                raise Unmet(each, f"expected to be in {', '.join(each.names)}, but is in {here}")
        if self._exact and not lines and before and before.states != outcome.states:
            was = states_text(self._playable, before.states)
            raise Unmet(block.head, f"expected to stay in {was}, but is in {here}")

    def _cues(self, block: Block, outcome: Outcome) -> None:
        lines = _lines(block, *CUES)
        verbs = set(CUES) if self._exact else {"says" if x.verb == "silent" else x.verb for x in lines}
        actual = [each for each in outcome.cues if self._verb(each) in verbs]
        expected = [each for each in lines if each.verb != "silent"]
        for place, statement in enumerate(expected):
            found = actual[place : place + 1]
            if not found or not self._is_cue(statement, found[0]):
                raise Unmet(statement, f"expected {_wanted(statement)}, but got {listed(tuple(found))}")
        if extra := actual[len(expected) :][:3]:
            raise Unmet(lines[-1] if lines else block.head, f"did not expect {listed(tuple(extra))}")

    def _verb(self, cue: Said | Done) -> str:
        return (
            "says" if isinstance(cue, Said) else "broadcasts" if cue.id in self._playable.events else "does"
        )

    def _is_cue(self, statement: Statement, cue: Said | Done) -> bool:
        binding, speakers = self._binding, {each.name: each.id for each in self._playable.program.speakers}
        if statement.verb != self._verb(cue):
            return False
        if isinstance(cue, Said):
            named = [
                binding.vocabulary.find("speaker", x, binding.scenario.ids) or speakers.get(x)
                for x in statement.names
            ]
            if named != [cue.speaker][: bool(cue.speaker)] or not binding.is_worded(statement.text, cue):
                return False
            self.matched(statement, [cue])
            return True
        if statement.verb == "does":
            alike = len(statement.args or ()) == len(cue.args) and all(
                map(same_value, statement.args or (), cue.args)
            )
            return binding.find(statement, statement.names[0]) == cue.id and alike
        send = binding.event(statement)
        fields = dict(zip((each.id for each in self._playable.events[cue.id].fields), cue.args, strict=True))
        return send.event == cue.id and all(same_value(value, fields[key]) for key, value in send.fields)

    def _offers(self, block: Block, before: Outcome | None, outcome: Outcome) -> None:
        lines, offered = _lines(block, "offers"), outcome.choices
        for each in lines:
            if len(each.names) != len(offered) or not all(map(self._binding.is_worded, each.names, offered)):
                raise Unmet(each, f"expected it to offer {_wanted(each)}, but it offers {listed(offered)}")
            self.matched(each, list(offered))
        if self._exact and not lines and offered != (earlier := before.choices if before else ()):
            raise Unmet(
                block.head, f"expected it to offer {listed(earlier)}, but it offers {listed(offered)}"
            )

    def _values(self, block: Block, before: Outcome | None, outcome: Outcome) -> None:
        lines = _lines(block, "now")
        keys = [self._binding.find(each, each.names[0]) for each in lines]
        for each, key in zip(lines, keys, strict=True):
            if not same_value(each.value, actual := outcome.values.get(key)):
                found = "does not exist now" if actual is None else f"is {value_text(actual)}"
                raise Unmet(each, f"expected {each.names[0]} to be {_wanted(each)}, but it {found}")
        if block.head.verb == "set":
            keys.append(self._binding.find(block.head, block.head.names[0]))
        for key, value in outcome.values.items() if self._exact and before else ():
            was = before.values.get(key, value) if before else value
            if (
                was != value
                and key not in keys
                and (key in self._watched or key in self._playable.program.variables)
            ):
                name = self._binding.vocabulary.name("value", key)
                raise Unmet(
                    block.head, f"expected {name} to stay {value_text(was)}, but it is {value_text(value)}"
                )


def _wanted(statement: Statement) -> str:
    match statement.verb:
        case "says":
            return f"“{': '.join([*statement.names, statement.text])}”"
        case "offers":
            return ", ".join(f"“{each}”" for each in statement.names) or "nothing"
        case "now" if statement.value is not None:
            return value_text(statement.value)
    return spell(statement).removeprefix("does ")


def _lines(block: Block, *verbs: str) -> list[Statement]:
    return [each for each in block.body if each.verb in verbs]
