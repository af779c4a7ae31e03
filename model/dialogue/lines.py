"""Every spoken line and choice of a chart, and rewording them by id."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from model.chart import Chart, ScriptLine, ScriptSlot, State, Transition, scripts_of
from model.chart.ids import reason_id
from model.dialogue.scene_choices import ChoicePart, choice_words, reword_scene_choice
from model.dialogue.script_context import LineInContext, lines_in_context
from model.errors import InputError
from model.script.syntax.nodes import ChoiceLine, SpeechLine
from model.script.syntax.scene_lines import unescape_choice
from model.script.syntax.statements import parse_line, parse_speech, reword_speech
from model.script.syntax.triggers import parse_trigger, reword_choice, reword_reason
from model.script.typed_values import checked_text
from model.wording import SLOT_TITLES


@dataclass(frozen=True, slots=True)
class DialogueLine:
    id: str
    """A choice on a transition has the transition's id."""
    kind: Literal["line", "choice", "reason"]
    """A reason says why a choice is locked."""
    speaker: str
    """The name as typed; empty for narration and for a choice."""
    words: str
    """As typed, with `{values}` and `{markup}`."""
    context: str
    """Where and when it is said, for a reader who cannot see the chart."""
    note: str
    element: str
    """The id of the state or transition that holds it."""
    previous: str = ""
    """In a scene: the line that is said before it."""
    speaker_value: str = ""
    """The `{value}` that names the speaker, where no name is typed."""

    @property
    def said_by(self) -> str:
        """Empty for narration and for a choice."""
        return self.speaker or self.speaker_value

    def field(self, name: str) -> str:
        """The `speaker`, `words` or `note`, as `revise` takes it."""
        return {"speaker": self.said_by, "words": self.words, "note": self.note}[name]

    @property
    def full_context(self) -> str:
        """For a reader who may see the lines in another order."""
        return f"{self.context}, after “{self.previous}”" if self.previous else self.context


def lines_of(chart: Chart) -> list[DialogueLine]:
    """In reading order: states as they nest, each with its own lines and then those of its arrows."""
    return [line for element in in_reading_order(chart) for line in lines_in(chart, element)]


def in_reading_order(chart: Chart) -> Iterator[State | Transition]:
    tree = chart.tree
    for state in tree.descendants(None):
        yield chart.states[state]
        yield from (chart.transitions[transition] for transition in tree.outgoing(state))
    yield from (
        transition for transition in chart.transitions.values() if transition.source not in chart.states
    )


def lines_in(chart: Chart, element: State | Transition) -> Iterator[DialogueLine]:
    """One element's lines. A choice comes before the replies to it."""
    if isinstance(element, Transition):
        trigger = parse_trigger(element.trigger)
        if trigger.kind == "choice" and not trigger.error:
            context = _transition_context(chart, element, "choice, once" if trigger.once else "choice")
            yield DialogueLine(element.id, "choice", "", trigger.choice, context, element.note, element.id)
            if trigger.reason_source:
                reason, why = unescape_choice(trigger.reason_source.text), f'why "{trigger.choice}" is locked'
                yield DialogueLine(
                    reason_id(element.id), "reason", "", reason, f"{context}, {why}", "", element.id
                )
    for slot, script in scripts_of(element).items():
        if any(line.id for line in script):
            place = _script_context(chart, element, slot)
            for each in lines_in_context(script):
                previous = each.previous if slot == "scene" else ""
                yield from _script_lines(each._replace(previous=previous), place, element.id)


def _script_lines(placed: LineInContext, place: str, element: str) -> Iterator[DialogueLine]:
    line, syntax, context = placed.line, placed.syntax, [place, *placed.context]

    def entry(
        key: str, kind: Literal["line", "choice", "reason"], speaker: str, words: str, *details: str
    ) -> DialogueLine:
        where = ", ".join(filter(None, [*context, *details]))
        note = "" if kind == "reason" else line.note
        return DialogueLine(key, kind, speaker, words, where, note, element, placed.previous)

    if isinstance(syntax, SpeechLine):
        spoken = entry(line.id, "line", syntax.speaker, syntax.words, *_delivery(syntax))
        yield replace(spoken, speaker_value=syntax.speaker_source.text) if syntax.speaker_value else spoken
        return
    words = choice_words(syntax)
    guard = f"if {syntax.guard.source.text.strip()}" if syntax.guard else ""
    yield entry(
        line.id,
        "choice",
        "",
        words["choice"],
        "choice, once" if syntax.once else "choice",
        guard,
        *(each.text for each in syntax.tags),
    )
    if "reason" in words:
        yield entry(reason_id(line.id), "reason", "", words["reason"], f'why "{words["choice"]}" is locked')


