import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model.chart import Box
from model.compiler.analysis import analyse
from model.errors import InputError
from model.storage.chart_file import chart_bytes, load_chart, parse_chart, save_chart
from tests.support import strategies
from tests.support.charts import SAMPLE_KEYS, SAMPLES, build, id_of, sample

FILE = Path("door.chart.json")
GIRL = (SAMPLES / "horn_girl.chart.json").read_bytes().replace(b"\r\n", b"\n")


def written(**content):
    return parse_chart(json.dumps({"format": 1, **content}).encode(), FILE)


@given(strategies.charts)
def test_a_chart_comes_back_equal_and_gives_the_same_bytes(chart):
    again = parse_chart(data := chart_bytes(chart), FILE)
    assert (again, list(again.transitions), chart_bytes(again)) == (chart, list(chart.transitions), data)


@pytest.mark.parametrize("key", SAMPLE_KEYS)
def test_dragging_a_box_changes_one_line(key):
    chart = sample(key)
    moved = chart.place({next(iter(chart.states)): Box(x=1, y=2, width=300, height=400)})
    pairs = zip(chart_bytes(chart).splitlines(), chart_bytes(moved).splitlines(), strict=True)
    assert sum(before != after for before, after in pairs) == 1


def test_a_broken_chart_opens_and_saves_whole(tmp_path):
    chart = build("A", "A -> Nowhere: go [1 +] / ???")
    save_chart(chart, tmp_path / FILE)
    assert load_chart(tmp_path / FILE) == chart
    assert [each.code for each in analyse(chart).problems] == ["dangling", "script", "script"]


def test_derived_ids_ignore_targets_content_and_unrelated_additions():
    states = [{"name": "Shut"}, {"name": "Open"}]
    old = written(states=states, transitions=[{"source": "Shut", "targets": "Open", "trigger": "after 3"}])
    arrows = [
        {"source": "Shut", "trigger": "knock"},
        {"source": "Shut", "trigger": "after 9", "actions": ": Hi"},
    ]
    new = written(
        states=[{"name": "Door"}, *({**each, "parent": "Door"} for each in states)], transitions=arrows
    )
    assert (old.key, id_of(old, "Open"), list(old.transitions)) == (
        "door",
        id_of(new, "Open"),
        list(new.transitions)[1:],
    )


def test_a_line_added_by_hand_does_not_take_anothers_id():
    data = json.loads(GIRL)
    state = next(each for each in data["states"] if "enter" in each)
    state["enter"].insert(0, "Girl: Ahem.")
    assert [line.id == state["enter"][1]["id"] for line in written(**data).states[state["id"]].enter] == [
        False,
        True,
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_a_windows_editor_gives_the_same_chart(encoding):
    assert parse_chart(GIRL.decode().replace("\n", "\r\n").encode(encoding), FILE) == sample("horn_girl")


DEEP = [{"name": f"S{n}", **({"parent": f"S{n - 1}"} if n else {})} for n in range(3000)]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "is empty"),
        (GIRL.replace(b'"horn_girl"', b'"horn girl"'), "key: should start with a letter"),
        (GIRL[:700], "the file is cut off"),
        (b"\x89PNG\r\n", "is not UTF-8 text"),
        (b"Event,From,To", "is not a chart"),
        (b'{"name": "package"}', "is not a chart"),
        (GIRL.replace(b'"format": 1', b'"format": 3'), "has format 3"),
        (GIRL.replace(b'  "key"', b'<<<<<<< HEAD\n  "key"'), "line 3, column 1: holds the conflict marks"),
        (GIRL.replace(b'"name": "Sad"', b'"name": "Sad", "knid": 1'), 'states, "Sad", knid: is not a field'),
        (GIRL.replace(b'"name": "Sad"', b'"name": "Sad", "name": "B"'), '"name" is given twice'),
        (
            b'{"format": 1, "states": [{"name": "A", "parent": "B"}, {"name": "B", "parent": "A"}]}',
            "inside itself",
        ),
        (b'{"format": 1, "states": [{"id": "x", "name": "A"}, {"id": "x", "name": "B"}]}', "is used 2 times"),
        (json.dumps({"format": 1, "states": DEEP}).encode(), "past the limit of 64 levels"),
        (json.dumps({"format": 1, "states": [{}] * 50001}).encode(), "past the limit of 50,000"),
        (b'{"a":' * 100000, "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_a_one_line_reason(data, reason):
    with pytest.raises(InputError) as refusal:
        parse_chart(data, FILE)
    [line] = str(refusal.value).splitlines()
    assert line.startswith("door.chart.json: ")
    assert reason in line


def places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from places(inner)


JUNK = (
    None,
    True,
    -1,
    1e400,
    10**30,
    "",
    "\ud800",
    "Toll",
    "a\nb",
    [],
    [[]],
    [None],
    {},
    {"id": []},
    [{"id": {}}],
    [{"text": 1}],
)
GUARD = chart_bytes(sample("town_guard").but(bends={}))


@given(st.integers(0, 10**6), st.sampled_from(JUNK))
@settings(max_examples=400)
def test_any_wrong_value_is_refused_or_reported_and_saves_again(place, junk):
    data = json.loads(GUARD)
    options = list(places(data))
    holder, key = options[place % len(options)]
    holder[key] = junk
    try:
        chart = written(**data)
    except InputError as refusal:
        assert refusal.file == FILE
    else:
        analyse(chart)
        assert parse_chart(chart_bytes(chart), FILE) == chart
