from model.saves.effects import effects_on_saves, with_redirect
from tests.behaviour.case import PARALLEL
from tests.charts import build, id_of, sample


def said(old, new):
    return [(each.severity, each.message) for each in effects_on_saves(old, new)]


def test_renaming_rewording_and_moving_boxes_do_nothing_to_saves():
    old = sample("town_guard")
    new = old.put(old.states[id_of(old, "Toll")].but(name="Fee")).but(boxes={})
    assert said(old, new) == []


def test_a_deleted_state_warns_until_it_is_redirected():
    old, new = build("A P/X P/Y P/Z"), build("A P/X P/Z")
    advice = "because it was deleted. Redirect them if they belong elsewhere."
    assert said(old, new) == [("warning", f"Saves made in Y carry on in X, {advice}")]
    redirected = with_redirect(new, id_of(old, "Y"), id_of(new, "Z"))
    assert said(old, redirected) == [("info", "Saves made in Y carry on in Z, as redirected.")]


def test_a_new_key_refuses_every_save():
    assert [each.severity for each in effects_on_saves(build("A"), build("A", key="other"))] == ["error"]


def test_variables_warn_only_when_a_value_can_be_lost():
    old = build("A", variables=[{"name": name} for name in "abcd"])
    variables = [
        {"name": "b", "maximum": 3},
        {"name": "c", "type": "text"},
        {"name": "d", "type": "float"},
        {"name": "e"},
    ]
    assert said(old, build("A", variables=variables)) == [
        ("warning", "a was deleted, so its saved value is dropped."),
        ("warning", "b has a narrower range, so saved values outside it are clamped."),
        ("warning", "c changed type, so saved values may be reset."),
        ("info", "e is new, and starts at its default in old saves."),
    ]


def test_regions_children_and_timers_are_told():
    old = build({"P": PARALLEL, "P/L": {}, "P/R": {}}, "L -> : after 3")
    assert said(old, build("P/L P/R/Inner", "L -> : after 5")) == [
        ("warning", "L and R can no longer be active together. Saves in both keep L."),
        ("info", "Saves made in R carry on in Inner."),
        ("info", "The arrow after 5 from L was after 3. If running, it keeps its time."),
    ]
