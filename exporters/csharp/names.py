"""Identifiers and literals of C#."""

import math
import re
import unicodedata
from collections.abc import Iterable

KEYWORDS = frozenset({
    "abstract", "as", "await", "base", "bool", "break", "byte", "case", "catch", "char", "checked", "class",
    "const", "continue", "decimal", "default", "delegate", "do", "double", "else", "enum", "event",
    "explicit", "extern", "false", "finally", "fixed", "float", "for", "foreach", "goto", "if", "implicit",
    "in", "int", "interface", "internal", "is", "lock", "long", "namespace", "new", "null", "object",
    "operator", "out", "override", "params", "private", "protected", "public", "readonly", "ref", "return",
    "sbyte", "sealed", "short", "sizeof", "stackalloc", "static", "string", "struct", "switch", "this",
    "throw", "true", "try", "typeof", "uint", "ulong", "unchecked", "unsafe", "ushort", "using", "virtual",
    "void", "volatile", "while",
})  # fmt: skip
OBJECT_MEMBERS = frozenset(
    {"Equals", "Finalize", "GetHashCode", "GetType", "MemberwiseClone", "ReferenceEquals", "ToString"}
)
_LONGEST = 100
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n"}


def _is_letter_or_digit(character: str) -> bool:
    """By an old Unicode, which every compiler knows. None takes a letter beyond 16 bits."""
    category = unicodedata.ucd_3_2_0.category(character)
    is_unchanged = category == unicodedata.category(character)
    return (
        ord(character) <= 0xFFFF and is_unchanged and (category[0] == "L" or category in ("Nd", "Mn", "Mc"))
    )


def pascal_case(text: str) -> str:
    """Empty if the text has no letter or digit."""
    words = "".join(each if _is_letter_or_digit(each) else " " for each in text).split()
    name = "".join(word[0].title() + word[1:] if word[0].isascii() else word for word in words)[:_LONGEST]
    return name if not name or name[0].isalpha() else f"_{name}"


def camel_case(text: str) -> str:
    return re.sub("^[A-Z]", lambda first: first[0].lower(), pascal_case(text))


class Identifiers:
    """The names of one scope. A name that is taken gains an underscore."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)

    def claim(self, wanted: str) -> str:
        name = wanted or "_"
        while name in self._taken or name == "_":
            name += "_"
        self._taken.add(name)
        return f"@{name}" if name in KEYWORDS else name

    def members(self, names: Iterable[str]) -> dict[str, str]:
        """By each of a designer's names. One that is an identifier already has priority."""
        ordered = list(dict.fromkeys(names))
        claimed = {x: self.claim(pascal_case(x)) for x in sorted(ordered, key=lambda x: not x.isidentifier())}
        return {each: claimed[each] for each in ordered}


def literal(value: bool | float | str | None) -> str:
    match value:
        case None:
            return "null"
        case bool():
            return str(value).lower()
        case str():
            return f'"{"".join(map(_character, value))}"'
        case float() if math.isinf(value):
            return "double.PositiveInfinity" if value > 0 else "double.NegativeInfinity"
    return repr(value)


def _character(each: str) -> str:
    if each in _ESCAPES or each.isprintable():
        return _ESCAPES.get(each, each)
    return f"\\u{ord(each):04x}" if ord(each) <= 0xFFFF else f"\\U{ord(each):08x}"
