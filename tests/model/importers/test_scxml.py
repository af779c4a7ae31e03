from itertools import combinations
from xml.sax.saxutils import quoteattr

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from model.chart import Box, script_text
from model.compiler.analysis import analyse
from model.edits.arrange import canvas_rect
from model.errors import InputError
from model.importers.scxml.document import import_scxml
from model.importers.scxml.markup import QT, SCXML
from model.script.syntax.labels import label_text
from tests.model.geometry.flaws import Flaws, drawn, flaws_of
from tests.support.exports import python_machine

DATA = """<datamodel><data id="n" expr="7"/><data id="r" expr="0.5"/><data id="s" expr="'a'"/>
<data id="b" expr="true"/></datamodel>"""


def imported(body, attributes=""):
    head = f'<scxml xmlns="{SCXML}" xmlns:qt="{QT}" {attributes}>'
    return import_scxml(f"{head}{body}</scxml>".encode(), "t")


def mistakes(chart):
    return analyse(chart).problems


def sound(body, attributes=""):
    result = imported(body, attributes)
    assert (result.leftovers, mistakes(result.chart)) == ([], [])
    return result.chart


def labels(chart):
    return [label_text(arrow) for arrow in chart.transitions.values()]


def guarded(cond):
    return f'{DATA}<state id="a"><transition event="e" cond={quoteattr(cond)}/></state>'


def on_entry(content):
    return script_text(sound(f'{DATA}<state id="a"><onentry>{content}</onentry></state>').states["a"].enter)


def test_states_keep_their_ids_kinds_and_starts():
    chart = sound("""
        <state id="a"><history id="h" type="deep"><transition target="y"/></history>
          <initial><transition target="x y"><raise event="begun"/></transition></initial>
          <parallel id="p"><state id="x"/><state id="y"><state id="y1"/><final id="y2"/></state></parallel>
        </state>""")
    assert [(x.id, x.name, x.kind, x.initial) for x in chart.states.values()] == [
        ("a", "a", "state", ("x", "y")), ("h", "h", "deep_history", ()), ("p", "p", "parallel", ()),
        ("x", "x", "state", ()), ("y", "y", "state", ("y1",)), ("y1", "y1", "state", ()),
        ("y2", "y2", "final", ()),
    ]  # fmt: skip
    assert (chart.initial, script_text(chart.states["a"].start)) == (("a",), "raise begun")


def test_states_with_no_id_get_distinct_ones_even_where_the_short_forms_clash(monkeypatch):
    monkeypatch.setattr("model.importers.scxml.document.derived_id", lambda *parts: f"aaaaaaa{parts[-1]}")
    assert list(imported("<state/>" * 3).chart.states) == ["state aaaaaa", "state aaaaaaa2", "state aaaaaaa3"]


def test_internal_is_local_only_where_the_standard_honours_it():
    inward = '<transition event="e" type="internal" target="{}"/>'.format
    chart = sound(
        f'<state id="a">{inward("p")}{inward("a")}'
        f'<parallel id="p">{inward("x")}<state id="x"/></parallel></state>'
    )
    assert [arrow.local for arrow in chart.transitions.values()] == [True, False, False]


def test_event_descriptors_keep_their_meaning():
    events = ["a.* b.", "*", ".*", "done", "done.state.s", "done.state.t"]
    arrows = "".join(f'<transition event="{each}"/>' for each in events)
    assert labels(sound(f'<state id="s">{arrows}<final id="t"/></state>')) == [
        "a, b",
        "*",
        "*",
        "`done`",
        "done",
        "done.state.t",
    ]


@pytest.mark.parametrize(
    ("cond", "guard"),
    [
        ("n === 7 && !b || r !== 1", "n == 7 and (not b) or r != 1"),
        ("n && s", 'n != 0 and s != ""'),
        ("!n", "n == 0"),
        ("n === s", "false"),
        ("b == 1", "(1 if b else 0) == 1"),
        ("1 < n < 3", "(1 if 1 < n else 0) < 3"),
        ("s + n + 1 == 'a71'", 's + text(n) + text(1) == "a71"'),
        ("n % 2 == 1", "(n % 2 if n >= 0 else -(-n % 2)) == 1"),
        ("Math.pow(-2, 3) < Math.pow(n, n)", "(-2) ** 3 < (n * 1.0) ** n"),
        ("Math.round(r) == Math.ceil(r)", "floor(r + 0.5) == -floor(-r)"),
        ("(n || 3) > (b ? 0x10 : .5)", "(n if n != 0 else 3) > (16 if b else 0.5)"),
        ("In('a') /* here */;", 'active("a")'),
        ("Math.random() < 0.3 && Math.floor(Math.random() * 6) == 0", "chance(0.3) and random(0, 5) == 0"),
        ("_event.data.power > 2", "event.power > 2"),
    ],
)
def test_expressions_keep_ecmascripts_meaning(cond, guard):
    assert labels(sound(guarded(cond))) == [f"e [{guard}]"]


