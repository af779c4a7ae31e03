from textwrap import dedent

import pytest

from editor.cli import main
from model.chart import Chart
from model.dialogue.translation.originals import originals_of
from model.errors import InputError
from model.importers.sources import laid_out, read_source
from model.storage.chart_file import load_chart
from tests.support.stories import import_story, play, start


def nodes(**bodies):
    return "".join(f"title: {name}\n---\n{dedent(body).strip()}\n===\n" for name, body in bodies.items())


@pytest.fixture
def imported(tmp_path):
    return lambda text, previous=None: import_story(tmp_path, "tale.yarn", text, previous)


@pytest.fixture
def begin(imported):
    def begin(body, more="", host=None, **others):
        result = imported(nodes(Start=body, **others) + more)
        assert result.errors == ()
        return start(result.chart, host)

    return begin


def again(npc, *picks):
    npc.send("Start")
    return play(npc, *picks)


def script_of(chart, name="Start"):
    return next(each.scene for each in chart.states.values() if each.name == name)


def test_it_reads_like_the_original(imported):
    body = """
        // Wearily.
        Ann: Tea, {$guest}? #line:a1 #warm
        -> Yes <<if $cups lt 3>> #line:a2
            <<set $cups += 1>>
            <<pour Ann "green tea" 2>>
        -> No <<once>>
            <<wait 1.5>>
            <<jump Door>>
    """
    chart = imported(nodes(Start=body, Door="It shuts.")).chart
    assert [each.text for each in script_of(chart)] == [
        "Ann: Tea, {guest}? #warm",
        '"Yes" [cups < 3]:',
        "    cups += 1",
        '    pour("Ann", "green tea", 2)',
        '"No" once:',
        "    wait 1.5 seconds",
        "    -> Door",
    ]
    first, second, *_ = script_of(chart)
    assert (first.id, first.note, second.id) == ("a1", "Wearily.", "a2")
    assert {each.name: each.type for each in chart.variables.values()} == {"guest": "text", "cups": "int"}


def test_options_nest_and_rejoin_and_a_blank_line_parts_two_menus(begin):
    body = "-> A\n    -> A1\n        one\n    -> A2 <<if false>>\n-> B\n\n-> C\nend"
    assert play(begin(body), 0, 0, 0) == [["A", "B"], ["A1"], "one", ["C"], "end"]


def test_a_detour_comes_back_unless_it_jumps(begin):
    npc = begin("<<detour A>>\nback\n<<detour B>>\nno", A="a\n<<return>>\nno", B="<<jump C>>", C="c")
    assert play(npc) == ["a", "back", "c"]


def test_a_node_may_be_worked_out(begin):
    body = '<<set $to to "A">>\n<<detour {$to}>>\n<<jump {$to + "2"}>>'
    assert play(begin(body, A="a", A2='a2\n<<jump {$to + "3"}>>')) == ["a", "a2", ("unknown_node", "A3")]


def test_once_runs_the_first_time_that_its_condition_holds(begin):
    body = """
        <<once if $ready>>
            first
        <<else>>
            other
        <<endonce>>
        line <<once>>
        <<set $ready to true>>
    """
    npc = begin(body)
    assert [play(npc), again(npc), again(npc)] == [["other", "line"], ["first"], ["other"]]


def test_a_line_group_says_the_least_seen_and_then_the_most_specific(begin):
    npc = begin("=> any\n=> rich <<if $gold > 1 and true>>\n=> single <<once>>\n<<set $gold += 1>>")
    said = [play(npc), *(again(npc) for _ in range(4))]
    assert said == [["single"], ["any"], ["rich"], ["rich"], ["any"]]


def test_a_node_group_runs_one_of_its_nodes_or_none(begin):
    group = "title: G\nwhen: once\n---\nonce\n===\ntitle: G\nwhen: $n == 1\n---\none\n===\n"
    npc = begin('{has_any_content("G")}\n<<detour G>>\n<<set $n += 1>>', group)
    assert [play(npc), again(npc), again(npc)] == [["True", "once"], ["True", "one"], ["False"]]


def test_a_visit_counts_when_its_node_is_left(begin):
    asks = '{visited_count("Start")} {visited("Plain")}'
    npc = begin(f"{asks}\n<<detour Ask>>\n<<jump Plain>>", Ask=asks, Plain=asks)
    assert play(npc) == ["0 False", "0 False", "1 False"]
    npc.send("Ask")
    assert play(npc) == ["1 True"]


