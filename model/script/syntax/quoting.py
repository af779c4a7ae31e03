"""Patterns for text in quotes, in which a backslash escapes the next character."""

import json
import re

_DOUBLE = r'"(?>(?:\\.|[^"\\\n])*)'
_SINGLE = r"'(?>(?:\\.|[^'\\\n])*)"

DOUBLE_QUOTED = f'{_DOUBLE}"'
QUOTED = f"(?:{DOUBLE_QUOTED}|{_SINGLE}')"
QUOTED_SO_FAR = f"(?:{_DOUBLE}\"?|{_SINGLE}'?)"
"""As while it is being typed: the closing quote may be missing."""
QUOTED_OR_ESCAPED = rf"""(?:{QUOTED}|\\["'\\])"""
"""An escaped quote opens nothing, or each of a long run would be searched to the end for a partner."""
GUARD = rf"(?>(?:{QUOTED_OR_ESCAPED}|\[(?>(?:{QUOTED_OR_ESCAPED}|[^\[\]])*)\]|[^\]])*)"
"""What stands between a guard's square brackets, which may hold those of a set."""
QUOTED_NAME = r'"(?:\\["\\]|[^"\\])*"'


def is_quoted(text: str) -> bool:
    """Whether this is one whole text in quotes, with the closing quote."""
    return re.fullmatch(QUOTED, text) is not None


def unquote(name: str) -> str:
    return re.sub(r"\\(.)", r"\1", name[1:-1]) if name.startswith('"') else name


def quote(name: str) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", name) + '"'


def quote_text(text: str) -> str:
    """A text as an expression."""
    return json.dumps(text, ensure_ascii=False)
