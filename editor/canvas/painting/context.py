"""The paint context: the theme, zoom, selection and marks, and what they show."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import NamedTuple

from editor.canvas.painting.styles import mix
from editor.canvas.scene.detail_levels import MIN_CARD_LABEL_ZOOM, MIN_LABEL_ZOOM, MIN_TEXT_ZOOM
from editor.canvas.scene.linked_scenes import LinkedScenes
from editor.canvas.scene.scene import Direction, Scene
from editor.core.document import Mark, MarkKind
from editor.core.theme import TINTS, Colours
from model.geometry.shapes import Rect

_ARRIVING_TINT = TINTS["Pink"]
"""No mark has this colour."""
_EVERYWHERE = Rect(-inf, -inf, inf, inf)


class Emphasis(NamedTuple):
    """How a mark recolours the element itself. `token` is a field of `Colours`."""

    token: str
    tint: float
    glow: bool = False
    dashed: bool = False
    line_width: float = 1.7

    def deepened(self, strength: float) -> "Emphasis":
        """The line thickens with the tint, so that the difference is not in colour alone."""
        return self._replace(tint=self.tint + 0.3 * strength, line_width=self.line_width + 2.2 * strength)


# The first that an element has is the one that shows.
EMPHASES: dict[MarkKind, Emphasis] = {
    "taken": Emphasis("active", 0.16, glow=True),
    "active": Emphasis("active", 0.13, glow=True),
    "found": Emphasis("timer", 0.2, glow=True),
    "removed": Emphasis("error", 0.1, dashed=True),
    "added": Emphasis("active", 0.14),
    "changed": Emphasis("warning", 0.14),
    "used": Emphasis("timer", 0.04, line_width=1.4),
    "unused": Emphasis("faint", 0, dashed=True, line_width=1.2),
    "enabled": Emphasis("active", 0.04, dashed=True),
    "uncovered": Emphasis("error", 0.07, dashed=True),
    "covered": Emphasis("active", 0.07),
}


@dataclass
class PaintContext:
    scene: Scene
    colours: Colours
    zoom: float = 1.0
    selected: Collection[str] = ()
    marks_of: Callable[[str], Sequence[Mark]] = lambda _: ()
    interactive: bool = True
    """False in pictures, which leave out what is only there to be clicked."""
    area: Rect = _EVERYWHERE
    """The clip area. Painting outside it may be skipped."""
    linked: LinkedScenes = field(default_factory=LinkedScenes)

    @property
    def shows_text(self) -> bool:
        return self.zoom >= MIN_TEXT_ZOOM

    @property
    def shows_labels(self) -> bool:
        return self.zoom >= MIN_LABEL_ZOOM

    @property
    def shows_labels_in_cards(self) -> bool:
        return self.zoom >= MIN_CARD_LABEL_ZOOM

    @cached_property
    def speaker_colours(self) -> dict[str, str]:
        return {each.name: each.colour for each in self.scene.shown.speakers.values() if each.colour}

    @cached_property
    def selection_arrows(self) -> dict[str, Direction]:
        return self.scene.arrows_of_selection(self.selected)

    def direction_colour(self, key: str) -> str:
        """The colour of an arrow that leaves or reaches the selected state, and otherwise empty."""
        if not (direction := self.selection_arrows.get(key)):
            return ""
        return self.colours.accent if direction == "leaving" else mix(_ARRIVING_TINT, self.colours.text, 0.15)

    def colour(self, token: str) -> str:
        return str(getattr(self.colours, token))

    def emphasis_of(self, key: str) -> Emphasis | None:
        if not (marks := self.marks_of(key)):
            return None
        strengths = {mark.kind: mark.strength for mark in marks}
        kind = next((each for each in EMPHASES if each in strengths), None)
        return EMPHASES[kind].deepened(strengths[kind]) if kind else None

    def highlight_of(self, key: str) -> str:
        """The one colour that stands for an element's selection or marks where there is room for no more."""
        if key in self.selected:
            return self.colours.accent
        if emphasis := self.emphasis_of(key):
            return self.colour(emphasis.token)
        problems = (mark.kind for mark in self.marks_of(key) if mark.kind in ("error", "warning"))
        return self.direction_colour(key) or next(map(self.colour, problems), "")

    def width(self, width: float) -> float:
        """A line's width, thickened when zoomed out so that it does not fade away."""
        return width if self.zoom >= 0.75 else round(width * 0.75 / self.zoom, 1)
