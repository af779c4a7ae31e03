"""PO files that have been through translators' tools."""

import shutil
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from editor.cli import main
from model.dialogue.translation.findings import unusable_translations
from model.dialogue.translation.languages import read_languages, update_language
from model.dialogue.translation.loading import languages_within, load_translations
from model.dialogue.translation.retranslation import Retranslation
from model.errors import InputError
from model.project.loader import load_context
from model.storage.chart_file import save_chart
from tests.support.charts import build
from tests.support.context import with_context
from tests.support.exports import export_of, python_class

needs_gettext = pytest.mark.skipif(not shutil.which("msgmerge"), reason="gettext is not installed")
HEADER = 'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=UTF-8\\n"\n'
ROADS = ["Take the left road.", "Take the right road.", "Take the left path.", "Take the high road.", "Yes."]


def speaking(**lines):
    return build({"A": {"enter": [{"id": key, "text": f": {words}"} for key, words in lines.items()]}})


@pytest.fixture
def path(tmp_path):
    return tmp_path / "npc.chart.json"


def updated(path, content, chart):
    (file := path.with_name("npc.fr.po")).write_bytes(content.encode())
    update_language(chart, path, "fr")
    return file.read_bytes().decode()


HEADERS = [
    "X-Generator: Poedit 3.4",
    "X-Crowdin-File-ID: 12",
    "Language: sr@latin",
    "Project-Id-Version: game",
    "PO-Revision-Date: 2026-05-01",
    "POT-Creation-Date: 2026-05-01T10:20:30Z",
    "PO-Revision-Date: 1 May 2026, 10:20 CEST",
    "Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;",
    "Last-Translator: Ольга <o@x.example>",
]
COMMENTS = ["# Formal?", "#", "#  " + "A long remark. " * 8 + "End.", "#: quests/inn.txt:12", "#-- drinks"]


@settings(max_examples=40)
@given(
    headers=st.lists(st.sampled_from(HEADERS), unique=True),
    comments=st.lists(st.sampled_from(COMMENTS), unique=True),
    flags=st.lists(st.sampled_from(["max-length:40", "read-only", "python-format"]), unique=True, min_size=1),
    text=st.sampled_from(["", "Thé"]),
    edits=st.lists(st.sampled_from([{}, {"a": "Tea"}, {"a": "Green tea"}]), min_size=1, max_size=3),
)
def test_headers_comments_and_flags_outlast_any_edit(tmp_path_factory, headers, comments, flags, text, edits):
    path = tmp_path_factory.mktemp("po") / "npc.chart.json"
    header = "# Ours.\n#, fuzzy\n" + HEADER + "".join(f'"{each}\\n"\n' for each in headers) * 2
    remarks = [*comments, f"#, {', '.join(flags)}"]
    content = "\n".join([header, *remarks, f'msgctxt "a"\nmsgid "Tea"\nmsgstr "{text}"\n\n# The end.\n'])
    for lines in edits:
        content = updated(path, content, speaking(**lines))
        assert content.startswith(header)
        assert {*remarks, "# The end."} <= set(content.replace("#, fuzzy, ", "#, ").splitlines())
        assert updated(path, content, speaking(**lines)) == content


def test_a_file_in_another_encoding_is_rewritten_as_utf8_and_says_so(path):
    content = HEADER.replace("UTF-8", "cp1252") + '\nmsgctxt "a"\nmsgid "Tea"\nmsgstr "Thé"\n'
    path.with_name("npc.fr.po").write_bytes(content.encode("cp1252"))
    update_language(speaking(a="Tea"), path, "fr")
    assert load_translations(*with_context(speaking(a="Tea"), path)) == {"fr": {"a": "Thé"}}


