"""Facts about the selection that decide which commands are enabled."""

from functools import cached_property

from model.chart import Bend, Chart
from model.edits.arrange import is_collapsed, parent_of
from model.edits.states import ACTIVE_KINDS, can_hold
from model.edits.transitions import competing_transitions
from model.geometry.cards import can_draw_in_card
from model.geometry.scene_outline import has_branches


class SelectionInfo:
    """The selection by kind. `single`, `state` and `transition` are "" unless exactly one is selected."""

    def __init__(self, chart: Chart, ids: list[str]) -> None:
        self.chart, self.ids = chart, ids
        self.states = [key for key in ids if key in chart.states]
        self.boxes = [key for key in ids if key not in chart.transitions]
        self.single = ids[0] if len(ids) == 1 else ""
        self.state = self.single if self.states else ""
        self.transition = "" if self.boxes else self.single
        self.kind = chart.states[self.state].kind if self.state else ""
        self.can_have_children = bool(self.state) and can_hold(chart.states[self.state])
        self.can_be_source = self.kind not in ("", "final")
        self.can_have_handlers = self.kind in ACTIVE_KINDS
        self.has_scripts = self.can_have_handlers or self.kind == "final"
        self.targets = chart.transitions[self.transition].targets if self.transition else ()
        self.source = chart.states.get(chart.transitions[self.transition].source) if self.transition else None
        self.parent = (parent_of(chart, self.boxes[0]) or "") if self.boxes else ""
        """The state that the first box is inside."""
        self.parents = [key for key in self.states if chart.tree.children(key)]
        self.can_drill_down = bool(self.state and (self.parents or chart.states[self.state].link))
        self.foldable = self.parents + [
            key for key in self.states if has_branches(chart.states[key]) or chart.states[key].link
        ]
        self.collapsed = [key for key in self.foldable if is_collapsed(chart, key)]
        plain = Bend()
        bends = {key: chart.bends.get(key, plain) for key in ids if key in chart.transitions}
        self.adjusted = [k for k, b in bends.items() if (b.points and not b.automatic) or b.label is not None]
        self.stubbed = [key for key, bend in bends.items() if bend.stubs or bend.in_card]
        self.unstubbed = [
            key for key, bend in bends.items() if not bend.stubs and chart.transitions[key].targets
        ]
        self.outside_cards = [
            key
            for key, bend in bends.items()
            if not bend.in_card and can_draw_in_card(chart, chart.transitions[key])
        ]

    @property
    def can_be_initial(self) -> bool:
        if not self.state or self.chart.initial_of(self.parent or None) == (self.state,):
            return False
        return not self.parent or self.chart.states[self.parent].kind != "parallel"

    @cached_property
    def competing(self) -> list[str]:
        return competing_transitions(self.chart, self.transition) if self.transition else []
