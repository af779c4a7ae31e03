"""Scenes on the canvas: making and opening one, its card, and its jumps."""

import pytest
from PySide6.QtGui import QColor, QImage

from editor.layout.pictures import picture_bytes
from model.geometry.cards import ROW_HEIGHT, ROWS_TOP
from tests.editor.canvas.canvas_driver import CanvasDriver, Modifier, placed
from tests.editor.simulator.tester import Tester
from tests.support.charts import sample

TEXT = 'Ann: Hello.\n"The mill":\n    "Liar":\n        -> Fight\n"Bye":'


def talk():
    return placed({"Talk": (64, 64), "Fight": (480, 64)}, states={"Talk": {"kind": "scene", "scene": TEXT}})


@pytest.fixture
def opened(canvas):
    places = []
    canvas.window.workspace.writing.open_requested.connect(places.append)
    return places


def test_a_new_scene_is_named_and_then_opened_with_no_mouse(canvas, opened):
    canvas.press("W")
    canvas.type("Talk")
    assert canvas.state("Talk").kind == "scene" and [each.element for each in opened] == [canvas.id("Talk")]


def test_enter_opens_a_scene_and_f2_renames_it(canvas, opened):
    canvas.open(talk())
    canvas.click("Talk")
    canvas.press("F2")
    canvas.type("Chat")
    canvas.press("Return")
    assert [each.element for each in opened] == [canvas.id("Chat")]


def test_a_double_click_on_a_topic_opens_its_line(canvas, opened):
    canvas.open(talk())
    rect = canvas.rect("Talk")
    canvas.double_click((rect.left + 30, rect.top + ROWS_TOP + 1.5 * ROW_HEIGHT))
    assert [each.line for each in opened] == [canvas.state("Talk").scene[4].id]


def test_a_jump_is_an_arrow_that_cannot_be_dragged_and_leads_to_its_line(canvas, opened):
    canvas.open(talk())
    jump = canvas.state("Talk").scene[3].id
    route = canvas.view.scene.drawing.routes[jump]
    assert route.pill.rows[0].text == "“Liar”" and route.lines[0][-1][0] == canvas.rect("Fight").left
    canvas.drag(route.label.centre, (400, 300))
    assert canvas.steps == 0 and jump not in canvas.document.selection
    canvas.click(route.label.centre)
    assert [each.line for each in opened] == [jump]


def test_the_chevron_unfolds_the_branches_and_folds_them_again(canvas):
    canvas.open(talk())
    folded = canvas.rect("Talk")
    canvas.click((folded.right - 16, folded.top + 16))
    rows = canvas.view.scene.drawing.cards[canvas.id("Talk")].rows
    assert [row.text for row in rows] == ["“The mill”", "“Liar”", "→ Fight", "“Bye”"]
    canvas.click("Talk")
    canvas.press("-")
    assert canvas.rect("Talk") == folded


def test_a_jumps_row_in_the_table_and_a_search_result_lead_to_their_lines(canvas, opened, qtbot):
    canvas.open(talk())
    table, search = map(canvas.window.panel, ("Transitions", "Search"))
    table.rows.refresh()
    cells = [table.rows.index(0, column) for column in range(3)]
    assert [each.data() for each in cells] == ['"Liar"', "Talk", "Fight"]
    table.view.clicked.emit(cells[0])
    canvas.press("Ctrl+F")
    canvas.type("liar")
    search.rows.itemActivated.emit(search.rows.currentItem(), 0)
    assert [(each.line, each.number) for each in opened] == [
        (canvas.state("Talk").scene[3].id, None),
        ("", 2),
    ]


def test_combining_drawn_states_is_one_step_and_a_refusal_says_why(canvas):
    arrows = "Idle -> Hub: talk", 'Hub -> Mill: "The mill"', 'Hub -> Idle: "Bye"', "Mill -> Hub:"
    canvas.open(placed({"Idle": (64, 64), "Hub": (320, 64), "Mill": (320, 240)}, *arrows))
    canvas.press("Ctrl+A")
    canvas.press("Shift+W")
    assert "Idle's arrow “talk” is not a choice" in canvas.hint
    canvas.click("Idle", modifiers=Modifier.ShiftModifier)
    canvas.press("Shift+W")
    assert (canvas.paths, canvas.state("Hub").kind, canvas.steps) == (["Hub", "Idle"], "scene", 1)


def test_a_picture_has_the_jumps(qapp):
    assert "Liar" in picture_bytes(talk(), "svg").decode()


@pytest.mark.parametrize(
    ("name", "words", "on_right"), [("Bo", "Is the boat ready?", False), ("דייג", "הסירה מוכנה?", True)]
)
def test_the_speaker_is_at_the_start_of_the_line_in_either_direction(qapp, name, words, on_right):
    cast = [{"name": name, "colour": "#ff0000"}]
    chart = placed({"A": (0, 0)}, states={"A": {"enter": f"{name}: {words}"}}, speakers=cast)
    image = QImage.fromData(picture_bytes(chart, "png"))
    pixels = ((x, QColor(image.pixel(x, y))) for x in range(image.width()) for y in range(image.height()))
    red = [x for x, colour in pixels if colour.red() > colour.blue() + 60]
    assert red and all((x > image.width() / 2) == on_right for x in red)


def test_the_simulator_lights_the_jump_that_was_taken(window, qtbot, tmp_path):
    tester = Tester(window, qtbot, tmp_path)
    CanvasDriver.open(tester, talk())
    tester.command("Simulate")
    tester.push("The mill")
    tester.push("Liar")
    assert [each.kind for each in tester.view.marks_of(tester.state("Talk").scene[3].id)] == ["taken"]


def test_all_of_mira_can_be_read_in_a_window_of_1600_by_950(canvas, qtbot):
    canvas.window.resize(1600, 950)
    qtbot.waitUntil(lambda: canvas.view.width() > 1000)
    canvas.open(sample("mira"))
    canvas.press("Ctrl+1")
    assert canvas.view.camera.zoom >= 0.7
    assert all(row.kind != "more" for card in canvas.view.scene.drawing.cards.values() for row in card.rows)
