"""What is selected, sorted into what the commands ask about."""

from functools import cached_property

from model.chart import Bend, Chart
from model.edits.arrange import parent_of
from model.edits.states import can_hold
from model.edits.transitions import rivals_of


class Selection:
    """`only`, `state` or `arrow` is "" unless it is all that is selected."""

    def __init__(self, chart: Chart, ids: list[str]) -> None:
        self.chart, self.ids = chart, ids
        self.states = [key for key in ids if key in chart.states]
        self.boxes = [key for key in ids if key not in chart.transitions]
        self.only = ids[0] if len(ids) == 1 else ""
        self.state = self.only if self.states else ""
        self.arrow = "" if self.boxes else self.only
        self.kind = chart.states[self.state].kind if self.state else ""
        self.could_hold = bool(self.state) and can_hold(chart.states[self.state])
        self.could_leave = self.kind not in ("", "final")
        self.could_respond = self.kind in ("state", "parallel")
        self.scripted = self.could_respond or self.kind == "final"
        self.targets = chart.transitions[self.arrow].targets if self.arrow else ()
        self.source = chart.states.get(chart.transitions[self.arrow].source) if self.arrow else None
        self.home = (parent_of(chart, self.boxes[0]) or "") if self.boxes else ""
        """The state that the first box is inside."""
        self.parents = [key for key in self.states if chart.tree.children(key)]
        self.has_inside = bool(self.state and (self.parents or chart.states[self.state].link))
        self.collapsed = [key for key in self.parents if key in chart.boxes and chart.boxes[key].collapsed]
        plain = Bend()
        bends = {key: chart.bends.get(key, plain) for key in ids if key in chart.transitions}
        self.adjusted = [k for k, b in bends.items() if (b.points and not b.automatic) or b.label is not None]
        self.stubbed = [key for key, bend in bends.items() if bend.stubs]
        self.whole = [key for key, bend in bends.items() if not bend.stubs and chart.transitions[key].targets]

    @property
    def could_start(self) -> bool:
        if not self.state or self.chart.initial_of(self.home or None) == (self.state,):
            return False
        return not self.home or self.chart.states[self.home].kind != "parallel"

    @cached_property
    def rivals(self) -> list[str]:
        return rivals_of(self.chart, self.arrow) if self.arrow else []
