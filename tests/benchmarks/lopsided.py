"""Charts with very much of one thing, on which a careless loop costs the square of their size."""

from model.storage.chart_data import chart_from_data


def _chart(states, arrows=(), **tables):
    declared = {"variables": [{"name": "n"}], "events": [{"name": "go"}], **tables}
    return chart_from_data(
        {
            "key": "lopsided",
            "initial": states[0]["id"],
            "states": states,
            "transitions": list(arrows),
            **declared,
        }
    )


def _states(size, **fields):
    return [{"id": f"s{n}", "name": f"S{n}", **fields} for n in range(size)]


def _arrow(source, target, trigger="go", **fields):
    return {"source": f"s{source}", "targets": [f"s{target}"], "trigger": trigger, **fields}


def _ring(size, **fields):
    return [
        _arrow(n, (n + 1) % size, **{name: text.format(n=n) for name, text in fields.items()})
        for n in range(size)
    ]


def guards_on_one_event(size):
    return _chart(_states(size), (_arrow(0, n, guard=f"n == {n}") for n in range(size)))


def branches_of_one_decision(size):
    states = _states(size)
    states[1]["kind"] = "decision"
    branches = (_arrow(1, n, "", guard=f"n < {n}") for n in range(2, size))
    return _chart(states, [_arrow(0, 1), *branches, _arrow(1, 0, "else")])


def events_in_one_state(size):
    arrows = (_arrow(0, n, f"e{n}") for n in range(size))
    return _chart(_states(size), arrows, events=[{"name": f"e{n}"} for n in range(size)])


def choices_in_one_menu(size):
    return _chart(_states(size), (_arrow(0, n, f'"Say {n}"', guard=f"n != {n}") for n in range(size)))


def events_with_fields(size):
    events = [{"name": f"e{n}", "fields": [{"name": "x"}]} for n in range(size)]
    return _chart(_states(size), _ring(size, trigger="e{n}", guard="event.x > 0"), events=events)


def variables(size):
    declared = [{"name": f"v{n}"} for n in range(size)]
    return _chart(_states(size), _ring(size, guard="v{n} < 3", actions="v{n} += 1"), variables=declared)


def misspelt_variables(size):
    declared = [{"name": f"gold{n}"} for n in range(size)]
    return _chart(_states(size), _ring(size, guard="glod{n} < 3"), variables=declared)


def misspelt_states(size):
    return _chart(_states(size), _ring(size, guard='active("T{n}")'))


def regions(size):
    top = {"id": "top", "name": "Top", "kind": "parallel"}
    arrows = (_arrow(n, n, local=True, actions="n += 1") | {"targets": []} for n in range(size))
    return _chart([top, *_states(size, parent="top")], arrows)


def chain_of_always(size):
    return _chart(_states(size), (_arrow(n, n + 1, "") for n in range(size - 1)))


def raised_events(size):
    events = [{"name": f"e{n}"} for n in range(size + 1)]
    arrows = (_arrow(n, (n + 1) % size, f"e{n}", actions=f"raise e{n + 1}") for n in range(size))
    return _chart(_states(size), arrows, events=events)


def arrows_of_a_parent(size):
    states = _states(size, parent="s0")
    states[0] = {"id": "s0", "name": "Top", "initial": "s1"}
    arrows = [*(_arrow(0, n, f"e{n}") for n in range(1, size)), *_ring(size)[1:-1]]
    return _chart(states, arrows, events=[{"name": "go"}, *({"name": f"e{n}"} for n in range(size))])


def timers_in_one_state(size):
    return _chart(_states(size), (_arrow(0, n, f"after {n + 1}", guard=f"n == {n}") for n in range(size)))


def arrows_to_one_state(size):
    return _chart(_states(size), [*_ring(size), *(_arrow(n, 0, "hit") for n in range(2, size))])


LOPSIDED = (
    guards_on_one_event, branches_of_one_decision, events_in_one_state, choices_in_one_menu,
    events_with_fields, variables, misspelt_variables, misspelt_states, regions, chain_of_always,
    raised_events, arrows_of_a_parent, timers_in_one_state, arrows_to_one_state,
)  # fmt: skip
