"""Ticks per second, cooldowns, draws and kept timers, set in the Inspector."""

from PySide6.QtWidgets import QLabel

from tests.support.charts import DECISION, build, id_of

CHART = build(
    {"P/A": {}, "P/Back": {"kind": "history"}, "Pick": DECISION, "B": {}},
    'A -> Pick: "Go" once locked "No"',
    "Pick -> B: weight 3",
    "Pick -> Back: weight 1",
)
CHOICE = next(iter(CHART.transitions))


def test_ticks_per_second_are_typed_refused_and_cleared(designer):
    designer.open(CHART)
    designer.write("Ticks per Second", "60")
    assert designer.chart.ticks_per_second == 60
    designer.press("Tab")
    designer.write("Ticks per Second", "fast")
    assert any(
        x.isVisible() and "whole number from 1" in x.text() for x in designer.window.findChildren(QLabel)
    )
    designer.press("Tab")
    assert designer.chart.ticks_per_second == 60
    designer.write("Ticks per Second", " ")
    assert designer.chart.ticks_per_second is None


def test_a_cooldown_goes_into_the_trigger_and_is_undone(designer):
    designer.open(CHART, CHOICE)
    field = designer.write("Cooldown", "2.5 seconds")
    assert designer.chart.transitions[CHOICE].trigger == '"Go" once cooldown 2.5 seconds locked "No"'
    designer.press("Ctrl+Z")
    assert (designer.chart.transitions[CHOICE], field.text()) == (CHART.transitions[CHOICE], "")


def test_a_history_keeps_its_timers_until_it_is_another_kind(designer):
    designer.open(CHART, key := id_of(CHART, "Back"))
    designer.click("Keep the time that was left")
    designer.choose("Kind", "Deep history")
    assert designer.chart.states[key].keeps_timers
    designer.choose("Kind", "Decision")
    assert not designer.chart.states[key].keeps_timers


def test_a_draw_shows_its_odds_and_how_not_repeating_evens_them(designer):
    def odds():
        designer.controls("")
        return "".join(
            x.text() for x in designer.window.panel("Inspector").findChildren(QLabel) if x.isVisible()
        )

    designer.open(CHART, id_of(CHART, "Pick"))
    assert "75%" in odds() and "over time" not in odds()
    designer.click("Not the same twice running")
    assert "50% over time" in odds()
