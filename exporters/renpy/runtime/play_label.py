"""What the play label calls. It may be entered halfway, by a save made before the chart was edited."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from exporters.renpy.runtime.host import LabelCall
from exporters.renpy.runtime.interpolation import InterpolatedValues, escape_ruby
from exporters.renpy.runtime.markup import escape_tags
from exporters.renpy.runtime.menu_filter import MenuFilter, include_disabled_choices
from exporters.renpy.runtime.real_time import MenuCountdown, sit_out_wait
from exporters.renpy.runtime.running_character import RunningCharacter, arguments_of
from exporters.renpy.runtime.staging import face_arguments
from exporters.renpy.runtime.voice import VoiceFinder
from model.engine.facade.cues import Direction, Line, TaskCue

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
        self.shown = InterpolatedValues(self)
        renpy.config.start_callbacks.append(VoiceFinder(chart.key, self.phrase).install)

    def slug(self, id: str) -> str:
        return str(self.chart.store.SLUGS.get(id, id))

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
            label = "next" if npc._change(RunningCharacter.advance) else self._prepare_menu(npc)
            self._go_to("next" if label == "done" and sit_out_wait(npc) else label)
        elif isinstance(cue, Line):
            self._keep_values(cue)
            self._go_to("line_" + self.slug(cue.id))
        elif isinstance(cue, Direction):
            self._go_to("direction_" + self.slug(cue.id))
        else:
            handler = npc._read(lambda running: running.handler(cue))
            renpy.dynamic("task_for_cuechart")
            is_label_task = isinstance(cue, TaskCue) and isinstance(handler, LabelCall)
            renpy.store.task_for_cuechart = cue.task if is_label_task else None
            if handler is not None:
                handler(*arguments_of(cue))

    def _go_to(self, label: str) -> None:
        """A save resumes just after the last checkpoint. A label there is found again after any patch."""
        if not renpy.in_fixed_rollback():
            renpy.checkpoint(hard=False)
        renpy.jump(self.name + "." + label)

    def _keep_values(self, line: Line | None) -> None:
        values = zip(line.phrase.keys or (), line.values) if line else ()
        suffix = "_" + self.slug(line.id) if line else ""
        renpy.store.values_for_cuechart = {key + suffix: value for key, value in values}

    def _prepare_menu(self, npc: SavedCharacter) -> str:
        """Gives the label to go to. A menu that comes again says its prompt again."""
        label = npc._read(self._due_menu)
        if label and label.startswith("line_"):
            self._keep_values(npc._read(lambda running: running.current_line))
        return str(label or "done")

    def _due_menu(self, running: RunningCharacter) -> str | None:
        """The label of the menu to show now. A patch may bring new lines, which must be said first."""
        if not running.offered_ids() or running.has_cues():
            return None
        menus = running.scene_menus()
        if len(menus) != 1:
            return "choices"
        return "line_" + self.slug(menus[0].after) if menus[0].after else "menu_" + self.slug(menus[0].id)

    def is_due(self, label: str) -> bool:
        return bool(renpy.store.current_cuechart._read(self._due_menu) == label)

    def left_out(self, label: str) -> MenuFilter:
        """A game that lists disabled choices gets those of the active states, and no others.

        Ren'Py asks this just as the menu appears, so a time limit starts here too.
        """
        if not self.is_due(label):
            return MenuFilter(self.phrase, ())
        npc = renpy.store.current_cuechart
        read, lists_disabled, seconds = npc._read, renpy.config.menu_include_disabled, npc.time_left
        if seconds is not None:
            MenuCountdown(npc, self.name + ".next", seconds).show()
        listed = read(RunningCharacter.open_choice_ids if lists_disabled else RunningCharacter.offered_ids)
        reasons = read(RunningCharacter.lock_reasons)
        if reasons:
            include_disabled_choices()
        return MenuFilter(self.phrase, set(listed).difference(reasons).union(reasons.values()))

    def performed(self, npc: SavedCharacter) -> None:
        """A command has returned. A screen may have read the menu before the command had its effect.

        A task whose label has not answered it is done, with what the label returned.
        """
        npc._change(RunningCharacter.finish_command)
        task = getattr(renpy.store, "task_for_cuechart", None)
        if task is not None:
            task.done(renpy.store._return)

    def offered(self, slug: str) -> bool:
        return is_on_offer(self.ids_by_slug.get(slug, slug))

    def pick(self, slug: str) -> None:
        """The choice may have gone while the menu was up. Then the menu comes again."""
        id = self.ids_by_slug.get(slug, slug)
        if is_on_offer(id):
            renpy.store.current_cuechart.choose(id)

    def speaker_name(self, id: str, original: str) -> Any:
        texts = self.chart.tables.languages.get(renpy.store._preferences.language, {})
        name = texts.get(id, (original,))[0]
        return escape_name("%s" % name)

    def speaker(self, value: str) -> Any:
        """The character for a line whose speaker is a value."""
        name = self.shown.value(value)
        return renpy.store.Character(escape_name(name)) if name else renpy.store.narrator

    def speaker_face(self, value: str) -> Any:
        return face_arguments(None, "_".join(self.shown.value(value).lower().split()) or "narrator")


def escape_name(name: str) -> str:
    return escape_tags(escape_ruby(name)).replace("[", "[[")


def is_on_offer(id: str) -> bool:
    return id in renpy.store.current_cuechart._read(RunningCharacter.offered_ids)
