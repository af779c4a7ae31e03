"""The cases of the SCION project's scxml-test-framework, through import and the Python export."""

import json
import os
from pathlib import Path

import pytest

from model.importers.scxml.document import import_scxml
from tests.support.exports import python_machine

FOLDER = Path(os.environ.get("CUECHART_SCXML_CASES") or Path(__file__).parents[4] / "shared" / "scxml-cases")
ABSENT = pytest.mark.skip(reason="the SCXML cases are absent; set CUECHART_SCXML_CASES to their folder")
CASES = [pytest.param(x, id=f"{x.parent.name}/{x.stem}") for x in sorted(FOLDER.glob("*/*.scxml"))]


@pytest.mark.parametrize("case", CASES or [pytest.param(None, marks=ABSENT)])
def test_an_imported_case_goes_through_the_expected_configurations(case):
    expected = json.loads(case.with_suffix(".json").read_bytes())
    machine = python_machine(import_scxml(case.read_bytes(), "npc").chart)
    assert sorted(machine.states) == sorted(expected["initialConfiguration"])
    for step in expected["events"]:
        if step.get("after"):
            machine.tick(step["after"])
        machine.send(step["event"]["name"])
        assert sorted(machine.states) == sorted(step["nextConfiguration"]), step
