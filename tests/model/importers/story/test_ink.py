from textwrap import dedent

import pytest

from editor.cli import main
from model.chart import Chart
from model.dialogue.lines import lines_of
from model.dialogue.translation.originals import originals_of
from model.importers.sources import read_source
from model.storage.chart_file import load_chart
from tests.support.stories import import_story, play, start

CHANGE = """
    === function refill(ref cup, by) ===
    ~ cup += by
    === function twice(n) ===
    ~ return n * 2
    === function tide(n) ===
    {n > 1:high|low}
"""


@pytest.fixture
def imported(tmp_path):
    return lambda text, previous=None: import_story(tmp_path, "tale.ink", dedent(text), previous)


@pytest.fixture
def begin(imported):
    def begin(text, host=None, seed=1):
        result = imported(text)
        assert result.errors == ()
        return start(result.chart, host, seed)

    return begin


def test_it_reads_like_the_original(imported):
    chart = imported("""
        VAR fare = 2
        -> quay
        === quay ===
        // It is dawn.
        The ferry waits. #calm
        * {fare > 1} [Pay]
          ~ fare -= 1
        + [Leave] -> END
        - You cross for {fare}.
        -> END
    """).chart
    (quay,) = (each for each in chart.states.values() if each.name == "quay")
    assert [each.text for each in quay.scene if not each.text.startswith("#")] == [
        ": The ferry waits. #calm",
        '"Pay" once [fare > 1]:',
        "    fare -= 1",
        '"Leave":',
        "    -> end",
        ": You cross for {fare}.",
        "-> end",
    ]
    assert "It is dawn." in "".join(each.text + each.note for each in quay.scene)


@pytest.mark.parametrize(
    ("text", "picks", "expected"),
    [
        ("* Row[?] across.\n  Splash.", [0], [["Row?"], "Row across.", "Splash."]),
        ("- (top)\n* [A] -> top\n+ [B] -> top", [0, 0], [["A", "B"], ["B"], ["B"]]),
        ("- (top)\n* [A] -> top\n* -> \n  Spent.", [0], [["A"], "Spent."]),
        ("* (a) [A]\n** [B]\n-- In.\n* [C]\n- {a:Took|Left}.", [0, 0], [["A", "C"], ["B"], "In.", "Took."]),
        ("We rowed <>\n-> on\n== on\n<> home.\n-> END", [], ["We rowed home."]),
        ("- (top)\n{one|two} {&a|b} {!x}.\n{top < 3: -> top}", [], ["one a x.", "two b .", "two a ."]),
        ("-> k ->\nBack.\n-> END\n== k\nIn.\n->->", [], ["In.", "Back."]),
        ("-> k(2)\n== k(n)\n{n + 1}\n-> END", [], ["3"]),
        ("-> k\n== k\n= one\nA\n-> two\n= two\n{one} {k}\n-> END", [], ["A", "1 1"]),
        ("VAR to = -> b\n-> to\n== a\nA\n-> END\n== b\nB\n-> END", [], ["B"]),
        (f"VAR c = 1\n~ refill(c, twice(2))\n{{c}}, {{tide(c)}}.{CHANGE}", [], ["5, high."]),
        ("CONST N = 7\n{N / 2} {N % 4} {N / 2.0} {-N % 4}", [], ["3 3 3.5 -3"]),
        ("VAR n = 2\n{n:\n- 1: One\n- 2: Two\n- else: Many\n}", [], ["Two"]),
        ("LIST bag = (oar), rope\n~ bag += rope\n{bag} {bag ? oar} {LIST_COUNT(bag)}", [],
         ["oar, rope true 2"]),
        ("A \\{brace\\}, a \\# and \"quotes\".", [], ['A {brace}, a # and "quotes".']),
    ],
)  # fmt: skip
def test_it_plays_as_ink_does(begin, text, picks, expected):
    assert play(begin(text), *picks) == expected


def test_a_shuffle_shows_every_part_before_it_repeats(begin):
    story = "- (top)\n{~a|b|c}\n{top < 6: -> top}"
    runs = [play(begin(story, seed=seed)) for seed in range(6)]
    assert all(sorted(each[:3]) == sorted(each[3:]) == ["a", "b", "c"] for each in runs)
    assert len(set(map(tuple, runs))) > 1


