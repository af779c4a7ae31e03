"""Seconds, cooldowns and draws in a debugging session."""

import pytest

from model.scenarios.frames import parts_of
from model.simulation.playthrough import AdvanceTime
from model.simulation.step_index import StepFilter
from model.simulation.why_not import why_not
from tests.support.charts import DECISION, build
from tests.support.playing import failure, find, give, session_of, states

RAGE = [{"name": "rage", "type": "float", "default": 0.0}]
BOSS = build(
    {"Idle": {"during": "rage += dt"}, "Slam": {}}, "Idle -> Slam: after 2.51 seconds", variables=RAGE
)
BOSS = BOSS.but(ticks_per_second=60)


def reason(session, trigger):
    return why_not(session.timeline, find(session.timeline.playable.chart, trigger), {}).reason


def test_frames_in_seconds_fold_and_the_bars_are_in_seconds():
    session = session_of(BOSS)
    for _ in range(200):
        assert all(session.wait(AdvanceTime(0.016)))
    timeline = session.timeline
    [bar] = timeline.tracks.regions.values()
    assert (list(bar.times), timeline.tracks.times[-1]) == ([0, 2.51], pytest.approx(3.2))
    assert len(timeline.index.rows(StepFilter())) == 4


@pytest.mark.parametrize("rate", [None, 60])
def test_the_next_change_of_state_is_reached_by_seconds(rate):
    session = session_of(build("A B", "A -> B: after 2.51 seconds").but(ticks_per_second=rate))
    assert all(session.run_to_change_of_state())
    assert (states(session), session.run_state.time) == (["B"], pytest.approx(2_510_000, abs=17_000))


def test_quiet_seconds_are_one_line_of_a_scenario():
    parts = parts_of(session_of(BOSS).timeline.runner, AdvanceTime(4))
    assert [each.seconds for each in parts] == pytest.approx([2.5, 0.01, 1.49])
    assert failure("wait 2.5 seconds\nin Idle\nwait 0.01 seconds\nin Slam", BOSS) is None


def test_why_not_names_a_cooldown():
    session = session_of(build("A", "A -> A: hit cooldown 4 seconds"), "send hit", "wait 1.5 seconds")
    assert reason(session, "hit cooldown 4 seconds") == "Its cooldown has 2.50 s left."


@pytest.mark.parametrize("branch", ["weight 1000000 cooldown 4 seconds", "cooldown 4 seconds"])
def test_why_not_knows_that_a_branch_was_cooling_down(branch):
    chart = build({"A": {}, "D": DECISION}, "A -> D: go", f"D -> A: {branch}", "D -> A: weight 1")
    give(session := session_of(chart), "send go", "send go")
    assert reason(session, branch).endswith("it was cooling down.")
