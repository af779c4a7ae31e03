from editor.core.theme import TINTS
from tests.support.charts import build


def test_a_swatch_colours_every_selected_state_in_one_undo_step(designer):
    designer.open(build("Closed Open", "Closed -> Open: push"))
    before = designer.chart
    designer.document.select(before.states)
    designer.click("Green")
    assert [state.colour for state in designer.chart.states.values()] == [TINTS["Green"]] * 2
    designer.document.undo_stack.undo()
    assert designer.chart == before
