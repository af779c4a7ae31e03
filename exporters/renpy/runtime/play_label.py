"""What the play label calls. It may be entered halfway, by a save made before the chart was edited."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from exporters.renpy.runtime.running_character import RunningCharacter
from model.engine.facade.cues import Line

if TYPE_CHECKING:
    from exporters.renpy.runtime.chart import ExportedChart
    from exporters.renpy.runtime.npc import SavedCharacter
    from model.engine.core.tables import Phrase

    renpy: Any


class PlayLabel(object):
    """The Python behind one chart's `npc_KEY_play`. The script names a line or a choice by its id's slug."""

    def __init__(self, chart: ExportedChart) -> None:
        self.chart, self.name = chart, "npc_%s_play" % chart.key
        self.ids_by_slug = {slug: id for id, slug in chart.store.SLUGS.items()}
        self.elsewhere, self.shown = InactiveChoices(self), InterpolatedValues(self)

    def phrase(self, slug: str) -> Phrase | None:
        return self.chart.tables.phrases.get(self.ids_by_slug.get(slug, slug))

    def can_play(self, npc: Any) -> bool:
        return getattr(type(npc), "_chart", None) is self.chart

    def perform(self, npc: SavedCharacter) -> None:
        """Goes to the next line, runs the next command, or goes to the menu or the end."""
        if not self.can_play(npc):
            raise TypeError("%s plays only an instance of %s, not %r" % (self.name, self.chart.key, npc))
        cue = npc._change(RunningCharacter.next_cue)
        if cue is None:
            renpy.jump(self.name + (".choices" if npc.choices else ".done"))
        elif isinstance(cue, Line):
            slug = self.chart.store.SLUGS.get(cue.id, cue.id)
            values = zip(cue.phrase.keys or (), cue.values)
            renpy.store.values_for_cuechart = {key + "_" + slug: value for key, value in values}
            renpy.jump(self.name + ".line_" + slug)
        else:
            handler = npc._read(lambda running: running.handler(cue))
            if handler is not None:
                handler(*cue.args)

    def performed(self, npc: SavedCharacter) -> None:
        """A command has returned. A screen may have read the menu before the command had its effect."""
        npc._change(RunningCharacter.invalidate_menu)

    def offered(self, slug: str) -> bool:
        return not cues_are_waiting() and is_on_offer(self.ids_by_slug.get(slug, slug))

    def pick(self, slug: str) -> None:
        """The choice may have gone while the menu was up. Then the menu comes again."""
        id = self.ids_by_slug.get(slug, slug)
        if is_on_offer(id):
            renpy.store.current_cuechart.choose(id)

    def speaker_name(self, id: str, original: str) -> Any:
        texts = self.chart.tables.languages.get(renpy.store._preferences.language, {})
        name = texts.get(id, (original,))[0]
        return escape_ruby("%s" % name).replace("[", "[[").replace("{", "{{")


def cues_are_waiting() -> bool:
    """Loading into an edited chart may bring new lines. The menu is then skipped until they are said."""
    return bool(renpy.store.current_cuechart._read(RunningCharacter.has_cues))


def is_on_offer(id: str) -> bool:
    return id in renpy.store.current_cuechart._read(RunningCharacter.offered_ids)


class InactiveChoices(object):
    """The choices of states that are not active: a game that shows disabled choices must not list them."""

    def __init__(self, label: PlayLabel) -> None:
        self._label = label

    def __contains__(self, caption: str) -> bool:
        phrase = self._label.phrase(caption.rpartition("_")[2].rstrip("}"))
        choice = self._label.chart.tables.transitions_by_id.get(phrase.id) if phrase else None
        active = renpy.store.current_cuechart._read(RunningCharacter.active_choice_ids)
        return choice is not None and (choice.id not in active or cues_are_waiting())

    def append(self, caption: str) -> None:
        pass


def escape_ruby(text: str) -> str:
    doubled = getattr(renpy.config, "lenticular_bracket_ruby", False)
    return text.replace("\u3010", "\u3010\u3010") if doubled else text


class InterpolatedValues(object):
    """The values inside lines and choices, each named by its expression's key and its line's slug."""

    def __init__(self, label: PlayLabel) -> None:
        self._label = label

    @property
    def bracket(self) -> str:
        """Newer versions of Ren'Py give this bracket a meaning, and an escape that older ones would show."""
        return escape_ruby("\u3010")

    def __getattr__(self, name: str) -> str:
        if name.startswith("_"):
            raise AttributeError(name)
        value = getattr(renpy.store, "values_for_cuechart", {}).get(name)
        if value is None:
            value = self._current_value(name)
        return escape_ruby(value or "")

    def _current_value(self, name: str) -> Any:
        key, _, slug = name.partition("_")
        npc: Any = getattr(renpy.store, "current_cuechart", None)
        phrase = self._label.phrase(slug) if self._label.can_play(npc) else None
        if phrase is None:
            return None
        values = npc._read(lambda running: running.current_values(phrase))
        return dict(zip(phrase.keys or (), values)).get(key)
