"""Keeps the ids of spoken lines through edits, by diffing the old script against the new text."""

from collections.abc import Mapping
from difflib import SequenceMatcher

from model.chart import Script, ScriptLine
from model.chart.ids import new_id
from model.script.syntax.lines import needs_id


def retype(old: Script, text: str, cut: Mapping[str, ScriptLine] | None = None) -> Script:
    """The script for newly typed text. A spoken line that was kept, moved or reworded keeps its id and note.

    `cut` holds lines recently removed from elsewhere, by their stripped text: pasting one brings its id.
    """
    typed = text.rstrip().replace("\r\n", "\n").split("\n") if text.strip() else []
    spoken = [index for index, line in enumerate(typed) if needs_id(line)]
    before = [line for line in old if line.id]
    matched = _match([line.text.strip() for line in before], [typed[index].strip() for index in spoken], cut)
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


_PLAIN = ScriptLine.model_construct(text="")


def _match(old: list[str], new: list[str], cut: Mapping[str, ScriptLine] | None) -> dict[int, int]:
    """New index to old index: same words first, then similar words, then the same place."""
    edits = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    pairs = {j + k: i + k for tag, i, end, j, _ in edits if tag == "equal" for k in range(end - i)}
    free = set(range(len(old))) - set(pairs.values())

    def pair(new_index: int, old_index: int) -> None:
        if new_index not in pairs and old_index in free:
            pairs[new_index] = old_index
            free.remove(old_index)

    for j in range(len(new)):
        for i in [] if j in pairs else sorted(free):
            if old[i] == new[j]:
                pair(j, i)
    unmatched = [j for j in range(len(new)) if j not in pairs and new[j] not in (cut or ())]
    if len(unmatched) * len(free) <= 2500:
        scores = [(_similarity(old[i], new[j]), j, i) for j in unmatched for i in sorted(free)]
        for score, j, i in sorted(scores, key=lambda each: -each[0]):
            if score >= 0.6:
                pair(j, i)
    for _, old_start, old_end, new_start, new_end in edits:
        places = [j for j in unmatched if new_start <= j < new_end and j not in pairs]
        for j, i in zip(places, [i for i in range(old_start, old_end) if i in free], strict=False):
            pair(j, i)
    return pairs


def _similarity(old: str, new: str) -> float:
    """Compares the words alone: a shared speaker says little."""
    return SequenceMatcher(None, old.partition(":")[2][:300], new.partition(":")[2][:300]).ratio()
