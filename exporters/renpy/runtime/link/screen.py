"""Shows a character's line or menu again, once the editor has changed the character or its chart."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from exporters.renpy.runtime.npc import SavedCharacter

    renpy: Any


def scene_line_id(npc: SavedCharacter) -> Any:
    line = npc._read(lambda running: running.current_line)
    return line and line.id


class ShownStatement(object):
    """The line or the menu at which a chart's play label is waiting for the player. It may be neither."""

    def __init__(self, npc: SavedCharacter) -> None:
        context, store = renpy.game.contexts[0], npc._chart.store
        self._npc, self._name, self._label = npc, context.current, store.perform.__self__
        node = renpy.game.script.namemap.get(self._name)
        prefix, identifier = npc._chart.key + "_", context.translate_identifier or ""
        self._is_menu = (
            isinstance(node, renpy.ast.Menu) and node.filename == npc._chart.tables_source.filename
        )
        self._slug = identifier[len(prefix) :] if identifier.startswith(prefix) else ""
        self._line = self._label.phrase(self._slug) if isinstance(node, renpy.ast.Say) else None
        self._was_scene_line = self._line and self._line.id == scene_line_id(npc)
        self._menu = self._is_menu and self._present_menu()
        self.is_reworded = False

    def _present_menu(self) -> Any:
        choices = [vars(each) for each in self._npc.all_choices]
        return choices, self._npc._read(lambda running: running.has_cues())

    def renew(self) -> None:
        """Jumps, unless it is still right or has gone from the screen."""
        if renpy.game.contexts[0].current != self._name or self._npc is not playing_character():
            return
        if self._is_menu and (self.is_reworded or self._present_menu() != self._menu):
            self._go_to("next")
        if self._line and self._has_scene_moved_on(self._line.id):
            self._go_to("next")
        if self._line and self.is_reworded:
            self._go_to("line_" + self._slug if self._label.phrase(self._slug) else "next")

    def _go_to(self, label: str) -> None:
        """Newer versions of Ren'Py count a line that is left by a jump as read, and roll back to it."""
        config = renpy.config

        def resume(statement: str) -> None:
            renpy.suspend_rollback(False)
            config.statement_callbacks = [each for each in config.statement_callbacks if each is not resume]

        if not renpy.game.log.checkpointing_suspended:
            renpy.suspend_rollback(True)
            config.statement_callbacks.append(resume)
        self._label._go_to(label)

    def _has_scene_moved_on(self, id: str) -> bool:
        """Or has the same line waiting to be said again."""
        waiting = self._npc._read(lambda running: [each.name for each in running._machine.cues or ()])
        return bool(self._was_scene_line) and (id in waiting or id != scene_line_id(self._npc))


def playing_character() -> Any:
    return getattr(renpy.store, "current_cuechart", None)
