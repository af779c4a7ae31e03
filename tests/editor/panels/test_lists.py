import random
from contextlib import suppress

from editor.widgets.rows import DETAIL, KEY
from model.edits.ordering import shift_state
from model.edits.renaming import rename
from model.edits.states import add_state, delete, reparent_state, set_initial
from model.errors import InputError
from tests.benchmarks.shapes import generated
from tests.support import designer as desk
from tests.support.charts import build, id_of, sample

CHART = build(
    {"A/X": {"enter": "Bo: I have {gold} gold."}, "A/Y": {}, "B": {}},
    "X -> Y: go [gold > 1]",
    "Y -> B: stop",
    variables=[{"id": "gold", "name": "gold"}],
    speakers=[{"name": "Bo"}],
    events=[{"name": "go"}, {"name": "stop"}],
)
GO, STOP = CHART.transitions


def rows(item):
    children = [item.child(n) for n in range(item.childCount())]
    return [(x.data(0, KEY), x.text(0), bool(x.data(0, DETAIL)), rows(x)) for x in children]


def tree(chart, parent=None):
    return [
        (x, chart.states[x].name, x in chart.initial_of(parent), tree(chart, x))
        for x in chart.tree.children(parent)
    ]


def test_the_outline_and_the_document_share_one_selection(designer):
    designer.open(CHART, id_of(CHART, "Y"))
    outline = designer.window.show_panel("Outline")
    assert [each.text(0) for each in outline.selectedItems()] == ["Y"]
    desk.click_item(outline, outline.item_of[id_of(CHART, "B")])
    assert designer.document.selection == (id_of(CHART, "B"),)
    designer.press("F2")
    designer.type("Bee")
    assert outline.selectedItems()[0].text(0) == "Bee"


def test_the_outline_matches_the_chart_through_edits_undo_and_being_hidden(designer):
    designer.open(sample("town_guard"))
    outline, dice = designer.window.panel("Outline"), random.Random(4)
    # A row gets its icon and its detail when it is first drawn.
    outline.repaint()
    for step in range(120):
        chart = designer.chart
        one, other = (dice.choice(list(chart.states)) for _ in range(2))
        edits = [
            (add_state, "New", other), (reparent_state, one, other), (reparent_state, one, None),
            (rename, one, f"N{step}"), (shift_state, one, -1), (set_initial, one), (delete, [one]),
        ]  # fmt: skip
        edit, *arguments = dice.choice(edits)
        with suppress(InputError):
            new = edit(chart, *arguments)
            designer.document.edit("Edit", new[0] if edit is add_state else new)
        if len(designer.chart.states) < 8 or dice.random() < 0.2:
            designer.document.undo_stack.undo()
        outline.setVisible(step % 10 < 6)
        if outline.isVisible():
            assert rows(outline.topLevelItem(0)) == tree(designer.chart)


def test_a_declaration_is_added_and_named_from_its_panel(designer):
    designer.open(CHART)
    panel = designer.window.show_panel("Declarations")
    designer.click("New Query", "Declarations")
    designer.type("is_night")
    [query] = designer.chart.queries.values()
    assert query.name == panel.item_of[query.id].text(0) == "is_night"


def test_deleting_something_in_use_says_what_will_break(designer):
    designer.open(CHART)
    panel = designer.window.show_panel("Declarations")
    desk.click_item(panel, panel.item_of["gold"])
    said = []
    desk.in_next_dialog(lambda box: (said.append(box.text()), desk.click(box, "Cancel")))
    designer.press("Del")
    assert "gold is still used in 2 places" in said[0]
    assert "X, on entering:  Bo: I have {gold} gold." in said[0]
    assert designer.chart.variables
    desk.answer("Delete anyway")
    designer.click("Delete")
    assert not designer.chart.variables


def test_search_finds_dialogue_and_enter_goes_there(designer):
    designer.open(CHART)
    designer.press("Ctrl+F")
    designer.type("i have\n")
    assert designer.document.selection == (x := id_of(CHART, "X"),)
    assert "found" in [mark.kind for mark in designer.document.marks_of(x)]
    designer.window.docks["Search"].close()
    assert "found" not in [mark.kind for mark in designer.document.marks_of(x)]


def test_find_uses_lists_each_line(designer):
    designer.open(CHART, "gold")
    designer.click("Find uses")
    found = rows(designer.window.panel("Search").rows.invisibleRootItem())
    assert [each[1] for each in found] == ["Bo: I have {gold} gold.", "gold > 1"]


def cell(designer, row, column):
    table = designer.window.show_panel("Transitions")
    table.view.setFocus()
    table.view.setCurrentIndex(table.rows.index(row, column))
    return table


def test_every_cell_of_the_table_edits_the_chart(designer):
    designer.open(CHART)
    for column, text in enumerate(["wave", "X", "A", "gold == 2", "gold = 0"]):
        cell(designer, 1, column)
        designer.press("F2")
        designer.type(text)
    arrow = designer.chart.transitions[STOP]
    assert (arrow.trigger, arrow.guard, arrow.actions[0].text) == ("wave", "gold == 2", "gold = 0")
    assert (arrow.source, arrow.targets) == (id_of(CHART, "X"), (id_of(CHART, "A"),))


def test_escape_and_an_unknown_state_leave_a_cell_as_it_was(designer, qtbot):
    designer.open(CHART)
    cell(designer, 0, 3)
    designer.press("Return", "9", "Esc")
    cell(designer, 0, 2)
    designer.press("F2")
    designer.type("Nowhere")
    assert designer.chart.transitions == CHART.transitions
    assert "There is no state called Nowhere" in designer.window.statusBar().currentMessage()


def test_the_table_filters_adds_and_deletes_rows(designer):
    designer.open(CHART)
    table = cell(designer, 0, 0)
    table.filter.setFocus()
    designer.type("STOP")
    assert table.rows.keys == [STOP]
    designer.click("Add a row", "Transitions")
    designer.press("B", "Return")
    designer.type("again")
    assert [x.trigger for x in designer.chart.transitions.values()] == ["go", "stop", "again"]
    cell(designer, 0, 0)
    designer.press("Del")
    assert GO not in designer.chart.transitions
    assert table.rows.keys == list(designer.chart.transitions)


def test_the_palette_runs_commands_and_goes_to_states(designer):
    designer.open(sample("town_guard"))
    designer.press("Ctrl+K")
    designer.type("new rul\n")
    assert len(designer.chart.rules) == len(sample("town_guard").rules) + 1
    designer.press("Ctrl+K")
    designer.type("shield\n")
    assert designer.document.selection == (id_of(designer.chart, "Shielding"),)


def test_a_row_of_a_large_outline_is_whole_when_it_comes_into_view(designer):
    designer.open(chart := generated("dialogue", 400))
    outline, key = designer.window.panel("Outline"), chart.states["s38"].initial[0]
    designer.document.select([key])
    outline.repaint()
    item = outline.currentItem()
    assert (item.text(0), item.data(0, DETAIL), item.icon(0).isNull()) == ("State 390", "start", False)
