"""The checker, highlighter, importers, renaming and completion all read a script in the same way."""

from hypothesis import given, settings
from hypothesis import strategies as st

from editor.assist import highlighter
from editor.assist.completion import complete
from editor.assist.highlighter import Highlighter
from model.chart import ScriptLine
from model.importers.declarations import declare_from_use
from model.script.references import uses_of
from model.script.rewriting import rewrite_mentions
from model.script.scope import Names
from model.script.typecheck.elements import check_element
from tests.support.charts import build
from tests.support.script_texts import LINES, any_line, any_lines

CHART = build(
    {"A": {}, "B": {}},
    "A -> B: hit",
    variables=[{"name": "gold"}],
    events=[{"name": "hit", "fields": [{"name": "damage"}]}],
    speakers=[{"name": "Guard"}],
)
[TRANSITION] = CHART.transitions.values()
[GOLD] = CHART.variables.values()


def with_actions(texts):
    return CHART.put(TRANSITION.but(actions=tuple(ScriptLine.model_construct(text=x) for x in texts)))


def check(chart):
    return check_element(chart.transitions[TRANSITION.id], Names(chart)).result_for("actions")


def highlight(texts, chart=CHART, reused=None):
    return (reused or Highlighter()).highlight("\n".join(texts), "actions", TRANSITION, Names(chart))


@settings(max_examples=400)
@given(any_lines, any_line, st.integers(0, 7))
def test_the_highlighter_shows_what_the_checker_finds_whatever_it_saw_before(before, typed, number):
    texts = [*before[:number], typed, *before[number + 1 :]]
    highlight(before + texts, CHART.without(GOLD.id), reused := Highlighter())
    highlight(before, CHART, reused)
    shown, result, text = highlight(texts, CHART, reused), check(with_actions(texts)), "\n".join(texts)
    assert [(text.count("\n", 0, each.start), each.says) for each in shown.mistakes] == [
        (each.span.line, each.message) for each in result.diagnostics
    ]
    styled = {(text[start:end], style) for start, end, style in shown.styles(0, len(text))}
    assert styled >= {(texts[x.span.line][x.span.start : x.span.end], x.kind) for x in result.uses}


@settings(max_examples=100)
@given(st.lists(st.sampled_from(LINES), max_size=6))
def test_an_import_declares_exactly_the_names_that_the_checker_misses(texts):
    chart = with_actions(texts)
    declared = declare_from_use(chart, [chart.transitions[TRANSITION.id]], chart)
    added = {each.name for each in declared.elements() if not chart.find(each.id)}
    assert added == {use.name for use in check(chart).uses if use.id is None and use.kind != "field"}
    assert all(use.id for use in check(declared).uses)


@settings(max_examples=150)
@given(any_lines)
def test_renaming_reaches_every_use_that_the_checker_finds(texts):
    chart = with_actions(texts)
    mentions = [(each, "coins") for each in uses_of(chart, GOLD.id)]
    renamed = rewrite_mentions(chart.put(GOLD.but(name="coins")), mentions)
    assert [use.id for use in check(renamed).uses] == [use.id for use in check(chart).uses]


def test_completion_offers_each_name_where_the_checker_finds_it():
    chart = with_actions(LINES)
    chart = declare_from_use(chart, [chart.transitions[TRANSITION.id]], chart)
    uses = [use for use in check(chart).uses if use.kind != "speaker" and not use.event]
    assert len(uses) > 15
    for use in uses:
        line = LINES[use.span.line]
        start, found = complete(line, use.span.start + 2, "actions", TRANSITION, Names(chart))
        assert start == use.span.start and (use.name, use.kind) in [each[:2] for each in found]


def test_a_keystroke_in_a_long_script_checks_only_the_line_that_changed(monkeypatch):
    texts, checked = [f"Guard: Line {number} of {{gold}}." for number in range(5000)], []
    highlight(texts, CHART, reused := Highlighter())
    monkeypatch.setattr(highlighter, "check_line", lambda line, context: checked.append(line.text))
    texts[2500] += "!"
    highlight(texts, with_actions(texts), reused)
    assert checked == [texts[2500]]
