"""Keystrokes in the writing view, on a short scene and a very long one."""

from functools import partial

from tests.benchmarks.rows import Row
from tests.benchmarks.sessions import percentile, shown_window, timed
from tests.editor.writing.writing_driver import WritingDriver

_TOPIC = """\
== topic {n}
Mira: What would you like to know about number {n}?
"Tell me more about {n}" once:
    Mira (smile): It is a long story, and the whole of it would take until morning, but I can begin with {n}.
    "Go on":
        : She pours another cup.
    "Later":
        Mira: As you like.
"Something else":
    -> topic {n}"""
_KEYS = [
    *'Mira: And one more thing.\n"What is it?"\nMira: Nothing.',
    *["Backspace"] * 10,
    "Tab",
    "Up",
    "Down",
]


def measure() -> list[Row]:
    rows, window = [], shown_window()
    window.close_guards.clear()
    for size in (50, 5000):
        writing = WritingDriver(window).start("\n".join(_TOPIC.format(n=n) for n in range(size // 10)))
        writing.press("Esc")
        opening = timed(partial(writing.open, "Talk"))
        writing.editor.checker.check_now()
        timed(partial(writing.editor.go_to, size // 20 * 10 + 1))
        times = [
            timed(partial(writing.press if len(key) > 1 else writing.write, key)) for key in ["\n", *_KEYS]
        ]
        assert "    Mira: Nothing." not in writing.text and '"What is it?":' in writing.text
        storing, slow = timed(writing.script), percentile(times)
        scene = f"a {size:,}-line scene"
        rows += [
            Row(f"A keystroke in {scene}, 95th percentile", f"{slow:.1f} ms", "16 ms", slow < 16),
            Row(f"Open {scene}; update the chart after a pause", f"{opening:.0f} ms; {storing:.0f} ms"),
        ]
    window.close()
    return rows
