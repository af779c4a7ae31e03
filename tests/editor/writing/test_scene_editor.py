import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QHelpEvent, QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from editor.canvas.view import CanvasView
from editor.core.document import Mark
from editor.core.writing import Annotation, QuickFix
from editor.files.files import Files
from model.chart import ScriptLine
from model.edits.arrange import rect_of
from model.edits.jump_targets import add_jump_target
from model.storage.chart_file import load_chart, save_chart
from tests.editor.canvas.canvas_driver import placed
from tests.editor.writing.writing_driver import TALK
from tests.support.charts import build


def test_a_scene_opens_alone_or_beside_the_canvas_and_escape_goes_back(writing):
    canvas = writing.window.part(CanvasView)
    writing.start()
    assert (writing.text, canvas.isVisible(), writing.editor.hasFocus()) == (TALK, False, True)
    writing.window.commands["Write Beside the Canvas"].trigger()
    assert canvas.isVisible() and writing.view.isVisible()
    writing.press("Esc")
    assert canvas.hasFocus() and not writing.view.isVisible()
    assert not writing.document.modified


def test_a_three_level_topic_takes_no_mouse_and_no_names(writing):
    writing.start("")
    writing.write('Mira: Well?\n"Stars"\nMira: Old.\n"Which?"\n"That one"\nMira: Wrong.\n\n"None"\n-> e')
    writing.script()
    writing.press("Tab", "Return", "Backspace", "Backspace")
    writing.write('"Bye"\nMi')
    writing.press("Tab")
    writing.write("Bye.")
    assert writing.texts() == [
        "Mira: Well?",
        '"Stars":',
        "    Mira: Old.",
        '    "Which?":',
        '        "That one":',
        "            Mira: Wrong.",
        '        "None":',
        "            -> end",
        '"Bye":',
        "    Mira: Bye.",
    ]
    writing.editor.checker.check_now()
    assert not writing.editor.checker.diagnostics


def test_tab_moves_whole_lines_and_keeps_their_ids(writing):
    before = writing.start().ids()
    writing.select_lines(0, 2)
    writing.press("Tab")
    assert writing.texts()[:3] == ["    " + text for text in TALK.split("\n")[:2]] + ["== topics"]
    writing.press("Shift+Backtab")
    assert (writing.text, writing.ids()) == (TALK, before)


def test_typing_reaches_the_chart_after_a_pause_and_is_undone_with_the_document(writing, qtbot):
    before = writing.start().script()
    writing.editor.go_to(1)
    writing.write(" Slowly.")
    assert writing.state("Talk").scene == before
    qtbot.waitUntil(lambda: writing.state("Talk").scene[1].text.endswith("Slowly."))
    writing.write(" Very.")
    writing.press("Ctrl+Z")
    assert (writing.text, writing.script()) == (TALK, before)
    writing.press("Ctrl+Shift+Z")
    assert writing.editor.around_cursor() == (": She pushes a chair out. Slowly. Very.", "")


def test_saving_never_misses_what_was_just_typed(writing, tmp_path):
    path = tmp_path / "talk.chart.json"
    save_chart(writing.start().chart, path)
    writing.window.part(Files).open(path)
    writing.open("Talk").write("# New\n")
    writing.press("Ctrl+S")
    assert load_chart(path).states[writing.state("Talk").id].scene[0].text == "# New"


def test_each_chart_keeps_its_typing_and_its_open_script(writing):
    first = writing.start().document
    writing.write("# First\n")
    writing.start("Mira: Second.")
    writing.window.workspace.switch_to(first)
    assert writing.text == "# First\n" + TALK == "\n".join(writing.texts())
    assert writing.editor.line_number == 1


def test_half_typed_names_are_never_declared(writing, qtbot):
    writing.start("").write("raise kno")
    qtbot.waitUntil(lambda: bool(writing.state("Talk").scene))
    writing.write("ck")
    writing.script()
    assert [each.name for each in writing.chart.events.values()] == ["knock"]