def test_the_items_of_a_shown_list_can_be_translated(tmp_path):
    chart = import_story(tmp_path, "a.ink", "LIST bag = (oar), rope\n~ bag += rope\nYou hold {bag}.").chart
    terms = [each for each in originals_of(chart, Chart()) if each.kind == "term"]
    assert [(each.words, each.can_be_translated) for each in terms] == [("oar", True), ("rope", True)]


def test_a_list_can_be_written_into_a_text(begin):
    story = 'LIST bag = (oar), rope\nVAR s = ""\n~ bag += rope\n~ s = "with {bag}"\nOff {s}.'
    assert play(begin(story)) == ["Off with oar, rope."]


def test_an_empty_file_does_not_replace_the_story_that_it_held(tmp_path, capsys):
    (source := tmp_path / "a.ink").write_text("Ahoy.")
    command = ["import", str(source), "-o", str(tmp_path)]
    assert main(command) == 0
    source.write_text("\n")
    assert main(command) == 1
    assert "a.ink: holds no story" in capsys.readouterr().err
    assert [each.words for each in lines_of(load_chart(tmp_path / "a.chart.json"))] == ["Ahoy."]


def test_an_event_starts_at_its_knot(begin):
    npc = begin("Top.\n-> END\n== cabin\nWarm.\n-> END")
    assert play(npc) == ["Top."]
    npc.send("cabin")
    assert play(npc) == ["Warm."]


def test_an_external_is_a_query_if_its_answer_is_used_and_else_a_command(begin):
    class Game:
        def depth(self, place):
            return len(place)

        def ring(self, times):
            self.rung = times

    text = 'EXTERNAL depth(x)\nEXTERNAL ring(n)\n~ ring(2)\n{depth("bay") > 2: Deep.}'
    assert play(begin(text, game := Game())) == ["Deep."]
    assert game.rung == 2


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("A\n<- aside\n== aside\nB\n-> DONE", 2, "thread"),
        ("{down(2)}\n== function down(n)\n~ return down(n - 1)", 1, "calls itself"),
        ("A\nB\n-> nowhere", 3, "nothing called nowhere"),
        ("~ SEED_RANDOM(3)", 1, "seed"),
    ],
)
def test_what_has_no_equivalent_is_an_error_on_its_line(imported, text, line, cause):
    (error,) = map(str, imported(text).errors)
    assert f"line {line}:" in error
    assert cause in error
    assert text.splitlines()[line - 1] in error


def test_includes_are_followed_but_only_to_ink_files(tmp_path, imported):
    (tmp_path / "more.ink").write_text("== more\nMore.\n-> END")
    (tmp_path / "secret.txt").write_text("Password")
    assert play(start(imported("INCLUDE more.ink\n-> more").chart)) == ["More."]
    result = imported("INCLUDE secret.txt\nHello")
    assert len(result.errors) == 1
    assert "Password" not in result.chart.model_dump_json()


def test_importing_again_after_an_edit_keeps_ids(tmp_path):
    source, target = tmp_path / "tale.ink", tmp_path / "tale.chart.json"

    def ids_after(text):
        source.write_text(text)
        assert main(["import", str(source), "-o", str(tmp_path)]) == 0
        return {each.words: each.id for each in lines_of(load_chart(target))}

    old = ids_after("The ferry waits at the quay.\n* [Pay]\n- You cross.")
    new = ids_after("Gulls cry.\nThe old ferry waits at the quay.\n* [Swim]\n* [Pay]\n- You cross.")
    assert new["The old ferry waits at the quay."] == old["The ferry waits at the quay."]
    assert [new["Pay"], new["You cross."]] == [old["Pay"], old["You cross."]]


def test_a_folder_is_one_story_from_the_file_that_includes_the_rest(tmp_path):
    (tmp_path / "a.ink").write_text("== more\nMore.\n-> END")
    (tmp_path / "main.ink").write_text("INCLUDE a.ink\nFirst.\n-> more")
    assert play(start(read_source(tmp_path).chart)) == ["First.", "More."]
