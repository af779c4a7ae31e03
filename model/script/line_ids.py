"""Keeps the ids of lines through edits, by diffing the old script against the new text."""

from collections import deque
from collections.abc import Container, Mapping
from difflib import SequenceMatcher

from model.chart import Script, ScriptLine
from model.chart.ids import new_id
from model.script.syntax.statements import needs_id, parse_line, parse_speech


def retype(old: Script, text: str, cut: Mapping[str, ScriptLine] | None = None) -> Script:
    """The script for newly typed text. A line that was kept, moved or reworded keeps its id and note.

    `cut` holds lines recently removed from elsewhere, by their stripped text: pasting one brings its id.
    """
    typed = text.rstrip().replace("\r\n", "\n").split("\n") if text.strip() else []
    spoken = [index for index, line in enumerate(typed) if needs_id(line)]
    before = [line for line in old if line.id]
    old_texts = [line.text.strip() for line in before]
    matched = match_lines(old_texts, [typed[index].strip() for index in spoken], cut or ())
    origins = {spoken[new]: before[was] for new, was in matched.items()}
    used = {line.id for line in origins.values()}
    for index in spoken:
        if index not in origins:
            pasted = (cut or {}).get(typed[index].strip())
            origins[index] = pasted if pasted and pasted.id not in used else ScriptLine(id=new_id(), text="")
            used.add(origins[index].id)
    plain = {line.text: line for line in old if not (line.id or line.note)}
    kept = (origins.get(index) or plain.get(line, _PLAIN) for index, line in enumerate(typed))
    script = tuple(x if x.text == line else x.but(text=line) for x, line in zip(kept, typed, strict=True))
    return old if script == old else script


_EXACT_DIFF_LINES = 1000
_PLAIN = ScriptLine.model_construct(text="")


def match_lines(old: list[str], new: list[str], cut: Container[str] = ()) -> dict[int, int]:
    """New index to old index: same words first, then similar words, then the same place.

    A line only matches one of its own kind, so a choice never inherits a spoken line's translation.
    """
    # Lines that repeat a great deal, such as `-> topics`, would make the diff quadratic.
    edits = SequenceMatcher(None, old, new, autojunk=len(new) > _EXACT_DIFF_LINES).get_opcodes()
    pairs = {j + k: i + k for tag, i, end, j, _ in edits if tag == "equal" for k in range(end - i)}
    free = set(range(len(old))) - set(pairs.values())

    def pair(new_index: int, old_index: int) -> None:
        is_same_kind = type(parse_line(old[old_index])) is type(parse_line(new[new_index]))
        if is_same_kind and new_index not in pairs and old_index in free:
            pairs[new_index] = old_index
            free.remove(old_index)

    by_text: dict[str, deque[int]] = {}
    for i in sorted(free):
        by_text.setdefault(old[i], deque()).append(i)
    for j, text in enumerate(new):
        if j not in pairs and by_text.get(text):
            pair(j, by_text[text].popleft())
    unmatched = {j for j in range(len(new)) if j not in pairs and new[j] not in cut}
    if len(unmatched) * len(free) <= 2500:
        scores = [(_similarity(old[i], new[j]), j, i) for j in sorted(unmatched) for i in sorted(free)]
        for score, j, i in sorted(scores, key=lambda each: -each[0]):
            if score >= 0.6:
                pair(j, i)
    for _, old_start, old_end, new_start, new_end in edits:
        places: dict[type, deque[int]] = {}
        for i in filter(free.__contains__, range(old_start, old_end)):
            places.setdefault(type(parse_line(old[i])), deque()).append(i)
        for j in range(new_start, new_end):
            if j in unmatched and j not in pairs and (same_kind := places.get(type(parse_line(new[j])))):
                pair(j, same_kind.popleft())
    return pairs


def _similarity(old: str, new: str) -> float:
    return SequenceMatcher(None, _words(old), _words(new)).ratio()


def _words(text: str) -> str:
    """A shared speaker says little about whether two lines are the same."""
    speech = parse_speech(text)
    return (speech.words if speech else text)[:300]