def test_a_damaged_scene_opens_and_keeps_every_line_that_was_not_edited(writing):
    damaged = [
        '\t  "open',
        "a\rb\nc\u2029d\u2028e\ufdd0",
        "Mira:\u00a0{ 😀\0",
        "  == ",
        "-> ",
        "   else:",
        "if ((:",
    ]
    writing.start("Mira: One.")
    talk = writing.state("Talk")
    lines = (*talk.scene, *(ScriptLine(id=f"k{n}", text=x, note="kept") for n, x in enumerate(damaged)))
    writing.document.edit("Damage", writing.chart.put(talk.but(scene=lines)))
    writing.editor.go_to(0)
    writing.write("!")
    writing.editor.checker.check_now()
    writing.view.grab()
    assert writing.script()[1:] == lines[1:]
    assert writing.texts()[0] == "Mira: One.!" and writing.editor.checker.diagnostics


def test_renaming_a_section_renames_its_jumps_and_calls_in_one_step(writing):
    before = writing.start().script()
    writing.editor.go_to(12, 3, 10)
    writing.write("topics")
    assert writing.texts()[8] == "    call weather", "Two sections have this name."
    writing.write(" of rain")
    assert writing.texts()[6:10] == [
        "    -> topics",
        '"The weather":',
        "    call topics of rain",
        "    -> topics",
    ]
    writing.editor.go_to(2, 3, 9)
    writing.write("Over")
    assert [writing.texts()[n].strip() for n in (6, 9, 11)] == ["-> Over", "-> Over", '-> "Over"']
    assert writing.ids() == [line.id for line in before]
    writing.press("Ctrl+Z", "Ctrl+Z")
    assert writing.script() == before


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("Mi", ["Mira"]),
        ("Mira (", ["sad", "smile"]),
        ("-> o", ["Other", "Over"]),
        ("-> to", ["topics"]),
        ("call ", ["topics", "weather"]),
        ('"Pay" [go', ["gold"]),
        ('"Pay {go', ["gold"]),
        ('"Pay" lo', ["locked"]),
        ("Mira: go", []),
    ],
)
def test_completion(writing, typed, offered):
    writing.start(variables=[{"name": "gold", "type": "int"}]).press("Ctrl+End", "Return")
    writing.write(typed)
    assert writing.completions == offered


def test_go_to_definition_finds_a_section_a_state_and_a_speaker(writing):
    writing.start().editor.go_to(8)
    writing.press("Ctrl+B")
    assert writing.editor.line_number == 12
    writing.editor.go_to(0, 1)
    writing.press("Ctrl+B")
    assert writing.chart.find(writing.document.selection[0]).name == "Mira"
    writing.open("Talk").editor.go_to(11)
    writing.press("Ctrl+B")
    assert writing.document.selection == (writing.state("Over").id,)
    assert writing.window.part(CanvasView).isVisible()


@pytest.mark.parametrize(
    ("wrong", "title", "right"),
    [
        ("-> Ovre", "Change to Over", "-> Over"),
        ("-> farewell", "Start a section farewell", "-> farewell"),
        ("-> Wine cellar", "Add a scene Wine cellar", "-> Wine cellar"),
        ('-> "weather report"', "Add a state weather report", '-> "weather report"'),
        ('"Leave"', "Add the colon", '"Leave":'),
        ("The rain goes on.", "Make it narration", ": The rain goes on."),
        ("It never stops.", "Have Mira say it", "Mira: It never stops."),
        ("trust += 1", "Declare variable trust", "trust += 1"),
    ],
)
def test_a_fix_mends_its_mistake(writing, wrong, title, right):
    writing.start().press("Ctrl+End", "Return")
    writing.write(wrong)
    writing.fixes(14)[title]()
    writing.editor.checker.check_now()
    assert (writing.texts()[14], writing.editor.checker.diagnostics) == (right, {})


