"""What the play label uses. It may be entered halfway, by a save made before the chart was edited."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from exporters.renpy.runtime.live import Live
from exporters.renpy.runtime.npc import SavedCharacter
from model.engine.facade.cues import Line

if TYPE_CHECKING:
    from model.engine.core.tables import Tables

    renpy: Any
    TABLES: Tables
    TAGS: dict[str, str]

PLAY = "npc_%s_play" % TABLES.key
TAGGED = {TAGS.get(each.id, each.id): each for each in TABLES.phrases.values()}


def perform(npc: SavedCharacter) -> None:
    """Goes to the next line, runs the next command, or goes to the menu or the end."""
    if not isinstance(npc, SavedCharacter):
        raise TypeError("%s plays only an instance of %s, not %r" % (PLAY, TABLES.key, npc))
    cue = npc._change(Live.next_cue)
    if cue is None:
        renpy.jump(PLAY + (".choices" if npc.choices else ".done"))
    elif isinstance(cue, Line):
        tag = TAGS.get(cue.id, cue.id)
        renpy.store.values_for_cuechart = {
            k + "_" + tag: v for k, v in zip(cue.phrase.keys or (), cue.values)
        }
        renpy.jump(PLAY + ".line_" + tag)
    else:
        handler = npc._read(lambda live: live.handler(cue))
        if handler is not None:
            handler(*cue.args)


def performed(npc: SavedCharacter) -> None:
    """A command has returned. A screen may have read the menu before the command had its effect."""
    npc._change(Live.doubt_menu)


def cues_are_waiting() -> bool:
    """Loading into an edited chart may bring new lines. The menu is then skipped until they are said."""
    return bool(renpy.store.current_cuechart._read(Live.has_cues))


def offered(tag: str) -> bool:
    return not cues_are_waiting() and can_pick(tag)


def can_pick(tag: str) -> bool:
    return TAGGED[tag].id in renpy.store.current_cuechart._read(Live.offered_ids)


def pick(tag: str) -> None:
    """The choice may have gone while the menu was up. Then the menu comes again."""
    if can_pick(tag):
        renpy.store.current_cuechart.choose(TAGGED[tag].id)


class Elsewhere(object):
    """The choices of states that are not active: a game that shows disabled choices must not list them."""

    def __contains__(self, caption: str) -> bool:
        phrase = TAGGED.get(caption.rpartition("_")[2].rstrip("}"))
        choice = TABLES.transitions_by_id.get(phrase.id) if phrase else None
        here = renpy.store.current_cuechart._read(Live.active_choice_ids)
        return choice is not None and (choice.id not in here or cues_are_waiting())

    def append(self, caption: str) -> None:
        pass


def ruby_safe(text: str) -> str:
    doubled = getattr(renpy.config, "lenticular_bracket_ruby", False)
    return text.replace("\u3010", "\u3010\u3010") if doubled else text


class Shown(object):
    """The values inside lines and choices, each named by its expression's key and its line's tag."""

    @property
    def bracket(self) -> str:
        """Newer versions of Ren'Py give this bracket a meaning, and an escape that older ones would show."""
        return ruby_safe("\u3010")

    def __getattr__(self, name: str) -> str:
        if name.startswith("_"):
            raise AttributeError(name)
        key, _, tag = name.partition("_")
        value = getattr(renpy.store, "values_for_cuechart", {}).get(name)
        npc, phrase = getattr(renpy.store, "current_cuechart", None), TAGGED.get(tag)
        if value is None and phrase and isinstance(npc, SavedCharacter):
            value = dict(zip(phrase.keys or (), npc._read(lambda live: live.present_values(phrase)))).get(key)
        return ruby_safe(value or "")


def speaker_name(id: str, original: str) -> Any:
    name = TABLES.languages.get(renpy.store._preferences.language, {}).get(id, (original,))[0]
    return ruby_safe("%s" % name).replace("[", "[[").replace("{", "{{")


elsewhere, shown = Elsewhere(), Shown()
