import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.cli import main
from model.chart import Variable
from model.checks.chart_checks import check_chart
from model.dialogue.translation.findings import translation_problems
from model.dialogue.translation.languages import read_languages, update_language
from model.dialogue.translation.loading import load_translations
from model.edits.renaming import rename
from model.errors import InputError
from model.project.loader import load_context
from model.script.syntax.words import format_literal
from model.storage.chart_file import save_chart
from tests.support.charts import build, id_of
from tests.support.context import with_context
from tests.support.editing import reword
from tests.support.exports import python_class

VARIABLES = [{"id": "p", "name": "price", "default": 3}, {"id": "g", "name": "gold", "default": 9}]
FRENCH = "Tu as {gold}, c'est {price}."


def shop(words="It is {price} of your {gold}.", **rest):
    line = {"id": "line", "text": f"Mabel: {words}"}
    rest = {"variables": VARIABLES, "speakers": [{"id": "mabel", "name": "Mabel"}], **rest}
    return build({"A": {"enter": [line]}}, **rest)


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "shop.chart.json"
    update_language(shop(), path, "fr", {"line": FRENCH, "mabel": "Mabelle {1}"})
    return path


def standing(chart, path):
    [language] = read_languages(chart, path)
    return next(each for each in language.translations if each.original.id == "line")


def heard(chart, path):
    npc = python_class(chart, path)()
    npc.language = "fr"
    return [(line.speaker, line.text) for line in npc.take_cues()]


@pytest.fixture(params=["as it was", "updated"])
def edited(request, path):
    """What holds after an edit holds both before and after the file is brought up to date."""

    def edit(chart):
        if request.param == "updated":
            update_language(chart, path, "fr")
        return chart

    return edit


def test_lines_and_names_are_translated(path):
    assert heard(shop(), path) == [("Mabelle {1}", "Tu as 9, c'est 3.")]
    assert not list(translation_problems(*with_context(shop(), path)))


def test_a_reworded_line_is_stale_but_still_ships(path, edited):
    chart = edited(reword(shop(), "line", "Of {gold}, pay {price}."))
    translation = standing(chart, path)
    assert (translation.status, translation.was) == ("stale", "It is {price} of your {gold}.")
    assert heard(chart, path)[0][1] == "Tu as 9, c'est 3."
    assert [each.code for each in translation_problems(chart, load_context(chart, path))] == [
        "stale-translation"
    ]


def test_a_stale_translation_is_a_warning_on_its_state_and_in_the_check_command(path, edited, capsys):
    save_chart(shop(), path)
    assert "stale-translation" not in [each.code for each in check_chart(*with_context(shop(), path))]
    chart = edited(reword(shop(), "line", "Of {gold}, pay {price}."))
    [finding] = [
        each for each in check_chart(chart, load_context(chart, path)) if each.code == "stale-translation"
    ]
    assert (finding.element, finding.severity) == (id_of(chart, "A"), "warning")
    save_chart(chart, path)
    assert main(["check", str(path), "--strict"]) == 1
    assert f"warning stale-translation: {finding.message}" in capsys.readouterr().out


def test_a_stale_translation_is_current_once_given_again(path, edited):
    chart = edited(reword(shop(), "line", "Of {gold}, pay {price}."))
    update_language(chart, path, "fr", {"line": FRENCH})
    assert standing(chart, path).status == "current"


def test_renaming_variables_changes_nothing_even_if_they_swap_names(path, edited):
    chart = edited(rename(rename(rename(shop(), "p", "x"), "g", "price"), "p", "gold"))
    assert standing(chart, path).status == "current"
    assert heard(chart, path)[0][1] == "Tu as 9, c'est 3."


def test_a_translation_follows_a_variable_that_was_renamed_and_moved(path, edited):
    chart = edited(reword(rename(shop(), "p", "cost"), "line", "{gold}? Pay {cost}."))
    assert heard(chart, path)[0][1] == "Tu as 9, c'est 3."


