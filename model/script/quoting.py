"""Patterns for text in quotes, in which a backslash escapes the next character."""

_DOUBLE = r'"(?>(?:\\.|[^"\\\n])*)'
_SINGLE = r"'(?>(?:\\.|[^'\\\n])*)"

DOUBLE_QUOTED = f'{_DOUBLE}"'
QUOTED = f"(?:{DOUBLE_QUOTED}|{_SINGLE}')"
QUOTED_SO_FAR = f"(?:{_DOUBLE}\"?|{_SINGLE}'?)"
"""As while it is being typed: the closing quote may be missing."""
QUOTED_OR_ESCAPED = rf"""(?:{QUOTED}|\\["'\\])"""
"""An escaped quote opens nothing, or each of a long run would be searched to the end for a partner."""
