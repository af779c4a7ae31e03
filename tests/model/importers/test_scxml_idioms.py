"""What real SCXML files do that the standard's own examples do not."""

import pytest

from model.chart import script_text
from tests.model.importers.test_scxml import guarded, imported, labels, on_entry, sound
from tests.support.exports import python_machine


def test_bare_event_data_is_a_field_called_data():
    chart = sound("""<state id="dark"><transition event="lamp" cond="_event.data == 1" target="lit"/>
        <transition event="pull"><send event="lamp"><content expr="1"/></send></transition>
        <transition event="tap"><send event="lamp"/></transition></state><final id="lit"/>""")
    assert labels(chart) == [
        "lamp [event.data == 1]",
        "pull / raise lamp(data=1)",
        "tap / raise lamp(data=0)",
    ]
    npc = python_machine(chart)
    assert (npc.send("lamp", data=2), npc.send("tap"), npc.finished) == (False, True, False)
    npc.send("pull")
    assert npc.finished


def test_event_data_that_is_both_an_object_and_used_whole_is_left_over():
    [left] = imported(guarded("_event.data && _event.data.power")).leftovers
    assert left.reason == "Objects and arrays have no equivalent."


@pytest.mark.parametrize(
    ("cond", "guard"),
    [
        ("In(a) && !In( a )", 'active("a") and (not active("a"))'),
        ("s == 'In(a)'", 's == "In(a)"'),
        ("_event.data['power'] > parseFloat(r)", "event.power > r"),
        ("n === undefined || typeof s != 'undefined'", "not n_is_set or s_is_set"),
    ],
)
def test_conditions(cond, guard):
    assert labels(sound(guarded(cond))) == [f"e [{guard}]"]


def test_data_with_no_value_can_be_told_from_zero():
    npc = python_machine(
        sound("""<datamodel><data id="best"/></datamodel><state id="a">
        <transition event="score"><assign location="best" expr="_event.data"/></transition>
        <transition event="clear"><assign location="best" expr="null"/></transition>
        <transition event="ask" cond="best != null"/></state>""")
    )
    answers = [npc.send("ask")]
    npc.send("score", data=0)
    answers.append(npc.send("ask"))
    npc.send("clear")
    assert [*answers, npc.send("ask")] == [False, True, False]


def test_a_script_of_plain_assignments_is_translated():
    lines = on_entry("<script>n++; // one more\n r *= n + 1\n s = 'a;b'</script>").split("\n")
    assert lines == ["# one more", "n = n + 1", "r = r * (n + 1)", 's = "a;b"']
    [lives] = sound('<script>var lives = 3;</script><state id="a"/>').variables.values()
    assert (lives.name, lives.default) == ("lives", 3)


@pytest.mark.parametrize("code", ["n = 1; go()", "n = 1\n+ 2", "other = 1", "if (b)\n n = 1", "var n = 2"])
def test_any_other_script_is_left_over_whole(code):
    result = imported(
        f'<datamodel><data id="n"/></datamodel><state id="a"><onexit><script>{code}</script></onexit></state>'
    )
    assert [each.reason for each in result.leftovers] == ["A script has no equivalent."]


def test_comments_become_notes_on_what_they_stand_by():
    chart = sound(f"""
        <datamodel><data id="n" expr="1"/> <!-- Lives left -->
        </datamodel>
        <!-- Waits for
             the player -->
        <state id="a">
          <!-- Only once -->
          <onentry>
            <!-- Count it -->
            <if cond="n"><raise event="e"/>
              <!-- None left -->
              <else/><raise event="f"/></if>
          </onentry>
          <!-- The way out -->
          <transition event="e" target="b"/>
        </state>
        <state id="b"> <!-- The end -->
          <transition event="f" target="a"/>
        </state>
        <!--{"QUJD" * 30}-->
        <!-- By Ann -->""")
    assert [each.note for each in chart.states.values()] == ["Waits for\nthe player\n\nOnly once", "The end"]
    assert [each.note for each in chart.transitions.values()] == ["The way out", ""]
    assert (chart.note, [each.note for each in chart.variables.values()]) == ("By Ann", ["Lives left"])
    script = "# Count it\nif n != 0:\n    raise e\nelse:\n    # None left\n    raise f"
    assert script_text(chart.states["a"].enter) == script
