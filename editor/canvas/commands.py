"""The canvas's commands: their menus, their keys, and when each applies."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction

from editor.canvas.clipboard import Clipboard
from editor.canvas.in_place import InPlace
from editor.canvas.keys import Keys
from editor.canvas.making import Making
from editor.canvas.view import CanvasView
from editor.canvas.viewport import ZOOM_STEP
from editor.icons import icon
from editor.widgets.kinds import KINDS
from editor.window import MainWindow
from model.canvas.choice import Choice
from model.chart import Chart, StateKind
from model.edits import arrange, grouping, states, transitions

When = Callable[[Choice], object]
INSERTS: dict[StateKind, tuple[str, str]] = {
    "state": ("State", "N"),
    "decision": ("Decision", "D"),
    "parallel": ("Parallel State", "P"),
    "final": ("Ending", "E"),
    "history": ("History", "H"),
    "deep_history": ("Deep History", "Shift+H"),
}
COLOURS = {
    "Red": "#e5484d",
    "Orange": "#f08c2e",
    "Yellow": "#e3b810",
    "Green": "#30a46c",
    "Teal": "#12a5b0",
    "Blue": "#3e7bfa",
    "Purple": "#9a5cd0",
    "Pink": "#e0569f",
}
_EDGE_ICONS = (
    "horizontal-left",
    "horizontal-center",
    "horizontal-right",
    "vertical-top",
    "vertical-center",
    "vertical-bottom",
)


class Commands:
    def __init__(
        self,
        window: MainWindow,
        view: CanvasView,
        making: Making,
        typing: InPlace,
        keys: Keys,
        board: Clipboard,
    ) -> None:
        self._window, self._view = window, view
        self._conditions: list[tuple[QAction, When]] = []
        self._add_editing(board, typing, keys)
        self._add_inserting(making, keys)
        self._add_arranging(keys)
        self._add_arrows(keys)
        self._add_viewing()
        view.shown.connect(self._enable)
        view.workspace.selection_changed.connect(self._enable)
        self._enable()

    @property
    def choice(self) -> Choice:
        return Choice(self._view.document.chart, self._view.chosen)

    def _enable(self) -> None:
        choice = self.choice
        for action, when in self._conditions:
            action.setEnabled(bool(when(choice)))

    def _add(
        self,
        place: str,
        title: str,
        run: Callable[[], object],
        keys: str = "",
        sign: str = "",
        when: When | None = None,
    ) -> QAction:
        """`place` is "Menu/group". Keys that a list or a field would want work only on the canvas."""

        def guarded() -> None:
            # Typing that ends as the command starts may have changed what it applies to.
            if when is None or when(self.choice):
                run()

        menu, _, group = place.partition("/")
        action = self._window.add_command(menu, title, guarded, keys, sign and f"mdi6.{sign}", group)
        if keys and (not keys.startswith("Ctrl") or menu == "Edit" or keys in ("Ctrl+Up", "Ctrl+Down")):
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            self._view.addAction(action)
        if when:
            self._conditions.append((action, when))
        return action

    def _add_edit(
        self,
        place: str,
        title: str,
        edit: Callable[[Chart, Choice], Any],
        when: When,
        keys: str = "",
        sign: str = "",
    ) -> QAction:
        return self._add(
            place, title, lambda: self._view.attempt(title, lambda c: edit(c, self.choice)), keys, sign, when
        )

    def _add_editing(self, board: Clipboard, typing: InPlace, keys: Keys) -> None:
        view, add = self._view, self._add
        add("Edit/clipboard", "Cut", board.cut, "Ctrl+X", "content-cut", lambda c: c.ids)
        add("Edit/clipboard", "Copy", board.copy, "Ctrl+C", "content-copy", lambda c: c.ids)
        add("Edit/clipboard", "Paste", board.paste, "Ctrl+V", "content-paste")
        add("Edit/clipboard", "Duplicate", board.duplicate, "Ctrl+D", "content-duplicate", lambda c: c.ids)
        add("Edit/clipboard", "Delete", board.delete, "Del; Backspace", "trash-can-outline", lambda c: c.ids)
        add("Edit/selection", "Select All", view.select_all, "Ctrl+A", "select-all")
        add("Edit/selection", "Select Next Arrow", keys.next_arrow, "A", "", lambda c: c.state or c.arrow)
        add(
            "Edit/typing",
            "Edit in Place",
            lambda: typing.begin(view.chosen[0]),
            "Return; Enter; F2",
            "form-textbox",
            lambda c: len(c.ids) == 1,
        )
        add(
            "Edit/typing",
            "Write Lines",
            lambda: typing.begin(view.chosen[0], "enter"),
            "L",
            "message-text-outline",
            lambda c: c.kind in ("state", "parallel", "final"),
        )
        self._add_edit(
            "Edit/typing",
            "Start Here",
            lambda chart, c: states.set_initial(chart, c.state),
            lambda c: c.could_start,
            "S",
            "ray-start-arrow",
        )
        self._window.add_submenu("Edit", "Turn Into", group="typing")
        for kind, (title, _) in INSERTS.items():
            self._add_edit(
                "Turn Into",
                f"Turn into {title}",
                partial(_turn_into, kind),
                partial(_could_become, kind),
                sign=KINDS[kind][0],
            ).setText(title)
        self._window.add_submenu("Edit", "Colour", "mdi6.palette-outline", "typing")
        for name, colour in {"No Colour": "", **COLOURS}.items():
            action = self._add_edit("Colour", name, partial(_colour, colour), lambda c: c.boxes)
            action.setIcon(icon("mdi6.circle", colour) if colour else icon("mdi6.circle-off-outline"))

    def _add_inserting(self, making: Making, keys: Keys) -> None:
        add = self._add
        for kind, (title, key) in INSERTS.items():
            add("Insert/states", f"Add {title}", partial(making.state, kind), key, KINDS[kind][0])
        add("Insert/states", "Add Note", making.sticky, "T", KINDS["sticky"][0])
        add(
            "Insert/from",
            "Add State Inside",
            lambda: making.child(self.choice.state),
            "Shift+N",
            KINDS["nested"][0],
            lambda c: c.could_hold,
        )
        add(
            "Insert/from",
            "Add Next State",
            lambda: making.next_state(self.choice.state),
            "",
            "arrow-right-box",
            lambda c: c.could_leave,
        ).setText("Add Next State\tTab")
        add(
            "Insert/from",
            "Add Arrow To…",
            lambda: keys.connect_state(self.choice.state),
            "C",
            "arrow-top-right",
            lambda c: c.could_leave,
        )
        add(
            "Insert/from",
            "Add Response That Stays",
            lambda: making.arrow(self.choice.state, []),
            "R",
            "lightning-bolt-outline",
            lambda c: c.kind in ("state", "parallel"),
        )

    def _add_arranging(self, keys: Keys) -> None:
        add = self._add_edit
        add(
            "Arrange/nesting",
            "Group",
            lambda chart, c: grouping.group(chart, c.boxes),
            lambda c: c.states,
            "Ctrl+G",
            "group",
        )
        add(
            "Arrange/nesting", "Ungroup", _ungroup, lambda c: c.state and c.parents, "Ctrl+Shift+G", "ungroup"
        )
        add(
            "Arrange/nesting",
            "Make Parallel",
            lambda chart, c: grouping.make_parallel(chart, c.boxes),
            lambda c: len(c.states) > 1 or (c.kind == "state" and c.parents),
            "Shift+P",
            KINDS["parallel"][0],
        )
        self._add("Arrange/nesting", "Move Into…", keys.move_into, "M", "", lambda c: c.boxes)
        add("Arrange/nesting", "Move Out", _move_out, lambda c: c.home, "Shift+M")
        self._window.add_submenu("Arrange", "Align", "mdi6.align-horizontal-left", "boxes")
        for edge, sign in zip(get_args(arrange.Edge), _EDGE_ICONS, strict=True):
            add(
                "Align/edges",
                f"Align {edge.title()}",
                partial(_align, edge),
                lambda c: len(c.boxes) > 1,
                sign=f"align-{sign}",
            )
        for way, sign in (("Across", "horizontal"), ("Down", "vertical")):
            add(
                "Align/gaps",
                f"Distribute {way}",
                partial(_distribute, way == "Across"),
                lambda c: len(c.boxes) > 2,
                sign=f"distribute-{sign}-center",
            )
        add(
            "Arrange/boxes",
            "Shrink to Fit",
            lambda chart, c: arrange.shrink_to_fit(chart, c.states),
            lambda c: c.states,
            "",
            "arrow-collapse-all",
        )
        add(
            "Arrange/boxes",
            "Collapse",
            lambda chart, c: arrange.set_collapsed(chart, c.parents, True),
            lambda c: len(c.collapsed) < len(c.parents),
            "-",
            "unfold-less-horizontal",
        )
        add(
            "Arrange/boxes",
            "Expand",
            lambda chart, c: arrange.set_collapsed(chart, c.collapsed, False),
            lambda c: c.collapsed,
            "+; =",
            "unfold-more-horizontal",
        )

    def _add_arrows(self, keys: Keys) -> None:
        add = self._add_edit
        self._window.add_submenu("Arrange", "Arrow", "mdi6.arrow-top-right", "boxes")
        add(
            "Arrow/order",
            "Try Earlier",
            lambda chart, c: transitions.promote(chart, c.arrow, 1),
            lambda c: c.rivals[:1] not in ([], [c.arrow]),
            "[",
            "chevron-up",
        )
        add(
            "Arrow/order",
            "Try Later",
            lambda chart, c: transitions.promote(chart, c.arrow, -1),
            lambda c: c.rivals[-1:] not in ([], [c.arrow]),
            "]",
            "chevron-down",
        )
        add(
            "Arrow/order",
            "Lift to Parent",
            lambda chart, c: grouping.lift_transition(chart, c.arrow),
            lambda c: c.arrow and c.source,
            "U",
            "arrow-expand-up",
        )
        self._add(
            "Arrow/ends",
            "Point At…",
            lambda: keys.retarget(self.choice.arrow),
            "Shift+C",
            "",
            lambda c: c.arrow,
        )
        self._add(
            "Arrow/ends",
            "Fork To…",
            lambda: keys.retarget(self.choice.arrow, forking=True),
            "F",
            "source-fork",
            lambda c: c.targets,
        )
        add(
            "Arrow/ends",
            "Drop Last Target",
            lambda chart, c: transitions.reconnect(chart, c.arrow, targets=c.targets[:-1]),
            lambda c: c.targets,
        )
        add(
            "Arrow/shape",
            "Reset Bends and Label",
            lambda chart, c: transitions.straighten(chart, c.adjusted),
            lambda c: c.adjusted,
            "0",
            "vector-line",
        )
        add(
            "Arrow/shape",
            "Show as Stubs",
            lambda chart, c: transitions.set_stubs(chart, c.whole, True),
            lambda c: c.whole,
            sign="arrow-collapse-horizontal",
        )
        add(
            "Arrow/shape",
            "Show Whole Arrow",
            lambda chart, c: transitions.set_stubs(chart, c.stubbed, False),
            lambda c: c.stubbed,
            sign="arrow-expand-horizontal",
        )

    def _add_viewing(self) -> None:
        view, add = self._view, self._add
        add("View/zoom", "Zoom In", partial(view.zoom_by, ZOOM_STEP), "Ctrl++; Ctrl+=", "plus")
        add("View/zoom", "Zoom Out", partial(view.zoom_by, 1 / ZOOM_STEP), "Ctrl+-", "minus")
        add("View/zoom", "Actual Size", partial(view.zoom_to, 1), "Ctrl+0")
        add("View/zoom", "Zoom to Fit", view.zoom_to_fit, "Ctrl+1", "fit-to-screen-outline")
        add(
            "View/zoom",
            "Zoom to Selection",
            view.zoom_to_selection,
            "Ctrl+2",
            "selection-search",
            lambda c: c.ids,
        )
        add(
            "View/drill",
            "Go Inside",
            lambda: view.open_state(self.choice.state),
            "Ctrl+Down",
            "location-enter",
            lambda c: c.state and (c.parents or c.chart.states[c.state].link),
        )
        add("View/drill", "Go Out", view.go_out, "Ctrl+Up", "location-exit", lambda _: view.scene.root)


def _turn_into(kind: StateKind, chart: Chart, choice: Choice) -> Chart:
    return arrange.change_kind(chart, choice.state, kind)


def _could_become(kind: StateKind, choice: Choice) -> bool:
    return choice.kind not in ("", kind) and (kind in ("state", "parallel") or not choice.parents)


def _colour(colour: str, chart: Chart, choice: Choice) -> Chart:
    return states.set_colour(chart, choice.boxes, colour)


def _ungroup(chart: Chart, choice: Choice) -> tuple[Chart, list[str]]:
    return grouping.ungroup(chart, choice.state), list(chart.tree.children(choice.state))


def _move_out(chart: Chart, choice: Choice) -> Chart:
    return arrange.move_into(chart, choice.boxes, chart.states[choice.home].parent)


def _align(edge: arrange.Edge, chart: Chart, choice: Choice) -> Chart:
    return arrange.align(chart, choice.boxes, edge)


def _distribute(across: bool, chart: Chart, choice: Choice) -> Chart:
    return arrange.distribute(chart, choice.boxes, across)
