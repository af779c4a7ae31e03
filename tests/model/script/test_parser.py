import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model import limits
from model.script.syntax.blocks import parse_script
from model.script.syntax.delays import delay_in, line_without_unit, with_unit_renamed
from model.script.syntax.expressions import parse_expression
from model.script.syntax.labels import split_label
from model.script.syntax.nodes import BranchLine, RaiseLine, SpeechLine, TriviaLine
from model.script.syntax.statements import parse_line, parse_speech
from model.script.syntax.tokens import tokenize_line
from model.script.syntax.vocabulary import STATEMENT_STARTS
from tests.support.script_texts import any_line, any_lines


def outline(block):
    return [[(each.number, outline(each.body)) for each in statement.clauses] for statement in block]


@settings(max_examples=500)
@given(any_line | st.text(max_size=20))
def test_any_line_parses_and_its_tokens_tile_it(text):
    line, position = parse_line(text), 0
    for token in tokenize_line(line):
        assert token.source.start == position < token.source.end
        position = token.source.end
        for each in (token, *token.children):
            assert text[each.source.start : each.source.end] == each.source.text
    assert position == len(text)
    assert all(0 <= start < end <= len(text) + 1 for _, (start, end) in line.errors)
    assert parse_speech(text) == (line if isinstance(line, SpeechLine) else None)


@settings(max_examples=200)
@given(any_lines)
def test_the_tree_holds_each_statement_once_under_headers_that_are_indented_less(texts):
    script = parse_script(texts)
    walked = list(script.walk())
    numbers = [number for number, line in enumerate(script.lines) if not isinstance(line, TriviaLine)]
    assert [statement.number for statement, _ in walked] == numbers
    for statement, headers in walked:
        assert all(each.line.opens_block and each.line.indent < statement.line.indent for each in headers)


@settings(max_examples=200)
@given(
    st.lists(st.sampled_from([*'[]/" \n(', "hit", "after ", "a > 1"]), max_size=10).map("".join),
    st.booleans(),
)
def test_each_part_of_a_label_is_where_its_span_says(text, unfinished):
    assert all(text[part.start : part.end] == part.text for part in split_label(text, unfinished))


def test_branches_join_their_if_across_comments():
    script = parse_script(
        ["if a:", "\tif b:", "\t\tx()", "# note", "elif c:", "    y()", "else:", " z()", "w()"]
    )
    assert outline(script.body) == [
        [(0, [[(1, [[(2, [])]])]]), (4, [[(5, [])]]), (6, [[(7, [])]])],
        [(8, [])],
    ]
    assert script.placement_errors == script.body_errors == []


def test_nesting_past_the_limit_is_reported_once_and_loses_no_line():
    script = parse_script([" " * depth + "if a:" for depth in range(2000)] + ["x()"])
    assert [number for number, _ in script.placement_errors + script.body_errors] == [limits.BLOCK_DEPTH]
    assert len(list(script.walk())) == 2001


def test_a_half_typed_line_keeps_what_can_be_told():
    branch, sent = parse_line("if gold > 3"), parse_line('raise "use k')
    assert isinstance(branch, BranchLine) and branch.errors and branch.condition.code == "gold > 3"
    assert isinstance(sent, RaiseLine) and sent.errors and sent.event_source.text == '"use k'


@pytest.mark.parametrize("start", STATEMENT_STARTS)
def test_each_keyword_that_completion_offers_is_one_to_the_parser(start):
    assert tokenize_line(parse_line(start))[0].kind == "keyword"


def test_only_the_unit_of_a_delay_is_renamed_or_dropped():
    line, other = "  raise x after days days", "log 'after', 1 # after 2 days"
    assert with_unit_renamed(line, delay_in(line), "day", "turn") == "  raise x after days turns"
    assert line_without_unit(line, "day") == "  raise x after days"
    assert with_unit_renamed(other, delay_in(other), "day", "turn") == other


@pytest.mark.parametrize("space", ["\u00a0", "\u202f", "\u3000"])
def test_a_pasted_space_separates_like_any_other_and_stays_itself_in_a_text(space):
    source, node = parse_expression(f'name{space}=={space}"a{space}b"')
    [compared] = node.comparators
    assert (source.text_of(compared), compared.value) == (f'"a{space}b"', f"a{space}b")
