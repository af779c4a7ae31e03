"""A send to the machine itself either keeps the standard's order of events or is an error."""

import random
from contextlib import suppress

import pytest

from model.compiler.diagnostics import CannotRun
from model.importers.scxml.document import import_scxml
from model.importers.scxml.markup import SCXML
from model.simulation.playable import compile_playable
from model.simulation.playthrough import Send, Tick
from model.simulation.runner import ChartRunner

SEND, RAISE = '<send event="x"/>', '<raise event="y"/>'
LISTENERS = '<transition event="x" target="b"/><transition event="y" target="b"/>'


def imported(body):
    return import_scxml(f'<scxml xmlns="{SCXML}">{body}</scxml>'.encode(), "t")


def flagged(inside, after=""):
    return [
        each.source
        for each in imported(f'<state id="a">{inside}</state><state id="b">{after}</state>').leftovers
    ]


@pytest.mark.parametrize(
    "inside",
    [
        f"<onentry>{SEND}{RAISE}</onentry>",
        f'<onentry>{SEND}<send event="y" target="#_internal"/></onentry>',
        f'<onentry>{SEND}</onentry><transition target="b">{RAISE}</transition>',
        f'<onexit>{SEND}</onexit><transition event="go" target="b">{RAISE}</transition>',
        f'<onentry>{SEND}</onentry><final id="f"/><transition event="done.state.a" target="b"/>',
    ],
)
def test_a_send_that_a_raised_event_would_overtake_is_an_error_on_its_element(inside):
    assert flagged(inside + LISTENERS) == [SEND]


@pytest.mark.parametrize(
    ("inside", "after"),
    [
        (f'<onentry>{SEND}<send event="y"/></onentry>', ""),
        (f'<onentry>{SEND}<raise event="unheard"/></onentry>', ""),
        (f'<onentry><send event="unheard"/>{RAISE}</onentry>', ""),
        (f'<onentry><send event="x" delay="1s"/>{RAISE}</onentry>', ""),
        (f"<onentry>{SEND}</onentry>", f"<onentry>{RAISE}</onentry>"),
    ],
)
def test_a_send_that_nothing_can_overtake_is_simply_a_raise(inside, after):
    assert flagged(inside + LISTENERS, after) == []


def random_document(dice):
    ids = [f"s{n}" for n in range(7)]
    parents = {key: dice.choice([None, *ids[:n]]) for n, key in enumerate(ids)}

    def actions():
        tag = dice.choice(("send", "raise"))
        return f'<{tag} event="{dice.choice("abc")}"/>' * (dice.random() < 0.12)

    def arrow():
        event = dice.choice(["a", "b", "c", "go", "go", "done.state", "a b c"])
        target = f' target="{dice.choice(ids)}"' * (dice.random() < 0.8)
        return f'<transition event="{event}"{target}>{actions()}</transition>'

    def state(key, may_end):
        children = [each for each in ids if parents[each] == key]
        tag = dice.choice(["state", "parallel"] if children else ["state", "state", "final"][: 2 + may_end])
        inside = "".join(state(each, tag == "state") for each in children)
        arrows = arrow() + arrow() if tag != "final" else ""
        blocks = f"<onentry>{actions()}</onentry><onexit>{actions()}</onexit>"
        return f'<{tag} id="{key}">{blocks}{arrows}{inside}</{tag}>'

    return "".join(state(each, False) for each in ids if parents[each] is None)


def arrows_taken(body):
    """None if it never comes to rest."""
    runner = ChartRunner(compile_playable(imported(body).chart))
    steps = [runner.opening]
    for event in ("go", "a", "go", "b", "c", "go"):
        steps.append(runner.apply(Tick(30)))
        if runner.run_state.checkpoint.timers or any(each.problem for each in steps):
            return None
        taken = [transition for each in steps for transition in each.transitions]
        steps.append(runner.apply(Send("", name=event)))
    return taken


def test_a_document_with_no_error_runs_as_if_its_sends_had_a_queue_of_their_own():
    compared = 0
    for seed in range(500):
        body = random_document(random.Random(seed))
        if "<send" in body and not imported(body).leftovers:
            # Delayed events wait for the step to settle and keep their order, just as sent ones should.
            with suppress(CannotRun):
                if expected := arrows_taken(body.replace("<send", '<send delay="1ms"')):
                    assert arrows_taken(body) == expected, body
                    compared += 1
    assert compared > 30
