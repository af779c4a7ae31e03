"""Playing in real time, on a clock that the test moves."""

import pytest

from editor.shell.panel_ids import PanelId
from editor.simulator import play_clock
from editor.widgets.controls import Dropdown
from tests.support.charts import build
from tests.support.scenes import scene_chart


@pytest.fixture
def pass_real_time(tester, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(play_clock, "perf_counter", lambda: now[0])

    def run(frames):
        """Each is a sixteenth of a second."""
        for _ in range(frames):
            now[0] += 1 / 16
            if tester.simulator.clock.isActive():
                tester.simulator.clock.timeout.emit()
        tester.wait()

    return run


def test_play_keeps_real_time_and_slows_down(tester, pass_real_time):
    tester.simulate(build("A B", "A -> B: after 1.2 seconds").but(ticks_per_second=20))
    tester.command("Play or Pause")
    pass_real_time(17)
    assert (tester.status, tester.marked("active")) == ("1.05 s", ["A"])
    [speed] = [x for x in tester.panel.findChildren(Dropdown) if x.accessibleName() == "Speed"]
    speed.setCurrentText("¼×")
    pass_real_time(16)
    assert (tester.status, tester.marked("active")) == ("1.30 s", ["B"])


def test_a_cooldown_counts_down_on_its_arrow(tester):
    tester.simulate(build("A B", "A -> B: hit cooldown 4 seconds", "B -> A: back"))
    tester.push("hit", "back")
    assert tester.marked("cooling") == ["hit cooldown 4 seconds"]
    tester.push("4.00 s of cooldown, to B")
    assert tester.marked("enabled") == ["hit cooldown 4 seconds"]


def test_a_story_that_opens_on_a_timed_choice_runs_out_by_itself(tester, pass_real_time):
    tester.simulate(scene_chart('Ann: Draw!\n"Shoot":\nafter 1 second:\n    Ann: Too slow.\nAnn: Bye.'))
    tester.command("Play the Story")
    play = tester.window.panel(PanelId.PLAY)
    pass_real_time(8)
    assert play.choices.countdown.text().startswith("0.50 s to choose")
    tester.command("Play or Pause")
    pass_real_time(16)
    assert "Too slow." not in play.transcript.toPlainText()
    tester.command("Restart")
    pass_real_time(18)
    tester.qtbot.waitUntil(lambda: not tester.simulator.playing)
    assert play.transcript.toPlainText().endswith("Too slow.")
