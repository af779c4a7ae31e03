"""An estimate of how far a situation is from a target: the additive heuristic, with branch distances.

What is missing for the target (its state, its event, a flag) is each traced back by the one way in which the
search first brought it about, and the gaps in all the conditions on those ways are added up.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from itertools import pairwise

from model.checks.conditions import OPPOSITE
from model.compiler.codegen.bounds import Bounds
from model.engine.inspection import SECOND, Checkpoint, Timer, names_that_hear
from model.explorer.influence import Source
from model.explorer.proofs.data_flow import step_of
from model.explorer.proofs.desugaring import Desugarer
from model.explorer.proofs.domain import FALSE, TRUE, Abstract, exactly
from model.explorer.proofs.evaluation import AbstractEvaluator
from model.explorer.search import StateSpace
from model.explorer.targets import Conditions, Effect, Target, effects_of
from model.script.nodes import Expr, Raise, ReadExpr

_STATE, _STEP, _USED_UP = 0.3, 0.01, 100
"""The costs of entering a state, of getting to a line or a transition, and of a `once` that is gone."""
_MAX_TRACED = 60
_MAX_LEAD = 6
_LEAD = 1e-7
"""The cost of each step towards changing a counter, which only breaks ties."""


def _squashed(gap: float) -> float:
    """Below 1, so that no one number outweighs a whole condition."""
    return 0.5 + 0.5 * gap / (gap + 1)


class Causes:
    """What can bring each thing about."""

    def __init__(self, space: StateSpace, targets: Mapping[str, Target]) -> None:
        self.ways_in = defaultdict[str, list[str]](list)
        """By state, the transitions that lead to it."""
        self.effects = defaultdict[Hashable, list[Effect]](list)
        """By the name of an event that the game does not send, or by a flag's id and value."""
        self.steps_to_change = defaultdict[tuple[str, bool], dict[str, int]](dict)
        """By a counter's id and whether it is to rise: the targets shortly before that, and how shortly."""
        for key, transition in space.program.transitions.items():
            for state in transition.targets:
                self.ways_in[state].append(key)
        for each in effects_of(space.program):
            if isinstance(statement := each.statement, Raise):
                for name in (
                    names_that_hear(statement.event) if statement.event in space.events.internal else ()
                ):
                    self.effects[name].append(each)
            elif statement.value.op == "const":
                self.effects[statement.variable, statement.value.value].append(each)
            elif step := step_of(statement):
                nearby, key = self.steps_to_change[statement.variable, step > 0], each.previous
                for count in range(_MAX_LEAD):
                    nearby[key] = min(count, nearby.get(key, count))
                    key = targets[key].previous if key in targets else key


