import pytest

from exporters.renpy.runtime.markup import text_tag
from model.compiler.analysis import analyse
from tests.support.scenes import scene_chart
from tests.support.stories import play, start


def test_a_style_reaches_the_game_with_its_words_even_when_it_has_none():
    npc = start(scene_chart(": a{style=wave Size=2}b{/style}{style=bell}{/style}"))
    assert npc.current_line.spans == [("a", ()), ("b", ("style=wave Size=2",)), ("", ("style=bell",))]


@pytest.mark.parametrize("style", ["", "[x]", "a%"])
def test_a_style_is_named_in_plain_characters(style):
    [problem] = analyse(scene_chart(f": {{style={style}}}a")).problems
    assert "like {style=wave}" in problem.message


def test_renpy_is_given_a_style_as_a_comment():
    assert (text_tag("style=wave"), text_tag("/style")) == ("{#style=wave}", "{#/style}")


def test_pass_fills_a_block_and_keeps_two_menus_apart():
    npc = start(scene_chart('if true:\n    pass\nelse:\n    : no\n"A":\npass\n"B":\n: end'))
    assert play(npc, 0, 0) == [["A"], ["B"], "end"]
