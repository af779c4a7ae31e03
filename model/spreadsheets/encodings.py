"""A table's bytes as text. A doubtful guess is refused, so that the designer names the encoding."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from model.refusal import Refusal

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

ENCODINGS = {
    "utf_8": "UTF-8", "utf_16": "UTF-16", "utf_16_le": "UTF-16 LE", "utf_16_be": "UTF-16 BE",
    "utf_32": "UTF-32", "cp1252": "Windows Western", "mac_roman": "Mac Western",
    "cp1250": "Central European", "cp1251": "Cyrillic", "cp1253": "Greek", "cp1254": "Turkish",
    "cp1255": "Hebrew", "cp1256": "Arabic", "cp1257": "Baltic", "cp874": "Thai", "cp932": "Japanese",
    "gb18030": "Simplified Chinese", "cp950": "Traditional Chinese", "cp949": "Korean",
}  # fmt: skip
"""Those that spreadsheets save in, commonest first. Only these are guessed."""
_WESTERN = ("cp1252", "mac_roman")
_NOT_WESTERN = re.compile(
    r"[^\t-\r -~\xa0À-ÏÑ-Üß-ïñ-üÿŒœ‘’“”„«»¿¡…–—•·´€£¥¢°ºª©®™§±²½¼¾µ]"  # what Western languages seldom use
    r"|[À-ÿ]{3}"  # another alphabet
    r"|[a-z][À-Ü‘¿¡£¥]"  # what can only start a word, inside one
    r"|[ìù]\w|è[aiok]|ø[íáì]|õ[^e]|œæ|º[a-z]|Ã[©¨¤¼«±]"  # Central European letters, or UTF-8 with a flaw
)
_SAMPLE = 100_000
_CLEARLY_TIDIER, _CLEARLY_LIKELIER = 0.1, 0.2
_ODD_WORDS = re.compile(r'[^\s,;"|]{0,20}[^\x00-\x7f][^\t\r\n,;"|]{0,20}')


def decode(data: bytes, encoding: str) -> tuple[str, list[str]]:
    """The text, and a notice if it was guessed to be in a code page."""
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff"), []
        except LookupError as error:
            raise Refusal(f"cannot be read as {encoding[:40]}, which is not an encoding") from error
        except ValueError as error:
            raise Refusal(f"is not {encoding} text; name another encoding") from error

    from charset_normalizer import from_bytes

    # At its usual threshold, it doubts even a byte order mark when the text is as odd as dialogue can be.
    matches = from_bytes(data, threshold=100, cp_isolation=list(ENCODINGS), preemptive_behaviour=False)
    readings = {x: matches[x] for x in ENCODINGS if any(x in each.could_be_from_charset for each in matches)}
    name = _settled(readings, b"\0" in data[:9])
    text = str(readings[name]).removeprefix("\ufeff")
    if name.startswith("utf"):
        return text, []
    return text, [f"It was read as {_shown(name, text)}. If that is wrong, name another encoding."]


def _settled(readings: dict[str, CharsetMatch], wide: bool) -> str:
    if not readings:
        raise Refusal("does not look like text; if it is, name its encoding")
    # Bytes are hardly ever UTF-8 by chance. A few accents are too little to score, and mostly Western.
    western = (x for x in _WESTERN if x in readings and _is_western(str(readings[x])))
    if found := "utf_8" if "utf_8" in readings and not wide else next(western, None):
        return found
    ranked = sorted(readings, key=readings.__getitem__)
    ranked.sort(key=lambda x: x.startswith("utf") != wide)
    best = readings[ranked[0]]
    rivals = [x for x in ranked if not x.startswith("utf") and not _beats(best, readings[x])]
    if not ranked[0].startswith("utf") and (
        ranked[0] in _WESTERN or any(readings[x] is not best for x in rivals)
    ):
        likely = "; ".join(_shown(x, str(readings[x])) for x in rivals[:4])
        raise Refusal(f"is not UTF-8, so name its encoding or save it as CSV UTF-8. It might be {likely}")
    return ranked[0]


def _is_western(text: str) -> bool:
    return not _NOT_WESTERN.search(text, start := _first_odd(text), start + _SAMPLE)


def _first_odd(text: str) -> int:
    """A little before the first character that is not plain ASCII text."""
    found = re.search(r"[^\t-\r -~]", text)
    return max(0, found.start() - 20) if found else len(text)


def _beats(one: CharsetMatch, other: CharsetMatch) -> bool:
    return other.chaos - one.chaos >= _CLEARLY_TIDIER or one.coherence - other.coherence >= _CLEARLY_LIKELIER


def _shown(name: str, text: str) -> str:
    sample = _ODD_WORDS.search(text, start := _first_odd(text), start + _SAMPLE)
    words = "".join(filter(str.isprintable, sample[0])) if sample else ""
    return f'{ENCODINGS[name]} ({name}), which gives "{words}"'
