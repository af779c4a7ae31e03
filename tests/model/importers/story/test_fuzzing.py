"""Whatever a Yarn, ink or Ren'Py file holds, it is refused, or gives a chart whose every error is named."""

from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from model.compiler.analysis import analyse
from model.compiler.lowering import compile_chart
from model.errors import InputError
from model.importers.registry import IMPORTERS, ImportJob
from model.storage.chart_file import readable_bytes
from tests.support.stories import play, start

YARN = [
    "Ann: Hi {$a}. #t", "-> Go <<if $b>>", "-> Stay <<once>> #line:x", "=> One <<if $a > 1>>", "=> Two", "",
    "<<if $b>>", "<<elseif dice(2) == 1>>", "<<else>>", "<<endif>>", "<<once>>", "<<endonce>>", "// note",
    "<<set $a += 1>>", "<<declare $a = 1>>", "<<declare $b = $a > 2>>", "<<jump B>>", "<<detour {$c}>>",
    "<<enum E>>\n<<case X>>\n<<endenum>>", "<<set $e to .X>>", "<<call f($e)>>", '<<go "a b" {$a}>>',
    "<<stop>>", "{$c}: {f(1)}",
    "===\ntitle: B\nwhen: once if $b\nposition: 1,2\n---", "===\ntitle: C\n---", "<<detour B>>", "<<wait 1>>",
    '[b]{visited("B")}[/b] [plural value={$a} one="%"/] [x=1/]', '<<set $c to "C">>',
]  # fmt: skip
RENPY = [
    'a glad "Hi [n] {b}x{/b}{w=1}" id x', '"Cat" "[q.r]"', 'menu:\n    "Go" if n:', '"Stay":',
    "menu m:", "set s", 'extend "x"',
    "if n > 1:", "elif q:", "else:", "while n < 2:", "$ n += 1", "default n = 0", '$ t = renpy.input("")', "",
    "label b(p=1):", "label .c:", "jump b", "call b(2)", "jump .c", "return n", "# note", "pass",
    "show ann at left with fade", "scene", 'play music "a.ogg"', "pause 1", "python:", "n = n / 2", "init:",
    'define a = Character("[t]", color="#fff")', 'define a = Character("Ann")', 'voice "a"', "call screen z",
    "jump expression t", 'call expression "b" + t', '$ t = "b"', "show ann with fade:", "$ s.add(1)",
    '$ a = Character("Bo")', "$ a.name = t",
]  # fmt: skip
INK = [
    "Hi {a}. #t", "* Go[.] on", "+ {a > 1} (x) [Stay]", "** [In] -> b", "* ->", "- (g) Then", "--", "",
    "// note", "VAR a = 1", 'VAR s = "x"', "VAR d = -> b", "CONST K = 2", "LIST l = (p), q", "~ a += f(a)",
    "~ temp t = a / 2", "~ l += q", "{l ? p: y|n}", "{a:\n- 1: x\n- else: y\n}", "{&x|y} {~x|{a}|-> b} {!z}",
    "<> on <>", "-> b", "-> b ->", "->->", "-> d", "-> g", "-> c(1)", "-> END", "-> DONE", "== b", "= s",
    "== c(n)", "<- b", "{b} {x}", "== function f(ref v)", "~ return v", "EXTERNAL e(v)", "~ e(s)", "{e(1)}",
    "{TURNS_SINCE(-> b)}", "# tag", "{CHOICE_COUNT()} {RANDOM(1, a)}", "{shuffle once:\n- x\n- y\n}",
    "{a > 1:", "}", "~ s = s + a", "TODO: x",
]  # fmt: skip
_DAMAGE = st.text("|~*\"'{}[]()<>\\#:$%=.,-/ \ta1é\u2028", max_size=3)


@st.composite
def texts(draw, lines):
    written = []
    for line in draw(st.lists(st.sampled_from(lines), max_size=14)):
        if draw(st.integers(0, 7)) == 0:
            place = draw(st.integers(0, len(line)))
            line = line[:place] + draw(_DAMAGE) + line[place + draw(st.integers(0, 3)) :]
        written.append("    " * draw(st.integers(0, 2)) + line)
    return "\n".join(written)


def read(kind, text):
    return IMPORTERS[kind].import_file(ImportJob(Path("tale"), text.encode(), "tale"))


def assert_sound(kind, text):
    try:
        imported = read(kind, text)
    except InputError:
        return
    readable_bytes(imported.chart, Path("tale"))
    assert bool(analyse(imported.chart).problems) == bool(imported.errors)
    if not imported.errors:
        compile_chart(imported.chart)


@given(texts(YARN))
def test_any_yarn(text):
    assert_sound("yarn", f"title: Start\n---\n{text}\n===")


@given(texts(RENPY))
def test_any_renpy(text):
    assert_sound("renpy", f"label start:\n{text}")


@given(texts(INK))
def test_any_ink(text):
    assert_sound("ink", text)


_WORDS = (
    st.text("ab{}[]\"“”'\\#:<>/%=-$()?`é ", min_size=1, max_size=12)
    .map(lambda x: " ".join(x.split()))
    .filter(bool)
)


@given(_WORDS)
def test_yarns_words_reach_the_player_as_they_are(words):
    escaped = "".join(f"\\{each}" if each in "\\<>{}#/[]:" else each for each in f"a{words}")
    chart = read("yarn", f"title: Start\n---\n{escaped}\n-> {escaped}\n===").chart
    assert play(start(chart)) == [f"a{words}", [f"a{words}"]]


@given(_WORDS)
def test_renpys_words_reach_the_player_as_they_are(words):
    escaped = "".join(f"\\{each}" if each in '\\"{[%' else each for each in words)
    chart = read("renpy", f'label start:\n "{escaped}"\n menu:\n  "{escaped}":\n   pass').chart
    assert play(start(chart)) == [words, [words]]