def _delivery(speech: SpeechLine) -> Iterator[str]:
    """What the line says of itself, apart from a named speaker and the words."""
    if speech.speaker_value:
        yield f"said by {speech.speaker_source.text}"
    if speech.expression:
        yield f"expression {speech.expression}"
    yield from (each.text for each in speech.tags)


def _script_context(chart: Chart, element: State | Transition, slot: ScriptSlot) -> str:
    if slot == "scene":
        return chart.tree.path(element.id)
    if isinstance(element, State):
        return f"{chart.tree.path(element.id)}, {SLOT_TITLES[slot]}"
    trigger = parse_trigger(element.trigger)
    when = {"event": f"on {element.trigger.strip()}", "choice": f'reply to "{trigger.choice}"'}
    return _transition_context(chart, element, when.get(trigger.kind, element.trigger.strip()))


def _transition_context(chart: Chart, transition: Transition, when: str) -> str:
    ends = chart.tree.path(transition.source) if transition.source in chart.states else "?"
    if transition.targets:
        ends += " → " + " + ".join(
            chart.states[t].name if t in chart.states else "?" for t in transition.targets
        )
    return ", ".join(
        filter(None, [ends, when, transition.guard.strip() and f"if {transition.guard.strip()}"])
    )


def as_typed(words: str) -> str:
    """Words from a cell or a field as a script holds them: on one line, with no margin."""
    return re.sub(r"\r\n?|\n", "{newline}", words.strip(" \t\r\n"))


def revise(chart: Chart, changes: Mapping[str, Mapping[str, str]]) -> Chart:
    """Sets the `words`, `speaker` or `note` of many lines at once, by id. Unknown ids are refused."""
    pending, revised = set(changes), []
    holders: list[State | Transition] = [*chart.states.values(), *chart.transitions.values()]
    for element in holders:
        fields: dict[str, object] = {}
        if isinstance(element, Transition) and element.id in pending:
            trigger, change = parse_trigger(element.trigger), changes[element.id]
            if trigger.kind == "choice" and not trigger.error:
                pending.remove(element.id)
                if change.get("words", trigger.choice) != trigger.choice:
                    fields["trigger"] = checked_text(
                        reword_choice(element.trigger, as_typed(change["words"]))
                    )
                fields["note"] = checked_text(change.get("note", element.note))
        if isinstance(element, Transition) and (key := reason_id(element.id)) in pending:
            text = str(fields.get("trigger", element.trigger))
            if parse_trigger(text).reason_source:
                pending.remove(key)
                if "words" in changes[key]:
                    fields["trigger"] = checked_text(reword_reason(text, as_typed(changes[key]["words"])))
        for slot, script in scripts_of(element).items():
            ids = (key for line in script if line.id for key in (line.id, reason_id(line.id)))
            if found := pending.intersection(ids):
                pending -= found
                fields[slot] = tuple(_with_changes(line, changes) for line in script)
        if fields and (new := element.but(**fields)) != element:
            revised.append(new)
    if pending:
        raise InputError(f'The chart has no line or choice with the id "{min(pending)}".')
    return chart.put(*revised) if revised else chart


def _with_changes(line: ScriptLine, changes: Mapping[str, Mapping[str, str]]) -> ScriptLine:
    parts: dict[ChoicePart, str] = {"choice": line.id, "reason": reason_id(line.id)}
    for part, key in parts.items():
        if line.id and "words" in changes.get(key, ()):
            syntax = parse_line(line.text)
            if isinstance(syntax, ChoiceLine) and part in choice_words(syntax):
                text = reword_scene_choice(syntax, part, as_typed(changes[key]["words"]))
                line = line.but(text=checked_text(text))
    return _revised(line, changes[line.id]) if line.id in changes else line


def _revised(line: ScriptLine, change: Mapping[str, str]) -> ScriptLine:
    text, speech = line.text, parse_speech(line.text)
    if speech:
        words = as_typed(change["words"]) if "words" in change else speech.words
        speaker = " ".join(change["speaker"].split()) if "speaker" in change else speech.said_by
        if (speaker, words) != (speech.said_by, speech.words):
            text = reword_speech(speech, speaker, words)
    return line.but(text=checked_text(text), note=checked_text(change.get("note", line.note)))
