"""Runs a skeleton's hooks on abstract values. A condition that could go either way is a choice point."""

from collections.abc import Callable
from typing import NamedTuple

from model.compiler.codegen.bounds import Bounds
from model.explorer.choice_points import ChoicePoints
from model.explorer.influence import Source
from model.explorer.proofs.data_flow import step_of
from model.explorer.proofs.desugaring import ONCE
from model.explorer.proofs.domain import Abstract, Store, exactly, is_exact, join_stores
from model.explorer.proofs.evaluation import AbstractEvaluator, clamp, sources_in
from model.explorer.proofs.skeleton import UNTIMED, Condition, Skeleton
from model.script.nodes import Assign, Block, Expr, If, Say, in_seconds, statements_in

MAX_TIMED_TICKS = 500
"""A longer timer may fire at any time, even in a proof that counts ticks."""
_MAX_PICKS = 200
_MAX_OPTIONAL_PICKS = 10
"""After this many choice points in one input, the branches of an `if` are joined instead."""


class InfeasibleError(Exception):
    """Ends an outcome that no run can have, or that leads only where another outcome does."""


class Precision(NamedTuple):
    """What a proof follows. All else may be anything."""

    states: frozenset[str] = frozenset()
    """Their regions are kept."""
    bounded: frozenset[Source] = frozenset()
    """The variables for which a range is kept."""
    tracked: frozenset[Source] = frozenset()
    """Those of the bounded variables whose values are also kept apart."""
    is_timed: bool = False
    """Whether timers count their ticks. Otherwise they may fire at any time."""


class Settled(NamedTuple):
    """A condition that has only ever gone one way, with the values that it has met."""

    truth: bool
    values: Store


