"""Options and sets in scripts and declarations."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model.compiler.codegen.loading import character_class
from model.compiler.lowering import compile_chart
from model.errors import InputError
from tests.support.charts import DECISION, build
from tests.support.enums import MOOD, errors_in, moody


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ("mood = gald", "Mood has no option called gald. Did you mean glad?"),
        ('mood = "gald"', "Mood has no option called gald."),
        ("mood = Gift.rose", "Gift.rose is an option of Gift, but an option of Mood is needed here."),
        ("gifts = rose", "Write [rose]."),
        ("gifts += mood", "mood is an option of Mood, but a set of Gift is needed here."),
        ("gifts *= rose", "gifts is a set, so it takes only + and -."),
        ("log glad", "Write Mood.glad."),
        ("log Mood", "like Mood.calm."),
        ("log mood < sad", "mood is an option of Mood, but a number is needed here."),
        ("log not mood", "Compare it with an option."),
        ("log glad in mood", "in looks inside a set, and mood is not one."),
        ("log count(mood)", "mood is not one."),
        ("log 1 in [1, 2]", "1 is not an option of an enum"),
        ("log []", "Square brackets list an enum's options"),
    ],
)
def test_a_wrong_use_says_what_to_write(action, message):
    assert message in errors_in(moody(f"A -> B: go / {action}"))[0]


@pytest.mark.parametrize(
    ("variable", "message"),
    [
        ({"name": "x", "type": "Mod"}, "x needs the type Mod, which does not exist. Did you mean Mood?"),
        ({"name": "x", "type": "Mood", "default": "mad"}, "'mad' is not an option of Mood (calm, glad, sad)"),
        ({"name": "sad", "type": "Mood"}, "sad is both a variable and one of its own options"),
        ({"name": "x", "type": "Mood", "maximum": 2}, "cannot have a range"),
    ],
)
def test_a_wrong_declaration_is_an_error(variable, message):
    [error] = errors_in(build("A", enums=[MOOD], variables=[variable]))
    assert message in error


def test_a_type_that_could_be_no_enums_is_refused_with_the_file():
    with pytest.raises(InputError, match="should be bool, int, float, text, an enum such as Mood"):
        build("A", variables=[{"name": "x", "type": "string"}])


def test_a_variable_or_a_query_may_have_the_name_of_an_option_or_of_count():
    chart = moody(
        "A -> B: [not glad and glad != mood and count(3) == 7]",
        variables=[{"name": "glad", "type": "bool"}, {"name": "mood", "type": "Mood"}],
        queries=[{"name": "count", "type": "int", "default": 7, "parameters": [{"name": "n"}]}],
    )
    assert character_class(compile_chart(chart))().states == ["B"]


def test_a_decision_needs_no_else_until_it_misses_an_option():
    states = {"A": {}, "D": DECISION, "B": {}}
    branches = ["A -> D: go", "D -> A: [mood == glad]", "D -> B: [mood in [calm, sad]]"]
    npc = character_class(compile_chart(moody(*branches, states=states)))()
    assert npc.send("go") and npc.states == ["B"]
    [error] = errors_in(moody(*branches[:2], states=states))
    assert "D has no branch for when mood is calm or sad" in error


def test_a_python_game_may_give_a_set_as_any_collection():
    npc = character_class(compile_chart(moody()))()
    for given_set in ({"map", "rose"}, ("map", "rose"), {"map": 1, "rose": 2}.keys()):
        npc.vars.gifts = given_set
        assert npc.vars.gifts == ["rose", "map"]


NAMES = ["rose", "tea", "map"]
_SETS = st.lists(st.sampled_from(NAMES), max_size=4)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from("+-"), _SETS), max_size=5), _SETS)
def test_sets_behave_as_pythons_do(changes, other):
    held = {"tea"}
    for sign, names in changes:
        held = held | set(names) if sign == "+" else held - set(names)
    lines = "".join(f"\ngifts {sign}= [{', '.join(names)}]" for sign, names in changes)
    tests = f"{{count(gifts)}} {{gifts == [{', '.join(other)}]}} {{map in gifts}}"
    npc = character_class(compile_chart(moody(f"A -> : go /{lines}\n: {tests}")))()
    npc.send("go")
    assert npc.vars.gifts == [each for each in NAMES if each in held]
    assert npc.take_cues()[0].text == f"{len(held)} {held == set(other)} {'map' in held}".lower()
