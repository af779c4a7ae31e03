"""Names and literals in JavaScript and TypeScript."""

import json
import re

KEYWORDS = frozenset({
    "arguments", "await", "break", "case", "catch", "class", "const", "continue", "debugger", "default",
    "delete", "do", "else", "enum", "eval", "export", "extends", "false", "finally", "for", "function", "if",
    "implements", "import", "in", "instanceof", "interface", "let", "new", "null", "package", "private",
    "protected", "public", "return", "static", "super", "switch", "this", "throw", "true", "try", "typeof",
    "undefined", "var", "void", "while", "with", "yield",
})  # fmt: skip


def camel_case(name: str) -> str:
    """Leaves a constant's or a record's name alone. No two names in snake case give the same."""
    return name if name.lower() != name else re.sub(r"(?<=[a-z0-9])_([a-z])", lambda m: m[1].upper(), name)


def is_plain(name: str) -> bool:
    return re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII) is not None


def js_literal(value: bool | float | str | None) -> str:
    """A text has no `<`, so that it cannot end a script that stands in a page."""
    if not isinstance(value, str):
        return json.dumps(value).removesuffix(".0")
    quoted = json.dumps(value, ensure_ascii=False).replace("<", "\\x3c")
    return "".join(each if each.isprintable() else f"\\u{{{ord(each):x}}}" for each in quoted)


def property_name(name: str) -> str:
    """As it stands before a colon. In brackets, `__proto__` is a name like any other."""
    return name if is_plain(name) else f"[{js_literal(name)}]" if name == "__proto__" else js_literal(name)


def accessor(name: str) -> str:
    return f".{name}" if is_plain(name) else f"[{js_literal(name)}]"
