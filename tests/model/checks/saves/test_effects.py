import pytest

from model.checks.saves.effects import effects_on_saves, with_redirect
from tests.support.charts import PARALLEL, build, id_of, sample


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
    old = build("A", "A -> : go /\nb = 1\nc = 1\nd = 1", variables=[{"name": name} for name in "abcd"])
    variables = [
        {"name": "b", "maximum": 3},
        {"name": "c", "type": "bool"},
        {"name": "d", "type": "float"},
        {"name": "e"},
    ]
    assert said(old, build("A", "A -> : go /\nb = 1\nc = true\nd = 1", variables=variables)) == [
        ("warning", "a was deleted, so its saved value is dropped."),
        ("warning", "b has a narrower range, so saved values outside it are clamped."),
        ("warning", "c is now true or false, so every saved number but 0 becomes true."),
        ("info", "e is new, and starts at its default in old saves."),
    ]


def test_regions_children_and_timers_are_told():
    old = build({"P": PARALLEL, "P/L": {}, "P/R": {}}, "L -> : after 3")
    assert said(old, build("P/L P/R/Inner", "L -> : after 5")) == [
        ("warning", "L and R can no longer be active together. Saves in both keep L."),
        ("info", "Saves made in R carry on in Inner."),
        ("info", "The arrow after 5 from L was after 3. If running, it keeps its time."),
    ]


def test_what_format_1_saves_cannot_know_is_told():
    def chart(*labels):
        transitions = ["Intro -> Hub: talk", "Hub -> Side: side", "Side -> Hub: back"]
        built = build("Intro Hub Side", *transitions, *(f"Hub -> : {each}" for each in labels))
        return built.but(
            transitions={str(n): t.but(id=str(n)) for n, t in enumerate(built.transitions.values())}
        )

    new = chart('"Chat" once', '"Go" [visits("Intro") + visits("Side") > elapsed()]')
    assert said(chart('"Chat"', '"Go"'), new) == [
        ("warning", "Format 1 saves do not say how long Hub has been active, so it counts from loading."),
        ("warning", "Format 1 saves did not count visits to Side. Those made in Hub may count none."),
        (
            "warning",
            "Format 1 saves do not say whether “Chat” was chosen. Those made in Hub may offer it once more.",
        ),
        ("info", "Format 1 saves did not count visits to Intro. Those that have been there count one."),
    ]


def test_a_balance_patch_and_a_new_transition_are_told():
    old = build("A B", "A -> : go / m = 1", variables=[{"name": "n"}, {"name": "m"}])
    new = build("A B", "A -> B: [n > 1]", variables=[{"name": "n", "default": 2}, {"name": "m"}])
    kept = "unless the game set it. Format 1 saves cannot tell, and keep their value."
    *variables, (severity, transition) = said(old, new)
    assert variables == [
        ("warning", f"m is no longer set by any script, so saves take its starting value {kept}"),
        ("info", f"n has a new value, which saves take {kept}"),
    ]
    assert (
        severity == "info"
        and "is taken on loading, where it is due. Format 1 saves cannot tell" in transition
    )


@pytest.mark.parametrize(
    ("regions", "listed"),
    [
        (4, "R0 and R1 and R2 and R3"),
        (5, "R0 and R1 and R2 and R3 and 1 more"),
        (9, "R0 and R1 and R2 and R3 and 5 more"),
    ],
)
def test_a_long_list_of_states_counts_those_that_it_leaves_out(regions, listed):
    new = build({"P": PARALLEL} | {f"P/R{number}": {} for number in range(regions)})
    assert ("info", f"Saves made in P carry on in {listed}.") in said(build("P"), new)
