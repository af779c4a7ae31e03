"""Random edits: undoing all gives the first chart, a saved one reopens equal, and the scene keeps up."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from editor.canvas.commands.registry import Registry
from editor.canvas.handles import handles_of
from editor.canvas.painting.inks import pen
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

    for module in ("cards", "arrows"):
        monkeypatch.setattr(f"editor.canvas.painting.{module}.pen", solid_pen)


def somewhere(hands, dice):
    drawing = hands.view.scene.drawing
    places = [(rect.left + 20, rect.top + 12) for rect in drawing.rects.values()]
    places += [point_at(line, 0.3) for route in drawing.routes.values() for line in route.lines]
    places += [route.label.centre for route in drawing.routes.values() if route.label]
    area = hands.view.camera.canvas_rect(hands.view.clear_screen)
    places = sorted(
        place for place in places if area.left < place[0] < area.right and area.top < place[1] < area.bottom
    )
    anywhere = dice.uniform(area.left, area.right), dice.uniform(area.top, area.bottom)
    return dice.choice(places) if places and dice.random() < 0.8 else anywhere


def command(hands, dice):
    keys = [*hands.chart.states, *hands.chart.transitions, *hands.chart.stickies]
    hands.document.select(dice.sample(keys, min(len(keys), dice.choice([1, 1, 1, 2, 3]))))
    actions = [action for action, _ in hands.window.part(Registry).conditions if action.isEnabled()]
    plain = [action for action in actions if action not in hands.window.menus.by_name["Colour"].actions()[2:]]
    dice.choice([*plain, hands.window.commands["Zoom to Fit"]]).trigger()
    if hands.hint.endswith("Enter."):
        hands.click(somewhere(hands, dice))


def insert(hands, dice):
    hands.press(dice.choice(["N", "D", "P", "E", "H", "Shift+H", "T"]))


def paste(hands, dice):
    hands.click(somewhere(hands, dice))
    hands.press(dice.choice(["Ctrl+C", "Ctrl+X"]))
    hands.hover(somewhere(hands, dice))
    hands.press("Ctrl+V")


def drag(hands, dice):
    hands.drag(somewhere(hands, dice), somewhere(hands, dice))


def drag_handle(hands, dice):
    hands.click(somewhere(hands, dice))
    if handles := [
        each
        for each in handles_of(hands.view, "")
        if hands.view.rect().contains(hands.view.to_screen(each.at).toPoint())
    ]:
        hands.drag(dice.choice(handles).at, somewhere(hands, dice))


def undo(hands, dice):
    hands.document.undo_stack.undo()


def assert_scene_matches(hands):
    hands.settle()
    scene, fresh = hands.view.scene, Scene(hands.view.scene.root)
    fresh.show(hands.chart)
    fresh.finish()
    assert scene.chart is hands.chart
    for table in ("rects", "cards", "routes"):
        assert getattr(scene.drawing, table) == getattr(fresh.drawing, table)
    assert scene.footprints.shapes == fresh.footprints.shapes
    assert_nothing_is_stale(hands)


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(st.sampled_from([command, drag, command, drag_handle, insert, paste, undo]), st.integers()),
        min_size=6,
        max_size=14,
    )
)
def test_random_edits_undo_save_and_show_faithfully(hands, steps):
    hands.open(START)
    hands.view.zoom_to_fit()
    for step, seed in steps:
        step(hands, dice := Random(seed))
        for _ in range(2):
            if hands.field:
                hands.type(dice.choice(WORDS), then="Tab")
        if hands.field:
            hands.press("Escape")
        assert_sound(hands.chart)
        assert_scene_matches(hands)
    last, stack = hands.chart, hands.document.undo_stack
    index = stack.index()
    stack.setIndex(0)
    assert hands.chart == START
    assert_scene_matches(hands)
    stack.setIndex(index)
    assert hands.chart == last
    hands.window.workspace.remove(hands.document)