@pytest.mark.parametrize(
    "cond",
    [
        "s.length",
        "[1]",
        "typeof n",
        "n++",
        "s < 'b'",
        "n & 1",
        "f(n)",
        "m",
        "_event.name",
        "n = 1",
        "(" * 500,
    ],
)
def test_a_condition_with_no_equivalent_stays_as_an_error_on_its_arrow(cond):
    [arrow] = imported(guarded(cond)).chart.transitions.values()
    assert [(cond in each.source, each.line) for each in arrow.leftovers] == [(True, 2)]


def test_data_takes_its_type_from_its_value_or_its_use():
    chart = sound("""
        <datamodel><data id="half" expr="1"/><data id="name"/><data id="seen"/><data id="lambda">-3</data>
        <data id="motto"> be  kind </data></datamodel>
        <state id="a"><transition event="e" cond="seen || name == 'Bo'">
        <assign location="half" expr="half / 2"/></transition></state>""")
    assert [(x.name, x.type, x.default) for x in chart.variables.values()] == [
        ("half", "float", 1.0), ("name", "text", None), ("seen", "bool", None), ("data_lambda", "int", -3),
        ("motto", "text", "be kind"),
    ]  # fmt: skip


def test_data_that_is_worked_out_is_set_before_anything_else_and_late_data_on_first_entry():
    chart = sound(
        """<datamodel><data id="a" expr="2"/><data id="b" expr="a * 3"/></datamodel>
        <state id="s"><datamodel><data id="c" expr="b"/></datamodel></state><final id="end"/>""",
        'binding="late"',
    )
    assert [(x.id, x.parent, script_text(x.enter)) for x in chart.states.values()] == [
        ("Whole chart", None, "b = a * 3"), ("s", "Whole chart", 'if visits("s") == 1:\n    c = b'),
        ("end", None, ""),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("content", "script"),
    [
        ('<send event="go-on" delay="1.5s"/>', 'raise "go-on" after 1500'),
        ('<send event="e" delayexpr="n + \'s\'"/>', "raise e after max(1, n * 1000)"),
        (
            '<send event="e" namelist="s"><param name="x" expr="2"/></send>',
            "raise e(s=s, x=2)",
        ),
        ('<log label="n" expr="n"/><log expr="_sessionid"/>', 'log "n", n\nlog "_sessionid"'),
        ('<if cond="b"><elseif cond="n"/><log/><else/></if>', 'if not (b):\n    if n != 0:\n        log ""'),
        (
            '<if cond="b"><log/><elseif cond="n"/><else/><log/></if>',
            'if b:\n    log ""\nelif not (n != 0):\n    log ""',
        ),
        ('<if cond="b"><else/></if>', ""),
    ],
)
def test_executable_content_becomes_script(content, script):
    assert on_entry(content) == script


def test_a_send_that_is_cancelled_on_exit_becomes_a_timer():
    chart = sound("""<state id="a"><onentry><send id="t" event="late" delay="2s"/></onentry>
        <onexit><cancel sendid="t"/></onexit><transition event="late" target="a"/></state>""")
    assert (labels(chart), chart.states["a"].enter, chart.states["a"].exit) == (["after 2000"], (), ())


def test_a_cancel_takes_every_send_with_its_id():
    chart = sound("""<state id="lamp"><onexit><cancel sendid="t"/></onexit>
        <transition event="stop" target="off"/>
        <state id="dark"><onentry><send id="t" event="flip" delay="1s"/></onentry>
        <transition event="flip" target="lit"/></state>
        <state id="lit"><onentry><send id="t" event="flip" delay="1s"/></onentry>
        <transition event="flip" target="dark"/></state></state>
        <state id="off"><transition event="flip" target="lamp"/></state>""")
    lamp = python_machine(chart)
    lamp.tick(1500)
    assert lamp.states == ["lit"]
    lamp.send("stop")
    lamp.tick(5000)
    assert lamp.states == ["off"]


