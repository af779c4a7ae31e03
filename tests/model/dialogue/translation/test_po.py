import pytest

from model.dialogue.translation.po import PoFile
from model.errors import InputError

HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'
ENTRY = 'msgctxt "a"\nmsgid "Tea"\nmsgstr "Thé"\n'
GOOD = HEADER + ENTRY


def read(tmp_path, content):
    (path := tmp_path / "npc.fr.po").write_bytes(content if isinstance(content, bytes) else content.encode())
    return [(each.id, each.original, each.text) for each in PoFile.read(path).entries if not each.obsolete]


@pytest.mark.parametrize(
    "content",
    [
        ENTRY,
        "\ufeff" + GOOD.replace("\n", "\r\n"),
        GOOD.replace("utf-8", "cp1252").encode("cp1252"),
        GOOD.replace('"Thé"', '""\n  "Th"\n"é"'),
        GOOD.replace('msgstr "Thé"', 'msgstr\t "Thé"  '),
        HEADER + '#-- drinks\n#| msgid "Coffee"\n' + ENTRY + '\n#~| msgid "x"\n#~ msgid "y"\n#~ msgstr "z"\n',
    ],
)
def test_files_as_other_tools_save_them_read_the_same(tmp_path, content):
    assert read(tmp_path, content) == [("a", "Tea", "Thé")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (GOOD.replace('"Thé"', "Thé"), "line 6: is not part of a PO file"),
        (GOOD.replace('"Thé"', '"Thé'), "line 6: is not part of a PO file"),
        (GOOD.replace('"Thé"', '"Le "thé""'), "line 6: is not part of a PO file"),
        (GOOD.replace('"Thé"', "“Thé”"), "line 6: is not part of a PO file"),
        (HEADER + "<<<<<<< HEAD\n" + ENTRY, "line 4: is not part of a PO file"),
        (GOOD + ENTRY.replace("Thé", "Café"), "line 7: repeats an earlier entry"),
        (HEADER + 'msgctxt "a"\nmsgid "Tea"\n', "missing msgstr"),
        (GOOD + 'msgstr "Café"\n', "line 7: is out of order"),
        (HEADER + 'msgid "a"\nmsgid_plural "b"\nmsgstr[0] "c"\n', "plural forms"),
        (GOOD.encode("cp1252"), "save it as UTF-8"),
        (GOOD.encode("utf-16"), "save it as UTF-8"),
        (GOOD.replace("utf-8", "klingon"), "not a valid PO file"),
    ],
)
def test_a_damaged_file_is_refused_with_the_place_and_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content)