def test_a_jumps_new_state_is_placed_clear_of_the_others_in_one_undo_step(writing):
    chart = placed({"Talk": (80, 80), "Over": (400, 80)})
    talk = next(each for each in chart.states.values() if each.name == "Talk")
    chart = chart.put(talk.but(kind="scene", scene=(ScriptLine(text="-> Cellar"),)))
    writing.window.workspace.add(chart)
    writing.open("Talk").fixes(0)["Add a scene Cellar"]()
    cellar = writing.state("Cellar")
    assert (cellar.kind, writing.editor.binding.key) == ("scene", talk.id)
    assert not any(rect_of(writing.chart, cellar.id).overlaps(rect_of(chart, key)) for key in chart.states)
    writing.press("Ctrl+Z")
    assert writing.chart == chart


def test_a_jumps_new_state_does_not_become_a_region():
    chart = build({"Both": {"kind": "parallel"}, "Both/Talk": {"kind": "scene"}, "Both/Mood": {}})
    [talk] = chart.tree.lookup("Talk")
    chart = add_jump_target(chart, talk, "Cellar", "state")
    assert [chart.states[key].parent for key in chart.tree.lookup("Cellar")] == [None]


def test_undoing_a_long_paste_leaves_the_text_above_in_sight(writing):
    writing.start().press("Ctrl+End", "Return")
    QApplication.clipboard().setText("Mira: More.\n" * 80)
    writing.press("Ctrl+V", "Ctrl+Z")
    assert writing.text == TALK
    assert writing.editor.firstVisibleBlock().blockNumber() < writing.editor.line_number - 3


def test_a_mistake_stays_on_its_line_and_is_explained_below(writing):
    writing.start("Mira: One.\n-> nowhere").editor.checker.check_now()
    writing.press("Return", "Down")
    assert list(writing.editor.checker.diagnostics) == [2]
    assert "no section or state called nowhere" in writing.view.footer.message.text()


def test_the_outline_lists_sections_and_topics_with_their_words(writing):
    writing.start().editor.checker.check_now()
    assert [(x.title, x.words) for x in writing.view.outline.entries] == [
        ("Start", 8), ("topics", 15), ("The star charts", 7), ("The weather", 2), ("Goodbye", 1),
        ("weather", 2),
    ]  # fmt: skip
    assert writing.view.footer.counts.text() == "25 words · 8 lines"
    writing.press("Ctrl+J")
    writing.type("good")
    assert writing.editor.line_number == 10 and writing.editor.hasFocus()


def test_a_fold_hides_its_lines_until_the_cursor_or_an_edit_reaches_them(writing):
    def shown():
        return [block.blockNumber() for block, _ in writing.editor.visible_blocks()]

    writing.start().editor.go_to(5)
    writing.press("Ctrl+[")
    assert shown() == [0, 1, 2, 3, 4, *range(7, 14)]
    writing.press("Down")
    assert writing.editor.line_number == 7
    writing.press("Home", "Backspace")
    assert shown() == list(range(13))
    writing.press("Ctrl+Z", "Ctrl+]")
    assert shown() == [0, 1, 2, 12]
    writing.link.open_line(writing.ids()[5])
    assert shown() == list(range(13))


def test_any_script_of_a_state_opens_and_closes_when_the_state_goes(writing):
    writing.start().open("Over").write("Mira: In.")
    writing.view.tabs.setCurrentIndex(2)
    writing.write("Mira: Out.")
    writing.script()
    over = writing.state("Over")
    assert [line.text for line in over.enter + over.exit] == ["Mira: In.", "Mira: Out."]
    writing.document.edit("Delete", writing.chart.without(over.id))
    assert writing.window.part(CanvasView).isVisible() and writing.link.cursor() is None


