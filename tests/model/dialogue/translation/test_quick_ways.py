"""The quick ways through usual entries give what the general ones do."""

from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from model.dialogue.translation import matching
from model.dialogue.translation.languages import update_language
from model.dialogue.translation.originals import originals_of
from model.dialogue.translation.po_entry import PoEntry
from model.dialogue.translation.po_syntax import parse_messages
from model.project.sharing import NO_SHARED
from model.storage.cache.tracing import or_error
from tests.support.charts import build

LINES = ['#. a "hint"', "#. ", "#, fuzzy", "# mine", '"more"', 'msgid "x"', '#~ msgid "y"', "what", "", ""]
ENTRY = st.builds(
    '{}msgctxt "k"\nmsgid "{}"\nmsgstr "{}"\n'.format,
    st.sampled_from(["", "#. a\n", "#. a\n#. b \n"]),
    *[st.text('a\\"n é\u2028', max_size=4)] * 2,
)
PIECES = [
    "a b",
    " ",
    "{n}",
    "{ n }",
    "{m}",
    "{plural n}",
    "{one}",
    "{other}",
    "{/plural}",
    "{if n > 1}",
    "{/if}",
]
PIECES += ["{italic}", "{+}", "{...}", "{{", "}", '{"}"}', "{random(1, 2)}"]
WORDS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join)


@settings(max_examples=200)
@given(st.lists(ENTRY | st.sampled_from(LINES), max_size=6))
def test_usual_entries_are_read_as_any_others(parts):
    def read(text):
        found = or_error(lambda: parse_messages(text.encode(), Path("a.po")))
        return found if isinstance(found, list) else str(found)

    text = "\n".join(['msgid ""\nmsgstr ""\n', *parts])
    assert read(text) == read(text.replace("\n", "\n "))


@settings(max_examples=200)
@given(WORDS, WORDS)
def test_words_are_judged_as_their_skeleton_is(words, text):
    chart = build({"A": {"enter": f": x{words}"}}, variables=[{"name": "n"}])
    original = originals_of(chart, NO_SHARED)[0]
    entry = PoEntry(original.id, original.words, text, original.keys)
    assert matching._follow_skeleton(original, entry) in (None, matching._follow_values(original, entry))


@given(
    st.lists(
        st.tuples(st.sampled_from(["Hi.", "Old."]), st.sampled_from(["", " ", "Salut"]), st.booleans()),
        max_size=3,
    )
)
def test_an_update_is_reused_only_if_another_would_change_nothing(tmp_path_factory, rows):
    from model.storage.cache.batch import open_batch
    from model.storage.cache.tracing import current_snapshot, tracing

    chart, path = build({"A": {"enter": ": Hi."}}), tmp_path_factory.mktemp("po") / "npc.chart.json"
    key, file, trace = originals_of(chart, NO_SHARED)[0].id, path.with_name("npc.fr.po"), {}
    entry = '{3}{0}msgctxt "{4}"\n{0}msgid "{1}"\n{0}msgstr "{2}"\n'.format
    entries = (entry("#~ " * bool(n), *row[:2], "#, fuzzy\n" * row[2], key) for n, row in enumerate(rows))
    file.write_text("\n".join(entries))
    with tracing(trace):
        update_language(chart, path, "fr")
    with open_batch(None):
        is_reused, written = current_snapshot().holds(list(trace)), file.read_bytes()
    update_language(chart, path, "fr")
    assert file.read_bytes() == written or not is_reused