@pytest.mark.parametrize("previous", ["", '#| msgctxt "b"\n#| msgid "Coffee"\n', '#| msgid "Coffee"\n'])
def test_a_guess_does_not_ship_until_it_is_confirmed(path, previous):
    content = f'{HEADER}\n#, fuzzy\n{previous}msgctxt "a"\nmsgid "Tea"\nmsgstr "Café"\n'
    for chart in (speaking(a="Tea"), speaking(a="Green tea"), speaking(), speaking(a="Tea")):
        content = updated(path, content, chart)
        assert load_translations(chart, load_context(chart, path)) == {"fr": {}}
    assert read_languages(chart, path)[0].summary == "0 of 1 done, 1 unconfirmed"
    assert "may be a guess" in unusable_translations(languages_within(chart, load_context(chart, path)))[0]
    save_chart(chart, path)
    assert (main(["translate", str(path)]), main(["translate", str(path), "--check"])) == (0, 1)
    (confirmation := Retranslation("fr", "a", "Café")).apply(chart, path)
    assert load_translations(chart, load_context(chart, path)) == {"fr": {"a": "Café"}}
    confirmation.revert(chart, path)
    assert load_translations(chart, load_context(chart, path)) == {"fr": {}}


def test_a_stale_translation_in_a_file_of_the_first_release_still_ships(path):
    entry = '#. Translated from: Black\n#. tea\n#, fuzzy\nmsgctxt "a"\nmsgid "Tea"\nmsgstr "Thé noir"\n'
    updated(path, f"{HEADER}\n{entry}", chart := speaking(a="Tea"))
    [translation] = read_languages(chart, path)[0].translations
    assert (translation.status, translation.was) == ("stale", "Black tea")


@needs_gettext
@settings(max_examples=25)
@given(
    versions=st.lists(
        st.dictionaries(st.sampled_from("abcd"), st.sampled_from(ROADS), min_size=1), min_size=2, max_size=3
    ),
    options=st.sampled_from([[], ["--previous"]]),
)
def test_after_msgmerge_a_line_ships_only_its_own_translation(tmp_path_factory, versions, options):
    path = tmp_path_factory.mktemp("po") / "npc.chart.json"
    first, *later = versions
    file = update_language(speaking(**first), path, "fr", {key: f"Pour {key}" for key in first}).file
    for lines in later:
        template = update_language(chart := speaking(**lines), path, "template").file
        subprocess.run(["msgmerge", "-q", *options, "-o", file, file, template], check=True)
        for _ in range(2):
            shipped = load_translations(chart, load_context(chart, path))["fr"]
            assert shipped == {key: f"Pour {key}" for key in shipped}
            update_language(chart, path, "fr")
        subprocess.run(["msgfmt", "-o", file.with_suffix(".mo"), file], check=True)


@needs_gettext
def test_a_reworded_line_keeps_its_translation_through_msgmerge(path):
    file = update_language(speaking(a=ROADS[0]), path, "fr", {"a": "À gauche."}).file
    template = update_language(chart := speaking(a=ROADS[2]), path, "template").file
    subprocess.run(["msgmerge", "-q", "--previous", "-o", file, file, template], check=True)
    assert load_translations(chart, load_context(chart, path))["fr"] == {"a": "À gauche."}


def test_only_the_note_of_a_line_goes_to_translators(path):
    line = {"text": "Ann: Hello.", "note": "Whispered"}
    chart = build(
        {"A": {"enter": [line], "note": "Secret"}},
        'A -> : "Leave"',
        speakers=[{"name": "Ann", "note": "Secret"}],
    )
    chart = chart.put(*(each.but(note="Secret") for each in chart.transitions.values()))
    content = update_language(chart, path, "fr").file.read_text("utf-8")
    assert ("Leave" in content, "Whispered" in content, "Secret" in content) == (True, True, False)


def test_a_language_with_a_modifier_reaches_the_exports(path):
    file = update_language(chart := speaking(a="Tea"), path, "sr@latin", {"a": "Čaj"}).file
    assert (file.name, '"Language: sr@latin\\n"' in file.read_text("utf-8")) == ("npc.sr@latin.po", True)
    npc = python_class(chart, path)()
    npc.language = "sr@latin"
    assert [cue.text for cue in npc.take_cues()] == ["Čaj"]
    for target in ("lua", "json"):
        assert b'"sr@latin"' in b"".join(export_of(chart, target, path).files.values())
    files = export_of(chart, "renpy", path).files
    assert b"translate sr_latin npc_a:" in files["tl/sr_latin/npc.cuechart.rpy"]
    assert b"sr@latin" not in b"".join(files.values())


def test_two_languages_with_one_name_in_renpy_are_refused(path):
    for name in ("sr@latin", "sr_latin"):
        update_language(chart := speaking(a="Tea"), path, name)
    with pytest.raises(InputError, match="both sr_latin"):
        export_of(chart, "renpy", path)
