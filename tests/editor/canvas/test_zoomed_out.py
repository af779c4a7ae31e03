from functools import cache
from itertools import combinations
from typing import NamedTuple

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from editor.canvas.painting.context import PaintContext
from editor.canvas.painting.layers import paint_elements
from editor.canvas.scene.camera import Camera
from editor.canvas.scene.scene import Scene
from editor.core.document import Document, Mark
from editor.core.theme import LIGHT
from model.edits.arrange import shift
from model.edits.transitions import show_in_cards
from model.geometry.shapes import Rect
from model.layout import lay_out
from tests.editor.canvas.canvas_driver import placed
from tests.editor.canvas.test_painting import assert_nothing_is_stale
from tests.model.layout.fitting import character
from tests.model.layout.generated import nested_chart, wordy_chart


class Words(NamedTuple):
    text: str
    size: float
    rect: Rect


class RecordingPainter(QPainter):
    """Notes the words and the rounded shapes that it draws, in screen pixels."""

    def __init__(self, image):
        super().__init__(image)
        self.words, self.shapes = [], []

    def drawText(self, at, text):
        size = self.font().pixelSize()
        area = QRectF(at.x(), at.y() - 0.7 * size, self.fontMetrics().horizontalAdvance(text), 0.7 * size)
        self.words.append(Words(text, size * self.transform().m22(), self._on_screen(area)))

    def drawRoundedRect(self, rect, *_):
        self.shapes.append(self._on_screen(rect))

    def _on_screen(self, rect):
        return Rect(*self.transform().mapRect(rect).getCoords())


@cache
def mira():
    return lay_out(character("mira"), attempts=2)


def painted(chart, zoom, marks=None):
    scene = Scene()
    scene.show(chart)
    scene.finish()
    image = QImage(1, 1, QImage.Format.Format_RGB32)
    context = PaintContext(scene, LIGHT, zoom, marks_of=lambda key: (marks or {}).get(key, ()))
    painter = RecordingPainter(image)
    painter.scale(zoom, zoom)
    paint_elements(painter, context, scene.footprints.shapes)
    painter.end()
    return scene, painter


def said(chart, zoom, marks=None):
    return [each.text for each in painted(chart, zoom, marks)[1].words]


def test_names_and_triggers_stay_while_details_drop_away(qapp):
    chart = placed(
        {"Calm": (0, 0, 160, 80), "Angry": (480, 0, 160, 80)},
        "Calm -> Angry: hit [rage > 2] / rage += 1",
        states={"Calm": {"enter": "rage = 0"}},
    )
    assert {"rage = 0", "[rage > 2]", "rage += 1"} < set(said(chart, 0.6))
    assert sorted(said(chart, 0.5)) == sorted(said(chart, 0.25)) == ["Angry", "Calm", "hit"]
    assert sorted(said(chart, 0.12)) == ["Angry", "Calm"]
    assert said(chart, 0.02) == []


@pytest.mark.parametrize("zoom", [0.5, 0.35, 0.25, 0.17, 0.12, 0.05])
def test_words_are_readable_and_apart_and_no_label_is_blank(qapp, zoom):
    for chart in (mira(), lay_out(wordy_chart(16, seed=4), attempts=1)):
        scene, painter = painted(chart, zoom)
        assert painter.words and all(each.size > 6.99 for each in painter.words)
        for a, b in combinations(painter.words, 2):
            assert not a.rect.grown(-0.5).overlaps(b.rect.grown(-0.5)), (a.text, b.text)
        boxes = [Camera(zoom).screen_rect(rect).grown(6 * zoom) for rect in scene.drawing.rects.values()]
        for shape in painter.shapes:
            is_box = any(box.holds(shape) and shape.holds(box.grown(-12 * zoom)) for box in boxes)
            assert is_box or any(shape.overlaps(each.rect) for each in painter.words)


def test_a_whole_character_on_a_laptop_shows_every_name(qapp):
    assert {state.name for state in mira().states.values()} <= set(said(mira(), 0.35))


def test_a_long_name_wraps_between_its_words(qapp):
    assert said(placed({"night_falls_again": (0, 0, 240, 300)}), 0.12) == ["night_", "falls_", "again"]


def test_a_parent_is_named_when_its_children_are_too_small_to_be(qapp):
    chart = lay_out(nested_chart(100, seed=1))
    parents = {state.name for key, state in chart.states.items() if chart.tree.children(key)}
    assert len(parents & set(said(chart, 0.06))) >= 5


def test_a_running_timer_counts_down_in_its_caption(qapp):
    chart = placed({"A": (0, 0), "B": (480, 0)}, "A -> B: after 7")
    marks = dict.fromkeys(chart.transitions, (Mark("enabled", "3 left"),))
    assert sorted(said(chart, 0.4, marks)) == ["3 left", "A", "B"]


@pytest.mark.parametrize("zoom", [0.35, 0.14])
def test_a_caption_is_repainted_when_a_neighbour_takes_or_leaves_its_space(canvas, monkeypatch, zoom):
    monkeypatch.setattr(Document, "set_marks", lambda *_: None)
    canvas.open(chart := placed({"Mmmmmmmmmmmmmmmmmmmmmmmmm": (400, 400, 280, 40), "B": (1200, 400)}))
    canvas.view.set_camera(Camera(zoom))
    canvas.settle()
    for each in (shift(chart, {canvas.id("B"): (-512, 0)}), chart):
        canvas.document.edit("Move", each)
        assert_nothing_is_stale(canvas)


def test_a_click_on_a_card_selects_no_row_that_the_zoom_hides(canvas):
    canvas.open(placed({"A": (400, 400)}, "A -> : poke"))
    for zoom, selected in ((0.4, tuple(canvas.chart.transitions)), (0.25, (canvas.id("A"),))):
        canvas.view.set_camera(Camera(zoom))
        canvas.document.select([])
        canvas.click(canvas.route().label.centre)
        assert canvas.document.selection == selected


def test_a_card_whose_rows_are_hidden_still_says_where_they_lead(canvas, monkeypatch):
    monkeypatch.setattr(Document, "set_marks", lambda *_: None)
    chart = placed({"A": (400, 400, 240, 240), "Hub": (900, 400)}, "A -> Hub: one", "A -> Hub: two")
    canvas.open(chart := show_in_cards(chart, chart.transitions))
    assert sorted(said(chart, 0.25)) == ["A", "Hub", "→ Hub"]
    canvas.view.set_camera(Camera(0.25))
    canvas.settle()
    canvas.document.select([canvas.id("Hub")])
    assert_nothing_is_stale(canvas)