class Distance(AbstractEvaluator):
    """What the game supplies may be anything, and so is never in the way."""

    def __init__(
        self, space: StateSpace, desugarer: Desugarer, targets: Mapping[str, Target], causes: Causes
    ) -> None:
        super().__init__(desugarer.variables, desugarer.program.enums)
        self._space, self._desugarer, self._targets, self._causes = space, desugarer, targets, causes
        self._rows, self._checkpoint = space.environment.tables.by_id, space.situations[0].checkpoint
        self._ways_in: dict[str, str] = {}
        self._effects: dict[Hashable, Effect | None] = {}
        """These two are chosen once, so that its estimates can be compared."""
        self._counted: set[str] = set()

    def read(self, source: Source) -> Abstract | None:
        checkpoint = self._checkpoint
        match source:
            case "var", key if not (variable := self._desugarer.variables[key]).game:
                return exactly(self._desugarer.actual_value(key, checkpoint), variable.type)
            case "active", key:
                return TRUE if self._rows[key].index in checkpoint.configuration.active else FALSE
            case "elapsed", key:
                since = checkpoint.variables.get(self._rows[key].since_slot, checkpoint.now)
                return exactly(checkpoint.now - int(since), "int")
        return None

    def to(self, target: Target, checkpoint: Checkpoint) -> float:
        self._checkpoint = checkpoint
        self._counted = {str(checkpoint.variables[x.beat_slot]) for x in checkpoint.configuration.scenes}
        self._counted.discard(target.id)
        return round(self._cost(target.id), 9)

    def _cost(self, key: str) -> float:
        """What several conditions wait for is counted once."""
        if key in self._counted or key not in self._targets or len(self._counted) > _MAX_TRACED:
            return 0
        self._counted.add(key)
        return (
            self._state_cost(self._targets[key]) if key in self._rows else self._step_cost(self._targets[key])
        )

    def _state_cost(self, target: Target) -> float:
        if self._rows[target.id].index in self._checkpoint.configuration.active:
            return 0
        if target.id not in self._ways_in:
            self._ways_in[target.id] = min(
                self._causes.ways_in[target.id], key=self._rank, default=target.previous
            )
        return _STATE + self._cost(self._ways_in[target.id])

    def _rank(self, key: str) -> float:
        edge = self._space.first_edge.get(key)
        return edge.situation.depth if edge else float("inf")

    def _step_cost(self, target: Target) -> float:
        checkpoint, transition = self._checkpoint, self._space.program.transitions.get(target.id)
        if transition and transition.once and target.id in checkpoint.used:
            return _USED_UP
        if transition and any(each.choice.id == target.id for each in checkpoint.offers):
            return 0
        cost = _STEP + self._cost(target.previous) + self._gaps(target.conditions)
        if transition and transition.events:
            cost += min(map(self._effect_cost, transition.events))
        elif transition and transition.delay:
            timers = (x for x in checkpoint.timers if x.transition and x.transition.id == target.id)
            cost += _STATE * next((_squashed(self._time_left(each)) for each in timers), 1)
        return cost

    def _time_left(self, timer: Timer) -> float:
        """In ticks, or in seconds where they are the only clock."""
        if timer.in_seconds and not self._space.program.ticks_per_second:
            return (timer.moment - self._checkpoint.time) / SECOND
        return timer.due - self._checkpoint.now

    def _effect_cost(self, wanted: Hashable) -> float:
        if wanted not in self._effects:
            effects = self._causes.effects[wanted]
            self._effects[wanted] = min(effects, key=lambda each: self._rank(each.previous), default=None)
        effect = self._effects[wanted]
        if effect is None or effect.previous in self._counted:
            return 0
        return self._cost(effect.previous) + self._gaps(effect.conditions)

    def _gaps(self, conditions: Conditions) -> float:
        return sum(self._gap(test, truth) for test, truth in conditions) if conditions else 0

    def _gap(self, node: Expr, truth: bool) -> float:
        if node.op == "not":
            return self._gap(node.args[0], not truth)
        if node.op in ("and", "or") and (node.op == "and") == truth:
            return sum(self._gap(each, truth) for each in node.args)
        if self.assume(node, truth) is not None:
            return 0
        if node.op in ("and", "or"):
            return self._gap(node.args[0], truth)
        if node.op == "active" and truth:
            return 1 + self._cost(node.value)
        if node.op != "compare":
            return 1 + (self._effect_cost((node.value, truth)) if node.op == "var" else 0)
        operators = [each if truth else OPPOSITE[each] for each in node.value]
        links = zip(operators, pairwise(map(self.value, node.args)), strict=True)
        gaps = [_separation(left, operator, right) for operator, (left, right) in links]
        left, right = node.args[0], node.args[-1]
        is_setting = operators == ["=="] and left.op == "var" and right.op == "const"
        cost = self._effect_cost((left.value, right.value)) if is_setting else 0
        if left.op == "var" and operators != ["!="]:
            cost += _LEAD * self._lead(left, operators[0], right)
        return cost + _squashed(sum(gaps) if truth else min(gaps))

    def _lead(self, counter: ReadExpr, operator: str, limit: Expr) -> int:
        """How many steps it is to something that moves the counter towards the limit."""
        must_rise = ">" in operator or (
            operator == "==" and _separation(self.value(counter), ">=", self.value(limit)) > 0
        )
        nearby, checkpoint = self._causes.steps_to_change[counter.value, must_rise], self._checkpoint
        here = [each.choice.id for each in checkpoint.offers]
        here += (str(checkpoint.variables[each.beat_slot]) for each in checkpoint.configuration.scenes)
        return min((nearby[key] for key in here if key in nearby), default=_MAX_LEAD)


def _separation(left: Abstract, operator: str, right: Abstract) -> float:
    if not (isinstance(left, Bounds) and isinstance(right, Bounds)) or operator == "!=":
        return 1
    above = 0 if ">" in operator else left.low - right.high
    below = 0 if "<" in operator else right.low - left.high
    return max(above, below, 0)
