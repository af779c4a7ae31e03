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
_TIDY, _CLEARLY_TIDIER, _CLEARLY_LIKELIER = 0.3, 0.1, 0.2
"""On the library's scales of chaos and coherence."""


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
    if "utf_8" in readings and not wide:
        return "utf_8"
    ranked = sorted(readings, key=readings.__getitem__)
    ranked.sort(key=lambda x: x.startswith("utf") != wide)
    best, western = readings[ranked[0]], readings.get("cp1252")
    if ranked[0].startswith("utf"):
        return ranked[0]
    # A few accents are too little to score, and mostly Western.
    if western and western.chaos < _TIDY and best.coherence - western.coherence <= _CLEARLY_LIKELIER:
        return "cp1252"
    rivals = [x for x in ranked if not x.startswith("utf") and not _beats(best, readings[x])]
    if any(readings[x] is not best for x in rivals):
        likely = "; ".join(_shown(x, str(readings[x])) for x in rivals[:4])
        remedy = "name its encoding (in the preview, or with --encoding) or save it as CSV UTF-8"
        raise Refusal(f"is not UTF-8, so {remedy}. It might be {likely}")
    return ranked[0]


def _beats(one: CharsetMatch, other: CharsetMatch) -> bool:
    return other.chaos - one.chaos >= _CLEARLY_TIDIER or one.coherence - other.coherence >= _CLEARLY_LIKELIER


def _shown(name: str, text: str) -> str:
    """With the first words that depend on the encoding."""
    odd = re.search(r"[^\x00-\x7f][^\t\r\n,;\"|]{0,20}", text)
    start = re.split(r'[\s,;"|]', text[max(0, odd.start() - 20) : odd.start()])[-1] if odd else ""
    words = "".join(filter(str.isprintable, start + odd[0])) if odd else ""
    return f'{ENCODINGS[name]} ({name}), which gives "{words}"'
