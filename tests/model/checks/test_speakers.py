"""A mistyped speaker is caught."""

import pytest

from model.chart import script_text
from model.checks.chart_checks import check_chart
from model.script.inference.declarations import infer_declarations
from model.script.inference.uses import NameCollector
from model.script.scope import Names
from tests.support.scenes import scene_chart


def slips(chart):
    return [each for each in check_chart(chart) if each.code == "mistyped-speaker"]


@pytest.mark.parametrize("name", ["Mria", "mira", "Miraa"])
def test_a_slip_for_a_much_used_speaker_is_corrected_by_its_fix(name):
    chart = scene_chart("Mira: a\n" * 3 + f"{name} (shy): b #c")
    [finding] = slips(chart)
    fixed = finding.fixes[0].apply(chart)
    assert script_text(fixed.states[finding.element].scene).endswith("\nMira (shy): b #c")


@pytest.mark.parametrize("name", ["Theo", "Guard 2", "Guard B", "Mara"])
def test_another_or_a_declared_speaker_is_no_slip(name):
    cast = [{"name": each} for each in ("Mira", "Mara", "Guard 1", "Guard A")]
    assert slips(scene_chart(f"{name}: a", speakers=cast)) == []


def test_a_slip_for_a_declared_speaker_is_not_declared_as_it_is_typed():
    chart = scene_chart("Mria: a\nTheo: b", speakers=[{"name": "Mira"}])
    uses = NameCollector(Names(chart))
    uses.speakers.update(Mria=None, Theo=None)
    assert [each.name for each in infer_declarations(uses, chart)] == ["Theo"]
    assert len(slips(chart)) == 1
