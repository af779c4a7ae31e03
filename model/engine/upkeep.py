"""The engine's own work on leaving and entering a state, as functions that a plan runs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.effects import raise_event, roll, start_timer

if TYPE_CHECKING:
    from collections.abc import Container

    from model.engine.planning import Configuration
    from model.engine.stepping import Core
    from model.engine.tables import Code, Data, StateRow, TransitionRow


def remembering(values: Data) -> Code:
    return lambda m, v: v.update(values)


def using_up(transition: TransitionRow) -> Code:
    return remembering({"used:" + transition.id: 1})


def seeing(configuration: Configuration) -> Code:
    """Lets active() see the states as they are partway through a microstep."""

    def see(m: Core, v: Data) -> None:
        m._configuration = configuration

    return see


def timers_of(state: StateRow) -> list[TransitionRow]:
    return [each for each in state.transitions if each.kind == "after"]


def leaving(state: StateRow) -> list[Code | None]:
    timers = frozenset(timers_of(state))

    def cancel(m: Core, v: Data) -> None:
        m._timers = tuple([timer for timer in m._timers if timer[1] not in timers])

    return [state.exit, cancel if timers else None]


def entering(state: StateRow, starting: list[Code | None], active: set[StateRow]) -> list[Code | None]:
    defaults = {each.key: each.default for each in state.variables}
    rolls = [key for each in state.transitions if each.kind == "always" for key in each.rolls]
    timers = timers_of(state)
    visits, since = "visits:" + state.id, "since:" + state.id

    def arrive(m: Core, v: Data) -> None:
        v.update(defaults)
        for each in state.variables:
            v.pop("assigned:" + each.id, None)
        v[visits] = v.get(visits, 0) + 1
        v[since] = m._now
        for key in rolls:
            v[key] = roll(m)

    def wind(m: Core, v: Data) -> None:
        for timer in timers:
            start_timer(m, timer.delay(m, v) if callable(timer.delay) else timer.delay, timer, None)

    steps: list[Code | None] = [arrive, state.enter, wind if timers else None]
    return steps + starting + (finishing(state, active) if state.kind == "final" else [])


def is_done(state: StateRow, active: Container[StateRow]) -> bool:
    if state.kind == "parallel":
        return all(is_done(region, active) for region in state.children)
    return any(child.kind == "final" and child in active for child in state.children)


def finishing(final: StateRow, active: set[StateRow]) -> list[Code | None]:
    done = [final.parent]
    while done[-1].parent and done[-1].parent.kind == "parallel" and is_done(done[-1].parent, active):
        done.append(done[-1].parent)

    def announce(m: Core, v: Data) -> None:
        for state in done:
            raise_event(m, "done.state." + state.id, {})

    def stop(m: Core, v: Data) -> None:
        m._timers, m._raised = (), None

    return [announce] if final.parent.parent else [final.exit, stop]


def forgetting(states: list[StateRow]) -> list[Code]:
    """Runs last, because a transition's actions may still read the variables of the state that it left."""
    keys = [each.key for state in states for each in state.variables]
    keys += ["since:" + state.id for state in states]
    keys += ["assigned:" + each.id for state in states for each in state.variables]
    keys += [key for state in states for each in state.transitions for key in each.rolls]

    def forget(m: Core, v: Data) -> None:
        for key in keys:
            v.pop(key, None)

    return [forget] if keys else []
