from pathlib import Path

import pytest

from model.chart import Chart
from model.dialogue import spelling
from model.errors import InputError
from model.storage.chart_file import load_chart, save_chart
from model.versions.differences import differences
from model.versions.merge import merge


@pytest.fixture(scope="module")
def english():
    bundled = spelling.system_dictionary_folders()[-1:]
    return spelling.SpellingDictionary(spelling.find_dictionaries(bundled)["en_US"])


def misspelt(line, dictionary, *known):
    found = spelling.misspellings(line, dictionary, spelling.known_words(known))
    return [line[each.start : each.end] for each in found]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Zorp: I recieve {bold}teh{/bold} {xyzzy}{newline}well-kept mill.", ["recieve", "teh"]),
        ('"Say \\"helo\\"" [xyzzy > 1] locked "Too pooor":', ["helo", "pooor"]),
        (": Don’t take Quillon’s 3rd, or the {n}th, or {hero}'ll go.", []),
        ("xyzzy += 1  # teh", []),
        ("== xyzzy", []),
    ],
)
def test_only_words_that_players_read_are_checked(english, line, words):
    assert misspelt(line, english, "Old Quillon") == words


def test_corrections_are_suggested(english):
    assert "receive" in english.suggest("recieve")


def test_a_dictionary_in_an_older_encoding_knows_its_inflections(tmp_path):
    (tmp_path / "de_DE.aff").write_text("SET ISO8859-1\nSFX N Y 1\nSFX N 0 n .\n", "latin-1")
    (tmp_path / "de_DE.dic").write_text("1\nFähre/N\n", "latin-1")
    german = spelling.SpellingDictionary(
        spelling.dictionary_for("de", spelling.find_dictionaries([tmp_path]))
    )
    assert misspelt(": Fähren Fa\u0308hre Fehre Жук", german) == ["Fehre", "Жук"]


def test_a_language_takes_no_other_regions_dictionary():
    found = {name: Path(name) for name in ("en_US", "fr", "de_AT", "de_DE")}
    chosen = [spelling.dictionary_for(each, found) for each in ("en", "en_GB", "fr_CA", "de")]
    assert chosen == [Path("en_US"), None, Path("fr"), Path("de_DE")]


def test_the_language_is_saved_diffed_and_merged(tmp_path):
    base = Chart(key="a")
    british = spelling.set_language(base, " EN-gb ")
    save_chart(british, tmp_path / "a.chart.json")
    assert load_chart(tmp_path / "a.chart.json").language == "en_GB"
    assert "language" in str(differences(base, british))
    assert merge(base, base.but(note="n"), british) == british.but(note="n")
    assert [x.field for x in merge(base, base.but(language="fr"), british).conflicts.values()] == ["language"]
    with pytest.raises(InputError, match="such as en_GB"):
        spelling.set_language(base, "British English")
