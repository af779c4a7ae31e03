"""Random edits: undoing all gives the first chart, a saved one reopens equal, and the scene keeps up."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtGui import QGuiApplication

from editor.canvas.commands.registry import CommandRegistry
from editor.canvas.handles import handles_of
from editor.canvas.painting.styles import pen
from editor.canvas.scene.scene import Scene
from model.geometry.shapes import point_at
from model.layout import lay_out
from tests.editor.canvas.test_painting import assert_nothing_is_stale
from tests.model.edits.soundness import assert_sound
from tests.support.charts import build

START = lay_out(
    build(
        {"Sad/Quiet": {"enter": "Girl: Sigh."}, "Sad/Asked": {}, "Happy": {}, "Gone": {"kind": "final"}},
        "Quiet -> Asked: query",
        'Asked -> Quiet: "Never mind" / Girl: Oh.',
        "Sad -> Happy: received",
        "Happy -> : query",
        "Happy -> Gone: query",
        variables=[{"name": "sighs", "state": "Sad"}],
        stickies=[{"note": "Be kind"}],
    )
)
WORDS = ("Idle", "Sad", "query", "after 2", '"Yes" / Girl: <b>Good</b>', "a/b", "[sighs > 1]", "")


@pytest.fixture(autouse=True)
def dashes_as_a_colour(monkeypatch):
    """Qt starts a line's dashes anew at the edge of the view, so kept ones may lie a little further along."""

    def solid_pen(colour, width=1.0, dashed=False, opacity=1.0):
        return pen("#ff00ff" if dashed else colour, width, False, opacity)

    for module in ("cards", "transitions"):
        monkeypatch.setattr(f"editor.canvas.painting.{module}.pen", solid_pen)


def somewhere(canvas, dice):
    drawing = canvas.view.scene.drawing
    places = [(rect.left + 20, rect.top + 12) for rect in drawing.rects.values()]
    places += [point_at(line, 0.3) for route in drawing.routes.values() for line in route.lines]
    places += [route.label.centre for route in drawing.routes.values() if route.label]
    area = canvas.view.camera.canvas_rect(canvas.view.unobscured_rect)
    places = sorted(
        place for place in places if area.left < place[0] < area.right and area.top < place[1] < area.bottom
    )
    anywhere = dice.uniform(area.left, area.right), dice.uniform(area.top, area.bottom)
    return dice.choice(places) if places and dice.random() < 0.8 else anywhere


def command(canvas, dice):
    keys = [*canvas.chart.states, *canvas.chart.transitions, *canvas.chart.stickies]
    canvas.document.select(dice.sample(keys, min(len(keys), dice.choice([1, 1, 1, 2, 3]))))
    actions = [action for action, _ in canvas.window.part(CommandRegistry).conditions if action.isEnabled()]
    plain = [
        action for action in actions if action not in canvas.window.menus.by_name["Colour"].actions()[2:]
    ]
    dice.choice([*plain, canvas.window.commands["Zoom to Fit"]]).trigger()
    if canvas.hint.endswith("Enter."):
        canvas.click(somewhere(canvas, dice))


def insert(canvas, dice):
    canvas.press(dice.choice(["N", "D", "P", "E", "H", "Shift+H", "T"]))


def paste(canvas, dice):
    canvas.click(somewhere(canvas, dice))
    canvas.press(dice.choice(["Ctrl+C", "Ctrl+X"]))
    canvas.hover(somewhere(canvas, dice))
    canvas.press("Ctrl+V")


def drag(canvas, dice):
    canvas.drag(somewhere(canvas, dice), somewhere(canvas, dice))


def drag_handle(canvas, dice):
    canvas.click(somewhere(canvas, dice))
    if handles := [
        each
        for each in handles_of(canvas.view, "")
        if canvas.view.rect().contains(canvas.view.to_screen(each.at).toPoint())
    ]:
        canvas.drag(dice.choice(handles).at, somewhere(canvas, dice))


def undo(canvas, dice):
    canvas.document.undo_stack.undo()


def assert_scene_matches(canvas):
    canvas.settle()
    scene, fresh = canvas.view.scene, Scene(canvas.view.scene.root)
    fresh.show(canvas.chart)
    fresh.finish()
    assert scene.chart is canvas.chart
    for table in ("rects", "cards", "routes"):
        assert getattr(scene.drawing, table) == getattr(fresh.drawing, table)
    assert scene.footprints.shapes == fresh.footprints.shapes
    assert_nothing_is_stale(canvas)


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(st.sampled_from([command, drag, command, drag_handle, insert, paste, undo]), st.integers()),
        min_size=6,
        max_size=14,
    )
)
def test_random_edits_undo_save_and_show_faithfully(canvas, steps):
    # Every example generates the same ids, so a clipping from an earlier one would clash with new ones.
    QGuiApplication.clipboard().clear()
    canvas.open(START)
    canvas.view.zoom_to_fit()
    for step, seed in steps:
        step(canvas, dice := Random(seed))
        for _ in range(2):
            if canvas.field:
                canvas.type(dice.choice(WORDS), then="Tab")
        if canvas.field:
            canvas.press("Escape")
        assert_sound(canvas.chart)
        assert_scene_matches(canvas)
    last, stack = canvas.chart, canvas.document.undo_stack
    index = stack.index()
    stack.setIndex(0)
    assert canvas.chart == START
    assert_scene_matches(canvas)
    stack.setIndex(index)
    assert canvas.chart == last
    canvas.window.workspace.remove(canvas.document)
