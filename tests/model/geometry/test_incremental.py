from hypothesis import given, settings
from hypothesis import strategies as st

from model.chart import Bend, Box, ScriptLine, State, Sticky, Transition
from model.geometry.drawing import Drawing
from model.geometry.shapes import Rect
from model.layout import lay_out
from tests.model.geometry.flaws import drawn
from tests.model.layout.generated import nested_chart


def edited(chart, random):
    """One random edit of any kind that bears on the drawing, careless ones included."""
    states, arrows = list(chart.states), list(chart.transitions)
    state, arrow = chart.states[random.choice(states)], chart.transitions[random.choice(arrows)]
    box, new = chart.boxes.get(state.id, Box(x=0, y=0, width=90, height=40)), f"n{random.random()}"
    ends = tuple(random.choice([*states, "gone"]) for _ in range(random.choice([0, 1, 1, 2, 3])))
    points = tuple((random.randint(-99, 900), random.randint(-99, 600)) for _ in range(random.randint(0, 3)))
    parent = random.choice(
        [None, *(k for k in states if k != state.id and not chart.tree.is_inside(k, state.id))]
    )
    edits = [
        lambda: chart.place(
            {state.id: box.but(x=box.x + random.randint(-90, 90), y=box.y + random.randint(-9, 9))}
        ),
        lambda: chart.place({state.id: box.but(y=box.y + random.uniform(-200, 200))}),
        lambda: chart.place(
            {state.id: box.but(width=random.randint(-5, 500), height=random.randint(0, 400))}
        ),
        lambda: chart.place({state.id: box.but(collapsed=not box.collapsed)}),
        lambda: chart.but(boxes={key: each for key, each in chart.boxes.items() if key != state.id}),
        lambda: chart.put(state.but(parent=parent)),
        lambda: chart.put(
            state.but(name=new, enter=(ScriptLine(text="Guard: Halt! " * random.randint(0, 9)),))
        ),
        lambda: chart.put(state.but(kind=random.choice(["decision", "history", "parallel"]), initial=ends)),
        lambda: chart.put(State(id=new, name="New", parent=parent)),
        lambda: chart.put(Sticky(id=new, parent=random.choice([parent, "gone"]))),
        lambda: chart if chart.tree.children(state.id) or len(states) < 3 else chart.without(state.id),
        lambda: chart.put(Transition(id=new, source=state.id, targets=ends, trigger="after 2")),
        lambda: chart.put(arrow.but(targets=ends)),
        lambda: chart.put(arrow.but(source=state.id, guard="x" * random.randint(0, 40))),
        lambda: chart.without(arrow.id) if len(arrows) > 2 else chart,
        lambda: chart.but(transitions=dict(reversed(chart.transitions.items())), tick=new[:5]),
        lambda: chart.but(
            bends={**chart.bends, arrow.id: Bend(points=points, automatic=random.random() < 0.2)}
        ),
        lambda: chart.but(bends={**chart.bends, arrow.id: Bend(stubs=bool(points), label=random.random())}),
        lambda: chart.but(
            bends=chart.bends | {key: Bend(in_card=True) for key in arrows if random.random() < 0.3}
        ),
    ]
    return random.choice(edits)()


@settings(max_examples=15)
@given(st.randoms(use_true_random=True), st.booleans())
def test_a_drawing_kept_up_to_date_equals_one_made_afresh(random, stored):
    chart = lay_out(nested_chart(12, random.randrange(1000)), attempts=1)
    chart = chart if stored else chart.but(bends={})
    drawing, shown = Drawing(), {}

    def show(ids):
        for key in ids:
            shown[key] = drawing.rects.get(key), drawing.cards.get(key), drawing.routes.get(key)

    show(drawing.update(chart))
    for _ in range(12):
        in_view = random.choice([None, Rect.sized(random.randint(-300, 900), 0, 200, 200)])
        show(drawing.update(chart := edited(chart, random), random.choice([None, 0]), in_view))
        show(drawing.refine(random.choice([0, 0.001, 9])))
        drawing.prioritise(random.sample(list(chart.transitions), 2))
    show(drawing.finish())
    fresh = drawn(chart)
    assert {key: parts for key, parts in shown.items() if any(parts)} == {
        key: (fresh.rects.get(key), fresh.cards.get(key), fresh.routes.get(key))
        for key in (*fresh.rects, *fresh.routes)
    }
