"""The pictures that a run's stage directions and expressions have put on the screen."""

from collections.abc import Iterable
from typing import NamedTuple

from model.engine.facade.cues import Cue, Direction, Line
from model.project.renpy_assets import speaker_tag


class Figure(NamedTuple):
    name: str
    attributes: tuple[str, ...] = ()
    place: str = ""


class Scenery(NamedTuple):
    backdrop: tuple[str, ...] = ()
    """The words of the background's name."""
    shown: tuple[Figure, ...] = ()
    speaker: Figure | None = None
    """Who spoke last, with the expression that they last had."""

    @property
    def figures(self) -> tuple[Figure, ...]:
        """Those that directions have shown. If there are none, the speaker stands in as a portrait."""
        return self.shown or ((self.speaker,) if self.speaker else ())

    def after(self, cues: Iterable[Cue]) -> "Scenery":
        scenery = self
        for cue in cues:
            if isinstance(cue, Direction):
                scenery = scenery._after_direction(cue)
            elif isinstance(cue, Line) and cue.speaker:
                scenery = scenery._after_line(speaker_tag(cue.speaker), cue.expression)
        return self if scenery == self else scenery

    def _after_direction(self, cue: Direction) -> "Scenery":
        name = (cue.subject or "").lower()
        if cue.name == "background":
            return Scenery((cue.subject or "", *cue.attributes))
        others = tuple(each for each in self.shown if each.name != name)
        if cue.name == "hide":
            return Scenery(self.backdrop, others)
        if cue.name == "show":
            old = self._figure(name)
            figure = Figure(name, cue.attributes or old.attributes, cue.place or old.place)
            return self._replace(shown=(*others, figure))
        return self

    def _after_line(self, name: str, expression: str | None) -> "Scenery":
        figure = self._figure(name)
        if expression:
            figure = figure._replace(attributes=tuple(expression.split()))
        return Scenery(self.backdrop, tuple(figure if x.name == name else x for x in self.shown), figure)

    def _figure(self, name: str) -> Figure:
        return next((x for x in (*self.shown, self.speaker) if x and x.name == name), Figure(name))
