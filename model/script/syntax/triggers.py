"""Parses a trigger: `hit`, `use key, knock`, `after 7`, `done`, `"Pay" once`, or nothing."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from model.script.syntax.clauses import CHOICE_COOLDOWN, Clause, choice_cooldown, find_clauses
from model.script.syntax.source import ColumnSpan, SourceText
from model.script.syntax.tags import TAGS, find_tags, tag_names

TriggerKind = Literal["event", "after", "always", "done", "choice"]

# The closing quote is the first one that the rest of a label could follow, so inner ones need no escape.
_WORDS = r"(?:\\.|[^\\])*?"
CHOICE_SUFFIX = rf"(?:\s*+locked\s*+[\"“「«](?P<reason>{_WORDS})[\"”」»])?(?P<tags>{TAGS})"
"""A lock's reason and the tags. They are stored in the trigger, and a label has them after the guard."""
CHOICE = re.compile(
    rf"""\s*(?:["“]({_WORDS})["”]|'({_WORDS})'|「({_WORDS})」|«\s*+({_WORDS})\s?»)(?:\s*(?P<once>once))?"""
    rf"{CHOICE_COOLDOWN}(?P<suffix>{CHOICE_SUFFIX})(?=\s*(?:\Z|\[|/))",
    re.DOTALL,
)
_QUOTES = "\"“'「«"
_ESCAPE = re.compile(r"""\\(["”'\\])""")
_AFTER = re.compile(r"\s*after(?:\s+|(?=\()|\Z)")
_EVENT = re.compile(r"\s*(?:`((?:[^`]|``)+)`\s*|([^,`\[\]/\"\n]*))(,|\Z)")
_PLAIN_EVENT = re.compile(r"[^\s,`\[\]/\"“'](?:[^,`\[\]/\"\n]*[^\s,`\[\]/\"])?")


@dataclass(frozen=True, slots=True)
class Trigger:
    kind: TriggerKind
    events: tuple[str, ...] = ()
    spans: tuple[ColumnSpan, ...] = ()
    """Where each event, or the delay, or the choice's words, stand in the typed text."""
    delay: str = ""
    choice: str = ""
    once: bool = False
    error: str = ""
    reason_source: SourceText | None = None
    """For a choice that is `locked`: between the quotes, with any escapes still in it."""
    tags: tuple[str, ...] = ()
    suffix: str = ""
    """The end of a choice's text, which holds its reason and tags."""
    clauses: tuple[Clause, ...] = ()

    @property
    def weight(self) -> SourceText | None:
        return next((each.amount for each in self.clauses if each.keyword.text == "weight"), None)

    @property
    def cooldown(self) -> SourceText | None:
        return next((each.amount for each in self.clauses if each.keyword.text == "cooldown"), None)

    @property
    def delay_source(self) -> SourceText:
        return SourceText(self.delay, self.spans[0][0] if self.kind == "after" else 0)


@lru_cache(maxsize=65536)
def parse_trigger(text: str) -> Trigger:
    """Never fails: a trigger that cannot be read has an `error`."""
    clauses = () if text.lstrip().startswith(tuple(_QUOTES)) else tuple(find_clauses(text))
    if not clauses:
        return _parse_cause(text)
    trigger = replace(_parse_cause(text[: clauses[0].keyword.start]), clauses=clauses)
    if len({each.keyword.text for each in clauses}) < len(clauses):
        return replace(trigger, error="An arrow has at most one weight and one cooldown.")
    return trigger


def _parse_cause(text: str) -> Trigger:
    word = text.strip()
    if word in ("", "always", "else"):
        return Trigger("always")
    if word == "done":
        return Trigger("done")
    if word[0] in _QUOTES:
        match = CHOICE.match(text)
        if not match or text[match.end() :].strip():
            return Trigger("choice", error='A choice is written in quotes, like "Pay the fine" once.')
        group = next(each for each in (1, 2, 3, 4) if match[each] is not None)
        words = _ESCAPE.sub(r"\1", match[group])
        return Trigger(
            "choice",
            spans=(match.span(group),),
            choice=words,
            once=bool(match["once"]),
            reason_source=None
            if match["reason"] is None
            else SourceText(match["reason"], match.start("reason")),
            tags=tag_names(find_tags(SourceText(match["tags"]))),
            suffix=match["suffix"].strip(),
            clauses=tuple(filter(None, [choice_cooldown(match)])),
        )
    if match := _AFTER.match(text):
        delay = text[match.end() :].rstrip()
        return Trigger("after", spans=((match.end(), match.end() + len(delay)),), delay=delay)
    return parse_events(text)


def parse_events(text: str) -> Trigger:
    events, spans, position = [], [], 0
    while match := _EVENT.match(text, position):
        name = match[1].replace("``", "`") if match[1] else match[2].rstrip()
        if not name:
            break
        events.append(name)
        start, end = match.span(1)
        spans.append((start - 1, end + 1) if match[1] else (match.start(2), match.start(2) + len(name)))
        if not match[3]:
            return Trigger("event", tuple(events), tuple(spans))
        position = match.end()
    return Trigger("event", error="Write events with commas between them, then [a guard], then / actions.")


def choice_columns(text: str) -> list[int]:
    """The column in a trigger of each character of its choice, and of the end. An escape takes two."""
    start, end = parse_trigger(text).spans[0]
    escaped = {match.start(1) for match in _ESCAPE.finditer(text, start, end)}
    return [column for column in range(start, end + 1) if column not in escaped]


def format_event(name: str) -> str:
    """An event's name as a trigger needs it: in backticks if it would read as something else."""
    if _PLAIN_EVENT.fullmatch(name) and parse_trigger(name).events == (name,):
        return name
    return "`" + name.replace("`", "``") + "`"


def format_choice(words: str, once: bool = False) -> str:
    return '"' + re.sub(r'(["”\\])', r"\\\1", words) + ('" once' if once else '"')


def reword_choice(text: str, words: str) -> str:
    """A choice's trigger with other words. All else is kept."""
    trigger = parse_trigger(text)
    cooldown = f" cooldown {trigger.cooldown.text}" if trigger.cooldown else ""
    return f"{format_choice(words, trigger.once)}{cooldown} {trigger.suffix}".rstrip()


def with_clause(text: str, keyword: str, amount: str) -> str:
    """A trigger with another weight or cooldown, or with none if `amount` is empty."""
    trigger = parse_trigger(text)
    amounts = {each.keyword.text: each.amount.text for each in trigger.clauses} | {keyword: amount.strip()}
    end = trigger.clauses[0].keyword.start if trigger.clauses else len(text.rstrip()) - len(trigger.suffix)
    cause = "" if trigger.kind == "always" else text[:end].strip()
    clauses = (f"{word} {amounts[word]}" for word in ("weight", "cooldown") if amounts.get(word))
    return " ".join(filter(None, (cause, *clauses, trigger.suffix)))


def reword_reason(text: str, words: str) -> str:
    """A locked choice's trigger with another reason."""
    reason = parse_trigger(text).reason_source
    return text[: reason.start - 1] + format_choice(words) + text[reason.end + 1 :] if reason else text


def hears(listened: str, sent: str) -> bool:
    """`attack` also hears `attack.melee`, and `*` hears all."""
    listened = listened.removesuffix(".*")
    return listened in ("*", sent) or sent.startswith(listened + ".")
