"""The drawings of the charts that links stand for, to be shown inside the linking states."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from pathlib import Path

from editor.canvas.scene.scene import Scene
from model.errors import InputError
from model.project.context import NO_CONTEXT, ChartContext

_MOST_ROUTED = 60
"""A chart with more transitions is too small inside a state for careful routes to be worth the wait."""


@dataclass(frozen=True)
class LinkedScenes:
    context: ChartContext = NO_CONTEXT
    chain: tuple[Path, ...] = ()
    """The linked charts that are being drawn already, outermost first."""
    scenes: dict[Path, Scene] = field(default_factory=dict)

    def open(self, link: str) -> tuple[Scene, LinkedScenes] | None:
        """The chart's scene, and what opens its own links. None if it is missing, or is inside itself."""
        source = self.chain[-1] if self.chain else self.context.real_path
        try:
            target = self.context.target(link, source or Path())
            chart = self.context.linked_chart(target)
        except InputError:
            return None
        if target in (self.context.real_path, *self.chain):
            return None
        if target not in self.scenes:
            scene = self.scenes[target] = Scene()
            scene.show(chart)
            if len(chart.transitions) <= _MOST_ROUTED:
                scene.finish()
        return self.scenes[target], replace(self, chain=(*self.chain, target))
