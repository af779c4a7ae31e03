"""A designer's words as Ren'Py text that shows exactly those words."""

import re

from exporters.renpy.names import line_name, slug, store_name
from model.compiler.codegen.python_printer import python_literal
from model.compiler.program import CompiledPhrase, Parts

_TAGS = {"italic": "{i}", "/italic": "{/i}", "bold": "{b}", "/bold": "{/b}", "pause": "{w=0.5}"}
_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "%": "%%"}
_COMMENT_OR_STRING = re.compile(r'#.*|"(?:[^"\\\n]|\\.)*"')


def escape_markup(text: str) -> str:
    return text.replace("[", "[[").replace("{", "{{")


def to_markup(key: str, phrase: CompiledPhrase, parts: Parts) -> str:
    """With Ren'Py's tags and interpolations. A choice ends in a tag that sets it apart from namesakes."""
    shown = f"{store_name(key)}.shown"
    could_be_ruby = any(isinstance(part, int) or re.search("[|｜]|【【", "".join(part)) for part in parts)
    pieces = []
    for part in parts:
        if isinstance(part, int):
            pieces.append(f"[{shown}.{phrase.keys[part]}_{slug(phrase.id)}!q]")
        elif isinstance(part, str):
            pieces.append(escape_markup(part).replace("【", f"[{shown}.bracket]" if could_be_ruby else "【"))
        elif part != ("pause",) or not phrase.is_choice:
            pieces.append(_TAGS[part[0]])
    return "".join(pieces) + (f"{{#{line_name(key, phrase.id)}}}" if phrase.is_choice else "")


def script_string(text: str) -> str:
    """The string of a say statement or a menu item."""
    escaped = "".join(
        _ESCAPES.get(c) or (c if c.isprintable() or ord(c) > 0xFFFF else f"\\u{ord(c):04x}") for c in text
    )
    return '"' + re.sub("(?<= ) ", r"\\ ", escaped).replace("__", "_\\u005f") + '"'


def python_string(text: str) -> str:
    return escape_mangling(python_literal(text))


def escape_mangling(source: str) -> str:
    """Ren'Py rewrites `__name` even inside strings. This hides it in the Python that we print."""
    return _COMMENT_OR_STRING.sub(lambda match: match[0].replace("__", "_\\u005f"), source)
