"""How other features reach the writing view, which lies in a layer above them: `workspace.writing`.

The view's margin shows the marks that `Document.set_marks` puts on line ids: `breakpoint`, `covered`,
`uncovered`, `used`, `unused`, `added` and `changed`.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal


class ScriptPlace(NamedTuple):
    """A place in a script of the current chart. Numbers and columns count from 0, in characters."""

    element: str
    slot: str = ""
    """Empty for the script that holds `line`, or else the element's main script."""
    line: str = ""
    """A line's id. It counts for more than `number`."""
    number: int | None = None
    columns: tuple[int, int] | None = None
    """What is selected in the line."""


class QuickFix(NamedTuple):
    title: str
    replacement: str | None = None
    """What takes the place of the underlined text."""
    run: Callable[[], object] | None = None
    """Anything else that the fix does."""


class Annotation(NamedTuple):
    """An underline in one line, with the fixes for its context menu."""

    start: int
    end: int
    message: str
    fixes: Callable[[], Iterable[QuickFix]] = tuple
    colour: str = "accent"
    """The name of one of the theme's colours."""


class LineBadge(NamedTuple):
    """An icon in the margin, in a column that is there only while some line has one."""

    icon: str
    colour: str
    tip: str


PasteFilter = Callable[[str, str, ScriptPlace], str]
"""From the pasted text, the text of the line before the cursor and the place, to the text to insert."""
Annotator = Callable[[str], Iterable[Annotation]]
"""From one line's text to its underlines. It is asked only about lines in sight, as they change."""


class WritingLink(QObject):
    open_requested = Signal(object)
    """A `ScriptPlace`."""
    current_line_changed = Signal()
    margin_clicked = Signal(object)
    """The `ScriptPlace` of a line with an id, whose breakpoint margin was clicked."""
    context_menu_opening = Signal(object, object)
    """A `QMenu` about to open in the text, and the `ScriptPlace` under the pointer. Features add to it."""
    annotations_changed = Signal()
    """Emit it when an annotator would now answer differently."""
    badges_changed = Signal()
    badge_clicked = Signal(str)
    """The line's id."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.current_line = ""
        """The id of the line that a simulation is on."""
        self.paste_filters: list[PasteFilter] = []
        """Not applied to text that was copied in the writing view itself."""
        self.annotators: list[Annotator] = []
        self.badges: Mapping[str, LineBadge] = {}
        self.cursor: Callable[[], ScriptPlace | None] = lambda: None
        """Where the text cursor is, or None while the view is closed. Typed text is put in the chart first.

        On a line that has no id, `line` is that of the next line that has one, if any.
        """

    def open(self, element: str, line: str = "", slot: str = "") -> None:
        """Opens a script of a state or arrow, and gives it the keyboard."""
        self.open_requested.emit(ScriptPlace(element, slot, line))

    def open_line(self, line: str) -> None:
        """Opens whichever script holds this line id. Nothing happens if none does."""
        self.open_requested.emit(ScriptPlace("", line=line))

    def select(self, element: str, slot: str, number: int, start: int, end: int) -> None:
        """Opens a script and selects part of one line, such as a match or a mistake."""
        self.open_requested.emit(ScriptPlace(element, slot, number=number, columns=(start, end)))

    def show_badges(self, badges: Mapping[str, LineBadge]) -> None:
        """By line id."""
        if badges != self.badges:
            self.badges = badges
            self.badges_changed.emit()

    def follow(self, line: str) -> None:
        """Highlights the line that a simulation is on, or none for "".

        An open view scrolls to it, in whichever scene it is, unless the writer is typing there.
        """
        if line != self.current_line:
            self.current_line = line
            self.current_line_changed.emit()
