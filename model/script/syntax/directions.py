"""The grammar of stage directions: `background`, `show`, `hide`, `music` and `sound`."""

import re
from typing import cast, get_args

from model.script.syntax.nodes import DirectionLine
from model.script.syntax.quoting import QUOTED_NAME
from model.script.syntax.source import SourceText, indent_of
from model.script.syntax.vocabulary import DirectionVerb

DIRECTION = re.compile(rf"\s*+({'|'.join(get_args(DirectionVerb))})(?:\s*+\Z|\s++(?=[\w\"]))")
_WORD = re.compile(rf"(?P<name>{QUOTED_NAME}|[\w./-]+)|(?P<comment>#.*)|\S")
_EXAMPLES: dict[DirectionVerb, str] = {
    "background": "background harbour, or background harbour night",
    "show": "show mira, or show mira smile at left",
    "hide": "hide mira",
    "music": 'music waltz, music "slow waltz.ogg", or music stop',
    "sound": 'sound bell, or sound "door bell.ogg"',
}


def parse_direction(text: str, match: re.Match[str]) -> DirectionLine:
    verb, found = cast(DirectionVerb, match[1]), list(_WORD.finditer(text, match.end()))
    words = [SourceText(each[0], each.start()) for each in found if each["name"]]
    at = place = None
    if verb == "show" and len(words) > 2 and words[-2].text == "at":
        *words, at, place = words
    is_wrong = (
        not words
        or any(each.lastgroup is None for each in found)
        or any(each.text in ("at", '""') for each in words)
        or (len(words) > 1 and verb not in ("show", "background"))
    )
    error = SourceText(text).slice(0).error(f"Write it like this: {_EXAMPLES[verb]}.")
    return DirectionLine(
        keyword=SourceText(verb, match.start(1)),
        verb=verb,
        subject=words[0] if words else None,
        attributes=tuple(words[1:]),
        at=at,
        place=place,
        text=text,
        indent=indent_of(text),
        errors=(error,) if is_wrong else (),
    )
