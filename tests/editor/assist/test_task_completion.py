"""Completing and declaring tasks."""

import pytest

from editor.assist.completion import complete
from editor.assist.declaration_offers import TypedScript
from editor.assist.highlighter import Highlighter
from editor.assist.scene_completion import complete_line
from model.script.scope import Names
from tests.support.charts import id_of
from tests.support.tasks import errand

CHART = errand()
SCENE = CHART.states[id_of(CHART, "Errand")]


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("aw", ["await "]),
        ("await ", ["await walk(", "await search()"]),
        ("wal", ["await walk("]),
        ("n = sea", ["n = await search()"]),
        ("n = wal", []),
        ("n = await s", ["n = await search()"]),
        ("res", ["rest()"]),
    ],
)
def test_a_task_is_completed_with_its_await(typed, completed):
    start, offers = complete_line(typed, (), "scene", SCENE, Names(CHART))
    assert [typed[:start] + each.text for each in offers] == completed


@pytest.mark.parametrize(("source", "offered"), [("Errand", ["failed"]), ("Home", [])])
def test_failed_is_offered_only_around_an_await(source, offered):
    arrow = CHART.transitions[CHART.tree.outgoing(id_of(CHART, source))[0]]
    assert [each.text for each in complete("fa", 2, "label", arrow, Names(CHART))[1]] == offered


def test_an_unknown_task_is_declared_with_its_arguments_and_result():
    text = 'n = await haggle("fish", 1.5)'
    script = TypedScript(text, "scene", SCENE, CHART, CHART)
    [offer] = script.offers(Highlighter().highlight(text, "scene", SCENE, Names(CHART)))
    task = Names(script.declare(offer)).commands["haggle"]
    assert offer.title == "Declare task haggle"
    assert (task.task, task.result, [each.type for each in task.parameters]) == (
        True,
        "int",
        ["text", "float"],
    )
