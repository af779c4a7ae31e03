"""One conversation, carried from runtime to runtime by its snapshots."""

import pytest

from exporters.conformance.runtimes import RUNTIMES
from tests.support.charts import sample
from tests.support.dotnet import CSHARP
from tests.support.godot import GODOT
from tests.support.plans import in_this_process, plan_for

LEG = ["choose 0", "next", "line", "all_choices", "snapshot"]
RELAY = ["lua", "js", "csharp", "godot", "python"]


@pytest.mark.parametrize("runtimes", [pytest.param(RELAY, marks=[*CSHARP.marks, *GODOT.marks], id="all")])
def test_each_target_carries_on_in_mid_scene_from_the_snapshot_of_another(runtimes):
    mira, opening = sample("mira"), [["start", 0, 3], "send talk", "next", "next", "snapshot"]
    [unbroken] = in_this_process([plan_for(mira, *opening, *LEG * len(runtimes))])
    snapshot, results = unbroken[len(opening) - 1].result, []
    for name in runtimes:
        [run] = RUNTIMES[name]([plan_for(mira, ["restore", 0, "given"], *LEG, saves={"given": snapshot})])
        assert not any(each.fault or each.warnings for each in run), name
        snapshot = run[-1].result
        results += [each.result or None for each in run[1:-1]]
    legs = [unbroken[start : start + len(LEG) - 1] for start in range(len(opening), len(unbroken), len(LEG))]
    assert results == [each.result or None for leg in legs for each in leg]
    assert len({str(leg[2].result) for leg in legs}) > 2
