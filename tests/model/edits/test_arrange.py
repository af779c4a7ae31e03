from model.chart import Bend, Box
from model.edits.aligning import distribute
from model.edits.arrange import canvas_rect, fit_words, grow_parents, move, set_collapsed
from model.edits.scripts import set_script
from tests.support.charts import build, id_of


def at(chart, **boxes):
    fields = ("x", "y", "width", "height")
    return chart.place(
        {id_of(chart, name): Box(**dict(zip(fields, box, strict=True))) for name, box in boxes.items()}
    )


def rect(chart, name):
    return canvas_rect(chart, id_of(chart, name))


def test_a_growing_parent_pushes_only_what_it_would_cover():
    chart = at(
        build("P/A Near Next Below"),
        P=(0, 0, 200, 140), A=(40, 64, 96, 40),
        Near=(240, 0, 96, 40), Next=(376, 0, 96, 40), Below=(0, 200, 96, 40),
    )  # fmt: skip
    grown = grow_parents(move(chart, [a := id_of(chart, "A")], 160, 0), [a])
    assert rect(grown, "P").holds(rect(grown, "A"))
    assert (
        rect(grown, "P").right
        < rect(grown, "Near").left
        < rect(grown, "Near").right
        < rect(grown, "Next").left
    )
    assert rect(grown, "Below") == rect(chart, "Below")


def test_more_words_never_move_a_parents_corner_however_tight_its_margins():
    chart = at(build("P/A"), P=(0, 0, 120, 100), A=(8, 40, 96, 40))
    worded = fit_words(chart, set_script(chart, a := id_of(chart, "A"), "enter", "Guard: Halt, stranger."), a)
    assert rect(worded, "P")[:2] == (0, 0) and rect(worded, "P").holds(rect(worded, "A"))


def test_expanding_makes_room_and_collapsing_moves_nothing():
    chart = at(build("P/A B"), P=(0, 0, 200, 140), A=(40, 64, 96, 40), B=(0, 200, 96, 40))
    folded = set_collapsed(chart, chart.initial, True)
    assert rect(folded, "B") == rect(chart, "B")
    opened = set_collapsed(at(folded, B=(0, 80, 96, 40)), chart.initial, False)
    assert not rect(opened, "P").overlaps(rect(opened, "B"))


def test_distributing_evens_the_gaps_between_boxes_of_any_size():
    chart = at(build("A B C"), A=(0, 0, 100, 40), B=(110, 0, 200, 40), C=(500, 0, 100, 40))
    assert rect(distribute(chart, chart.states, across=True), "B").left == 200


def test_a_bend_travels_only_when_both_of_its_ends_do():
    chart = at(build("A B", "A -> B: go"), A=(0, 0, 96, 40), B=(300, 0, 96, 40))
    [arrow] = chart.transitions
    chart = chart.but(bends={arrow: Bend(points=((200, 100),))})
    assert move(chart, chart.states, 8, 16).bends[arrow].points == ((208, 116),)
    assert move(chart, chart.initial, 8, 16).bends == chart.bends
