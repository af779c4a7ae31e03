from typing import get_args

import pytest
from PySide6.QtGui import QColor, QImage, QPainter

from editor.canvas.picture import Picture
from editor.canvas.scene.camera import Camera
from editor.canvas.scene.scene import Scene
from editor.canvas.tips import tip_at
from editor.core.document import Document, Mark, MarkKind
from editor.core.theme import DARK
from model.chart import Transition
from model.edits.arrange import set_collapsed
from tests.benchmarks.shapes import generated
from tests.editor.canvas.hands import placed

PAIR = {"A": (80, 80), "B": (400, 80)}


def pixels(hands):
    hands.settle()
    return hands.view.surface.pixmap.toImage()


def test_every_mark_looks_different_on_a_state_and_on_an_arrow_and_leaves_no_trace(hands):
    # The checks find nothing in this chart, so no badge of theirs arrives meanwhile.
    hands.open(placed(PAIR, "A -> B: go", "B -> A: go", events=[{"name": "go"}]))
    plain = pixels(hands)
    for key in (hands.id("A"), next(iter(hands.chart.transitions))):
        seen = [plain]
        for mark in (*map(Mark, get_args(MarkKind)), Mark("enabled", "3 days left")):
            hands.document.set_marks("test", {key: mark})
            assert pixels(hands) not in seen, mark
            seen.append(pixels(hands))
        hands.document.set_marks("test", {})
        assert pixels(hands) == plain


def test_a_collapsed_state_carries_the_problems_inside_it(hands):
    chart = placed({"P": (80, 80, 240, 160), "P/A": (48, 64)})
    hands.open(set_collapsed(chart, chart.initial, True))
    plain = pixels(hands)
    hands.document.set_marks("test", {hands.id("A"): Mark("error", "<b>No way out</b>")})
    assert pixels(hands) != plain
    assert "<b>No way out</b>" in tip_at(
        hands.view, "", hands.view.to_screen(hands.rect("P").centre).toPoint()
    )


def assert_nothing_is_stale(hands):
    kept = pixels(hands)
    hands.view.surface.clear()
    hands.view.repaint()
    assert difference(kept, hands.view.surface.pixmap.toImage()) < 0.0001


def test_a_state_is_painted_afresh_when_it_gains_its_first_child_or_loses_its_last(hands, monkeypatch):
    monkeypatch.setattr(Document, "set_marks", lambda *_: None)
    chart = placed({"A": (80, 80, 400, 300), "A/B": (160, 160)}, states={"A": {"initial": []}})
    hands.open(chart)
    for each in (chart.without(hands.id("B")), chart):
        hands.document.edit("Change", each)
        assert_nothing_is_stale(hands)


def test_a_large_chart_painted_in_pieces_after_a_pan_has_no_gaps(hands, monkeypatch):
    monkeypatch.setattr(Document, "set_marks", lambda *_: None)
    hands.open(generated("deep", 110))
    for zoom in (1, 0.3, 0.1):
        hands.view.zoom_to(zoom)
        hands.view.repaint()
        hands.view.set_camera(hands.view.camera.panned(-37, -23))
        pieces = pixels(hands)
        hands.view.surface.clear()
        hands.view.repaint()
        assert difference(pieces, pixels(hands)) < 0.002, zoom


@pytest.mark.parametrize("zoom", [0.08, 0.2, 0.7])
def test_marks_in_a_crowded_view_come_and_go_without_a_trace(hands, monkeypatch, zoom):
    mark = Document.set_marks
    monkeypatch.setattr(Document, "set_marks", lambda *_: None)
    hands.open(chart := generated("deep", 110))
    hands.view.set_camera(Camera(zoom))
    plain = pixels(hands)
    keys = ["s0", "s4", "s20", "s84", *chart.tree.outgoing("s84")]
    mark(hands.document, "test", dict.fromkeys(keys, Mark("active")))
    marked = pixels(hands)
    hands.view.surface.clear()
    hands.view.repaint()
    assert difference(marked, pixels(hands)) < 0.002 < difference(marked, plain)
    mark(hands.document, "test", {})
    assert difference(plain, pixels(hands)) < 0.002


def difference(a, b):
    """The share of bytes that differ, inside the rim, where Qt smooths lines differently."""
    a, b = (each.copy(each.rect().adjusted(2, 2, -2, -2)) for each in (a, b))
    first, second = bytes(a.constBits()), bytes(b.constBits())
    bits = (int.from_bytes(first) ^ int.from_bytes(second)).to_bytes(len(first))
    return 1 - bits.count(0) / len(first)


def test_a_broken_chart_is_drawn_and_can_be_clicked(hands):
    chart = placed(PAIR, "A -> Nowhere: go [(((", 'A -> B, Lost: "unclosed')
    hands.open(chart.put(Transition(id="orphan", source="gone", targets=("lost",))).but(initial=("gone",)))
    hands.click(hands.route().tags[0][1].centre)
    assert hands.document.selection == tuple(chart.transitions)[:1]
    hands.drag(hands.route().lines[0][-1], "B")
    assert hands.chart.transitions[hands.document.selection[0]].targets == (hands.id("B"),)


def test_a_picture_holds_the_whole_chart_with_no_window(qapp):
    scene = Scene()
    scene.show(placed(PAIR, "A -> B: go"))
    picture = Picture(scene, DARK)
    image = QImage(picture.size.toSize(), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        picture.paint(painter)
    assert (image.width(), image.height()) == (496, 120)
    assert image.pixelColor(1, 1) == QColor(DARK.canvas) and image.pixelColor(370, 60) == QColor(DARK.card)