@pytest.mark.parametrize(
    ("expression", "shown"),
    [
        ("true or true and false", "False"),
        ("true xor true", "False"),
        ("not true == false", "True"),
        ("7 / 2", "3.5"),
        ("-7 % 3", "-1"),
        ("2 - (3 - 4)", "3"),
        ("round(2.5) + round(3.5)", "6"),
        ("int(-2.5) + ceil(0.2) + inc(1.5) + dec(1)", "1"),
        ("round_places(0.25, 1) + round_places(1.75, 0 + 1)", "2"),
        ("round_places(0.125, 2)", "0.12"),
        ("decimal(2.25)", "0.25"),
        ('string(3) + "\\"x"', '3"x'),
        ("dice(1) + random_range(2, 2)", "3"),
    ],
)
def test_expressions_mean_what_they_do_in_yarn(begin, expression, shown):
    assert play(begin(f"{{{expression}}}\n-> {{{expression}}}")) == [shown, [shown]]


def test_a_number_has_a_fraction_if_anything_that_feeds_it_may(imported):
    chart = imported(
        nodes(Start="<<set $a to $b>>\n<<set $b to $c / 2>>\n<<declare $c = 4>> // Coins.")
    ).chart
    assert {x.name: (x.type, x.note) for x in chart.variables.values()} == {
        "a": ("float", ""),
        "b": ("float", ""),
        "c": ("int", "Coins."),
    }


def test_enums_and_smart_variables(begin):
    body = """
        <<enum size>>
            <<case Small = "s">>
            <<case Large = "l">>
        <<endenum>>
        <<declare $cup = size.Small>>
        <<declare $is_large = $cup == .Large>>
        {$cup} {$is_large}
        <<set $cup to .Large>>
        {$cup} {$is_large}
    """
    npc = begin(body)
    assert play(npc) == ["s False", "l True"]
    assert (npc.vars.cup, npc.outputs.is_large) == ("Large", True)


def test_a_function_is_a_query_and_commands_that_disagree_get_texts(begin):
    class Game:
        def __init__(self):
            self.played = []

        def price(self, item):
            return len(item) / 2

        def music(self, *values):
            self.played.append(values)

    npc = begin('<<music waltz>>\n<<music jig 0.5>>\n{price("tea") * 2}', host=(game := Game()))
    assert (play(npc), game.played) == (["3"], [("waltz", ""), ("jig", "0.5")])


@pytest.mark.parametrize(
    ("line", "spans"),
    [
        ("[b]a[i]b[/b]c[/i]", [("a", ("bold",)), ("b", ("bold", "italic")), ("c", ("italic",))]),
        ("[wave size=2]a[/]", [("a", ("style=wave size=2",))]),
        ("a [pause=500/] b", [("a ", ()), ("", ("pause", "seconds=0.5")), ("b", ())]),
        ("[Lie] I was out.", [("[Lie] I was out.", ())]),
        (r"\[b\] \{x\} \#1 \/\/ a\: b", [("[b] {x} #1 // a: b", ())]),
        ("At 10:30.", [("At 10:30.", ())]),
    ],
)
def test_markup_and_escapes(begin, line, spans):
    said = begin(line).current_line
    assert (said.speaker, said.spans) == (None, spans)


def test_words_are_chosen_by_a_value(begin):
    place = '[ordinal value={$n} one="%st" two="%nd" few="%rd" other="%th"/]'
    line = f'{place} [plural value={{$n}} one="cup" other="cups"/] [select value={{$n > 1}} true=! false=./]'
    body = "\n".join(f"<<set $n to {n}>>\n{line}" for n in (1, 12, 23))
    assert play(begin(body)) == ["1st cup .", "12th cups !", "23rd cups !"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{format("{0:F2}", 1)}', "nothing like format"),
        ("[[Go|Door]]", "Yarn 1"),
        ("<<jump Nowhere>>", "has no Nowhere"),
        ("<<detour Start>>", "lead back to itself"),
        ("<<set $a 3>>", "set $gold = 5"),
        ("<<if true>>", "no endif"),
        ("-> Go <<if>>", "value is missing"),
        ("b #line:x", "Another line has this id"),
    ],
)
def test_what_has_no_equivalent_is_named_with_its_line_and_source(imported, line, cause):
    [error] = imported(nodes(Start=f"a #line:x\n{line}")).errors
    assert (error.file, error.place) == ("tale.yarn", "line 4")
    assert cause in error.cause and error.cause.endswith(line)


