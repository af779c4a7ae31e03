"""The Insert menu."""

from functools import partial

from editor.canvas.commands.registry import Registry
from editor.canvas.keys import Keys
from editor.canvas.making import Making
from editor.canvas.scene.selection import Selection
from editor.widgets.kinds import KINDS
from model.chart import StateKind

INSERTS: dict[StateKind, tuple[str, str]] = {
    "state": ("State", "N"),
    "decision": ("Decision", "D"),
    "parallel": ("Parallel State", "P"),
    "final": ("Ending", "E"),
    "history": ("History", "H"),
    "deep_history": ("Deep History", "Shift+H"),
}
"""What each kind of state is called in menus, and its key."""


def add_inserting(registry: Registry, making: Making, keys: Keys) -> None:
    def insert(kind: StateKind, _: Selection) -> None:
        making.state(kind)

    add = registry.group("Insert", "states").add
    for kind, (title, key) in INSERTS.items():
        add(f"Add {title}", key, KINDS[kind][0], partial(insert, kind))
    add("Add Note", "T", KINDS["sticky"][0], lambda _: making.sticky())
    add = registry.group("Insert", "from").add
    add(
        "Add State Inside",
        "Shift+N",
        KINDS["nested"][0],
        lambda s: making.child(s.state),
        lambda s: s.could_hold,
    )
    add(
        "Add Next State",
        "Tab",
        "arrow-right-box",
        lambda s: making.next_state(s.state),
        lambda s: s.could_leave,
    )
    add(
        "Add Arrow To…",
        "C",
        "arrow-top-right",
        lambda s: keys.connect_state(s.state),
        lambda s: s.could_leave,
    )
    add(
        "Add Response That Stays",
        "R",
        KINDS["field"][0],
        lambda s: making.arrow(s.state, []),
        lambda s: s.could_respond,
    )
