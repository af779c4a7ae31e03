"""Finds chains of conditions that go through an enum's options and miss some."""

from collections.abc import Iterator

from model.checks.context import CheckContext
from model.checks.finding import Finding
from model.checks.wording import subject
from model.script.nodes import If
from model.script.option_tests import coverage_of
from model.wording import listed


def missed_options(context: CheckContext) -> Iterator[Finding]:
    """A lone `if` asks about some options on purpose, so only one with an `elif` counts."""
    for key, statement in context.statements if context.chart.enums else ():
        is_chain = isinstance(statement, If) and len(statement.branches) > 1 and not statement.otherwise
        if isinstance(statement, If) and is_chain and key not in context.broken:
            tests = [test for test, _ in statement.branches]
            if (coverage := coverage_of(tests, context.analysis.names)) and coverage.missed:
                message = (
                    f"{subject(context.chart, key)}: the chain that starts with if {tests[0].text} has no "
                    f"branch for {listed(coverage.missed)}. Add an elif, or an else."
                )
                yield Finding("missed-option", key, message)
