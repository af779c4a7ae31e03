"""A chart with two enums, for the tests of options and sets."""

from model.compiler.analysis import analyse
from model.script.syntax.labels import label_text
from tests.support.charts import build

MOOD = {"id": "mood_enum", "name": "Mood", "options": [{"id": x, "name": x} for x in ("calm", "glad", "sad")]}
GIFT = {"id": "gift_enum", "name": "Gift", "options": [{"id": x, "name": x} for x in ("rose", "tea", "map")]}


def moody(*arrows, states="A B", **rest):
    declared = {
        "enums": [MOOD, GIFT],
        "variables": [
            {"id": "mood", "name": "mood", "type": "Mood", "default": "calm"},
            {"id": "gifts", "name": "gifts", "type": "set of Gift", "default": ["tea"]},
        ],
        "events": [
            {"id": "give", "name": "give", "fields": [{"id": "item", "name": "item", "type": "Gift"}]}
        ],
        "queries": [{"name": "likes", "parameters": [{"name": "items", "type": "set of Gift"}]}],
        "commands": [{"name": "wear", "parameters": [{"name": "face", "type": "Mood"}, {"name": "ticks"}]}],
    }
    return build(states, *arrows, **(declared | rest))


def errors_in(chart):
    return [each.message for each in analyse(chart).problems]


def labels(chart):
    return [label_text(each) for each in chart.transitions.values()]