def test_positions_are_kept_and_cards_do_not_overlap(imported):
    text = "".join(
        f"title: {name}\nposition: {place}\ntags: old\n---\n{'Ann: A long line of talk. ' * 3}\n===\n"
        for name, place in (("Start", "0,0"), ("Left", "-130,0"), ("Below", "0,130"))
    )
    chart = laid_out(imported(text)).chart
    first, left, below = (chart.boxes[x.id] for x in chart.states.values() if x.note == "tags: old")
    assert left.x + left.width < first.x == below.x and first.y + first.height < below.y


def test_a_folder_is_one_story_and_importing_it_again_keeps_ids(tmp_path, capsys):
    (tale := tmp_path / "tale" / "more").mkdir(parents=True)
    (tale / "a.yarn").write_text(nodes(Door="The door is shut.\n<<jump Gone>>"))
    (tale.parent / "b.yarn").write_text(nodes(Start="<<jump Door>>"))
    command = ["import", str(tale.parent), "-o", str(tmp_path)]
    assert main(command) == 1
    assert f"{tale / 'a.yarn'}: line 4: The story has no Gone" in capsys.readouterr().err
    before = script_of(load_chart(tmp_path / "tale.chart.json"), "Door")
    (tale / "a.yarn").write_text(nodes(Door="Knock, knock!\nThe door is still shut."))
    assert main(command) == 0
    after = load_chart(tmp_path / "tale.chart.json")
    assert script_of(after, "Door")[1].id == before[0].id
    assert play(start(after)) == ["Knock, knock!", "The door is still shut."]


def test_files_that_are_named_together_are_one_story_unless_several_begin(tmp_path, capsys):
    (tale := tmp_path / "tale").mkdir()
    texts = {"a": nodes(Door="Shut."), "b": nodes(Start="<<jump Door>>"), "c": nodes(Start="Alone.")}
    a, b, c = (str(tale / f"{name}.yarn") for name in texts)
    for name, text in texts.items():
        (tale / f"{name}.yarn").write_text(text)
    assert main(["import", a, b, "-o", str(tmp_path / "one")]) == 0
    assert play(start(load_chart(tmp_path / "one" / "tale.chart.json"))) == ["Shut."]
    assert main(["import", b, c, "-o", str(tmp_path / "two")]) == 1
    assert sorted(each.name for each in (tmp_path / "two").iterdir()) == ["b.chart.json", "c.chart.json"]


@pytest.mark.parametrize("chosen", ["", "talk/tale.yarnproject"])
def test_a_project_says_which_files_make_the_story(tmp_path, chosen):
    for name in ("talk/a", "talk/deep/er/b", "talk/old~/c", "elsewhere/d"):
        (path := tmp_path / f"{name}.yarn").parent.mkdir(parents=True, exist_ok=True)
        path.write_text(nodes(**{path.stem: "Hi."}))
    project = tmp_path / "talk" / "tale.yarnproject"
    project.write_text('{"sourceFiles": ["**/*.yarn"], "excludeFiles": ["**/*~/*"]}')
    result = read_source(tmp_path / chosen)
    assert [each.name for each in result.chart.events.values()] == ["a", "b"]
    assert any("leaves out" in each and "old~/c.yarn" in each for each in result.notices)
    project.write_text('{"sourceFiles": 3}')
    with pytest.raises(InputError, match="sourceFiles is not a list"):
        read_source(tmp_path / chosen)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows_gives_the_same_chart(tmp_path, imported, encoding):
    plain = imported(text := nodes(Start="Zoë: Café?\n-> Oui\n    Voilà.")).chart
    (tmp_path / "tale.yarn").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert read_source(tmp_path / "tale.yarn").chart == plain


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "holds no story"),
        ("Just some words.", "line 1: This stands in no node"),
        ("\n" * 100_001, "100,000 lines"),
        ("a" * 10_001, "line 1: is longer"),
        (nodes(Start="<<if true>>\n" * 100), "nested past the limit"),
    ],
    ids=range(5),
)
def test_a_file_that_cannot_be_a_story_is_refused(imported, text, cause):
    with pytest.raises(InputError, match=cause):
        imported(text)


def test_a_translator_is_told_which_value_names_the_speaker(tmp_path):
    text = 'title: Start\n---\n<<declare $cat = "Tom">>\n{$cat}: Purr.\nIt rains.\n===\n'
    originals = originals_of(import_story(tmp_path, "a.yarn", text).chart, Chart())
    assert [each.speaker for each in originals if each.kind == "line"] == ["{cat}", ""]
