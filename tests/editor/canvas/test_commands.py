from collections import defaultdict


def test_no_two_commands_in_the_window_share_a_key(window):
    titles = defaultdict(list)
    for action in window.commands.values():
        for keys in action.shortcuts():
            titles[keys.toString()].append(action.text())
    assert {keys: each for keys, each in titles.items() if len(each) > 1} == {}


def test_letters_typed_in_a_field_are_not_commands(canvas):
    canvas.press("N")
    canvas.type("nde th-s")
    assert canvas.paths == ["nde th-s"]


def test_tab_leaves_the_canvas_unless_a_state_is_selected(canvas):
    canvas.press("Tab")
    assert not canvas.view.hasFocus() and not canvas.chart.states
