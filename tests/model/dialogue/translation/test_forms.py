"""Plural forms, number formats, terms and the pseudo-language, from the PO file to what a player reads."""

import pytest
from babel import Locale
from hypothesis import given
from hypothesis import strategies as st

from editor.cli import main
from exporters.targets import Job
from model.compiler.codegen.loading import character_class
from model.dialogue.translation.languages import read_languages, update_language
from model.dialogue.voice.lines import readable_words
from model.storage.chart_file import save_chart
from tests.support.charts import build
from tests.support.scenes import scene_chart
from tests.support.stories import play

ALL_FORMS = "{zero}zero{one}one{two}two{few}few{many}many{other}other"
LANGUAGES = ["ar", "cs", "cy", "fr", "ga", "he", "is", "ja", "lt", "lv", "pl", "pt", "ro", "ru", "sl"]


def saying(words, **parts):
    lines = [{"id": "said", "text": f": {words}"}]
    return build("A", {"source": "A", "trigger": "go", "actions": lines}, key="shop", **parts)


def character(chart, path, language):
    npc = character_class(Job(chart, path, path.parent).program)(None, 1)
    npc.language = language
    return npc


def said(npc):
    npc.send("go")
    return npc.take_cues()[0].text


@pytest.fixture
def path(tmp_path):
    return tmp_path / "shop.chart.json"


@pytest.fixture(scope="module")
def polyglot(tmp_path_factory):
    path = tmp_path_factory.mktemp("forms") / "shop.chart.json"
    chart = saying("{n}", variables=[{"name": "n", "type": "float", "default": 0}])
    words = f"{{plural n}}{ALL_FORMS}{{/plural}} {{ordinal n}}{ALL_FORMS}{{/ordinal}}"
    for language in LANGUAGES:
        update_language(chart, path, language, {"said": words})
    return character(chart, path, None)


@given(st.sampled_from(LANGUAGES), st.integers(0, 2500), st.sampled_from([1, 1, 10, 100]))
def test_every_language_chooses_as_cldr_says(polyglot, language, digits, scale):
    number = digits // scale if digits % scale == 0 else digits / scale
    polyglot.language, polyglot.vars.n = language, number
    locale = Locale(language)
    assert said(polyglot) == f"{locale.plural_form(number)} {locale.ordinal_form(number)}"


def test_a_translation_that_lacks_a_form_ships_but_fails_the_check(path, capsys):
    save_chart(chart := saying("{n} oars", variables=[{"name": "n", "default": 5}]), path)
    update_language(chart, path, "pl", {"said": "{plural n}{one}wiosło{other}wioseł{/plural}"})
    assert main(["translate", str(path), "--check"]) == 1
    assert "lacks {few} (as for 2)" in capsys.readouterr().out
    assert said(character(chart, path, "pl")) == "wioseł"
    assert "{few} 2, 3, 4" in path.with_name("shop.pl.po").read_text("utf-8")


def test_the_check_fails_until_every_text_that_a_value_shows_is_translated(path):
    chart = saying(
        '{gift} {"oar" if mood == calm else "oars"} {mood}',
        enums=[{"name": "Mood", "options": ["calm"]}],
        variables=[
            {"name": "gift", "type": "text", "default": "lamp"},
            {"name": "mood", "type": "Mood", "default": "calm"},
        ],
    )
    save_chart(chart, path)
    french = {"lamp": "lampe", "oar": "rame", "oars": "rames", "calm": "calme"}
    originals = [each.original for each in update_language(chart, path, "fr").translations]
    assert [each.words for each in originals[1:]] == list(french)
    for each in originals:
        assert main(["translate", str(path), "--check"]) == 1
        update_language(chart, path, "fr", {each.id: french.get(each.words, each.words)})
    assert main(["translate", str(path), "--check"]) == 0
    assert said(character(chart, path, "fr")) == "lampe rame calme"


def test_an_actor_sees_each_form_apart():
    words = "{plural n}{one}An oar{other}Oars{/plural}, {select who}{=Ann}madam{other}sir{/select}"
    assert readable_words(words + "{colour=red}!{/colour}") == words + "!"


def test_the_pseudo_language_follows_edits_and_leaves_the_games_own_text_bare(path):
    variables = [
        {"name": "gift", "type": "text", "default": "lamp"},
        {"name": "hero", "type": "text", "default": "Kim"},
    ]
    variables[1]["game"] = True
    save_chart(saying("Old", variables=variables), path)
    assert main(["translate", str(path), "-l", "pseudo"]) == 0
    save_chart(chart := saying("A {bold}{gift}{/bold}, {hero}{newline}你好", variables=variables), path)
    assert main(["translate", str(path), "--check"]) == 0
    assert said(character(chart, path, "pseudo")) == "[Åá [láámp~], Kim\n你好~]"
    assert all(each.is_generated for each in read_languages(chart, path)[0].translations)


def test_pseudo_words_keep_the_marks_that_join_lines(path):
    chart = scene_chart(': It is {...}\n: {...} late{+}\n: now\n"Go" [false] locked "No":\n"Up":').but(
        key="shop"
    )
    update_language(chart, path, "pseudo")
    assert play(character(chart, path, "pseudo")) == [
        "[Îît îîs ][ lááté" + "é][ñööw]",
        ["~[Göö]", "[Üüp]"],
    ]
