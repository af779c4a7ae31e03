from typing import get_args

import pytest
from PySide6.QtGui import QColor, QImage, QPainter

from editor.canvas.picture import ChartPicture
from editor.canvas.scene.camera import Camera
from editor.canvas.scene.scene import Scene
from editor.canvas.tooltips import tooltip_at
from editor.core.document import Document, Mark, MarkKind
from editor.core.theme import DARK, theme
from model.chart import Transition
from model.edits.arrange import set_collapsed
from tests.benchmarks.shapes import generated
from tests.editor.canvas.canvas_driver import placed

PAIR = {"A": (80, 80), "B": (400, 80)}


def pixels(canvas):
    canvas.settle()
    return canvas.view.backing_store.pixmap.toImage()


def test_every_mark_looks_different_on_a_state_and_on_an_arrow_and_leaves_no_trace(canvas):
    # The checks find nothing in this chart, so no badge of theirs arrives meanwhile.
    canvas.open(placed(PAIR, "A -> B: go", "B -> A: go", events=[{"name": "go"}]))
    plain = pixels(canvas)
    for key in (canvas.id("A"), next(iter(canvas.chart.transitions))):
        seen = [plain]
        # A cooldown is only ever shown as its countdown.
        bare = (Mark(kind) for kind in get_args(MarkKind) if kind != "cooling")
        for mark in (*bare, Mark("enabled", "3 days left"), Mark("cooling", "ready in 2 s")):
            canvas.document.set_marks("test", {key: mark})
            assert pixels(canvas) not in seen, mark
            seen.append(pixels(canvas))
        canvas.document.set_marks("test", {})
        assert pixels(canvas) == plain


def test_a_collapsed_state_carries_the_problems_inside_it(canvas):
    chart = placed({"P": (80, 80, 240, 160), "P/A": (48, 64)})
    canvas.open(set_collapsed(chart, chart.initial, True))
    plain = pixels(canvas)
    canvas.document.set_marks("test", {canvas.id("A"): Mark("error", "<b>No way out</b>")})
    assert pixels(canvas) != plain
    assert "<b>No way out</b>" in tooltip_at(
        canvas.view, "", canvas.view.to_screen(canvas.rect("P").centre).toPoint()
    )


def assert_nothing_is_stale(canvas):
    kept = pixels(canvas)
    canvas.view.backing_store.clear()
    canvas.view.repaint()
    assert difference(kept, canvas.view.backing_store.pixmap.toImage()) < 0.0001


def test_a_state_is_painted_afresh_when_it_gains_its_first_child_or_loses_its_last(canvas, monkeypatch):
    monkeypatch.setattr(Document, "set_marks", lambda *_: None)
    chart = placed({"A": (80, 80, 400, 300), "A/B": (160, 160)}, states={"A": {"initial": []}})
    canvas.open(chart)
    for each in (chart.without(canvas.id("B")), chart):
        canvas.document.edit("Change", each)
        assert_nothing_is_stale(canvas)


def test_a_large_chart_painted_in_pieces_after_a_pan_has_no_gaps(canvas, monkeypatch):
    monkeypatch.setattr(Document, "set_marks", lambda *_: None)
    canvas.open(generated("deep", 110))
    for zoom in (1, 0.3, 0.1):
        canvas.view.zoom_to(zoom)
        canvas.view.repaint()
        canvas.view.set_camera(canvas.view.camera.panned(-37, -23))
        pieces = pixels(canvas)
        canvas.view.backing_store.clear()
        canvas.view.repaint()
        assert difference(pieces, pixels(canvas)) < 0.002, zoom


@pytest.mark.parametrize("zoom", [0.08, 0.2, 0.7])
def test_marks_in_a_crowded_view_come_and_go_without_a_trace(canvas, monkeypatch, zoom):
    mark = Document.set_marks
    monkeypatch.setattr(Document, "set_marks", lambda *_: None)
    canvas.open(chart := generated("deep", 110))
    canvas.view.set_camera(Camera(zoom))
    plain = pixels(canvas)
    keys = ["s0", "s4", "s20", "s84", *chart.tree.outgoing("s84")]
    mark(canvas.document, "test", dict.fromkeys(keys, Mark("active")))
    marked = pixels(canvas)
    canvas.view.backing_store.clear()
    canvas.view.repaint()
    assert difference(marked, pixels(canvas)) < 0.002 < difference(marked, plain)
    mark(canvas.document, "test", {})
    assert difference(plain, pixels(canvas)) < 0.002


