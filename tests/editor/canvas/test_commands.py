from collections import defaultdict


def test_no_two_commands_in_the_window_share_a_key(window):
    titles = defaultdict(list)
    for action in window.commands.values():
        for keys in action.shortcuts():
            titles[keys.toString()].append(action.text())
    assert {keys: each for keys, each in titles.items() if len(each) > 1} == {}


def test_letters_typed_in_a_field_are_not_commands(hands):
    hands.press("N")
    hands.type("nde th-s")
    assert hands.paths == ["nde th-s"]


def test_tab_leaves_the_canvas_unless_a_state_is_selected(hands):
    hands.press("Tab")
    assert not hands.view.hasFocus() and not hands.chart.states
