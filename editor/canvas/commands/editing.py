"""The canvas's part of the Edit menu."""

from functools import partial

from editor.canvas.clipboard import Clipboard
from editor.canvas.commands.inserting import INSERTS
from editor.canvas.commands.registry import Registry
from editor.canvas.in_place import InPlace
from editor.canvas.keys import Keys
from editor.icons import icon
from editor.theme import TINTS
from editor.widgets.kinds import KINDS
from model.canvas.choice import Choice
from model.chart import Chart, StateKind
from model.edits.arrange import change_kind
from model.edits.states import set_colour, set_initial


def add_editing(registry: Registry, board: Clipboard, typing: InPlace, keys: Keys) -> None:
    add = registry.group("Edit", "clipboard").add
    add("Cut", "Ctrl+X", "content-cut", lambda _: board.cut(), lambda c: c.ids)
    add("Copy", "Ctrl+C", "content-copy", lambda _: board.copy(), lambda c: c.ids)
    add("Paste", "Ctrl+V", "content-paste", lambda _: board.paste())
    add("Duplicate", "Ctrl+D", "content-duplicate", lambda _: board.duplicate(), lambda c: c.ids)
    add("Delete", "Del; Backspace", "trash-can-outline", lambda _: board.delete(), lambda c: c.ids)
    add = registry.group("Edit", "selection").add
    add("Select All", "Ctrl+A", "select-all", lambda _: registry.view.select_all())
    add("Select Next Arrow", "A", "", lambda c: keys.next_arrow(c.ids[0]), lambda c: c.state or c.source)
    group = registry.group("Edit", "element")
    group.add(
        "Edit in Place", "Return; Enter; F2", "form-textbox", lambda c: typing.begin(c.only), lambda c: c.only
    )
    group.add(
        "Write Lines", "L", KINDS["line"][0], lambda c: typing.begin(c.state, "enter"), lambda c: c.scripted
    )
    group.edit(
        "Start Here",
        "S",
        "ray-start-arrow",
        lambda chart, c: set_initial(chart, c.state),
        lambda c: c.could_start,
    )
    registry.window.add_submenu("Edit", "Turn Into", group="element")
    for kind, (title, _) in INSERTS.items():
        edit, when = partial(_turn_into, kind), partial(_could_become, kind)
        registry.group("Turn Into").edit(f"Turn into {title}", "", KINDS[kind][0], edit, when)
    registry.window.add_submenu("Edit", "Colour", "mdi6.palette-outline", "element")
    for name, colour in {"No Colour": "", **TINTS}.items():
        action = registry.group("Colour").edit(name, "", "", partial(_colour, colour), lambda c: c.boxes)
        action.setIcon(icon("mdi6.circle", colour) if colour else icon("mdi6.circle-off-outline"))


def _turn_into(kind: StateKind, chart: Chart, choice: Choice) -> Chart:
    return change_kind(chart, choice.state, kind)


def _could_become(kind: StateKind, choice: Choice) -> bool:
    return choice.kind not in ("", kind) and (kind in ("state", "parallel") or not choice.parents)


def _colour(colour: str, chart: Chart, choice: Choice) -> Chart:
    return set_colour(chart, choice.boxes, colour)
