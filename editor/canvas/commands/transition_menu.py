"""The Arrange menu's commands for transitions."""

from editor.canvas.commands.registry import CommandRegistry
from editor.canvas.keyboard_actions import KeyboardActions
from editor.canvas.scene.selection import SelectionInfo
from model.chart import Chart
from model.edits.lifting import lift_transition
from model.edits.transitions import promote, reconnect, set_stubs, show_in_cards, straighten


def add_transition_commands(registry: CommandRegistry, keys: KeyboardActions) -> None:
    registry.window.add_submenu("Arrange", "Arrow", "mdi6.arrow-top-right", "boxes")
    edit = registry.group("Arrow", "order").edit
    edit(
        "Try Earlier",
        "[",
        "chevron-up",
        lambda chart, selection: promote(chart, selection.transition, 1),
        lambda selection: selection.transition in selection.competing[1:],
    )
    edit(
        "Try Later",
        "]",
        "chevron-down",
        lambda chart, selection: promote(chart, selection.transition, -1),
        lambda selection: selection.transition in selection.competing[:-1],
    )
    edit("Lift to Parent", "U", "arrow-expand-up", _lift, lambda selection: selection.source)
    ends = registry.group("Arrow", "ends")
    ends.add(
        "Point At…",
        "Shift+C",
        "",
        lambda selection: keys.retarget(selection.transition),
        lambda selection: selection.source,
    )
    ends.add(
        "Fork To…",
        "F",
        "source-fork",
        lambda selection: keys.retarget(selection.transition, True),
        lambda selection: selection.targets,
    )
    ends.edit("Drop Last Target", "", "", _drop_target, lambda selection: selection.targets[1:])
    ends.edit("Make It Stay (No Target)", "", "", _drop_target, lambda selection: len(selection.targets) == 1)
    edit = registry.group("Arrow", "shape").edit
    edit("Reset Bends and Label", "0", "vector-line", _straighten, lambda selection: selection.adjusted)
    edit("Show as Stubs", "", "arrow-collapse-horizontal", _as_stubs, lambda selection: selection.unstubbed)
    edit("Show in Card", "", "card-text-outline", _in_card, lambda selection: selection.outside_cards)
    edit(
        "Show Whole Arrow", "", "arrow-expand-horizontal", _as_whole_line, lambda selection: selection.stubbed
    )


def _lift(chart: Chart, selection: SelectionInfo) -> Chart:
    return lift_transition(chart, selection.transition)


def _drop_target(chart: Chart, selection: SelectionInfo) -> Chart:
    return reconnect(chart, selection.transition, targets=selection.targets[:-1])


def _straighten(chart: Chart, selection: SelectionInfo) -> Chart:
    return straighten(chart, selection.adjusted)


def _as_stubs(chart: Chart, selection: SelectionInfo) -> Chart:
    return set_stubs(chart, selection.unstubbed, True)


def _in_card(chart: Chart, selection: SelectionInfo) -> Chart:
    return show_in_cards(chart, selection.outside_cards)


def _as_whole_line(chart: Chart, selection: SelectionInfo) -> Chart:
    return set_stubs(chart, selection.stubbed, False)
