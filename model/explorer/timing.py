"""Where it is enough to jump to the next timer, and where each single tick must be tried."""

from collections import Counter
from itertools import pairwise

from model.compiler.program import CompiledTransition, Program
from model.explorer.game import asks_the_game
from model.explorer.influence import Influence
from model.script.nodes import Assign, statements_in


class Timing:
    def __init__(self, influence: Influence) -> None:
        self.program = program = influence.program
        arrows = program.transitions.values()
        during = {
            key: state.blocks["during"] for key, state in program.states.items() if "during" in state.blocks
        }
        self.watchful = {each.source for each in arrows if _watches(program, each)}
        """The states in which there may be something new to notice when the game asks for a refresh."""
        for key, block in during.items():
            if any(isinstance(each, Assign) for each in statements_in(block)):
                self.watchful.add(key)
        self.restless = self.watchful | during.keys()
        """The states in which any tick may do something."""
        self.restless |= {each.source for each in arrows if each.restless}
        self.restless |= {key for op, key in influence.uses if op == "elapsed"}
        self._timed = self.restless | {each.source for each in arrows if each.kind == "after"}
        self._timed_within = Counter(key for state in self._timed for key in self._lineage(state))
        self.racing = {each.id for each in arrows if each.kind == "after" and self._races(each.source)}
        """The timers beside which something else may keep time, so that it matters how far they have run."""

    def _lineage(self, state: str) -> list[str]:
        found = [state]
        while parent := self.program.states[found[-1]].parent:
            found.append(parent)
        return found

    def _races(self, state: str) -> bool:
        within, lineage = self._timed_within, self._lineage(state)
        return within[state] > 1 or any(
            outer in self._timed
            or (self.program.states[outer].kind == "parallel" and within[outer] > within[inner])
            for inner, outer in pairwise(lineage)
        )


def _watches(program: Program, arrow: CompiledTransition) -> bool:
    lingers = arrow.kind in ("always", "choice") and program.states[arrow.source].kind != "decision"
    return bool(lingers and arrow.guard and asks_the_game(program, arrow.guard))
