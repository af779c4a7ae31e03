"""Finds where the search can jump to the next timer, and where it must try single ticks."""

from collections import Counter
from itertools import pairwise

from model.compiler.program import CompiledTransition, Program
from model.explorer.environment import reads_game
from model.explorer.influence import ConeOfInfluence
from model.script.nodes import Assign, statements_in


class TimingAnalysis:
    def __init__(self, influence: ConeOfInfluence) -> None:
        self.program = program = influence.program
        transitions = program.transitions.values()
        during = {
            key: state.blocks["during"] for key, state in program.states.items() if "during" in state.blocks
        }
        self.refresh_sensitive = {each.source for each in transitions if _polls_game(program, each)}
        """The states in which a refresh may enable a transition."""
        for key, block in during.items():
            if any(isinstance(each, Assign) for each in statements_in(block)):
                self.refresh_sensitive.add(key)
        self.tick_sensitive = self.refresh_sensitive | during.keys()
        """The states in which any tick may have an effect."""
        self.tick_sensitive |= {each.source for each in transitions if each.restless}
        self.tick_sensitive |= {key for op, key in influence.uses if op == "elapsed"}
        self._timed = self.tick_sensitive | {each.source for each in transitions if each.kind == "after"}
        self._timed_within = Counter(key for state in self._timed for key in self._self_and_ancestors(state))
        timers = [each for each in transitions if each.kind == "after"]
        # A scene starts its own timers as it goes, so they are out of step with its state's other clocks.
        staggered = {each.source for each in timers if each.in_scene} & (
            self.tick_sensitive | {each.source for each in timers if not each.in_scene}
        )
        self.concurrent_timers = {
            each.id for each in timers if each.source in staggered or self._is_concurrent(each.source)
        }
        """The timed transitions that can run concurrently with another clock, so that their progress matters.
        """

    def _self_and_ancestors(self, state: str) -> list[str]:
        found = [state]
        while parent := self.program.states[found[-1]].parent:
            found.append(parent)
        return found

    def _is_concurrent(self, state: str) -> bool:
        within = self._timed_within
        lineage = self._self_and_ancestors(state)
        return within[state] > 1 or any(
            outer in self._timed
            or (self.program.states[outer].kind == "parallel" and within[outer] > within[inner])
            for inner, outer in pairwise(lineage)
        )


def _polls_game(program: Program, transition: CompiledTransition) -> bool:
    can_wait = (
        transition.kind in ("always", "choice") and program.states[transition.source].kind != "decision"
    )
    return bool(can_wait and transition.guard and reads_game(program, transition.guard))
