"""Missed options, impossible texts, effects on saves, and the explorer."""

import pytest

from model.checks.branches import branches_of
from model.checks.chart_checks import check_chart
from model.checks.saves.effects import effects_on_saves
from model.edits.declarations import set_type
from model.edits.enums import add_options, move_option_up, remove_option
from model.edits.renaming import rename
from model.explorer.exploration import explore
from model.explorer.way_there import way_to
from model.project.loader import load_context
from model.simulation.playable import compile_playable
from model.simulation.runner import replay
from model.storage.chart_file import save_chart
from tests.support.charts import DECISION, build, id_of
from tests.support.enums import GIFT, MOOD, labels, moody
from tests.support.projects import check_project


def found(code, chart, path=None):
    findings = check_chart(chart, load_context(chart, path)) if path else check_chart(chart)
    return [each for each in findings if each.code == code]


@pytest.mark.parametrize(
    ("rest", "missed"),
    [
        ("elif glad == mood:\n    log 2", "sad"),
        ("elif mood != sad:\n    log 2", "sad"),
        ("elif mood in [glad, sad]:\n    log 2", None),
        ("elif mood == glad:\n    log 2\nelse:\n    log 3", None),
        ("elif rose in gifts:\n    log 2", None),
        ("", None),
    ],
)
def test_a_chain_over_an_enum_names_the_options_that_it_misses(rest, missed):
    findings = found("missed-option", moody(f"A -> B: go /\nif mood == calm:\n    log 1\n{rest}"))
    assert [f"no branch for {missed}." in each.message for each in findings] == [True] * bool(missed)


def test_guards_are_solved_over_an_enums_options():
    assert found("never-true", moody("A -> B: go [mood not in [calm, glad] and mood != sad]"))
    assert not found("never-true", moody("A -> B: go [mood not in [calm, glad] and gifts != []]"))
    chart = moody("D -> A: [mood == glad]", "D -> B:", states={"A": {}, "B": {}, "D": DECISION})
    assert [text for _, text in branches_of(chart, id_of(chart, "D")).values] == [
        "mood is glad",
        "mood is calm or sad",
    ]


def bonded(*arrows, key="npc", **variable):
    return build("A B", *arrows, key=key, variables=[{"name": "bond", "type": "text", **variable}])


def test_a_text_that_no_script_gives_is_found_and_corrected():
    chart = bonded(
        'A -> B: go / bond = "friend" if chance(0.5) else "foe"', 'B -> A: talk ["freind" == bond]'
    )
    [finding] = found("impossible-text", chart)
    assert '"freind", which no script gives it (only "friend" and "foe")' in finding.message
    assert labels(finding.fixes[0].apply(chart))[1] == 'talk ["friend" == bond]'


@pytest.mark.parametrize(
    ("action", "variable"),
    [
        ('bond = "fr" + "eind"', {}),
        ("log 1", {}),
        ('bond = "friend"', {"default": "freind"}),
        ('bond = "friend"', {"parameter": True}),
        ('bond = "stranger"', {"game": True}),
    ],
)
def test_a_text_that_may_be_given_is_not_reported(action, variable):
    assert not found("impossible-text", bonded(f'A -> B: go [bond == "freind"] / {action}', **variable))


def test_a_game_variable_is_judged_by_what_all_the_charts_give_it(tmp_path):
    theo = bonded('A -> B: talk [bond == "freind"]', key="theo", game=True)
    (tmp_path / "cuechart.project.json").write_text('{"format": 1}')
    paths = [tmp_path / "theo.chart.json", tmp_path / "mira.chart.json"]
    save_chart(theo, paths[0])

    def reported(*actions):
        save_chart(bonded(*(f"A -> B: go / {each}" for each in actions), key="mira", game=True), paths[1])
        return any(each.code == "impossible-text" for each in check_project(tmp_path, paths)[paths[0]])

    assert reported('bond = "friend"')
    assert not reported('bond = "friend"', 'bond = "freind"')
    assert not reported('bond = "friend"', "bond = text(1)")
    paths[1].write_text("{")
    assert not found("impossible-text", theo, paths[0])


def test_only_a_deleted_option_or_a_new_type_affects_saves():
    old = moody("A -> B: [mood == glad and tea in gifts]", events=[], queries=[], commands=[])
    new = rename(rename(rename(old, "glad", "happy"), "tea", "chai"), "mood_enum", "Temper")
    new = add_options(new, new.enums["gift_enum"], "book")
    new = move_option_up(new, new.enums["gift_enum"], new.enums["gift_enum"].option("chai"))
    assert effects_on_saves(old, new) == []
    for key, name in (("mood_enum", "sad"), ("gift_enum", "map")):
        new = remove_option(new, new.enums[key], new.enums[key].option(name))
    assert [each.message for each in effects_on_saves(old, new)] == [
        "Temper no longer has sad, so where a save's mood was that, it becomes calm.",
        "Gift no longer has map, so it is dropped from gifts in saves.",
    ]
    text = build("A", enums=[MOOD], variables=[{"id": "b", "name": "bond", "type": "text"}])
    assert "matched by name" in effects_on_saves(text, set_type(text, text.variables["b"], "Mood"))[0].message


def test_the_games_own_variable_is_reported_when_its_names_change():
    text = bonded(game=True).put(*moody().enums.values())
    typed = set_type(text, *text.variables.values(), "Mood")
    [made], [renamed] = effects_on_saves(text, typed), effects_on_saves(typed, rename(typed, "sad", "blue"))
    assert "replace any other value" in made.message and "Mood.sad is now called blue" in renamed.message


def test_the_explorer_finds_the_options_and_sets_that_lead_somewhere():
    chart = moody(
        "A -> : give [event.item not in gifts] / gifts += event.item",
        "A -> B: [count(gifts) == 3 and sky in [glad, sad] and rose in bag() "
        "and tea not in bag() and likes(gifts)]",
        "A -> C: [gifts == [rose]]",
        states="A B C",
        variables=[
            {"name": "gifts", "type": "set of Gift", "default": "tea"},
            {"name": "sky", "type": "Mood", "game": True},
        ],
        queries=[
            {"name": "bag", "type": "set of Gift"},
            {"name": "likes", "parameters": [{"name": "items", "type": "set of Gift"}]},
        ],
    )
    *_, last = replay(compile_playable(chart), way_to(chart, id_of(chart, "B"), "B").playthrough)
    assert id_of(chart, "B") in last.after.active
    assert id_of(chart, "C") in [each.element for each in explore(chart).findings]


def test_the_explorer_claims_nothing_of_a_set_too_large_to_try():
    large = GIFT | {"options": [f"item{number}" for number in range(10)]}
    chart = build(
        "A B", "A -> B: [count(bag()) == 4]", enums=[large], queries=[{"name": "bag", "type": "set of Gift"}]
    )
    assert [each for each in explore(chart).findings if each.severity != "info"] == []