def test_a_cancel_spares_sends_of_the_same_event_with_other_ids():
    chart = sound(f"""{DATA}<state id="a"><onentry>
        <send id="x" event="ring" delay="1ms"><param name="k" expr="10"/></send>
        <send id="y" event="ring" delay="2ms"><param name="k" expr="100"/></send>
        <send event="ring" delay="3ms"><param name="k" expr="1000"/></send>
        <cancel sendidexpr="'x'"/><cancel sendid="nothing"/></onentry>
        <transition event="ring"><assign location="n" expr="n + _event.data.k"/></transition>
        <transition event="hush"><cancel sendid="y"/></transition></state>""")
    bell = python_machine(chart)
    bell.tick(5)
    assert bell.vars.n == 1107


def test_nothing_without_an_equivalent_is_dropped():
    result = imported("""<script>var a = f &lt; g()</script>
        <datamodel><data id="bag" expr="{gold: 1}"/></datamodel>
        <state id="a"><invoke src="other.scxml"/>
        <onexit><foreach array="bag" item="x"/><send event="e" target="#_parent"/></onexit></state>
        <final id="z"><donedata/></final>""")
    assert [(each.line, each.source) for each in result.leftovers] == [
        (1, "<script>var a = f < g()</script>"),
        (2, '<data id="bag" expr="{gold: 1}"/>'),
        (3, '<invoke src="other.scxml"/>'),
        (4, '<foreach array="bag" item="x"/>'),
        (4, '<send event="e" target="#_parent"/>'),
        (5, "<donedata/>"),
    ]
    assert len(result.chart.states["a"].leftovers) == 3


def test_ids_survive_an_edit_of_the_source():
    source = '<state id="a"><transition event="e" target="a"/></state><state id="b"/><state/>'
    before, after = (
        sound(source),
        sound('<state id="new"/>' + source.replace('target="a"', 'target="b" cond="true"')),
    )
    assert before.transitions.keys() == after.transitions.keys()
    assert before.states.keys() < after.states.keys()


def test_qt_creators_positions_are_kept():
    chart = sound("""<state id="a"><qt:editorinfo geometry="300;200;-100;-80;500;300"/>
        <state id="b"><qt:editorinfo geometry="40;70;-60;-50;120;100"/></state><state id="c"/></state>""")
    assert chart.boxes == {
        "a": Box(x=200, y=120, width=500, height=300),
        "b": Box(x=80, y=100, width=120, height=100),
    }


def drawn_state(name, x, y, size, lines, inside=""):
    actions = '<raise event="reached_the_far_bank_of_the_river"/>' * lines
    position = f'<qt:editorinfo geometry="{x};{y};0;0;{size};{size}"/>'
    return f'<state id="{name}">{position}<onentry>{actions}</onentry>{inside}</state>'


@pytest.mark.parametrize("place", [(130, 10), (10, 110)])
def test_an_arrow_between_close_boxes_gets_room_for_its_label(place):
    arrow = '<transition event="reached_the_far_bank" target="moored"/>'
    chart = sound(drawn_state("rowing", 0, 0, 100, 1, arrow) + drawn_state("moored", *place, 100, 0))
    [route] = drawn(chart).routes.values()
    assert len(route.lines[0]) == 2 and flaws_of(chart) == Flaws()


