"""Format 1 opens with the meaning that it had."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model.chart.ids import derived_id
from model.script.syntax.statements import parse_speech
from model.script.syntax.triggers import parse_trigger
from model.storage.chart_file import chart_bytes, parse_chart

FILE = Path("old.chart.json")
KEYWORD = re.compile(
    r"\s*((if|elif|else|raise|broadcast|log)(?=[\s(:\"']|\Z)(?!\s*[-+*/%]*=(?!=))"
    r"|(sequence|cycle|shuffle)\s*:\s*\Z)"
)
SPEECH = re.compile(r'[ \t]*+("(?:\\["\\]|[^"\\])*"|[^:="(#]*+(?:\([\w ]*\))?)[ \t]*:[ \t]*')
HEADS = [
    "Mira",
    " (smiling)",
    "once",
    "-> x",
    '"Dr"',
    "'a'",
    "{x}",
    "show a",
    "「a」",
    "：",
    "call a",
    " ",
    "6",
]
TAILS = [" #tag", "#a", " ", "hi", '"', "'", ":", "45", "{join}", "{{", "//", "」"]
LINES = st.builds(
    lambda head, colon, tail: "".join([*head, colon, *tail]),
    st.lists(st.sampled_from(HEADS), max_size=3),
    st.sampled_from([":", ": ", ""]),
    st.lists(st.sampled_from(TAILS), max_size=3),
)


def released_speech(text):
    if match := not KEYWORD.match(text) and SPEECH.match(text):
        name = match[1].rstrip()
        return name[1:-1] if name.startswith('"') else name, text[match.end() :].rstrip(" \t")
    return None


def opened(lines=(), **rest):
    content = {"format": 1, "states": [{"id": "a", "name": "A", "enter": list(lines)}], **rest}
    return parse_chart(json.dumps(content).encode(), FILE)


def is_misread_prose(text):
    return re.match(r"[^:]*(\d:45|[a-z]://)", text) and (
        "：" in text or len(text.partition(":")[0].split()) > 2
    )


@given(st.lists(LINES.filter(lambda text: not is_misread_prose(text)), max_size=8))
@settings(max_examples=300, derandomize=True)
def test_every_line_keeps_its_speaker_its_words_and_its_id(lines):
    chart = opened(lines)
    pairs = zip(map(released_speech, lines), chart.states["a"].enter, strict=True)
    for rank, (said, line) in enumerate(each for each in pairs if each[0]):
        now = parse_speech(line.text)
        assert (now.speaker, now.words, now.expression, now.tags, now.speaker_value) == (*said, "", (), None)
        assert line.id == derived_id("a", "enter", str(rank))
    assert parse_chart(chart_bytes(chart), FILE) == chart


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("The ferry leaves at 6:45 sharp.", ": The ferry leaves at 6:45 sharp."),
        ("Tickets are at https://example.org today.", ": Tickets are at https://example.org today."),
        ("船夫：船6:45开。", "船夫：船6:45开。"),
        ("{hero}: Call me {hero}.", "{hero}: Call me {hero}."),
        ("Guard 2:50 gold.", "Guard 2: 50 gold."),
    ],
)
def test_what_format_1_took_for_a_speaker_by_mistake_is_mended(old, new):
    assert opened([old], variables=[{"name": "hero", "type": "text"}]).states["a"].enter[0].text == new


def test_triggers_keep_their_meaning():
    arrows = [{"source": "A", "trigger": each} for each in ("「はい」", '"a" locked "b"')]
    event, choice = (parse_trigger(each.trigger) for each in opened(transitions=arrows).transitions.values())
    assert (event.events, choice.choice) == (("「はい」",), 'a" locked "b')


def test_both_sides_of_a_merge_conflict_are_migrated():
    sides = {"ours": [{"id": "x", "text": "A (b): c"}], "theirs": ["A: c #d"]}
    [conflict] = opened(conflicts=[{"element": "a", "field": "enter", **sides}]).conflicts.values()
    assert (conflict.ours, conflict.theirs) == ([{"id": "x", "text": '"A (b)": c'}], ["A: c {#}d"])
