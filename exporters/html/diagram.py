"""Draws a chart as SVG, with each state and arrow marked by its id so that the page can light it."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, tostring

from model.chart import Chart, State
from model.geometry.cards import (
    BRANCH_INDENT,
    INITIAL_ROOM,
    INSET,
    PILL_INSET,
    PILL_MARGIN,
    ROW_HEIGHT,
    ROWS_TOP,
    TITLE_HEIGHT,
    Card,
    Pill,
    TextRow,
)
from model.geometry.drawing import Drawing
from model.geometry.provisional import unplaced
from model.geometry.routes import Route
from model.geometry.shapes import Point, Rect
from model.layout.worker import LayoutRequest, run_in_worker

MOST_STATES = 1000
_HISTORY_MARKS = {"history": "H", "deep_history": "H*"}


def diagram_of(chart: Chart) -> str:
    """Sticky notes are the designer's own, so they are left out."""
    chart = chart.but(stickies={})
    drawing = Drawing()
    drawing.update(run_in_worker(chart, LayoutRequest(relayout=False)) if unplaced(chart) else chart)
    drawing.finish()
    routes = [(key, drawing.routes[key]) for key in chart.transitions if key in drawing.routes]
    areas = [*drawing.rects.values(), *(area for _, route in routes for area in _areas(route))]
    bounds = Rect.holding(areas or [Rect(0, 0, 0, 0)]).grown(INITIAL_ROOM + INSET)
    svg = Element("svg", viewBox=" ".join(map(_number, (*bounds[:2], bounds.width, bounds.height))))
    head = _add(svg, "marker", id="head", viewBox="0 0 8 8", refX=8, refY=4, markerWidth=6, markerHeight=6)
    head.set("orient", "auto")
    _add(head, "path", d="M0 0L8 4L0 8z")
    initial = {each for key in (None, *chart.states) for each in chart.initial_of(key)}
    for key in sorted(drawing.cards, key=lambda each: (len(chart.tree.ancestors(each)), each)):
        _add_state(svg, chart.states[key], drawing.rects[key], drawing.cards[key], key in initial)
    for key, route in routes:
        group = SubElement(svg, "g", {"class": "arrow", "data-id": key})
        for line in route.lines:
            _add(group, "polyline", points=_points(line))
    for key, route in routes:
        group = SubElement(svg, "g", {"class": "label", "data-id": key})
        for pill, rect in ((route.pill, route.label), *route.tags):
            if rect and pill.rows:
                _add_pill(group, pill, rect)
    return tostring(svg, encoding="unicode")


def _areas(route: Route) -> list[Rect]:
    labels = [route.label] if route.label else []
    return [*map(Rect.around, route.lines), *labels, *(rect for _, rect in route.tags)]


def _add_state(svg: Element, state: State, rect: Rect, card: Card, is_initial: bool) -> None:
    group = SubElement(svg, "g", {"class": f"state {state.kind}", "data-id": state.id})
    x, y = rect.centre
    if state.kind in _HISTORY_MARKS:
        _add(group, "circle", cx=x, cy=y, r=rect.width / 2)
        _add_text(group, _HISTORY_MARKS[state.kind], "name centred", x, y)
    elif state.kind == "decision":
        _add(
            group,
            "polygon",
            points=_points([(x, rect.top), (rect.right, y), (x, rect.bottom), (rect.left, y)]),
        )
        _add_text(group, card.title, "name centred", x, y)
    else:
        y = rect.top + TITLE_HEIGHT / 2
        _add_rect(group, rect)
        _add_text(group, card.title, "name", rect.left + INSET, y)
        _add_rows(group, card.rows, rect.left + INSET, rect.top + ROWS_TOP)
    if is_initial:
        marker = SubElement(group, "g", {"class": "arrow"})
        _add(marker, "circle", cx=rect.left - INITIAL_ROOM + 4, cy=y, r=4)
        _add(marker, "polyline", points=_points([(rect.left - INITIAL_ROOM + 4, y), (rect.left, y)]))


def _add_pill(group: Element, pill: Pill, rect: Rect) -> None:
    _add_rect(group, rect)
    _add_rows(group, pill.rows, rect.left + PILL_INSET, rect.top + PILL_MARGIN)


def _add_rows(group: Element, rows: Iterable[TextRow], left: float, top: float) -> None:
    for number, row in enumerate(rows):
        _add_text(
            group, row.text, row.kind, left + row.depth * BRANCH_INDENT, top + (number + 0.5) * ROW_HEIGHT
        )


def _add_rect(group: Element, rect: Rect) -> None:
    _add(group, "rect", x=rect.left, y=rect.top, width=rect.width, height=rect.height, rx=8)


def _add_text(group: Element, text: str, kind: str, x: float, y: float) -> None:
    _add(group, "text", x=x, y=y, **{"class": kind}).text = text


def _add(parent: Element, tag: str, **attributes: str | float) -> Element:
    return SubElement(
        parent, tag, {k: v if isinstance(v, str) else _number(v) for k, v in attributes.items()}
    )


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{_number(x)},{_number(y)}" for x, y in points)


def _number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")
