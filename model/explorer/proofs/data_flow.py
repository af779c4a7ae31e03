"""What a proof needs to know of each variable: who sets it, from what, and which of its values matter."""

from collections import defaultdict
from collections.abc import Iterable

from model.compiler.codegen.bounds import ANY_NUMBER
from model.explorer.influence import Source
from model.explorer.proofs.evaluation import sources_in
from model.explorer.proofs.skeleton import Skeleton
from model.script.nodes import Assign, Block, Expr, If


def step_of(assign: Assign) -> int | None:
    """The whole number that an assignment such as `gold -= 5` adds."""
    value = assign.value
    if value.op in ("+", "-") and value.type == "int":
        own, amount = value.args
        if own.op == "var" and own.value == assign.variable and amount.op == "const":
            return int(amount.number) * (1 if value.op == "+" else -1)
    return None


def _is_one_of_few(value: Expr) -> bool:
    return all(map(_is_one_of_few, value.args[1:])) if value.op == "if" else value.op == "const"


class DataFlow:
    def __init__(self, skeleton: Skeleton, from_cast: Iterable[Assign]) -> None:
        """`from_cast` are the assignments that other characters make."""
        self.writers = defaultdict[Source, set[str]](set)
        """The states whose scripts or transitions set each variable."""
        self.causes = defaultdict[Source, dict[Source, None]](dict)
        """What each variable is set from, and what decides whether it is set."""
        self.counters: set[Source] = set()
        """The variables that take many values: not truth values, texts or those only set to constants."""
        self.reassigned: set[Source] = set()
        """The variables that are set in some other way than by adding a constant."""
        self._variables = skeleton.desugarer.variables
        self._constants = defaultdict[Source, set[float]](set)
        for script in skeleton.scripts:
            self._scan(script.state, script.conditions, script.block)
        self._scan("", (), tuple(from_cast))
        self.landmarks = {key: self._landmarks(key) for key in self._constants if key[0] == "var"}
        """For each number, in order: the constants that it meets, and their neighbours."""
        self.thresholds = {
            key: sorted({*each, *self._limits(key), *ANY_NUMBER}) for key, each in self.landmarks.items()
        }

    def _scan(self, state: str, conditions: tuple[Expr, ...], block: Block) -> None:
        for condition in conditions[-1:]:
            self._note_constants(condition)
        for statement in block:
            if isinstance(statement, If):
                tests = conditions
                for test, body in statement.branches:
                    self._scan(state, tests := (*tests, test), body)
                self._scan(state, tests, statement.otherwise)
            elif isinstance(statement, Assign):
                self._note_assignment(state, conditions, statement)

    def _note_assignment(self, state: str, conditions: tuple[Expr, ...], assign: Assign) -> None:
        target = ("var", assign.variable)
        self.writers[target].update([state] if state else [])
        self.causes[target].update(
            (x, None) for root in (assign.value, *conditions) for x in sources_in(root)
        )
        if step_of(assign) is None:
            self.reassigned.add(target)
            self._note_constants(assign.value, target)
        if self._variables[assign.variable].type not in ("bool", "text") and not _is_one_of_few(assign.value):
            self.counters.add(target)

    def _note_constants(self, root: Expr, *also: Source) -> None:
        if root.op in ("and", "or", "not"):
            for each in root.args:
                self._note_constants(each, *also)
            return
        sources = [*also, *sources_in(root)]
        values = [each.value for each in root.walk() if each.op == "const"]
        values += (self._variables[key].default or 0 for op, key in sources if op == "var")
        for source in sources:
            self._constants[source].update(each for each in values if not isinstance(each, str))

    def _landmarks(self, source: Source) -> list[float]:
        is_whole = self._variables[source[1]].type != "float"
        near = (int(x) + n if is_whole else x for x in self._constants[source] for n in (-1, 0, 1))
        return sorted({*near} or {0})

    def _limits(self, source: Source) -> list[float]:
        variable = self._variables[source[1]]
        return [each for each in (variable.minimum, variable.maximum) if each is not None]