def difference(a, b):
    """The share of bytes that differ, inside the rim, where Qt smooths lines differently."""
    a, b = (each.copy(each.rect().adjusted(2, 2, -2, -2)) for each in (a, b))
    first, second = bytes(a.constBits()), bytes(b.constBits())
    bits = (int.from_bytes(first) ^ int.from_bytes(second)).to_bytes(len(first))
    return 1 - bits.count(0) / len(first)


def test_a_broken_chart_is_drawn_and_can_be_clicked(canvas):
    chart = placed(PAIR, "A -> Nowhere: go [(((", 'A -> B, Lost: "unclosed')
    canvas.open(chart.put(Transition(id="orphan", source="gone", targets=("lost",))).but(initial=("gone",)))
    canvas.click(canvas.route().tags[0][1].centre)
    assert canvas.document.selection == tuple(chart.transitions)[:1]
    canvas.drag(canvas.route().lines[0][-1], "B")
    assert canvas.chart.transitions[canvas.document.selection[0]].targets == (canvas.id("B"),)


def test_a_picture_holds_the_whole_chart_with_no_window(qapp):
    scene = Scene()
    scene.show(placed(PAIR, "A -> B: go"))
    picture = ChartPicture(scene, DARK)
    image = QImage(picture.size.toSize(), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        picture.paint(painter)
    assert (image.width(), image.height()) == (496, 120)
    assert image.pixelColor(1, 1) == QColor(DARK.canvas) and image.pixelColor(370, 60) == QColor(DARK.card)


def colours_along(canvas, number):
    """Of the pixels on an arrow's line, between its start and its label."""
    image, route = pixels(canvas), canvas.route(number)
    (x, y), (next_x, _) = route.lines[0][:2]
    start = x + 8 if next_x > x else x - 40
    return {image.pixelColor(round(start) + step, round(y)).name() for step in range(32)}


def test_a_selected_state_brings_out_its_arrows_and_shows_which_way_they_go(canvas, monkeypatch):
    monkeypatch.setattr(Document, "set_marks", lambda *_: None)
    boxes = {"A": (40, 80), "B": (320, 80), "C": (600, 80), "D": (40, 240), "E": (320, 240)}
    canvas.open(placed(boxes, "A -> B: go", "B -> C: go", "D -> E: go"))
    before, plain = pixels(canvas), colours_along(canvas, 2)
    canvas.click("B")
    arriving, leaving, other = (colours_along(canvas, number) for number in range(3))
    assert other == plain and leaving == {theme().colours.accent}
    assert len(arriving) > 1 and arriving.isdisjoint(leaving | plain)
    canvas.click("C")
    assert colours_along(canvas, 0) == plain and colours_along(canvas, 1) & arriving
    canvas.document.select([])
    assert pixels(canvas) == before


@pytest.mark.parametrize("zoom", [1, 0.3, 0.1])
def test_the_arrows_of_a_selection_are_repainted_at_any_zoom(canvas, monkeypatch, zoom):
    monkeypatch.setattr(Document, "set_marks", lambda *_: None)
    chart = placed({"P": (80, 80, 240, 160), "P/A": (48, 64), "B": (600, 80)}, "A -> B: go", "B -> A: back")
    canvas.open(chart := set_collapsed(chart, chart.initial, True))
    canvas.view.set_camera(Camera(zoom))
    assert list(canvas.view.scene.arrows_of_selection(chart.initial).items()) == list(
        zip(reversed(chart.transitions), ("arriving", "leaving"), strict=True)
    )
    for selection in (chart.initial, [canvas.id("B")], [*chart.initial, canvas.id("B")]):
        canvas.settle()
        canvas.document.select(selection)
        assert_nothing_is_stale(canvas)
