import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from editor.assist.declaration_offers import TypedScript
from editor.assist.highlighter import Highlighter
from model.edits.scripts import set_script
from model.importers.declarations import declare_from_use
from model.script.scope import Names
from tests.support.charts import build, id_of


def chart_with(*arrows):
    return build(
        "Calm Cross",
        "Calm -> Cross: hit",
        *arrows,
        variables=[{"name": "gold"}, {"name": "speed", "type": "float"}, {"name": "title", "type": "text"}],
        events=[{"name": "hit", "fields": [{"name": "damage"}]}],
    )


def mistakes(text, chart, slot="label", element=None):
    element = element or next(iter(chart.transitions.values()))
    return [each.says for each in Highlighter().highlight(text, slot, element, Names(chart)).mistakes]


def accept_all(text, chart=None, slot="label", element=None, pick=0):
    """Takes offers until there is none: the first each time, or the last for a `pick` of -1."""
    chart = chart or chart_with()
    element = element or next(iter(chart.transitions.values()))
    while True:
        script = TypedScript(text, slot, element, chart, chart)
        if not (offers := script.offers(Highlighter().highlight(text, slot, element, Names(chart)))):
            return chart
        chart, before = script.declare(offers[pick]), chart
        assert chart != before


def type_of(chart, name):
    [found] = [x for x in (*chart.variables.values(), *chart.queries.values()) if x.name == name]
    return found.type


def fields_of(chart, event):
    return [(each.name, each.type) for each in Names(chart).events[event].fields]


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("hit [x >= 0.4]", "float"), ("hit [x >= 0.4] / x = 0", "float"), ("hit [x < -0.5]", "float"),
        ("hit / Guard: Hello, {x}.", "text"), ('"Ask {x}"', "text"), ("hit [x > 2] / : You have {x}.", "int"),
        ("hit [x]", "bool"), ("hit / x += 1", "int"), ("hit / x += 1\nspeed = x * 0.5", "int"),
        ("hit [chance(x)]", "float"), ("hit / speed -= x", "float"), ("hit [x > 0.5] / gold = x", "int"),
        ("after x", "int"), ("hit / title = x + y", "text"), ("hit [x() < 3]", "float"),
        ('hit [x("a)", 2.5)]', "bool"), ("hit / if x: # why\n    gold = 1", "bool"),
    ],
)  # fmt: skip
def test_a_name_gets_the_type_that_its_use_implies(label, expected):
    chart = accept_all(label)
    assert (type_of(chart, "x"), mistakes(label, chart)) == (expected, [])


def test_other_scripts_have_a_say_in_a_type():
    chart = accept_all("hit [suspicion >= 1]", chart_with("Cross -> Calm: hit / suspicion -= 0.1"))
    assert type_of(chart, "suspicion") == "float"


@pytest.mark.parametrize("pick", [0, -1])
@pytest.mark.parametrize(
    "label",
    [
        "alert / gold = event.x\ngold = event.y",
        "alert [event.y > 0] / go(event.x, event.y)",
        "hit / raise alert(x=1, y=2)",
        "alert / gold = event.x if event.y == gold + event.y else 0",
    ],
)
def test_a_new_event_gets_its_fields_in_the_order_typed(label, pick):
    chart = accept_all(label, pick=pick)
    assert (fields_of(chart, "alert"), mistakes(label, chart)) == ([("x", "int"), ("y", "int")], [])


def test_fields_of_one_name_on_two_events_keep_their_own_types():
    chart = accept_all('hit [event.damage > 1] / raise told(damage="much")')
    assert fields_of(chart, "told") == [("damage", "text")]


def test_a_field_read_in_a_state_goes_to_the_event_that_leads_there():
    chart = chart_with()
    chart = accept_all("speed = event.force", chart, "enter", chart.states[id_of(chart, "Cross")])
    assert fields_of(chart, "hit") == [("damage", "int"), ("force", "float")]


