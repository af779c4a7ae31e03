import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.errors import InputError
from model.scenarios.file_parser import parse_scenario
from model.scenarios.formatter import scenario_bytes
from model.scenarios.scenario import VERBS, Scenario, Statement
from model.scenarios.statement_parser import parse_statement
from tests.support.charts import SAMPLES
from tests.support.playing import scenario
from tests.support.strategies import AWKWARD

texts = st.one_of(
    st.sampled_from([*AWKWARD, "nothing", "*", "true", " a", "“b”", "a\u2028b"]), st.text(min_size=1)
)
values = st.one_of(st.booleans(), st.integers(-(2**53), 2**53), st.floats(-1e15, 1e15), texts, st.just(""))


@given(texts, texts, values)
def test_any_name_words_and_value_are_read_back_as_written(name, words, value):
    statements = (
        Statement("start", (name, words)),
        Statement("send", (name,), fields=((words, value),)),
        Statement("says", (name,), text=words),
        Statement("says", text=words),
        Statement("does", (name,), (value, words)),
        Statement("offers", (name, words)),
        Statement("now", (name,), value=value),
        Statement("choose", (words,), value=2),
        Statement("answer", (name,), (value,), value=value, call=3),
        Statement("answer", (name,), None, value=value),
        Statement("dice", args=(0.0, 1.0, 0.25, 1e-07), value=True),
        Statement("faults", text=words),
    )
    assert parse_scenario(scenario_bytes(Scenario(statements))).statements == statements


@pytest.mark.parametrize("file", sorted(SAMPLES.glob("*.scenario.txt")), ids=lambda each: each.name)
def test_a_sample_is_written_back_byte_for_byte(file):
    assert scenario_bytes(parse_scenario(file.read_bytes())) == file.read_bytes().replace(b"\r\n", b"\n")


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("\tSEND  hit( damage=3 )  ", "send hit(damage = 3)"),
        ("choose Pay, then go", 'choose "Pay, then go"'),
        ("choose “Pay”", 'choose "Pay"'),
        ("now open == True", "now open = true"),
        ("answer ready = true", "answer ready() = true"),
        ("tick 1", "tick"),
        ("dice always succeed", "dice succeed always"),
    ],
)
def test_a_line_may_be_typed_loosely(typed, plain):
    assert parse_statement(typed) == parse_statement(plain)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_may_come_from_notepad(encoding):
    text = "# Zoë's test\r\n\r\ncuechart scenario 1\r\nsend hi\r\n  says Zoë: Hé\r\n"
    assert parse_scenario(text.encode(encoding)).statements[-1] == Statement("says", ("Zoë",), text="Hé")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", 'its first line must be "cuechart scenario 1"'),
        (b'{"format": 1}', "is not a scenario"),
        (b"cuechart scenario 2\n", "has format 2, and this Cuechart reads up to 1"),
        (b"cuechart scenario 1\nsays A: Zo\xeb\n", "line 2: is not UTF-8"),
        (b"cuechart scenario 1\n" + b"tick\n" * 200_000, "more lines than the limit"),
    ],
    ids=["empty", "json", "newer", "latin", "long"],
)
def test_a_file_that_is_not_a_scenario_is_refused(data, message):
    with pytest.raises(InputError, match=message):
        parse_scenario(data)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sned go", "Did you mean send?"),
        ("send hit(damage 3)", "expected ="),
        ("set x = 1,5", "expected the end of the line"),
        ("set x = 1e999", "within 2^53"),
        ('choose "Pay', "is not closed"),
        ("tick -1", "a whole number from 0"),
        ("dice 2", "numbers from 0 to 1"),
        ("says Hello", "expected :"),
        ("start", "may be given only once"),
        ("seed 3", "must come before the first step"),
        ("start from [1]", "a snapshot's JSON"),
        ("ids state [", "these ids are damaged"),
        ("at call 2: in A", "only an input"),
    ],
)
def test_a_slip_is_refused_by_line(line, cause):
    with pytest.raises(InputError) as refusal:
        scenario(f"start\n{line}")
    assert str(refusal.value).startswith("line 3: ") and cause in str(refusal.value)


@given(st.sampled_from(VERBS), st.lists(st.sampled_from([*'"(),=:*“”\\ 1a', "in ", "from ", "true"])))
def test_no_line_does_worse_than_be_refused(verb, pieces):
    try:
        read = scenario(f"{verb} {''.join(pieces)}")
    except InputError as refusal:
        assert refusal.place == "line 2"
    else:
        assert read.statements[0].verb == verb


@pytest.mark.parametrize(
    "line",
    ["at call 1:  " * 3000 + "tick", "dice " + "1" * 500_000 + "x", "in " + "a" * 2**20],
    ids=["nested", "digits", "long"],
)
def test_a_monstrous_line_is_refused(line):
    with pytest.raises(InputError, match="line 3"):
        parse_scenario(f"cuechart scenario 1\nstart\n{line}".encode())
