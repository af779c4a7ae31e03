import pytest

from editor.assist.highlighter import Highlighter
from editor.assist.scene_completion import complete_line
from model.script.scope import Names
from tests.support.charts import build

CHART = build({"A": {"kind": "scene"}}, "A -> : go", variables=[{"name": "span"}]).but(
    tick="frame", ticks_per_second=60
)
[STATE], [ARROW] = CHART.states.values(), CHART.transitions.values()


@pytest.mark.parametrize(
    "slot, typed, offered",
    [
        ("label", "after 2.5 s", ["seconds"]),
        ("label", "after span ", ["seconds", "frames"]),
        ("label", "after 2 * sp", ["span"]),
        ("label", "after 2 seconds co", ["cooldown"]),
        ("label", "go cooldown random(1, 2) s", ["seconds"]),
        ("during", "span += d", ["dt"]),
        ("enter", "raise go after 3 f", ["frames"]),
        ("scene", "wa", ["wait"]),
        ("scene", "wait 2 s", ["seconds"]),
        ("scene", "after 5 s", ["seconds"]),
        ("scene", '"Ask" co', ["cooldown"]),
    ],
)
def test_the_words_of_time_are_completed(slot, typed, offered):
    _, found = complete_line(typed, [typed], slot, ARROW if slot == "label" else STATE, Names(CHART))
    assert [each.name for each in found] == offered


def test_a_mistake_in_a_cooldown_is_underlined_where_it_is():
    text = "after 2.5 seconds cooldown spam seconds [dt > 0]"
    mistakes = Highlighter().highlight(text, "label", ARROW, Names(CHART)).mistakes
    assert [text[start:end] for start, end, _ in mistakes] == ["spam"]
