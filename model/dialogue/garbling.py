"""Detects encoding damage (mojibake, replaced or lost letters), so that it is not taken for an edit."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from model.storage.spreadsheets.encodings import CODE_PAGES

_LOST = "?\ufffd"
_NEAREST = dict(zip("łŁđĐıøØ‘’‚“”„–—−…\xa0", 'lLdDioO\'\',"""---. ', strict=True))
"""Windows' substitutes, where they are not simply the letter without its accent."""
_WORD = re.compile(r"[0-9A-Za-z\x80-\U0010ffff]+")
_GAP_IN_A_WORD = re.compile(r"\?\w|\ufffd")
_GAPS = re.compile(r"\?\?\?|\? \?")


class GarblingDetector:
    """For one sheet. Show it every cell with `is_untouched` first: those are the evidence for `doubt`."""

    def __init__(self, encoding: str) -> None:
        self._encoding = encoding
        self._unicode = encoding.startswith("utf")
        self._true_encodings = Counter[str]()
        self._lost_letters = False

    def is_untouched(self, cell: str, original: str | None, was_written: Callable[[str], bool]) -> bool:
        """Whether the encoding alone explains the cell. `original` is None if the chart has moved on."""
        if original is not None and _is_flattened(original, cell, self._encoding):
            self._lost_letters = True
            return True
        encodings = [
            encoding
            for encoding, text in self._rereadings(cell)
            if was_written(text) or (original is not None and _is_flattened(original, text, encoding))
        ]
        self._true_encodings.update(encodings)
        return bool(encodings)

    def doubt(self, old: str, new: str) -> str:
        """Why an edit may hold the encoding's damage as well. Empty if nothing suggests so."""
        if (self._true_encodings and not new.isascii()) or _has_misread_word(old, new):
            if self._unicode or not self._true_encodings:
                return "Its letters look misread. Check the encoding that the sheet was opened and saved in."
            ((encoding, _),) = self._true_encodings.most_common(1)
            return f"Its letters look misread. Name the encoding {encoding}, which other rows prove."
        marks = [_GAP_IN_A_WORD] if self._unicode else [_GAP_IN_A_WORD, _GAPS]
        gone = "".join(letter for letter in set(old) - set(new) if not letter.isascii())
        if (
            any(len(mark.findall(new)) > len(mark.findall(old)) for mark in marks)
            or not _can_hold(self._encoding, gone)
            or (gone and self._lost_letters)
            # The code page is only a guess, so it is no proof that the file could hold a letter.
            or (not self._unicode and _has_flattened_word(old, new))
        ):
            return "It may have lost letters when it was saved. Save the sheet as xlsx or CSV UTF-8."
        return ""

    def _rereadings(self, cell: str) -> Iterator[tuple[str, str]]:
        """The cell's bytes in each other encoding. A Unicode file may have been misread earlier."""
        if cell.isascii():
            return
        for misread in CODE_PAGES if self._unicode else [self._encoding]:
            with suppress(UnicodeError):
                data = _encode_as_windows(cell, misread)
                for encoding in ["utf-8"] if self._unicode else ["utf-8", *CODE_PAGES]:
                    with suppress(UnicodeError):
                        if (text := data.decode(encoding)) != cell:
                            yield encoding, text


def _encode_as_windows(text: str, encoding: str) -> bytes:
    """Windows reads a byte that its code page lacks as the control character of that number."""
    pieces = re.split(r"([\x80-\x9f])", text)
    return b"".join(piece.encode("latin-1" if index % 2 else encoding) for index, piece in enumerate(pieces))


def _can_hold(encoding: str, text: str) -> bool:
    return text.encode(encoding, "replace").decode(encoding, "replace") == text


def _is_flattened(original: str, cell: str, encoding: str) -> bool:
    """Whether the cell is the original with substitutes for letters that a code page lacks."""
    if len(cell) != len(original):
        # Windows writes two question marks for an emoji.
        original = re.sub(r"[\U00010000-\U0010ffff]", r"\g<0>\g<0>", original)
    if len(cell) != len(original):
        return False
    swaps = {(old, new) for old, new in zip(original, cell, strict=True) if old != new}
    if not swaps or any(old.isascii() or new not in _LOST + _nearest(old) for old, new in swaps):
        return False
    if encoding != "ascii" and not any(_can_hold(encoding, old) for old, _ in swaps):
        return True
    # A writer may well drop an accent, or turn "…" into "?", but does not turn a letter into "?".
    return any(new in _LOST and unicodedata.category(old)[0] != "P" for old, new in swaps)


def _nearest(letter: str) -> str:
    return _NEAREST.get(letter) or unicodedata.normalize("NFKD", letter)[0]


def _has_flattened_word(old: str, new: str) -> bool:
    """Whether a word that went has come back with a substitute for some letter."""
    before, after = set(old.split()), set(new.split())
    plain = {"".join(map(_nearest, word)) for word in after - before}
    gone = [word for word in before - after if not word.isascii()]
    more_gaps = new.count("?") > old.count("?")
    return any(more_gaps or "".join(map(_nearest, word)) in plain for word in gone)


def _has_misread_word(old: str, new: str) -> bool:
    """Whether a word that went and a word that came are the same bytes in two encodings."""
    before, after = ({word for word in _WORD.findall(text) if not word.isascii()} for text in (old, new))
    if not (before - after and after - before):
        return False
    return bool(_encoded(before - after, ["utf-8", *CODE_PAGES]) & _encoded(after - before, CODE_PAGES))


def _encoded(words: set[str], encodings: Iterable[str]) -> set[bytes]:
    text = " ".join(words)
    forms = (word for encoding in encodings for word in text.encode(encoding, "replace").split(b" "))
    return {word for word in forms if b"?" not in word}
