"""Edits, undos and keystrokes in the whole window, on the canvas and in the Inspector."""

from functools import partial

from PySide6.QtTest import QTest

from editor.widgets import live_text
from tests.benchmarks.sessions import row_of, survey, timed


def on_canvas(session):
    canvas, times = session.canvas, []
    for number in range(3):
        canvas.click(session.visit())
        steps = [
            lambda: canvas.press("Right"),
            lambda: canvas.press("F2"),
            lambda n=number: canvas.type(f"R{n}"),
            lambda: canvas.press("R"),
            *[partial(canvas.type, letter, then="") for letter in "poke"],
            lambda: canvas.press("Return"),
            lambda: canvas.press("Del"),
            lambda: canvas.press("N"),
            lambda: canvas.press("Escape"),
            lambda: canvas.press("Del"),
            *[canvas.document.undo_stack.undo] * 4,
        ]
        times += map(timed, steps)
    return times


def in_inspector(session):
    window, document, times = session.window, session.canvas.document, []

    def type_in(name, text):
        field = next(x for x in window.panel("Inspector").form.fields if x.accessibleName() == name)
        field.setFocus()
        times.extend(timed(partial(QTest.keyClicks, field, letter)) for letter in text)

    state = session.canvas.id(session.visit())
    document.reveal(state)
    type_in("On leaving", "Guide: Mind the step.")
    type_in("Name", " of mine")
    times.append(timed(lambda: document.select(document.chart.tree.outgoing(state)[:1])))
    type_in("Guard: only if", "score > 2")
    return times + [timed(window.commands[title].trigger) for title in ["Undo"] * 3 + ["Redo"] * 3]


def edits(session):
    session.open()
    canvas, inspector = on_canvas(session), in_inspector(session)
    return {"canvas": canvas, "inspector": inspector, "any": canvas + inspector}


def measure():
    # Otherwise a slow keystroke would only be put off, and look quick.
    live_text._SLOW_SECONDS = 60
    figures = survey(edits)
    yield row_of("An edit, undo or keystroke on the canvas, 95th percentile", figures["canvas"], 50)
    yield row_of("The same in the Inspector", figures["inspector"], 50)
    yield row_of("The longest of those edits", figures["any"], 100, max)
