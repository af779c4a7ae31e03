"""The canvas's part of the Edit menu."""

from functools import partial

from editor.canvas.clipboard import CanvasClipboard
from editor.canvas.commands.insert_menu import INSERTS
from editor.canvas.commands.registry import CommandRegistry
from editor.canvas.inline_editor import InlineEditor
from editor.canvas.keyboard_actions import KeyboardActions
from editor.canvas.scene.selection import SelectionInfo
from editor.core.icons import icon
from editor.core.theme import TINTS
from editor.widgets.kinds import KINDS
from model.chart import Chart, StateKind
from model.edits.arrange import change_kind
from model.edits.states import set_colour, set_initial


def add_edit_commands(
    registry: CommandRegistry, clipboard: CanvasClipboard, editor: InlineEditor, keys: KeyboardActions
) -> None:
    def edit_text(slot: str, selection: SelectionInfo) -> None:
        if selection.kind == "scene":
            registry.view.workspace.writing.open(selection.state)
        else:
            editor.begin(selection.single, slot)

    add = registry.group("Edit", "clipboard").add
    add("Cut", "Ctrl+X", "content-cut", lambda _: clipboard.cut(), lambda selection: selection.ids)
    add("Copy", "Ctrl+C", "content-copy", lambda _: clipboard.copy(), lambda selection: selection.ids)
    add("Paste", "Ctrl+V", "content-paste", lambda _: clipboard.paste())
    add(
        "Duplicate",
        "Ctrl+D",
        "content-duplicate",
        lambda _: clipboard.duplicate(),
        lambda selection: selection.ids,
    )
    add(
        "Delete",
        "Del; Backspace",
        "trash-can-outline",
        lambda _: clipboard.delete(),
        lambda selection: selection.ids,
    )
    add = registry.group("Edit", "selection").add
    add("Select All", "Ctrl+A", "select-all", lambda _: registry.view.select_all())
    add(
        "Select Next Arrow",
        "A",
        "",
        lambda selection: keys.select_next_transition(selection.ids[0]),
        lambda selection: selection.state or selection.source,
    )
    group = registry.group("Edit", "element")
    group.add(
        "Edit in Place",
        "Return; Enter",
        "form-textbox",
        partial(edit_text, ""),
        lambda selection: selection.single,
    )
    group.add(
        "Edit Name or Label",
        "F2",
        "rename-box-outline",
        lambda selection: editor.begin(selection.single),
        lambda selection: selection.single,
    )
    group.add(
        "Write Lines",
        "L",
        KINDS["line"][0],
        partial(edit_text, "enter"),
        lambda selection: selection.has_scripts,
    )
    group.edit(
        "Start Here",
        "S",
        "ray-start-arrow",
        lambda chart, selection: set_initial(chart, selection.state),
        lambda selection: selection.can_be_initial,
    )
    registry.window.add_submenu("Edit", "Turn Into", group="element")
    for kind, (title, _) in INSERTS.items():
        edit, when = partial(_turn_into, kind), partial(_can_become, kind)
        registry.group("Turn Into").edit(f"Turn into {title}", "", KINDS[kind][0], edit, when)
    registry.window.add_submenu("Edit", "Colour", "mdi6.palette-outline", "element")
    for name, colour in {"No Colour": "", **TINTS}.items():
        action = registry.group("Colour").edit(
            name, "", "", partial(_colour, colour), lambda selection: selection.boxes
        )
        action.setIcon(icon("mdi6.circle", colour) if colour else icon("mdi6.circle-off-outline"))


def _turn_into(kind: StateKind, chart: Chart, selection: SelectionInfo) -> Chart:
    return change_kind(chart, selection.state, kind)


def _can_become(kind: StateKind, selection: SelectionInfo) -> bool:
    return selection.kind not in ("", kind) and (kind in ("state", "parallel") or not selection.parents)


def _colour(colour: str, chart: Chart, selection: SelectionInfo) -> Chart:
    return set_colour(chart, selection.boxes, colour)
