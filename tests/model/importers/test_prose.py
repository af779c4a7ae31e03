import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.importers.prose import KnownNames, convert_prose, is_passage
from tests.support.scenes import random_scene, scene_text


def converted(text, *targets):
    return "\n".join(line.text for line in convert_prose(text, KnownNames(targets)))


@pytest.mark.parametrize(
    ("prose", "script"),
    [
        ("The river is high.\r\n\r\nSilence", ": The river is high.\n\n: Silence"),
        ("\tIt rains.\nMira: Come in.", ": It rains.\nMira: Come in."),
        ("“Hello,” she said.\u2028“Hello.”", ": “Hello,” she said.\n: “Hello.”"),
        ("She knew only one thing: run.", ": She knew only one thing: run."),
        ("It was late. The clock said 10:30.", ": It was late. The clock said 10:30."),
        ("show me the way.\n(She waits)", ": show me the way.\n: (She waits)"),
        ("if only she knew.\ncall me Ishmael.", ": if only she knew.\n: call me Ishmael."),
        ("*sighs*\n* * *", ": *sighs*\n# * * *"),
        ("Mira: Well?\n  * Yes\n      Mira: Good.\n  * No", 'Mira: Well?\n"Yes":\n    Mira: Good.\n"No":'),
        ('•\t“Stay”\no\tWhy?\n\uf0b7\tSay "no"', '"Stay":\n"Why?":\n"Say "no"":'),
        ("* [Ask]\n* * Again\n+ Go -> end", '"Ask":\n    "Again":\n"Go":\n    -> end'),
        ("* “Pay” once [gold > 1]", "“Pay” once [gold > 1]:"),
        ("* The “fare”\n* a\\b", '"The “fare”":\n"a\\\\b":'),
        ("-> Yes\n-> No", '"Yes":\n"No":'),
        ("-> yes\n-> no", '"yes":\n"no":'),
        ("→ Ask\n\u00a0\u00a0Mira: No.\n-> topics", '"Ask":\n  Mira: No.\n-> topics'),
        ("-> Who are you?", '"Who are you?":'),
        ("‘Don’t’:\n„Ja“:", '"Don’t":\n"Ja":'),
        ("if name == “Ann”:\n    play(‘horn’)", "if name == \"Ann\":\n    play('horn')"),
        ("“Hi” [name == “Ann”]:", '“Hi” [name == "Ann"]:'),
        ("“Ask”\n    Mira: No.", "“Ask”:\n    Mira: No."),
    ],
)
def test_prose_becomes_script(prose, script):
    assert converted(prose) == script


@pytest.mark.parametrize(
    "script",
    [
        "-> topics",
        "Mira: Bye.\n-> Game Over",
        "    Mira: “Hi”, it’s me.\n-> topics\n\n# A note.",
        'gold += \nplay("“x”")',
        ": He nods.\nThe old man: Yes.",
        "background harbour\nshow mira smile at left\nMira (smile): Hi! #wave\n{hero}: Yes.",
        "Captain of the Guard: Halt!",
    ],
)
def test_a_piece_of_a_scene_stays_as_it_is(script):
    assert converted(script) == script


@given(st.integers(0, 10**6))
def test_a_whole_scene_stays_as_it_is(seed):
    script = scene_text(random_scene(seed))
    assert converted(script, "Away") == script


@given(st.lists(st.sampled_from([*'*•"“”:[]#\t\n\n ', "-> ", "* ", "Mira", "so it is.", "once"])))
def test_no_word_is_lost(pieces):
    text = "".join(pieces)
    assert list(filter(str.isalpha, converted(text))) == list(filter(str.isalpha, text))


def test_a_name_or_a_few_words_are_no_passage():
    texts = ["Mira", "the old mill", "It rains.", "* Yes", "a\nb"]
    assert [is_passage(each) for each in texts] == [False, False, True, True, True]
