import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model.compiler.analysis import analyse
from model.compiler.codegen.loading import character_class
from model.compiler.lowering import compile_chart
from tests.support.charts import build

DECLARED = {
    "variables": [{"name": "gold"}, {"name": "name", "type": "text"}, {"name": "rage", "state": "B"}],
    "events": [{"name": "hit", "fields": [{"name": "damage"}]}],
    "queries": [{"name": "has_item", "parameters": [{"name": "item", "type": "text"}]}],
    "commands": [{"name": "wave"}],
}


def with_script(script):
    return build({"A": {"enter": script}, "B": {}}, **DECLARED)


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("wave()\ngold = glod + 1", "line 2, column 8: There is no variable called glod. Did you mean gold?"),
        ("Zoë: é {glod}", "line 1, column 9: There is no variable called glod. Did you mean gold?"),
        ('name = "é" + nme', "line 1, column 14: There is no variable called nme. Did you mean name?"),
        ("wav()", "line 1, column 1: There is no command called wav. Did you mean wave?"),
        ("gold = event.damag", "Did you mean damage?"),
        ('gold = visits("b")', "There is no state called b. Did you mean B?"),
        ("gold = rage", "rage exists only inside B."),
        ("gold = gold / 2", "Use floor() or round()."),
        ("if gold:\n  wave()", "gold is a whole number, but true or false is needed here."),
        ("if gold = 1:\n  wave()", "To compare, write == instead of =."),
        ("if gold > 1 && true:\n  wave()", "Write and instead of &&."),
        ("if gold > 1\n  wave()", "End this if with a colon."),
        ("if gold > 1:\nwave()", "Put the actions for this on indented lines below it."),
        ("else:\n  wave()", "This else has no if above it."),
        ("if has_item():\n  wave()", "has_item(item)"),
        ("if chance(50):\n  wave()", "A chance runs from 0 to 1"),
        ("raise hit", "Give hit its damage"),
        ("raise go after 0", "The shortest wait is 1."),
        ("Npc: 100 }", "line 1, column 10: This brace has no partner."),
        ("Npc: {/bold}", "does not close anything"),
        ("cycle:\n  wave()", "Only spoken lines can go under cycle."),
        ("log random(1, 2)", "A log cannot roll dice"),
        ("gold = __import__('os').getpid()", "is not something that a chart can work out"),
        ("gold = max(" + "1, " * 250 + "1)", "max takes at most 100 values."),
        ("gold + 1", "This is not an action."),
        ("Hello there, stranger!", 'line 1, column 1: To say this, put a speaker first: "Guard: Hello there'),
        ("import os", "To say this"),
        ("gold = " + "-" * 100 + "1", "nested deeper than the limit"),
        ("gold = " + "(" * 1900 + "1" + ")" * 1900, "line 1"),
        ("gold = " + "1 + " * 2000 + "1", "longer than the limit"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_reported_once_with_its_place_and_remedy(script, message):
    [problem] = analyse(with_script(script)).problems
    assert problem.message.startswith("A, on entering, line ")
    assert message in problem.message


TOKENS = [
    "gold",
    "name",
    "1",
    "0.5",
    '"x"',
    "'",
    '"',
    "(",
    ")",
    "{",
    "}",
    "[",
    "]",
    ":",
    ",",
    "+",
    "-",
    "*",
    "/",
    "//",
    "%",
    "**",
    "=",
    "+=",
    "==",
    "<",
    "and",
    "not",
    "if",
    "elif",
    "else",
    "raise",
    "after",
    "log",
    "hit\nevent.damage",
    "has_item",
    "wave()",
    "chance(",
    "random(",
    "min(",
    'active("A")',
    "cycle:",
    "Npc:",
    "true",
    "é",
    "#",
    "\\",
    "\x00",
    "\r",
    "\n",
    "\n\t",
    ";",
    "{pause}",
    "-1",
]


@given(st.lists(st.sampled_from([*TOKENS, " ", " "]), max_size=9).map("".join) | st.text(max_size=12))
@settings(max_examples=500)
def test_any_text_is_either_reported_or_runs(text):
    for chart in (
        with_script(text),
        with_script(f": {{{text}}}"),
        build("A B", f"A -> B: {text}", **DECLARED),
    ):
        if not analyse(chart).problems:
            try:
                assert character_class(compile_chart(chart))().states
            except RuntimeError as fault:
                assert str(fault).startswith("npc, in A: ")
