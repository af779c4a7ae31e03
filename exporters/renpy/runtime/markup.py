"""Cuechart's markup as Ren'Py's text tags. The exporter uses this too, for words that it can print."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from model.engine.core.words import Span

TEXT_TAGS = {"italic": "i", "bold": "b", "colour": "color", "size": "size", "speed": "cps", "pause": "w"}


def escape_tags(text: str) -> str:
    return text.replace("{", "{{")


def text_tag(markup: str) -> str:
    """Takes `bold`, `/bold` or `speed=2`. A size must be in pixels already."""
    name, _, setting = markup.lstrip("/").partition("=")
    if name == "style":
        return "{#%s}" % markup  # Ren'Py would stop at a style that the game has not defined.
    if markup.startswith("/"):
        return "{/%s}" % TEXT_TAGS[name]
    setting = "*" + setting if name == "speed" else setting or ("0.5" if name == "pause" else "")
    return "{%s%s}" % (TEXT_TAGS[name], setting and "=" + setting)


def size_change(factor: float, text_size: int) -> str:
    """In pixels, since Ren'Py 8.0 cannot multiply a size."""
    return "%+d" % int(max(1, text_size * factor + 0.5) // 1 - text_size)


def tagged_text(spans: list[Span], text_size: int, can_pause: bool) -> str:
    pieces = []
    for span in spans:
        if span.styles[:1] == ["pause"]:
            pause = span.styles[-1].replace("seconds", "pause")
            pieces.append(text_tag(pause) if can_pause else "")
            continue
        text = escape_tags(span.text)
        for style in reversed(span.styles):
            name, _, setting = style.partition("=")
            opening = "size=" + size_change(float(setting), text_size) if name == "size" else style
            text = text_tag(opening) + text + text_tag("/" + name)
        pieces.append(text)
    return "".join(pieces)
