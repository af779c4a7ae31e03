"""Gives the lines of a scene that was edited as plain text their ids back.

Heckel's diff pairs the lines that are unchanged, wherever they have moved. The rest are paired by similar
words, and then by place.
"""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from heapq import nsmallest
from itertools import pairwise

from model.chart import Script, ScriptLine
from model.chart.ids import new_id
from model.script.syntax.nodes import ChoiceLine, SpeechLine
from model.script.syntax.statements import needs_id, parse_line

_SIMILAR_IN_PLACE, _SIMILAR_ELSEWHERE = 0.5, 0.7
_PLACE_BONUS = 0.15
_CANDIDATES = 3
"""Of each sort, for one line. This keeps the time about linear in the scene's length."""
_COMMON_WORD = 50


def match_lines(old: Script, texts: Sequence[str], make_id: Callable[[], str] = new_id) -> Script:
    """The script with these texts. A line that was kept, moved or reworded keeps its id and note."""
    matcher = _Matcher([line.text.strip() for line in old], [text.strip() for text in texts])
    matcher.pair_unchanged()
    matcher.pair_similar()
    matcher.pair_by_place()
    lines = []
    for index, text in enumerate(texts):
        origin = old[matcher.pairs[index]] if index in matcher.pairs else ScriptLine(text="")
        lines.append(origin.but(text=text, id=origin.id or (make_id() if needs_id(text) else "")))
    return tuple(lines)


def _words(text: str) -> str:
    line = parse_line(text)
    return (line.words_source.text if isinstance(line, SpeechLine | ChoiceLine) else text).casefold()[:300]


def _role(text: str) -> tuple[type, str]:
    line = parse_line(text)
    return type(line), line.speaker if isinstance(line, SpeechLine) else ""


class _Matcher:
    def __init__(self, old: list[str], new: list[str]) -> None:
        self._old, self._new = old, new
        self.pairs = {-1: -1, len(new): len(old)}
        """From new index to old. The two ends count as lines."""
        self._free = set(range(len(old)))

    def _pair(self, new: int, old: int) -> None:
        if new not in self.pairs and old in self._free:
            self.pairs[new] = old
            self._free.remove(old)

    def pair_unchanged(self) -> None:
        old_counts, new_counts = Counter(self._old), Counter(self._new)
        places = {text: index for index, text in enumerate(self._old)}
        for index, text in enumerate(self._new):
            if old_counts[text] == new_counts[text] == 1:
                self._pair(index, places[text])
        for step in (1, -1):
            for index in range(len(self._new))[::step]:
                neighbour = self.pairs.get(index - step)
                origin = -1 if neighbour is None else neighbour + step
                if origin in self._free and self._old[origin] == self._new[index]:
                    self._pair(index, origin)

    def _gaps(self) -> Iterator[tuple[list[int], list[int], int]]:
        """Each run of unpaired new lines, the unpaired old ones beside its neighbours, and its old place."""
        anchors = sorted(self.pairs)
        for above, below in pairwise(anchors):
            if below - above > 1:
                beside = {*self._free_run(self.pairs[above], 1), *self._free_run(self.pairs[below], -1)}
                yield list(range(above + 1, below)), sorted(beside), self.pairs[above] + 1

    def _free_run(self, anchor: int, step: int) -> Iterator[int]:
        while (anchor := anchor + step) in self._free:
            yield anchor

    def pair_similar(self) -> None:
        by_word, by_text = defaultdict[str, list[int]](list), defaultdict[str, list[int]](list)
        for index in sorted(self._free):
            by_text[self._old[index]].append(index)
            for word in set(re.findall(r"\w+", _words(self._old[index]))):
                by_word[word].append(index)
        scored = []
        for run, beside, start in self._gaps():
            in_place = set(beside)
            for offset, index in enumerate(run):
                text, place = self._new[index], start + offset
                if not needs_id(text):
                    continue
                sharing = (by_word[word] for word in sorted(set(re.findall(r"\w+", _words(text)))))
                votes = Counter(old for each in sharing if len(each) <= _COMMON_WORD for old in each)
                candidates = {old for old, _ in votes.most_common(_CANDIDATES)}
                candidates.update(_nearest(by_text[text], place), _nearest(beside, place))
                for old in candidates:
                    if score := self._score(index, old, old in in_place):
                        scored.append((-score, abs(old - place), index, old))
        for _, _, index, old in sorted(scored):
            self._pair(index, old)

    def _score(self, new: int, old: int, in_place: bool) -> float:
        """Zero for lines that are not alike. The same text beats any other."""
        before, after = self._old[old], self._new[new]
        bonus = _PLACE_BONUS if in_place else 0
        if before == after:
            return 2 + bonus
        if _role(before)[0] is not _role(after)[0]:
            return 0
        least = _SIMILAR_IN_PLACE if in_place else _SIMILAR_ELSEWHERE
        comparison = SequenceMatcher(None, _words(before), _words(after), autojunk=False)
        ratio = comparison.ratio() if comparison.quick_ratio() >= least else 0
        return ratio + bonus if ratio >= least else 0

    def pair_by_place(self) -> None:
        """A line that was rewritten outright, if the lines of its kind and speaker there are as many."""
        for run, beside, _ in list(self._gaps()):
            roles = defaultdict[object, tuple[list[int], list[int]]](lambda: ([], []))
            for index in run:
                roles[_role(self._new[index])][0].append(index)
            for index in beside:
                roles[_role(self._old[index])][1].append(index)
            for new, old in roles.values():
                for pair in zip(new, old, strict=True) if len(new) == len(old) else ():
                    self._pair(*pair)


def _nearest(indexes: list[int], place: int) -> list[int]:
    """`indexes` is sorted."""
    middle = bisect(indexes, place)
    around = indexes[max(middle - _CANDIDATES, 0) : middle + _CANDIDATES]
    return nsmallest(_CANDIDATES, around, key=lambda each: abs(each - place))
