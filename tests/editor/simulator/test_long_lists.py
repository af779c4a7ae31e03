import pytest

from tests.support.charts import build


def regions(count, *arrows):
    states = {"All": {"kind": "parallel"}, **{f"All/R{n}/Leaf{n}": {} for n in range(count)}}
    return build(states, *arrows)


@pytest.mark.parametrize("count", [4, 5, 9])
def test_the_start_line_and_the_timeline_name_every_region(tester, count):
    tester.simulate(regions(count))
    every = ", ".join(f"Leaf{n}" for n in range(count))
    assert every in tester.story and tester.show("Timeline").steps.cell(0, 2)[0] == every


def test_timers_values_and_changes_that_are_left_out_are_counted(tester):
    states = {"Idle": {"enter": "\n".join(f"v{n} = 1" for n in range(11))}, "Gone": {}}
    arrows = [f"Idle -> Gone: after {n + 1}" for n in range(7)]
    tester.simulate(build(states, *arrows, variables=[{"name": f"v{n}"} for n in range(34)]))
    timers, values = tester.panel.timers.rest, tester.panel.values.rest
    assert timers.isVisible() and timers.text() == "…and 2 more"
    assert values.isVisible() and values.text().startswith("…and 4 more")
    assert "3 earlier changes" in tester.story
