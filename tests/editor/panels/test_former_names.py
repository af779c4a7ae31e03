from tests.support.charts import build
from tests.support.designer import notices


def test_a_renamed_event_shows_its_former_name_until_it_is_forgotten(designer):
    designer.open(build("A B", "A -> B: hit", events=[{"id": "e", "name": "hit"}]), "e")
    assert not designer.controls("Former names")
    designer.write("Name", "hurt")
    assert designer.chart.events["e"].former_names == ("hit",) and designer.controls("hit")
    assert "“hit” is now “hurt”. Change any game code" in notices(designer.window)
    designer.click("Forget Former Name 1")
    assert not designer.chart.events["e"].former_names and not designer.controls("Former names")


def test_undoing_the_rename_takes_back_the_former_name_and_the_notice(designer):
    designer.open(build("A B", "A -> B: hit", events=[{"id": "e", "name": "hit"}]), "e")
    designer.write("Name", "hurt")
    designer.document.undo_stack.undo()
    assert not designer.chart.events["e"].former_names and not notices(designer.window)
