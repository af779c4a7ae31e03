import pytest

from model.dialogue.counts import count_words, tally
from model.dialogue.line_index import LineIndex
from model.dialogue.lines import lines_of
from tests.support.charts import build, id_of
from tests.support.editing import reword

CHART = build(
    {
        "Inn/Bar": {"enter": "Ida: Two words\nBo: One\n: Rain falls hard."},
        "Road": {"enter": "Ida: Safe journey"},
    },
    'Bar -> Road: "Leave"',
)


@pytest.mark.parametrize(
    ("words", "count"),
    [
        ("It's a well-known inn.", 4),
        ("Wait—what… no - no", 4),
        ("{italic}You{/italic} owe {a + b}{pause}now", 4),
        ("こんにちは Bo", 6),
        ("...", 0),
    ],
)
def test_words_are_counted_as_a_player_reads_them(words, count):
    assert count_words(words) == count


def test_each_voice_has_a_tally_and_the_wordiest_is_first():
    assert list(tally(lines_of(CHART)).items()) == [
        (("line", "Ida"), (2, 4)), (("line", ""), (1, 3)), (("line", "Bo"), (1, 1)), (("choice", ""), (1, 1)),
    ]  # fmt: skip


def test_a_listing_rereads_only_what_an_edit_touched_and_stays_right():
    listing = LineIndex().updated(CHART, LineIndex().stale(CHART))
    reworded = reword(CHART, lines_of(CHART)[-1].id, "Bye")
    assert listing.stale(reworded) == {id_of(CHART, "Road")}
    renamed = CHART.put(CHART.states[id_of(CHART, "Inn")].but(name="Pub"))
    for chart in (reworded, renamed, CHART.without(id_of(CHART, "Road"))):
        assert listing.updated(chart, listing.stale(chart)).lines == lines_of(chart)
