import json
from importlib.resources import files

import pytest
from hypothesis import given, settings
from jsonschema import Draft202012Validator

from exporters.conformance.suite import load_cases
from tests.support import strategies
from tests.support.charts import SAMPLE_KEYS, build, id_of, sample
from tests.support.exports import exported

SCHEMA = Draft202012Validator(json.loads(files("exporters.json").joinpath("schema.json").read_text()))


@pytest.mark.parametrize("key", SAMPLE_KEYS)
def test_every_sample_fits_the_schema(key):
    SCHEMA.validate(json.loads(exported(sample(key), "json")))


def test_every_operator_fits_the_schema():
    with load_cases(["language"]) as cases:
        for case in cases:
            SCHEMA.validate(json.loads(exported(case.plan.charts[0].chart, "json")))


@given(strategies.charts)
@settings(max_examples=4)
def test_random_charts_fit_the_schema(chart):
    SCHEMA.validate(json.loads(exported(chart, "json")))


def test_references_are_ids_and_expressions_are_trees():
    chart = build("A B", "A -> B: go [n > 1] / Npc: I have {n}.", variables=[{"id": "v1", "name": "n"}])
    data = json.loads(exported(chart, "json"))
    [arrow], [phrase] = data["transitions"], data["phrases"]
    variable = {"op": "var", "type": "int", "variable": "v1"}
    assert (arrow["source"], arrow["targets"]) == (id_of(chart, "A"), [id_of(chart, "B")])
    assert arrow["guard"]["args"] == [variable, {"op": "const", "type": "int", "value": 1}]
    assert arrow["actions"] == [{"do": "say", "phrase": phrase["id"]}]
    assert (phrase["parts"], phrase["values"][0]["value"]) == (["I have ", {"value": 0}, "."], variable)
    del arrow["guard"]["type"]
    assert not SCHEMA.is_valid(data)


def test_moving_a_box_does_not_change_the_export():
    chart = sample("horn_girl")
    assert exported(chart.but(boxes={}, bends={}), "json") == exported(chart, "json")