def test_a_project_event_is_not_copied_into_the_chart():
    visible, text = chart_with(), "hit [event.hard]"
    [arrow] = visible.transitions.values()
    script = TypedScript(text, "label", arrow, visible.without(*visible.events), visible)
    assert script.offers(Highlighter().highlight(text, "label", arrow, Names(visible))) == []


VARIABLES = {
    "int": ["i", "j", "gold"], "float": ["f", "g", "speed"], "bool": ["b", "c"], "text": ["s", "t", "title"],
}  # fmt: skip
CONSTANTS = {"int": "2", "float": "0.5", "bool": "true", "text": '"a"'}
FORMS = {
    "int": ["(int + int)", "(int * int)", "(int % int)", "floor(float)", "random(int, int)", "max(int, int)"],
    "float": ["(float + float)", "(float - int)", "(float / float)", "min(float, int)", "(-float)", "(int)"],
    "bool": ["(float < float)", "(int == float)", "(text == text)", "(bool == bool)", "(bool and bool)"],
    "text": ["(text + text)"],
}


@st.composite
def expressions(draw, kind, depth=2):
    if depth == 0 or draw(st.booleans()):
        return draw(st.sampled_from([*VARIABLES[kind], CONSTANTS[kind], f"event.{kind}_", f"ask_{kind}()"]))
    form = draw(st.sampled_from([*FORMS[kind], f"({kind} if bool else {kind})", f"look_{kind}({kind})"]))
    return "".join(
        draw(expressions(piece, depth - 1)) if piece in FORMS else piece for piece in re.split(r"\b", form)
    )


@st.composite
def labels(draw):
    """Labels that some declarations make right."""
    lines = []
    for kind in draw(st.lists(st.sampled_from(list(FORMS)), min_size=1, max_size=5)):
        name, value = draw(st.sampled_from(VARIABLES[kind])), draw(expressions(kind))
        forms = [f"{name} = {value}", f"do_{kind}({value})", f"raise told_{kind}(value={value})"]
        forms += [f"{name} += {value}"] if kind != "bool" else []
        lines.append(draw(st.sampled_from([*forms, f": See {{{name}}}."])))
    trigger = draw(st.sampled_from(["hit", "alert", "hit, alert"]))
    return f"{trigger} [{draw(expressions('bool'))}] / " + "\n".join(lines)


@settings(max_examples=200)
@given(labels(), st.sampled_from([0, -1]))
def test_taking_every_offer_leaves_a_well_typed_script_with_no_mistake(label, pick):
    assert mistakes(label, accept_all(label, pick=pick)) == []


@settings(max_examples=100)
@given(labels())
def test_an_import_leaves_a_well_typed_script_with_no_mistake(label):
    chart = chart_with()
    [key] = chart.transitions
    chart = set_script(chart, key, "label", label)
    assert mistakes(label, declare_from_use(chart, [chart.transitions[key]], chart)) == []


@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        ("move_to(3, 4.5)", ["x", "y"]), ('spawn_at("rat", 3, 4)', ["name", "x", "y"]),
        ('give_item("key", 2)', ["item", "amount"]), ("setSpeed(2)", ["speed"]),
        ("pay(min(gold * 2, 9), -speed)", ["gold", "speed"]), ("pay(gold + speed)", ["amount"]),
        ("pay(1, 2)\npay(gold, 3)", ["gold", "amount"]), ("pay(gold, gold)", ["gold", "gold2"]),
        ("flash(true)", ["enabled"]), ("set_class(1)", ["amount"]), ("pose(low)", ["body_stance"]),
    ],
)  # fmt: skip
def test_arguments_are_named_for_what_they_are(actions, expected):
    enums = [{"name": "BodyStance", "options": [{"name": "low"}]}]
    chart = build("A", "A -> A: hit", variables=[{"name": "gold"}, {"name": "speed"}], enums=enums)
    [command] = accept_all(f"hit / {actions}", chart).commands.values()
    assert [each.name for each in command.parameters] == expected
