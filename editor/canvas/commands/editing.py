"""The canvas's part of the Edit menu."""

from functools import partial

from editor.canvas.clipboard import Clipboard
from editor.canvas.commands.inserting import INSERTS
from editor.canvas.commands.registry import Registry
from editor.canvas.in_place import InPlace
from editor.canvas.keys import Keys
from editor.canvas.scene.selection import Selection
from editor.core.icons import icon
from editor.core.theme import TINTS
from editor.widgets.kinds import KINDS
from model.chart import Chart, StateKind
from model.edits.arrange import change_kind
from model.edits.states import set_colour, set_initial


def add_editing(registry: Registry, board: Clipboard, typing: InPlace, keys: Keys) -> None:
    add = registry.group("Edit", "clipboard").add
    add("Cut", "Ctrl+X", "content-cut", lambda _: board.cut(), lambda s: s.ids)
    add("Copy", "Ctrl+C", "content-copy", lambda _: board.copy(), lambda s: s.ids)
    add("Paste", "Ctrl+V", "content-paste", lambda _: board.paste())
    add("Duplicate", "Ctrl+D", "content-duplicate", lambda _: board.duplicate(), lambda s: s.ids)
    add("Delete", "Del; Backspace", "trash-can-outline", lambda _: board.delete(), lambda s: s.ids)
    add = registry.group("Edit", "selection").add
    add("Select All", "Ctrl+A", "select-all", lambda _: registry.view.select_all())
    add("Select Next Arrow", "A", "", lambda s: keys.next_arrow(s.ids[0]), lambda s: s.state or s.source)
    group = registry.group("Edit", "element")
    group.add(
        "Edit in Place", "Return; Enter; F2", "form-textbox", lambda s: typing.begin(s.only), lambda s: s.only
    )
    group.add(
        "Write Lines", "L", KINDS["line"][0], lambda s: typing.begin(s.state, "enter"), lambda s: s.scripted
    )
    group.edit(
        "Start Here",
        "S",
        "ray-start-arrow",
        lambda chart, s: set_initial(chart, s.state),
        lambda s: s.could_start,
    )
    registry.window.add_submenu("Edit", "Turn Into", group="element")
    for kind, (title, _) in INSERTS.items():
        edit, when = partial(_turn_into, kind), partial(_could_become, kind)
        registry.group("Turn Into").edit(f"Turn into {title}", "", KINDS[kind][0], edit, when)
    registry.window.add_submenu("Edit", "Colour", "mdi6.palette-outline", "element")
    for name, colour in {"No Colour": "", **TINTS}.items():
        action = registry.group("Colour").edit(name, "", "", partial(_colour, colour), lambda s: s.boxes)
        action.setIcon(icon("mdi6.circle", colour) if colour else icon("mdi6.circle-off-outline"))


def _turn_into(kind: StateKind, chart: Chart, selection: Selection) -> Chart:
    return change_kind(chart, selection.state, kind)


def _could_become(kind: StateKind, selection: Selection) -> bool:
    return selection.kind not in ("", kind) and (kind in ("state", "parallel") or not selection.parents)


def _colour(colour: str, chart: Chart, selection: Selection) -> Chart:
    return set_colour(chart, selection.boxes, colour)
