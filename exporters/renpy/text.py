"""A designer's words as Ren'Py text that shows exactly those words."""

import re
from collections.abc import Mapping

from exporters.renpy.names import line_name, slug, store_name
from exporters.renpy.runtime.markup import text_tag
from model.compiler.codegen.python_printer import python_literal
from model.compiler.program import CompiledPhrase, Parts
from model.script.syntax.forms import decides_words

_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "%": "%%"}
_SPECIAL = re.compile(r'[\\"%]|  |__')
_COMMENT_OR_STRING = re.compile(r'#.*|"(?:[^"\\\n]|\\.)*"')


def escape_markup(text: str) -> str:
    return text.replace("[", "[[").replace("{", "{{")


def is_settled_at_run_time(parts: Parts) -> bool:
    """Ren'Py's text has no conditions, forms, number formats or terms."""
    return any(isinstance(part, tuple) and decides_words(part[0]) for part in parts)


def to_markup(key: str, phrase: CompiledPhrase, parts: Parts) -> str:
    """With Ren'Py's tags and interpolations."""
    if len(parts) == 1 and isinstance(parts[0], str) and "【" not in parts[0]:
        return escape_markup(parts[0])
    shown = f"{store_name(key)}.shown"
    can_pause = not (phrase.is_choice or phrase.is_reason)
    if is_settled_at_run_time(parts):
        return f"[{shown}.{'words' if can_pause else 'caption'}_{slug(phrase.id)}]"
    could_be_ruby = any(isinstance(part, int) or re.search("[|｜]|【【", "".join(part)) for part in parts)
    pieces = []
    for part in parts:
        if isinstance(part, int):
            pieces.append(f"[{shown}.{phrase.keys[part]}_{slug(phrase.id)}!q]")
        elif isinstance(part, str):
            pieces.append(escape_markup(part).replace("【", f"[{shown}.bracket]" if could_be_ruby else "【"))
        elif part[0].startswith("size="):
            pieces.append(text_tag(f"size=[{shown}.{re.sub('[=.]', '_', part[0])}]"))
        elif can_pause or not part[0].startswith("pause"):
            pieces.append(text_tag(part[0]))
    return "".join(pieces)


def choice_caption(key: str, choice: CompiledPhrase, texts: Mapping[str, Parts]) -> str:
    """In the language of `texts`. It ends in a tag that sets it apart from namesakes."""
    return f"{to_markup(key, choice, texts.get(choice.id, choice.parts))}{{#{line_name(key, choice.id)}}}"


def locked_caption(
    key: str, choice: CompiledPhrase, reason: CompiledPhrase, texts: Mapping[str, Parts]
) -> str:
    words, why = (to_markup(key, each, texts.get(each.id, each.parts)) for each in (choice, reason))
    return f"{words} ({why}){{#{line_name(key, reason.id)}}}"


def script_string(text: str) -> str:
    """The string of a say statement or a menu item."""
    if text.isprintable() and not _SPECIAL.search(text):
        return f'"{text}"'
    escaped = "".join(
        _ESCAPES.get(c) or (c if c.isprintable() or ord(c) > 0xFFFF else f"\\u{ord(c):04x}") for c in text
    )
    return '"' + re.sub("(?<= ) ", r"\\ ", escaped).replace("__", "_\\u005f") + '"'


def python_string(text: str) -> str:
    return escape_mangling(python_literal(text))


def escape_mangling(source: str) -> str:
    """Ren'Py rewrites `__name` even inside strings. This hides it in the Python that we print."""
    if "__" not in source:
        return source
    return _COMMENT_OR_STRING.sub(lambda match: match[0].replace("__", "_\\u005f"), source)