@settings(max_examples=30, deadline=None)
@given(
    cells=st.dictionaries(st.tuples(st.integers(0, 2), st.integers(0, 2)), st.integers(0, 6), min_size=1),
    parent_lines=st.integers(0, 6),
)
def test_boxes_that_were_apart_in_qt_creator_stay_apart(cells, parent_lines):
    inside = "".join(
        drawn_state(f"s{x}{y}", 20 + 120 * x, 50 + 120 * y, 100, lines) for (x, y), lines in cells.items()
    )
    neighbours = drawn_state("right", 440, 0, 100, 0) + drawn_state("below", 0, 440, 100, 0)
    chart = sound(drawn_state("parent", 0, 0, 420, parent_lines, inside) + neighbours)
    for parent in (None, "parent"):
        rects = [canvas_rect(chart, key) for key in chart.tree.children(parent)]
        assert not any(one.overlaps(other) for one, other in combinations(rects, 2))
    assert all(canvas_rect(chart, "parent").holds(rect) for rect in rects)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: "", "is empty"),
        (lambda: "<html/>", "is not SCXML"),
        (lambda: "<scxml/>", "has no states"),
        (lambda: "<scxml>\n<state>", "line 2, .*not well-formed"),
        (lambda: '<scxml><state id="a"/>\n<state id="a"/></scxml>', "line 2: .*also used on line 1"),
        (lambda: '<!DOCTYPE s [<!ENTITY a "aa">]><scxml>&a;</scxml>', "defines XML entities"),
        (lambda: '<?xml version="1.0" encoding="klingon"?><scxml/>', "save it as UTF-8"),
        (lambda: "<scxml>" + "<state>" * 100_000, "nested past the limit"),
        (lambda: "<scxml>" + "<state>" * 70 + "</state>" * 70 + "</scxml>", "nested past the limit"),
        (lambda: "<scxml>" + "<state/>" * 50_001, "more states than the limit"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_place_and_the_cause(make, cause):
    with pytest.raises(InputError, match=cause):
        import_scxml(make().encode(), "t")


ATOMS = st.sampled_from(
    ["n", "r", "s", "b", "1", "-2.5", "'x'", "true", "In('a')", "Math.random()", "_event.data.v"]
)
FORMS = [f"({{}} {op} {{}})" for op in ["+", "-", "*", "/", "%", "**", "<", ">=", "==", "!==", "&&", "||"]]
FORMS += ["!{}", "-({})", "({0} ? {1} : {0})", "Math.max({}, {})", "Math.trunc({})", "String({})", "{} {}"]
EXPRESSIONS = st.recursive(
    ATOMS, lambda inner: st.builds(str.format, st.sampled_from(FORMS), inner, inner), max_leaves=6
)


@given(EXPRESSIONS)
@example("Math.random() < -2.5 || Math.random() > 2")
def test_an_expression_is_either_translated_soundly_or_left_over(cond):
    result = imported(guarded(cond))
    assert result.leftovers or not mistakes(result.chart)


def test_an_imported_machine_runs_as_the_standard_says():
    machine = python_machine(
        sound("""
        <datamodel><data id="n" expr="-7"/></datamodel>
        <transition event="quit" target="over"/>
        <parallel id="p">
          <state id="a"><state id="a1"><transition event="go.*" cond="In('b1') &amp;&amp; n % 4 === -3"
            target="a2"><send event="later" delay="10ms"/></transition></state><final id="a2"/></state>
          <state id="b"><state id="b1"><transition event="later" target="b2"/></state><final id="b2"/></state>
          <transition event="done.state.p" target="rest"/>
        </parallel>
        <state id="rest"/><final id="over"/>""")
    )
    machine.send("go.now")
    machine.tick(9)
    assert list(machine.states) == ["a2", "b1"]
    machine.tick()
    assert list(machine.states) == ["rest"]
    machine.send("quit")
    assert (list(machine.states), machine.finished) == (["over"], True)


def test_a_done_event_is_matched_by_prefix_like_any_other():
    inner = '<state id="p.in"><final id="f"/></state>'
    chart = sound(
        f'<state id="p">{inner}<transition event="done.state.p" target="z z"/></state><state id="z"/>'
    )
    assert python_machine(chart).states == ["z"]


@pytest.mark.parametrize(
    ("inside", "beside", "above", "is_timer"),
    [
        ('<state id="i"><transition event="*" target="z"/></state>', "", "", False),
        ("", '<transition event="time.*" target="z"/>', "", False),
        ("", '<transition event="times" target="z"/>', "", True),
        ("", "", '<transition event="*" target="z"/>', True),
    ],
)
def test_a_send_is_no_timer_if_a_wider_listener_would_take_it(inside, beside, above, is_timer):
    result = imported(f"""<parallel id="p">{above}<state id="b">{beside}</state><state id="a">{inside}
        <onentry><send id="t" event="time.up" delay="5ms"/></onentry><onexit><cancel sendid="t"/></onexit>
        <transition event="time.up" target="z"/></state></parallel><state id="z"/>""")
    assert ("after 5" in labels(result.chart), result.leftovers) == (is_timer, [])
    assert script_text(result.chart.states["a"].exit) == ("" if is_timer else "cancel time.up")
