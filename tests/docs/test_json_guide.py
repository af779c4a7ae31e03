"""docs/json.md keeps up with the schema and the engine."""

import json
import re

from model.engine.core.dice import first_roll
from tests.support.charts import SAMPLES, build, sample
from tests.support.exports import exported, python_class

GUIDE = (SAMPLES.parent / "docs" / "json.md").read_text("utf-8")
MENTIONED = set(re.findall(r"`([^`\n]+)`", GUIDE)) | set(re.findall(r'"(\w+)":', GUIDE))


def words_of(schema):
    if isinstance(schema, dict):
        yield from (*schema.get("required", ()), *schema.get("enum", ()))
        yield from words_of(list(schema.values()))
    elif isinstance(schema, list):
        for each in schema:
            yield from words_of(each)


def test_every_field_kind_and_operator_is_mentioned():
    schema = json.loads((SAMPLES.parent / "exporters" / "json" / "schema.json").read_bytes())
    assert set(words_of(schema)) - MENTIONED == set()


def test_every_field_of_a_snapshot_is_mentioned():
    assert set(python_class(sample("town_guard"))().snapshot()) - MENTIONED == set()


def test_the_example_expression_is_what_the_export_writes():
    chart = build("A B", "A -> B: go [n > 1]", variables=[{"id": "v1", "name": "n"}])
    [example] = re.findall(r"```json\n(.*?)```", GUIDE, re.DOTALL)
    assert json.loads(example) == json.loads(exported(chart, "json"))["transitions"][0]["guard"]


def test_the_table_of_rolls_is_what_the_engine_rolls():
    rows = re.findall(r"\| (-?\d+) \| (\d+) \| (\d+) \| (\d+) \|", GUIDE)
    kind = python_class(build("A", "A -> : roll [chance(1)]"))
    assert rows
    for seed, seeded, *rolls in (map(int, row) for row in rows):
        npc = kind(seed=seed)
        assert first_roll(seed) == seeded
        assert [npc.send("roll") and npc.snapshot()["chance"] for _ in rolls] == rolls
