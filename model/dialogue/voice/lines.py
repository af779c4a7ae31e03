"""The lines that an actor speaks, in the original or in a translation."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from model.chart import Chart, scripts_of
from model.dialogue.lines import DialogueLine, in_reading_order, lines_of
from model.dialogue.script_context import lines_in_context
from model.dialogue.translation.originals import speaker_called
from model.project.sharing import with_shared
from model.script.scope import Names
from model.script.syntax.forms import decides_words
from model.script.syntax.nodes import SpeechLine
from model.script.syntax.quoting import QUOTED
from model.script.syntax.tags import tag_names
from model.script.syntax.words import parse_words

UNVOICED_TAG = "unvoiced"
_FILE_TAG = "voice:"
NARRATOR = "Narrator"


@dataclass(frozen=True, slots=True)
class VoiceLine:
    id: str
    element: str
    actor: str
    """The speaker's name, `Narrator`, or the `{value}` that names the speaker."""
    speaker_id: str
    words: str
    """Empty if the line is not translated yet."""
    original: str
    expression: str
    direction: str
    before: str
    """The line or choice that it follows, with its speaker."""
    context: str
    tagged_file: str
    """What its `#voice:` tag names."""


def voice_lines(chart: Chart, shared: Chart, texts: Mapping[str, str] | None = None) -> list[VoiceLine]:
    """In reading order. `texts` are a language's translations, by id."""
    names, by_id = Names(with_shared(chart, shared)), {each.id: each for each in lines_of(chart)}
    found = []
    for key, speech, previous in _speeches(chart):
        tags, line = tag_names(speech.tags), by_id[key]
        if UNVOICED_TAG in tags or not comparable_words(line.words):
            continue
        found.append(
            VoiceLine(
                id=key,
                element=line.element,
                actor=line.said_by or NARRATOR,
                speaker_id=speaker_called(speech.speaker, names).id if speech.speaker else "",
                words=line.words if texts is None else texts.get(key, ""),
                original=line.words,
                expression=speech.expression,
                direction=line.note,
                before=_quoted(by_id[previous], texts or {}) if previous in by_id else "",
                context=line.context,
                tagged_file=next((x.removeprefix(_FILE_TAG) for x in tags if x.startswith(_FILE_TAG)), ""),
            )
        )
    return found


def _speeches(chart: Chart) -> Iterator[tuple[str, SpeechLine, str]]:
    """Each with its id and that of what it follows. An arrow's id is that of its choice, if it has one."""
    for element in in_reading_order(chart):
        for script in scripts_of(element).values():
            for each in lines_in_context(script) if any(line.id for line in script) else ():
                if isinstance(each.syntax, SpeechLine):
                    yield each.line.id, each.syntax, each.follows or element.id


def _quoted(line: DialogueLine, texts: Mapping[str, str]) -> str:
    who = "The player chooses" if line.kind == "choice" else line.said_by or NARRATOR
    return f"{who}: {readable_words(texts.get(line.id, line.words))}"


@lru_cache(maxsize=131072)
def comparable_words(words: str) -> str:
    """What is heard of a line: the same whatever its markup, its spacing and the names of its variables."""
    pieces = []
    for piece in parse_words(words):
        if piece.kind == "value":
            quoted = () if piece.keyword else (each[0][1:-1] for each in re.finditer(QUOTED, piece.text))
            pieces.append("{" + "|".join([piece.keyword, *quoted]) + "}")
        elif piece.kind != "markup":
            pieces.append(piece.text)
        elif decides_words(piece.text):
            pieces.append(f"{{{piece.text}}}")
    return " ".join("".join(pieces).split())


def readable_words(words: str) -> str:
    """For an actor: with values, conditions, emphasis and pauses, and with no other markup."""
    kept = ("italic", "/italic", "bold", "/bold", "pause")
    return "".join(
        piece.text if piece.kind == "text" else words[piece.start : piece.end]
        for piece in parse_words(words)
        if piece.kind != "markup" or piece.text in kept or decides_words(piece.text)
    )


def variation_in(words: str) -> str:
    """Says why one recording cannot match every showing of the line. Empty if it can."""
    values = [piece for piece in parse_words(words) if piece.kind == "value"]
    if any(each.keyword for each in values):
        return "Its words depend on a condition. Record one wording that suits every case."
    if values:
        shown = ", ".join(dict.fromkeys(words[each.start : each.end] for each in values))
        return f"The game fills in {shown}. Record a wording that suits any value."
    return ""
