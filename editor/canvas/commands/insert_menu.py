"""The Insert menu."""

from functools import partial

from editor.canvas.commands.registry import CommandRegistry
from editor.canvas.element_factory import ElementFactory
from editor.canvas.keyboard_actions import KeyboardActions
from editor.canvas.scene.selection import SelectionInfo
from editor.widgets.kinds import KINDS
from model.chart import StateKind

INSERTS: dict[StateKind, tuple[str, str]] = {
    "state": ("State", "N"),
    "scene": ("Scene", "W"),
    "decision": ("Decision", "D"),
    "parallel": ("Parallel State", "P"),
    "final": ("Ending", "E"),
    "history": ("History", "H"),
    "deep_history": ("Deep History", "Shift+H"),
}
"""What each kind of state is called in menus, and its key."""


def add_insert_commands(registry: CommandRegistry, factory: ElementFactory, keys: KeyboardActions) -> None:
    def insert(kind: StateKind, _: SelectionInfo) -> None:
        factory.add_state(kind)

    add = registry.group("Insert", "states").add
    for kind, (title, key) in INSERTS.items():
        add(f"Add {title}", key, KINDS[kind][0], partial(insert, kind))
    add("Add Note", "T", KINDS["sticky"][0], lambda _: factory.add_sticky())
    add = registry.group("Insert", "from").add
    add(
        "Add State Inside",
        "Shift+N",
        KINDS["nested"][0],
        lambda selection: factory.add_child(selection.state),
        lambda selection: selection.can_have_children,
    )
    add(
        "Add Next State",
        "Tab",
        "arrow-right-box",
        lambda selection: factory.add_next_state(selection.state),
        lambda selection: selection.can_be_source,
    )
    add(
        "Add Arrow To…",
        "C",
        "arrow-top-right",
        lambda selection: keys.connect_state(selection.state),
        lambda selection: selection.can_be_source,
    )
    add(
        "Add Response That Stays",
        "R",
        KINDS["field"][0],
        lambda selection: factory.add_transition(selection.state, []),
        lambda selection: selection.can_have_handlers,
    )
