"""Line ids survive typing, reordering, cut and paste."""

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from model.script.syntax.statements import needs_id

# Few enough that most scripts repeat one, which text alone could not tell apart.
TEXTS = [
    "Mira: Yes.",
    "Mira: No 😀.",
    '"Ask":',
    "    Mira: Yes.",
    "    -> end",
    ": Rain.",
    "# Note",
    "gold += 1",
]
SCRIPTS = st.lists(st.sampled_from(TEXTS), min_size=1, max_size=6).map(lambda x: "\n".join([*x, "# End"]))
PLACES = st.integers(0, 50)
STEPS = st.tuples(
    st.sampled_from(["type", "retype", "open", "split", "swap", "move", "move", "copy", "undo"]),
    *[PLACES] * 5,
    st.booleans(),
)


@settings(max_examples=12, phases=[Phase.generate])
@given(texts=st.tuples(SCRIPTS, SCRIPTS, SCRIPTS), steps=st.lists(STEPS, min_size=3, max_size=8))
def test_every_line_keeps_its_id_within_and_between_scenes_and_charts(writing, texts, steps):
    workspace = writing.window.workspace
    first = writing.start(texts[0], texts[1]).document
    second = writing.start(texts[2], other="").document
    talk = writing.state("Talk")
    writing.document.show(
        writing.chart.put(talk.but(scene=tuple(x.but(id=x.id and f"b{x.id}") for x in talk.scene)))
    )
    scenes = [(first, "Talk"), (first, "Other"), (second, "Talk")]

    def visit(index):
        document, name = scenes[index % 3]
        workspace.switch_to(document)
        writing.open(name)
        return name

    expected = [writing.ids(visit(index)) for index in range(3)]
    for kind, source, line, length, destination, place, pauses in steps:
        visit(source)
        ids, editor = expected[source % 3], writing.editor
        if len(ids) == 1:
            continue
        line %= len(ids) - 1
        count, text = 1 + length % (len(ids) - 1 - line), editor.lines[line].text
        editor.go_to(line)
        if kind == "type" and text.endswith("."):
            writing.write("..")
        elif kind == "retype" and text.isascii() and text == text.lstrip():
            writing.press(*["Backspace"] * len(text))
            writing.script() if pauses else None
            for character in text:
                editor.insertPlainText(character)
        elif kind == "open":
            editor.go_to(line, 0)
            writing.press("Return")
            ids.insert(line, "")
        elif kind == "split" and text.startswith("Mira"):
            editor.go_to(line, 7)
            writing.press("Return")
            writing.script() if pauses else None
            writing.press("Backspace")
        elif kind == "swap" and line:
            writing.press("Alt+Up")
            ids[line - 1], ids[line] = ids[line], ids[line - 1]
        elif kind == "undo":
            writing.editor.binding.end_step()
            writing.select_lines(line, count)
            writing.press("Del", "Ctrl+Z")
        elif kind in ("move", "copy"):
            writing.select_lines(line, count)
            writing.press("Ctrl+X" if kind == "move" else "Ctrl+C")
            carried = ids[line : line + count]
            if kind == "move":
                del ids[line : line + count]
            name, target = visit(destination), expected[destination % 3]
            place %= len(target)
            editor.go_to(place, 0)
            writing.press("Ctrl+V")
            if kind == "copy":
                carried = writing.ids(name)[place : place + count]
                assert not set(filter(None, carried)) & {key for each in expected for key in each}
            target[place:place] = carried
    for index in range(3):
        script = writing.script(visit(index))
        assert [line.id for line in script] == expected[index]
        assert [line.text for line in script] == writing.text.split("\n")
        assert all(bool(line.id) == needs_id(line.text) for line in script)
    workspace.remove(first)
    workspace.remove(second)


def test_a_line_cut_without_its_line_break_takes_its_id_and_note_along(writing):
    writing.start("Mira: One.\nMira: Two.")
    talk = writing.state("Talk")
    one, two = talk.scene[0].but(note="Softly"), talk.scene[1]
    writing.document.edit("Note", writing.chart.put(talk.but(scene=(one, two))))
    writing.press("Ctrl+Home", "Shift+End", "Ctrl+X")
    writing.write(": New.")
    writing.press("Ctrl+End", "Return", "Ctrl+V")
    new, *rest = writing.script()
    assert rest == [two, one]
    assert new.id not in ("", one.id) and not new.note


def test_a_copy_inherits_the_id_when_its_original_is_deleted(writing):
    one, two, _ = writing.start("Mira: One.\nMira: Two.\n# End").ids()
    writing.select_lines(0, 1)
    writing.press("Ctrl+C", "Down", "Ctrl+V")
    writing.select_lines(0, 1)
    writing.press("Del")
    assert writing.ids() == [two, one, ""]


def test_pasting_a_reworded_draft_over_the_scene_keeps_the_ids(writing, qapp):
    hello, ask, leave = writing.start('Mira: Hello there.\n"Ask about stars":\n"Leave now":').ids()
    qapp.clipboard().setText('"Leave right now":\n"Ask about the stars":\nMira: Hello there, you.')
    writing.press("Ctrl+A", "Ctrl+V")
    assert writing.ids() == [leave, ask, hello]


def test_a_branch_pasted_after_a_margin_lines_up_with_it(writing):
    ask, yes, leave = writing.start('"Ask":\n    Mira: Yes.\n"Leave":').ids()
    writing.select_lines(0, 2)
    writing.press("Ctrl+X", "End", "Return", "Ctrl+V")
    assert writing.texts() == ['"Leave":', '    "Ask":', "        Mira: Yes."]
    assert writing.ids() == [leave, ask, yes]