def test_the_margin_explains_a_mark_under_the_pointer(writing):
    writing.start()
    writing.document.set_marks("test", {writing.ids()[0]: Mark("breakpoint", "Breakpoint, if rich")})
    _, place = next(iter(writing.editor.visible_blocks()))
    point = QPoint(8, int(place.center().y()))
    QApplication.sendEvent(writing.editor.margin, QHelpEvent(QEvent.Type.ToolTip, point, point))
    assert "Breakpoint, if rich" in QToolTip.text()
    QToolTip.hideText()


def test_the_view_follows_a_simulation_and_shows_its_marks(writing, qtbot):
    writing.start(other="\n".join(f"Mira: {n}." for n in range(200)))
    line = writing.ids("Other")[150]
    writing.document.set_marks("test", {line: Mark("breakpoint")})
    writing.link.follow(line)
    place = next(place for block, place in writing.editor.visible_blocks() if block.blockNumber() == 150)
    assert writing.editor.margin.marks_at(150) == ["breakpoint", "current"]
    with qtbot.waitSignal(writing.link.margin_clicked) as clicked:
        QTest.mouseClick(
            writing.editor.margin, Qt.MouseButton.LeftButton, pos=QPoint(8, int(place.center().y()))
        )
    assert clicked.args[0].line == line
    writing.write("# A comment has no id\n")
    writing.press("Up")
    writing.link.follow(writing.ids()[0])
    assert writing.link.cursor().line == writing.ids("Other")[1]


def test_other_features_filter_pastes_underline_and_select(writing):
    def misspelt(text):
        start = text.find("TEH")
        return (
            [Annotation(start, start + 3, "Unknown", lambda: [QuickFix("the", "the")])] if start >= 0 else []
        )

    writing.link.paste_filters[:] = [lambda text, before, place: text.upper()]
    writing.link.annotators[:] = [misspelt]
    writing.start("Mira: 😀 a end")
    writing.link.select(writing.state("Talk").id, "scene", 0, 8, 9)
    QApplication.clipboard().setText("teh")
    writing.press("Ctrl+V")
    assert writing.text == "Mira: 😀 TEH end"
    writing.editor.fixes_at(0, 9)[0].run()
    assert writing.texts() == ["Mira: 😀 the end"]


def test_an_input_method_commits_only_its_finished_text(writing):
    before = writing.start("Mira: ").script()
    writing.editor.go_to(0)
    QApplication.sendEvent(writing.editor, QInputMethodEvent("にほ", []))
    writing.view.grab()
    assert writing.script() == before
    done = QInputMethodEvent()
    done.setCommitString("日本")
    QApplication.sendEvent(writing.editor, done)
    assert writing.script() == (before[0].but(text="Mira: 日本"),)


def test_wrapped_rows_hang_and_right_to_left_lines_start_on_the_right(writing):
    writing.start('"A":\n    Mira: ' + "word " * 80 + "\n: שלום.").view.grab()
    wrapped, hebrew = (writing.editor.block(number).layout() for number in (1, 2))
    assert wrapped.lineAt(1).x() > wrapped.lineAt(0).cursorToX(4)[0]
    assert hebrew.lineAt(0).naturalTextRect().left() > writing.editor.viewport().width() / 2


def test_a_locked_chart_cannot_be_typed_in(writing):
    writing.start().document.locked = "This is an earlier version."
    writing.open("Other").write("x\n")
    writing.press("Tab", "Alt+Up")
    assert writing.text == "Mira: Elsewhere."


def test_a_new_speaker_joins_the_cast_but_a_mistyped_one_is_asked_about(writing):
    def cast():
        return sorted(each.name for each in writing.chart.speakers.values())

    writing.start("").write("Theo: New.\nMria (sad): Slip.\nMara: Her sister.")
    writing.fixes(1)["Change to Mira"]()
    assert (cast(), writing.texts()[1]) == (["Mira", "Theo"], "Mira (sad): Slip.")
    writing.fixes(2)["Add Mara to the cast"]()
    assert (cast(), writing.fixes(2)) == (["Mara", "Mira", "Theo"], {})
