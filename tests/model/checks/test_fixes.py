import pytest

from model.chart import Box
from model.checks.branches import branches_of
from model.checks.chart_checks import check_chart
from model.checks.suppressions import set_intended
from model.compiler.codegen.loading import character_class
from model.compiler.lowering import compile_chart
from model.edits.arrange import canvas_rect
from model.project.loader import load_context
from model.simulation.playable import compile_playable
from model.simulation.playthrough import Send
from model.simulation.runner import ChartRunner
from tests.model.checks.test_codes import CASES, DECISION, TURN
from tests.support.charts import build, id_of
from tests.support.context import with_context
from tests.support.designer import write

FIXABLE = [
    each for each in CASES if any(f.fixes and f.code == each.values[0] for f in check_chart(each.values[2]))
]


@pytest.mark.parametrize(("code", "where", "chart", "says"), FIXABLE)
def test_every_fix_removes_its_finding_and_leaves_a_chart_that_runs(code, where, chart, says):
    [finding] = [each for each in check_chart(chart) if each.code == code]
    for fix in finding.fixes:
        after = check_chart(fix.apply(chart))
        assert [
            e for e in after if e.severity == "error" or (e.code, e.element) == (code, finding.element)
        ] == []


def test_both_fixes_of_a_missed_event_make_the_state_answer_like_its_siblings():
    transitions = [f"{each} -> Happy: received / Girl: Thank you!" for each in "BC"]
    chart = build("A B C Happy", "A -> B: query", "B -> C: query", *transitions)
    [finding] = [each for each in check_chart(chart) if each.code == "missed-event"]
    assert [fix.title for fix in finding.fixes] == ["Add the Arrow", "Lift It to a Parent"]
    for fix in finding.fixes:
        npc = character_class(compile_chart(fix.apply(chart)))()
        assert [npc.send("received"), npc.states, npc.send("received")] == [True, ["Happy"], False]
        assert [cue.text for cue in npc.take_cues()] == ["Thank you!"]


def test_the_parent_that_a_missed_event_is_lifted_to_covers_no_other_state():
    chart = build("A B C Happy", "A -> B: query", "B -> Happy: received", "C -> Happy: received")
    corners = zip(chart.states, [(0, 0), (300, 0), (0, 200), (300, 200)], strict=True)
    chart = chart.place({key: Box(x=x, y=y, width=96, height=40) for key, (x, y) in corners})
    [finding] = [each for each in check_chart(chart) if each.code == "missed-event"]
    fixed = finding.fixes[1].apply(chart)
    assert not canvas_rect(fixed, id_of(fixed, "Group")).overlaps(canvas_rect(fixed, id_of(fixed, "Happy")))
    assert canvas_rect(fixed, id_of(fixed, "B")) == canvas_rect(chart, id_of(chart, "B"))


def test_quoting_a_choice_drops_the_events_that_typing_it_declared():
    chart = build("A", "A -> A: Yes, please!", events=[{"name": "Yes"}, {"name": "please!"}])
    [finding] = check_chart(chart)
    fixed = finding.fixes[0].apply(chart)
    assert check_chart(fixed) == []
    assert [each.text for each in character_class(compile_chart(fixed))().choices] == ["Yes, please!"]


def test_an_intended_warning_is_info_but_an_error_stays_an_error():
    chart = build("A B", "A -> B: go [nonsense]")
    for finding in check_chart(chart):
        chart = set_intended(chart, finding, True)
    assert [(each.code, each.severity) for each in check_chart(chart)] == [
        ("script", "error"),
        ("dead-end", "info"),
    ]


def test_a_finding_in_a_linked_chart_has_no_fix_here_and_is_marked_on_the_link(tmp_path):
    write(tmp_path, "inner", inner := build("In Lost", "In -> In: go"))
    path = write(tmp_path, "outer", outer := build({"Link": {"link": "inner.chart.json"}}))
    [finding] = check_chart(outer, load_context(outer, path))
    assert (finding.element, finding.fixes) == (f"{id_of(outer, 'Link')}/{id_of(inner, 'Lost')}", ())
    assert [
        each.severity for each in check_chart(*with_context(set_intended(outer, finding, True), path))
    ] == ["info"]


def branch_words(*guards, **rest):
    chart = build({"A": {}, "D": DECISION}, "D -> A", *(f"D -> A: [{each}]" for each in guards), **rest)
    branches = branches_of(chart, id_of(chart, "D"))
    return branches and [words for _, words in branches.values]


def test_a_decision_shows_where_the_numbers_between_its_guards_go():
    assert branch_words("event.d == 2", "event.d == 3", "event.d == 2", **TURN) == [
        "exactly 2",
        "exactly 3",
        "",
        "below 2, or above 2 and below 3, or above 3",
    ]


def test_a_decision_about_several_things_names_them():
    variables = [{"name": "gold"}, {"name": "price"}, {"name": "mood", "type": "text"}]
    assert branch_words("gold >= price", 'mood == "kind"', variables=variables)[1:] in (
        [f'{less} and mood is "kind"', f'{less} and mood is not "kind"']
        for less in ("gold < price", "price > gold")
    )


def test_a_decision_with_a_broken_guard_claims_nothing():
    assert branch_words("gold >") is None


@pytest.mark.parametrize("start", ["Row", "Drink"])
def test_grouping_makes_a_history_resume_after_a_detour(start):
    states = {
        "Day": {"initial": start},
        "Day/Row": {},
        "Day/Fish": {},
        "Day/Drink": {},
        "Day/H": {"kind": "history"},
    }
    chart = build(
        states, "Row -> Fish: cast", "Fish -> Drink: thirst", "Drink -> H: sated", "Drink -> Row: cast"
    )
    [finding] = check_chart(chart)
    fixed = finding.fixes[0].apply(chart)
    runner = ChartRunner(compile_playable(fixed))
    assert list(runner.run_state.states) == [id_of(chart, start)]
    for name in ("cast", "cast", "thirst", "sated"):
        runner.apply(Send("", (), name))
    assert (list(runner.run_state.states), check_chart(fixed)) == ([id_of(chart, "Fish")], [])