class AbstractInterpreter(AbstractEvaluator):
    def __init__(
        self,
        skeleton: Skeleton,
        precision: Precision,
        unknown: set[Source],
        active: Callable[[str], Abstract],
    ) -> None:
        """The `unknown` variables are set by regions that were left out."""
        variables = skeleton.desugarer.variables
        super().__init__(variables, skeleton.original.enums)
        self._skeleton, self._precision, self._active = skeleton, precision, active
        self.choice_points = ChoicePoints(_MAX_PICKS)
        own = {("var", key) for key, each in variables.items() if not each.game}
        self.lasting = precision.bounded & own - unknown
        """The variables that the store holds between steps."""
        self._unknown = unknown
        self._unfollowed = unknown | own - self.lasting
        self.work = 0
        """Counts the conditions and assignments that it has worked out."""
        self.reached: list[str] = []
        self.undecided: list[Source] = []
        """What was not known in the conditions that could have gone either way during this input."""
        self._sources: dict[int, list[Source]] = {}
        self.steps: list[tuple[Source, int]] = []
        """The constants that may have been added to variables during this input."""
        self.marks: list[Source] = []
        """The `once` marks that were certainly set during this input."""
        self.settled: dict[int, Settled | None] = {}
        """By the identity of each condition that was asked. None once it has gone both ways."""
        self._is_joining = False

    def begin(self, store: Store) -> None:
        self.store = store.copy()
        self.reached, self.undecided, self.steps, self.marks = [], [], [], []
        self._is_joining = False

    def end_step(self) -> None:
        """The game may now change its variables and its answers."""
        if len(self.store) > len(self.lasting):
            self.store = {key: self.store[key] for key in self.lasting}

    def read(self, source: Source) -> Abstract | None:
        return self._active(source[1]) if source[0] == "active" else self.store.get(source)

    def _learn(self, facts: Store) -> None:
        for source, value in facts.items():
            if source[0] in ("var", "query") and source not in self._unknown:
                self.store[source] = value

    def sides(self, test: Expr, written: tuple[Expr, ...] = ()) -> list[tuple[bool, Store]]:
        """Each truth value that a condition can have, with what follows from it."""
        self.work += 1
        yes, no = self.assume(test, True), self.assume(test, False)
        for each in written:
            if self.settled.get(id(each), True):
                self._note_values(each)
        if yes is None:
            return [] if no is None else [(False, no)]
        if no is None:
            return [(True, yes)]
        self._blame(test)
        return [(True, yes), (False, no)]

    def _blame(self, expression: Expr) -> None:
        if id(expression) not in self._sources:
            self._sources[id(expression)] = [*dict.fromkeys(sources_in(expression))][::-1]
        self.undecided += [
            x for x in self._sources[id(expression)] if not ((held := self.read(x)) and is_exact(held))
        ]

    def _note_values(self, written: Expr) -> None:
        value, before = self.value(written), self.settled.get(id(written))
        truth = bool(value[0])
        if not is_exact(value) or (before and before.truth != truth):
            self.settled[id(written)] = None
            return
        values = {each: known for each in sources_in(written) if (known := self.read(each))}
        self.settled[id(written)] = Settled(truth, join_stores(before.values, values) if before else values)

    def _decide(self, sides: list[tuple[bool, Store]]) -> bool:
        if not sides:
            raise InfeasibleError
        truth, facts = self.choice_points.pick(sides)
        self._learn(facts)
        return truth

    def require(self, condition: Condition) -> None:
        """For a choice that is being taken. It was offered in an earlier step."""
        self._decide([each for each in self.sides(condition.expression) if each[0]])
        self.end_step()

    def holds(self, number: int) -> bool:
        condition = self._skeleton.conditions[number]
        truth = self._decide(self.sides(condition.expression, condition.written))
        self.run(condition.marks if truth else ())
        return truth

    def delay(self, number: int) -> int:
        """One more than the ticks to wait, or `UNTIMED`."""
        delay = self._skeleton.delays[number]
        if not self._precision.is_timed or in_seconds(delay):
            return UNTIMED
        ticks = self.value(delay)
        if isinstance(ticks, Bounds) and is_exact(ticks) and ticks.low <= MAX_TIMED_TICKS:
            return 1 + max(int(ticks.low), 1)
        self._blame(delay)
        return UNTIMED

    def run(self, block: Block) -> None:
        for statement in block:
            if isinstance(statement, Assign):
                self._assign(statement)
            elif isinstance(statement, Say):
                self.reached.append(statement.id)
            elif isinstance(statement, If):
                self._branch(statement, 0)

    def _may_pick(self) -> bool:
        return not self._is_joining and len(self.choice_points.widths) < _MAX_OPTIONAL_PICKS

    def _branch(self, statement: If, place: int) -> None:
        if place == len(statement.branches):
            self.run(statement.otherwise)
            return
        test, body = statement.branches[place]
        sides = self.sides(test, (test,))
        if len(sides) < 2 or (self._may_pick() and self._is_worth_a_pick(statement)):
            self.run(body) if self._decide(sides) else self._branch(statement, place + 1)
            return
        before, was_joining, stores = self.store, self._is_joining, []
        self._is_joining = True
        for truth, facts in sides:
            self.store = before.copy()
            self._learn(facts)
            try:
                self.run(body) if truth else self._branch(statement, place + 1)
            except InfeasibleError:
                continue
            stores.append(self.store)
        if not stores:
            raise InfeasibleError
        self.store, self._is_joining = join_stores(stores[0], stores[-1]), was_joining

    def _is_worth_a_pick(self, statement: If) -> bool:
        assigned = [each.variable for each in statements_in([statement]) if isinstance(each, Assign)]
        is_once = len(assigned) > 1 and assigned[0].startswith(ONCE)
        return is_once or any(("var", each) in self._precision.tracked for each in assigned)

    def _assign(self, assign: Assign) -> None:
        target, expression = ("var", assign.variable), assign.value
        if (step := step_of(assign)) is not None:
            self.steps.append((target, step))
        elif assign.variable.startswith(ONCE) and not self._is_joining:
            self.marks.append(target)
        if target in self._unfollowed:
            self.store.pop(target, None)
            return
        self.work += 1
        while expression.op == "if" and self._may_pick():
            test, yes, no = expression.args
            expression = yes if self._decide(self.sides(test)) else no
        value, limits = self.value(expression), self.ranges[target]
        if isinstance(value, Bounds) and isinstance(limits, Bounds):
            value = clamp(value, limits)
        self.store[target] = value if type(value) is type(limits) else limits

    def starting_store(self, values: Callable[[str], bool | float | str]) -> Store:
        variables = self._skeleton.desugarer.variables
        return {each: exactly(values(each[1]), variables[each[1]].type) for each in self.lasting}