def test_renaming_an_events_field_changes_nothing(tmp_path):
    def chart(name):
        event = {"name": "hit", "fields": [{"id": "f", "name": name}]}
        return shop(f"Ow {{event.{name}}}", events=[event])

    update_language(chart("damage"), tmp_path / "x", "fr", {"line": "Aïe {event.damage}"})
    translation = standing(chart("harm"), tmp_path / "x")
    assert (translation.status, translation.text) == ("current", "Aïe {event.harm}")


def test_a_value_replaced_in_the_same_sentence_is_followed_and_flagged(path, edited):
    chart = edited(reword(shop(), "line", "It is {price * 2} of your {gold}."))
    assert standing(chart, path).status == "stale"
    assert heard(chart, path)[0][1] == "Tu as 9, c'est 6."


def test_a_value_that_is_no_longer_shown_breaks_the_translation(path, edited):
    chart = edited(reword(shop(), "line", "You have {gold}."))
    assert standing(chart, path).problem == "It shows {price}, but the original has only {gold}."
    assert heard(chart, path)[0][1] == "You have 9."


def test_a_value_is_not_mistaken_for_another_that_took_its_name(path, edited):
    chart = reword(shop(), "line", "You have {gold}.").without("p")
    assert standing(edited(rename(chart, "g", "price")), path).status == "broken"


def test_a_variable_made_again_under_the_same_name_is_the_same_value(path):
    chart = shop().without("p").put(Variable(id="new", name="price"))
    assert standing(chart, path).status == "current"


@pytest.mark.parametrize("text", ["{prix}", "a { b", "{/bold}", "{price", "{random(1, 2)} {random(1, 2)}"])
def test_a_translation_that_cannot_be_used_is_reported_and_left_out(path, text):
    chart = shop("{price} {random(1, 2)}")
    update_language(chart, path, "fr", {"line": text})
    assert [each.code for each in translation_problems(chart, load_context(chart, path))] == [
        "broken-translation"
    ]
    assert "line" not in load_translations(chart, load_context(chart, path))["fr"]


def test_the_translation_of_a_deleted_line_comes_back_with_it(path):
    update_language(build("A"), path, "fr")
    update_language(build("A"), path, "fr")
    assert standing(shop(), path).text == FRENCH


def test_updating_keeps_a_translators_comments_and_touches_no_current_file(path):
    file = path.with_name("npc.fr.po")
    file.write_bytes(file.read_bytes().replace(b'msgctxt "line"', b'# Formal?\nmsgctxt "line"'))
    update_language(shop(), path, "FR")
    before = file.stat().st_ino, file.read_bytes()
    update_language(shop(), path, "fr")
    assert (file.stat().st_ino, file.read_bytes()) == before
    assert b"# Formal?" in before[1]


def test_a_linked_chart_brings_its_own_translations(path):
    save_chart(shop(), path)
    outer = build({"Stall": {"id": "s", "link": path.name}}, key="fair", variables=[{"name": "gold"}])
    assert heard(outer, path.with_name("fair.chart.json")) == [("Mabelle {1}", "Tu as 9, c'est 3.")]


def test_a_chart_that_links_itself_has_its_translations_once(path):
    chart = build({"Again": {"link": path.name}})
    save_chart(chart, path)
    assert load_translations(chart, load_context(chart, path)) == {"fr": {}}


@pytest.mark.parametrize("name", ["", "../fr", "fr.po", "日本語", "1a"])
def test_a_language_needs_a_plain_name(path, name):
    with pytest.raises(InputError, match="cannot name a language"):
        update_language(shop(), path, name)


@given(words=st.text(min_size=1), text=st.text(min_size=1).filter(str.strip))
def test_any_words_survive_the_file(tmp_path_factory, words, text):
    path, text = tmp_path_factory.mktemp("po") / "x", format_literal(text)
    chart = reword(shop(), "line", f"<{format_literal(words)}>")
    update_language(chart, path, "fr", {"line": text})
    translation = standing(chart, path)
    assert (translation.status, translation.text) == ("current", text)
