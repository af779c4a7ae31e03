"""The scenario data model: statements that use names, and the ids stored for those names."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from model.chart import Value
from model.chart.ids import derived_id

FORMAT = 1
IDS_NOTE = "# Cuechart keeps these ids, so that renaming and rewording do not break this scenario."
SETTINGS = ("set", "answer", "dice", "hold")
INPUTS = (*SETTINGS, "send", "tick", "wait", "choose", "read", "refresh", "done", "fail", "shut")
CUES = ("says", "does", "directs", "broadcasts", "silent")
EXPECTATIONS = (*CUES, "in", "offers", "waits", "now", "faults")
VERBS = ("exact", "seed", "variant", "start", *INPUTS, *EXPECTATIONS)
NAME_KINDS = ("variant", "state", "event", "field", "value", "query", "command", "speaker", "option", "line")


@dataclass(frozen=True, slots=True)
class Statement:
    """One line. A comment or an empty line has the verb "" and is all `text`."""

    verb: str
    names: tuple[str, ...] = ()
    """States for `start` and `in`, choices' words for `choose` and `offers`, and otherwise one name."""
    args: tuple[Value, ...] | None = ()
    """The arguments, or None for a query's `*`. For `dice`, the rolls; for a task, its number."""
    fields: tuple[tuple[str, Value], ...] = ()
    value: Value | None = None
    """An assigned or expected value, ticks or seconds, a seed, a choice's number, or whether `dice` repeat.

    For `start`, True if it names a scene's line. For `hold`, whether commands are held.
    """
    text: str = ""
    """A line's words, a stage direction, a fault's reason, or the snapshot to start from."""
    call: int = 0
    """If not 0, the query or cue of the next input during which this nested input is given."""
    line: int = field(default=0, compare=False)
    source_text: str = field(default="", compare=False)
    """The original text of the line, kept while the statement is unchanged."""

    def at(self, line: int, source_text: str) -> Statement:
        return Statement(
            self.verb, self.names, self.args, self.fields, self.value, self.text, self.call, line, source_text
        )


class PhraseReference(NamedTuple):
    """The id of the line or choice that a text came from, and its interpolated values."""

    id: str
    values: Mapping[str, str]


class ScenarioStep(NamedTuple):
    """An input or the start, with the expectations and comments that follow it."""

    head: Statement
    body: list[Statement]

    @property
    def expected(self) -> list[Statement]:
        return [each for each in self.body if each.verb]


@dataclass(frozen=True)
class Scenario:
    statements: tuple[Statement, ...]
    ids: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """The stored ids, by kind and then by the name used in this scenario."""
    phrase_references: Mapping[str, tuple[PhraseReference, ...]] = field(default_factory=dict)
    """The references by `words_key`, so that a text edited by hand loses its reference."""

    @property
    def exact(self) -> bool:
        """Whether anything that is not listed must not happen."""
        return any(each.verb == "exact" for each in self.statements)

    def parts(self) -> tuple[list[Statement], list[ScenarioStep]]:
        """Splits into the preamble and the steps. A missing `start` is implied before the first step."""
        verbs = [each.verb for each in self.statements]
        steps = (index for index, verb in enumerate(verbs) if verb in (*INPUTS, *EXPECTATIONS))
        first = verbs.index("start") if "start" in verbs else next(steps, len(verbs))
        scenario_steps = [] if "start" in verbs else [ScenarioStep(Statement("start"), [])]
        for each in self.statements[first:]:
            if each.verb in ("start", *INPUTS):
                scenario_steps.append(ScenarioStep(each, []))
            else:
                scenario_steps[-1].body.append(each)
        return list(self.statements[:first]), scenario_steps


def words_key(words: str) -> str:
    return derived_id(words)[:6]
