from hypothesis import given, settings
from hypothesis import strategies as st

from editor.canvas.scene.scene import Scene
from model.chart import Chart, State, Transition
from model.chart.diff import changed_keys, keeps_order
from model.chart.tree import Tree
from model.edits.renaming import rename
from model.edits.states import delete
from model.geometry.shapes import Rect
from tests.benchmarks.shapes import generated

KEYS = [f"k{number}" for number in range(12)]
some_keys = st.lists(st.sampled_from(KEYS), unique=True)


@given(some_keys, some_keys)
def test_two_tables_are_compared_by_their_members_and_by_their_order(was, now):
    old, new = dict.fromkeys(was, "same"), dict.fromkeys(now, "same")
    assert changed_keys(old, new) == set(was) ^ set(now)
    assert keeps_order(old, new) == ([key for key in was if key in now] == [key for key in now if key in was])


def test_an_answer_that_was_altered_is_not_given_again():
    old = dict.fromkeys(map(str, range(500)), "old")
    new = old | {"7": "new"}
    for _ in range(3):
        answer = changed_keys(old, new)
        assert answer == {"7"}
        answer.clear()


def answers(tree):
    return [
        (list(tree.children(key)), list(tree.outgoing(key)), list(tree.incoming(key)), tree.lookup(key))
        for key in KEYS
    ]


@settings(derandomize=True, deadline=None)
@given(st.randoms(use_true_random=False))
def test_an_index_that_follows_edits_and_undos_answers_as_a_new_one_does(dice):
    def state(key):
        return State(id=key, name=dice.choice(KEYS), parent=dice.choice([None, *KEYS[: KEYS.index(key)]]))

    def arrow(key):
        return Transition(id=f"t{key}", source=dice.choice(KEYS), targets=dice.choices(KEYS, k=2))

    history = [Chart().put(*map(state, KEYS), *map(arrow, KEYS))]
    for _ in range(12):
        chart, key = history[-1], dice.choice(KEYS)
        turned = chart.but(transitions=dict(reversed(chart.transitions.items())))
        edits = [chart.put(state(key)), chart.put(arrow(key)), chart.without(f"t{key}"), turned]
        history.append(chart := dice.choice([*edits, dice.choice(history).put(arrow(key))]))
        assert answers(chart.tree) == answers(Tree(chart.states, chart.transitions))


def test_a_rename_in_hundreds_of_scripts_is_drawn_in_steps_starting_with_what_is_in_view():
    chart, scene, fresh = generated("dialogue", 250), Scene(), Scene()
    scene.show(chart)
    scene.prioritise(Rect(*scene.drawing.rects["s200"]))
    renamed = delete(rename(chart, *chart.variables, "points"), ["s249"])
    scene.show(renamed)
    assert scene.shown.states["s200"] is renamed.states["s200"] and "s249" not in scene.drawing.rects
    assert scene.shown != renamed and scene.pending
    while scene.shown is not renamed:
        scene.refine()
    fresh.show(renamed)
    assert (scene.drawing.cards, scene.drawing.rects) == (fresh.drawing.cards, fresh.drawing.rects)
    assert all(route.pill == fresh.drawing.routes[key].pill for key, route in scene.drawing.routes.items())
