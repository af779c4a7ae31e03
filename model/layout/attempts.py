"""Lays a chart out in a few ways, routes each, and keeps the one that is clearest on the screen."""

from collections.abc import Collection, Iterable, Mapping
from math import inf
from typing import NamedTuple

from model.chart import Box, Chart
from model.edits.arrange import grow_parents, make_room, parent_of, rect_of
from model.geometry.cards import is_in_card
from model.geometry.provisional import unplaced
from model.geometry.scene_outline import with_jumps
from model.geometry.shapes import Rect
from model.layout.blocks import TARGET_ASPECT, Screen
from model.layout.bundling import with_arrows_bundled
from model.layout.nesting import NestedLayout
from model.layout.siblings import LayoutVariant
from model.layout.sketch import BEND_COST, CROSSING_COST
from model.layout.stored_routes import RoutedChart, with_routes

_SCREEN_HEIGHT = 600
"""A drawing this high is easy to read whole on a laptop, so a smaller one is no better."""
_SCREEN_ASPECTS = (0.7, 1.0, 1.3, 1.6, 2.0, 2.4)
"""A view counts as the nearest of these, so that nudging a panel does not change the layout."""
_BYSTANDER_SHARE = 0.05
"""How much a state that stays where it is adds to a chart's size."""
_FLAWLESS_BONUS = 0.1
"""A drawing with no defect at all is worth being about this much larger."""
_VARIANTS = (
    LayoutVariant(),
    LayoutVariant(compact=True),
    LayoutVariant(compact=True, refine=True),
    LayoutVariant(alternative_order=True, compact=True),
    LayoutVariant(alternative_order=True, compact=True, refine=True),
)
_REMEDIES = (
    LayoutVariant(alternative_order=True),
    LayoutVariant(reverse_edges=True),
    LayoutVariant(alternative_order=True, reverse_edges=True),
    LayoutVariant(compact=True, thorough=True),
)
"""These are tried only while the smallest layout so far has a defect."""
_ALL_ATTEMPTS = len(_VARIANTS) + len(_REMEDIES)
_ATTEMPTS_BY_SIZE = ((26, _ALL_ATTEMPTS), (44, len(_VARIANTS)), (80, 2), (inf, 1))
"""A larger chart has time for fewer."""


class _Attempt(NamedTuple):
    chart: Chart
    cost: float
    size_cost: float
    has_defects: bool
    fits: bool


def lay_out(
    chart: Chart, within: str | None = None, aspect: float = TARGET_ASPECT, attempts: int = _ALL_ATTEMPTS
) -> Chart:
    """Lays out the whole chart, or the contents of one state, and routes the transitions there.

    `aspect` is the width of the view to fill, over its height, and `attempts` the most ways to try. Manual
    bends and label positions there are reset. Outside, only what the state grows over moves aside.
    """
    movable = set(chart.tree.descendants(within))
    movable |= {
        key for key, note in chart.stickies.items() if within is None or note.parent in {within, *movable}
    }
    return _lay_out_movable(chart, movable | unplaced(chart), movable, aspect, attempts)


def place_missing(chart: Chart, aspect: float = TARGET_ASPECT) -> Chart:
    """Gives a box to each state and sticky that has none, below the siblings that do."""
    return _lay_out_movable(chart, unplaced(chart), set(), aspect, _ALL_ATTEMPTS)


def _lay_out_movable(
    chart: Chart, movable: set[str], straighten: Collection[str], aspect: float, attempts: int
) -> Chart:
    """Jumps out of scenes count as arrows, but their routes are not stored."""
    if not movable:
        return chart
    drawn = with_jumps(with_arrows_bundled(chart, movable))
    arrows = sum(
        each.source in movable and not is_in_card(drawn, each) for each in drawn.transitions.values()
    )
    screen = Screen(min(_SCREEN_ASPECTS, key=lambda each: abs(each - aspect)), arrows, _SCREEN_HEIGHT)
    size = max(len(movable), arrows / 2) + _BYSTANDER_SHARE * (len(chart.states) - len(movable))
    count = min(attempts, next(most for largest, most in _ATTEMPTS_BY_SIZE if size <= largest))
    judged: list[_Attempt] = []
    tried: list[dict[str, Box]] = []
    aims: dict[str | None, float] = {}
    for variant in (*_VARIANTS, *_REMEDIES)[:count]:
        if judged and not _is_worth_trying(variant, judged):
            break
        nesting = NestedLayout(drawn, movable, screen, variant, aims if variant.refine else {})
        aims = nesting.better_aims()
        if (boxes := nesting.boxes()) not in tried:
            tried.append(boxes)
            placed = _with_boxes(drawn, boxes, nesting.resized)
            routed = with_routes(placed, movable, straighten, nesting.sketched_lines(), chart.transitions)
            if count == 1:
                return routed.chart.but(transitions=chart.transitions)
            judged.append(_judge(routed, movable, screen))
    return min(judged, key=lambda each: each.cost).chart.but(transitions=chart.transitions)


def _is_worth_trying(variant: LayoutVariant, judged: list[_Attempt]) -> bool:
    if any(each.fits and not each.has_defects for each in judged):
        return False
    return variant in _VARIANTS or min(judged, key=lambda each: each.size_cost).has_defects


def _with_boxes(chart: Chart, boxes: Mapping[str, Box], resized: Iterable[str]) -> Chart:
    """The neighbours of the `resized` states make room for them."""
    placed = chart.place(boxes)
    for key in resized:
        placed, pushed = make_room(placed.place({key: chart.boxes[key]}), placed, key)
        placed = grow_parents(placed, [key, *pushed])
    return placed


def _judge(routed: RoutedChart, movable: set[str], screen: Screen) -> _Attempt:
    chart, routing = routed
    bounds = Rect.holding(rect_of(chart, key) for key in movable if parent_of(chart, key) not in movable)
    size, defects = (bounds.width, bounds.height), routing.count_defects()
    cost = CROSSING_COST * defects + BEND_COST * routing.count_bends() + screen.cost(*size)
    cost += _FLAWLESS_BONUS * screen.weight if defects else 0
    return _Attempt(chart, cost, screen.cost(*size), bool(defects), screen.shows(*size))
