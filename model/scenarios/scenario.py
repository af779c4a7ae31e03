"""A scenario as it is written: statements that go by name, and the ids that those names stood for."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from model.chart import Value
from model.chart.ids import derived_id

FORMAT = 1
IDS_NOTE = "# Cuechart keeps these ids, so that renaming and rewording do not break this scenario."
SETTINGS = ("set", "answer", "dice")
INPUTS = (*SETTINGS, "send", "tick", "choose", "refresh")
CUES = ("says", "does", "broadcasts", "silent")
EXPECTATIONS = (*CUES, "in", "offers", "now", "faults")
VERBS = ("exact", "seed", "start", *INPUTS, *EXPECTATIONS)
NAME_KINDS = ("state", "event", "field", "value", "query", "command", "speaker")


@dataclass(frozen=True, slots=True)
class Statement:
    """One line. A comment or an empty line has the verb "" and is all `text`."""

    verb: str
    names: tuple[str, ...] = ()
    """States for `start` and `in`, choices' words for `choose` and `offers`, and otherwise one name."""
    args: tuple[Value, ...] | None = ()
    """None is a query's `*`. For `dice`, the rolls."""
    fields: tuple[tuple[str, Value], ...] = ()
    value: Value | None = None
    """Also the count of `tick`, the seed, which of like choices, and whether `dice` repeat."""
    text: str = ""
    """A line's words, a fault's reason, or the snapshot to start from."""
    call: int = 0
    """If not 0, this input comes in the middle of the next one."""
    line: int = field(default=0, compare=False)
    typed: str = field(default="", compare=False)
    """The line as it stood in the file, kept for as long as the statement is unchanged."""

    def at(self, line: int, typed: str) -> Statement:
        return Statement(
            self.verb, self.names, self.args, self.fields, self.value, self.text, self.call, line, typed
        )


class Phrasing(NamedTuple):
    """The line or choice that some words came from, and what stood between its braces."""

    id: str
    values: Mapping[str, str]


class Block(NamedTuple):
    """An input, or the start, and what follows it."""

    head: Statement
    body: list[Statement]

    @property
    def expected(self) -> list[Statement]:
        return [each for each in self.body if each.verb]


@dataclass(frozen=True)
class Scenario:
    statements: tuple[Statement, ...]
    ids: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """By kind, then by the name as this scenario spells it."""
    phrasings: Mapping[str, tuple[Phrasing, ...]] = field(default_factory=dict)
    """By `words_key`, so that words changed by hand lose their tie."""

    @property
    def exact(self) -> bool:
        """Whether anything that is not listed must not happen."""
        return any(each.verb == "exact" for each in self.statements)

    def parts(self) -> tuple[list[Statement], list[Block]]:
        """What comes before the start, and the steps. With no `start` line, it is before the first step."""
        verbs = [each.verb for each in self.statements]
        steps = (place for place, verb in enumerate(verbs) if verb in (*INPUTS, *EXPECTATIONS))
        first = verbs.index("start") if "start" in verbs else next(steps, len(verbs))
        blocks = [] if "start" in verbs else [Block(Statement("start"), [])]
        for each in self.statements[first:]:
            if each.verb in ("start", *INPUTS):
                blocks.append(Block(each, []))
            else:
                blocks[-1].body.append(each)
        return list(self.statements[:first]), blocks


def words_key(words: str) -> str:
    return derived_id(words)[:6]
