"""Takes the transitions that an edit to the chart has made due in a restored machine."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from model.engine.cues import Command, Cue
from model.engine.faults import Fault
from model.engine.planning import ALWAYS
from model.engine.stepping import NOTHING
from model.engine.upkeep import is_done

if TYPE_CHECKING:
    from model.engine.stepping import Core
    from model.engine.tables import Data, StateRow, TransitionRow


class CatchUp(object):
    """`reshaped`: the tree of states has changed. `altered`: restoring changed a state or a value."""

    def __init__(self, machine: Core, saved: Data, reshaped: bool, altered: bool) -> None:
        self.m, self.saved, self.reshaped, self.altered = machine, saved, reshaped, altered
        configuration = machine._configuration
        self.always = [each for each in configuration.always if self._is_new(each)]
        self.done: list[tuple[StateRow, Any]] = []  # complete states, each with an event or a transition
        for state in [] if configuration.finished else configuration.states[::-1]:
            if is_done(state, configuration.active):
                self.done.extend((state, cause) for cause in self._done_causes(state))

    @property
    def pending(self) -> bool:
        return bool(self.always or self.done)

    def _is_new(self, transition: TransitionRow) -> bool:
        if self.altered and transition.targets:
            return True
        if self.saved["format"] > 1:
            return bool(self.saved["tried"].get(transition.id) != transition.stamp)
        # Had it been there with no guard, the character would have left by it.
        return bool(transition.targets) and (self.reshaped or not transition.guard)

    def _was_done(self, state: StateRow) -> bool:
        if self.saved["format"] > 1:
            return state.id in self.saved["done"]
        leaves = [each for each in self.m._configuration.leaves if state in each.ancestors]
        return all(any(path[-2:] == [s.parent.id, s.id] for path in self.saved["states"]) for s in leaves)

    def _done_causes(self, state: StateRow) -> list[Any]:
        if not self._was_done(state):
            return ["done.state." + state.id]
        causes = []
        for each in state.transitions:
            if each.kind == "done" and self._is_new(each):
                causes.append(each)
            if each.kind == "done" and not each.guard:
                break
        return causes

    def run(self) -> None:
        m, visits = self.m, self.m._data
        if self.always:
            self._attempt(ALWAYS)
        taken = []
        for state, cause in self.done:
            # An earlier step may have left the state, or have entered it and dealt with it again.
            key, active = "visits:" + state.id, m._configuration.active
            due = state not in taken and m._data[key] == visits[key] and is_done(state, active)
            if due and self._attempt(cause):
                taken.append(state)
        if any(self._host_takes(cue) for cue in m._cues):
            news, m._news = m._news, []
            m._cues.extend(each for each in news if isinstance(each, Cue))
        m._publish()

    def _host_takes(self, cue: Cue) -> bool:
        """Then new cues must wait behind it."""
        return hasattr(self.m._host, cue.name if isinstance(cue, Command) else "say")

    def _attempt(self, cause: Any) -> bool:
        """A step that faults is undone and reported, and the save still loads."""
        m = self.m
        earlier, m._news, taken = m._news, [], False
        try:
            if cause is not ALWAYS or any(not t.guard or m._preview(t.guard, NOTHING) for t in self.always):
                taken = m._step(m._configuration.route(cause), NOTHING)
        except Fault as fault:
            details = (fault.chart, fault.expression, fault.reason)
            m._warn("%s: a step was skipped while loading a save: %s: %s" % details, 3)
        m._news = earlier + m._news
        return taken
