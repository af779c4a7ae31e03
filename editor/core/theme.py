"""One set of colour and spacing tokens for the widgets and the canvas, light and dark."""

from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QObject, Signal

SPACE = 8
RADIUS = 8
TINTS = {
    "Red": "#e5484d",
    "Orange": "#f08c2e",
    "Yellow": "#e3b810",
    "Green": "#30a46c",
    "Teal": "#12a5b0",
    "Blue": "#3e7bfa",
    "Purple": "#9a5cd0",
    "Pink": "#e0569f",
}
"""The colours offered for states, notes and speakers."""


@dataclass(frozen=True)
class Colours:
    canvas: str
    panel: str
    card: str
    nested: str
    border: str
    text: str
    muted: str
    arrow: str
    accent: str
    active: str
    event: str
    timer: str
    choice: str
    error: str
    warning: str
    faint: str
    """Text and icons that are disabled."""
    hover: str
    selected: str
    """The background of a selected row."""
    field: str
    """The background of something to type in."""
    on_accent: str
    line: str
    """Between parts of the window: quieter than `border`."""


LIGHT = Colours(
    canvas="#f4f5f8", panel="#fbfbfd", card="#ffffff", nested="#e9ecf4", border="#cdd2de", text="#1d2330",
    muted="#5f687c", arrow="#788299", accent="#3d63dd", active="#11804a", event="#2f5bd0", timer="#a15c00",
    choice="#8a3fc4", error="#cc2f3c", warning="#9a6100", faint="#a3aabb", hover="#eceef4",
    selected="#dde5fc", field="#ffffff", on_accent="#ffffff", line="#e0e3eb",
)  # fmt: skip
DARK = Colours(
    canvas="#15171d", panel="#1c1f27", card="#2a2e3a", nested="#1f232d", border="#3d4354", text="#e7eaf2",
    muted="#9ba4b8", arrow="#8790a6", accent="#7c9bff", active="#43cf8b", event="#8fadff", timer="#f0b35a",
    choice="#cf9bf7", error="#ff7b84", warning="#f0b35a", faint="#5d657a", hover="#282c38",
    selected="#2e3a5e", field="#14161c", on_accent="#10131a", line="#2e3340",
)  # fmt: skip


class Theme(QObject):
    changed = Signal()
    colours = LIGHT

    def use(self, colours: Colours) -> None:
        if colours is not self.colours:
            self.colours = colours
            self.changed.emit()


@cache
def theme() -> Theme:
    return Theme()
