"""What the text of an exported line or choice asks for in square brackets."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from exporters.renpy.runtime.markup import size_change, tagged_text
from model.engine.core.words import in_language, spans_of

if TYPE_CHECKING:
    from exporters.renpy.runtime.play_label import PlayLabel

    renpy: Any


def escape_ruby(text: str) -> str:
    doubled = getattr(renpy.config, "lenticular_bracket_ruby", False)
    return text.replace("\u3010", "\u3010\u3010") if doubled else text


class InterpolatedValues(object):
    """A value is named by its expression's key and its line's slug.

    `size_1_5` is the setting for a size of 1.5, and `words_SLUG` is a whole line that the engine words.
    `caption_SLUG` is the same without pauses, for a menu.
    """

    def __init__(self, label: PlayLabel) -> None:
        self._label = label

    @property
    def bracket(self) -> str:
        """Newer versions of Ren'Py give this bracket a meaning, and an escape that older ones would show."""
        return escape_ruby("\u3010")

    def __getattr__(self, name: str) -> str:
        if name.startswith("_"):
            raise AttributeError(name)
        kind, _, rest = name.partition("_")
        if kind == "size":
            return size_change(float(rest.replace("_", ".")), renpy.store.style.say_dialogue.size)
        if kind in ("words", "caption"):
            return escape_ruby(self._words(rest, kind == "words"))
        text, phrase = self.value(name), self._label.phrase(rest)
        if phrase and phrase.keys and phrase.lead_in is not None and phrase.keys[phrase.lead_in] == kind:
            text = in_language(text, renpy.store._preferences.language)
        return escape_ruby(text)

    def value(self, name: str) -> Any:
        value = getattr(renpy.store, "values_for_cuechart", {}).get(name)
        return self._current_value(name) or "" if value is None else value

    def _words(self, slug: str, can_pause: bool) -> str:
        tables, phrase = self._label.chart.tables, self._label.phrase(slug)
        if phrase is None:
            return ""
        values = [self.value(key + "_" + slug) for key in phrase.keys or ()]
        spans = spans_of(tables, renpy.store._preferences.language, phrase, values)
        return tagged_text(spans, renpy.store.style.say_dialogue.size, can_pause)

    def _current_value(self, name: str) -> Any:
        key, _, slug = name.partition("_")
        npc: Any = getattr(renpy.store, "current_cuechart", None)
        phrase = self._label.phrase(slug) if self._label.can_play(npc) else None
        if phrase is None:
            return None
        values = npc._read(lambda running: running.current_values(phrase))
        return dict(zip(phrase.keys or (), values)).get(key)
