"""Picking options in the simulator."""

from editor.widgets.option_picker import OptionPicker
from tests.support.designer import press
from tests.support.enums import moody


def test_a_variable_and_an_events_field_are_picked_from_their_options(tester):
    tester.simulate(moody("A -> : give /\n: {mood} about {event.item}"))
    for name in ("mood", "give: item"):
        [picker] = [x for x in tester.panel.findChildren(OptionPicker) if x.accessibleName() == name]
        picker.setFocus()
        tester.press("Down")
        tester.wait()
    press(tester.panel, "give")
    assert "glad about tea" in tester.story
