"""Mutation testing of the engine: switches off each branch in turn, and looks for a case that fails.

    python -m tests.benchmarks.mutation [MODULE...]

A branch is the body of an `if`, an `elif` or an `else`, or one side of a conditional expression.
The core is instrumented once, in this process.
A first run notes which conformance cases reach each branch. A mutant plays only those, until one fails.
The exit status is 1 if the survivors are not exactly those of `surviving_branches.toml`.
"""

import __future__

import ast
import sys
import tomllib
from collections import Counter, defaultdict
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from exporters.conformance.suite import first_mismatch, load_cases
from exporters.targets import Job
from model.compiler.codegen.loading import character_class
from model.engine import core
from model.engine.facade.world import World
from tests.support.plans import in_this_process

ACCEPTED = Path(__file__).with_name("surviving_branches.toml")


class Branch(NamedTuple):
    name: str
    """`MODULE.FUNCTION: if TEST`, or `else of TEST`. Unlike a line's number, it outlasts other edits."""
    condition: int
    taken_when: bool


class RunawayError(BaseException):
    """A mutant does not stop."""


class Switchboard:
    """Every condition of the core goes through `decide`."""

    def __init__(self):
        self.reset(None, float("inf"))

    def reset(self, off, limit):
        self.off, self.limit = off, limit
        self.decisions, self.reached = 0, set()

    def decide(self, condition, value):
        self.decisions += 1
        if self.decisions > self.limit:
            raise RunawayError
        outcome = (condition, bool(value))
        self.reached.add(outcome)
        return not value if outcome == self.off else value


def has_else(node):
    """An `elif` starts in the column of its `if`."""
    return isinstance(node, ast.IfExp) or any(each.col_offset > node.col_offset for each in node.orelse)


def instrument(switchboard):
    """Replaces the code of the core's functions in place, and lists their branches."""
    branches, names = [], Counter()
    for name in core.MODULES:
        module = import_module(f"{core.__name__}.{name}")
        tree = ast.parse(Path(module.__file__).read_text("utf-8"))
        for function in (each for each in tree.body if isinstance(each, ast.FunctionDef)):
            conditions = [each for each in ast.walk(function) if isinstance(each, ast.If | ast.IfExp)]
            for node in sorted(conditions, key=lambda each: (each.lineno, each.col_offset)):
                number, test = len(branches), ast.unparse(node.test)
                for taken_when in (True, False) if has_else(node) else (True,):
                    title = f"{name}.{function.name}: {'if' if taken_when else 'else of'} {test}"
                    names[title] += 1
                    suffix = f" #{names[title]}" if names[title] > 1 else ""
                    branches.append(Branch(title + suffix, number, taken_when))
                node.test = ast.Call(ast.Name("_decide", ast.Load()), [ast.Constant(number), node.test], [])
            alone = ast.fix_missing_locations(ast.Module([function], []))
            code = compile(alone, module.__file__, "exec", __future__.annotations.compiler_flag)
            scope = dict(vars(module))
            exec(code, scope)
            vars(module)[function.name].__code__ = scope[function.name].__code__
        vars(module)["_decide"] = switchboard.decide
    return branches


@cache
def program_of(source):
    return Job(source.chart, source.path, Path(), standalone=True).program


def class_of(source):
    kind = character_class(program_of(source))
    kind.World = World
    return kind


def mismatch_of(case):
    """The chart is loaded afresh, so that nothing is cached from another mutant."""
    try:
        [run] = in_this_process([case.plan], class_of)
    except (RunawayError, Exception) as error:
        return repr(error)
    return first_mismatch(case, run)


def find_survivors(cases, branches, switchboard):
    reaching = defaultdict(list)
    for case in cases:
        switchboard.reset(None, float("inf"))
        if mismatch := mismatch_of(case):
            sys.exit(f"With no mutation, {case.name}: {mismatch}")
        for outcome in switchboard.reached:
            reaching[outcome].append((switchboard.decisions, case))

    def kills(outcome, decisions, case):
        switchboard.reset(outcome, 20 * decisions + 200_000)
        return mismatch_of(case)

    for branch in branches:
        outcome = (branch.condition, branch.taken_when)
        quickest_first = sorted(reaching[outcome], key=lambda each: each[0])
        if not any(kills(outcome, *each) for each in quickest_first):
            yield branch.name, bool(quickest_first)


def main(modules):
    def wanted(name):
        return not modules or name.partition(".")[0] in modules

    reasons = tomllib.loads(ACCEPTED.read_text("utf-8"))
    accepted = {name: kind for kind, names in reasons.items() for name in names if wanted(name)}
    switchboard = Switchboard()
    branches = [each for each in instrument(switchboard) if wanted(each.name)]
    with load_cases() as cases:
        survivors = dict(find_survivors(cases, branches, switchboard))
    for name in (each for each in survivors if each not in accepted):
        print(f"{'survives' if survivors[name] else 'never reached'}: {name}")
    for name in (each for each in accepted if each not in survivors):
        print(f"no longer survives: {name}")
    print(f"{len(cases)} cases, {len(branches)} branches, {len(branches) - len(survivors)} killed")
    for kind, count in Counter(accepted.get(name, "unexplained") for name in survivors).items():
        print(f"{count:4} {kind}")
    return int(survivors.keys() != accepted.keys())


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
