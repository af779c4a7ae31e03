"""Seconds, cooldowns and kept timers through edits, checks, diffs, merges and old saves."""

import pytest

from model.chart import script_text
from model.checks.chart_checks import check_chart
from model.checks.saves.effects import effects_on_saves
from model.edits.declarations import set_tick
from model.edits.renaming import rename
from model.edits.timing import set_cooldown
from model.errors import InputError
from model.versions.differences import differences
from model.versions.merge import merge
from tests.support.charts import DECISION, build, id_of

TWO = {"A": {}, "B": {}}


def triggers(chart):
    return [each.trigger for each in chart.transitions.values()]


def codes(chart):
    return [each.code for each in check_chart(chart)]


def test_renaming_the_tick_reaches_waits_and_cooldowns_and_spares_seconds():
    scene = 'wait 2 days\n"Ask" cooldown 1 day:\nafter 3 days:\n    wait 2 seconds'
    chart = build({"A": {"kind": "scene", "scene": scene}}, "A -> : after 1 day cooldown 3 days")
    renamed = set_tick(chart.but(tick="day"), "turn")
    assert triggers(renamed) == ["after 1 turn cooldown 3 turns"]
    assert script_text(renamed.states[id_of(chart, "A")].scene) == scene.replace("day", "turn")


def test_renaming_a_variable_reaches_weights_and_cooldowns():
    chart = build(
        {"A": {}, "D": DECISION}, "A -> D: after n seconds", "D -> A: weight n cooldown n seconds",
        variables=[{"id": "n", "name": "n"}],
    )  # fmt: skip
    assert triggers(rename(chart, "n", "k")) == ["after k seconds", "weight k cooldown k seconds"]


def test_a_cooldown_that_would_not_read_as_one_is_refused():
    chart = build(TWO, "A -> B: go")
    with pytest.raises(InputError, match="like 4 seconds"):
        set_cooldown(chart, *chart.transitions, "[")


@pytest.mark.parametrize("other, found", [("2.5 seconds", ["shadowed"]), ("3000000", [])])
def test_a_timer_is_shadowed_only_by_a_sooner_one_on_the_same_clock(other, found):
    chart = build(TWO, "A -> B: after 2 seconds", f"A -> B: after {other}", "B -> A: back")
    assert codes(chart) == found


@pytest.mark.parametrize("rate, found", [(None, ["unwatched-seconds"]), (60, [])])
def test_an_arrow_that_watches_the_seconds_needs_ticks(rate, found):
    chart = build(TWO, "A -> B: [elapsed_seconds() > 2]", "B -> A: back")
    assert codes(chart.but(ticks_per_second=rate)) == found


def test_old_saves_are_told_of_a_new_clock():
    old = build(TWO, "A -> B: after 120").but(ticks_per_second=60)
    [arrow] = old.transitions.values()
    new = old.put(arrow.but(trigger="after 2 seconds")).but(ticks_per_second=30)
    rate, timer = (each.message for each in effects_on_saves(old, new))
    assert rate.startswith("There were 60 ticks per second.") and timer.endswith("it starts again.")


def test_the_rate_and_kept_timers_merge_and_are_described():
    base = build({"P/A": {}, "P/H": {"kind": "history"}})
    history = base.states[id_of(base, "H")]
    merged = merge(base, base.but(ticks_per_second=60), base.put(history.but(keeps_timers=True)))
    rate, kept = (each.text for each in differences(base, merged))
    assert rate == "Changed the ticks per second of the chart from nothing to 60"
    assert "“keep the time that was left”" in kept and not merged.conflicts
    assert merge(base, base.but(ticks_per_second=60), base.but(ticks_per_second=30)).conflicts
