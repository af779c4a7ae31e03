"""Comments that help a programmer to read a chart's code, in any language."""

from collections.abc import Sequence

from model.chart import Command, Query
from model.compiler.codegen.printer import Printer
from model.compiler.program import Program


def host_summary(program: Program) -> list[str]:
    """A line for each game variable, query and command."""
    variables = [f"{each.name}: {each.type}" for each in program.variables.values() if each.game]
    queries = [f"{_signature(each)} -> {each.type}" for each in program.queries.values()]
    commands = [
        _task_signature(each) if each.task else _signature(each) for each in program.commands.values()
    ]
    return list(dict.fromkeys([*variables, *queries, *commands]))


def _signature(method: Query | Command) -> str:
    return f"{method.name}({', '.join(each.name for each in method.parameters)})"


def _task_signature(command: Command) -> str:
    parameters = ", ".join(["task", *(each.name for each in command.parameters)])
    return f"{command.name}({parameters}): a task" + (
        f" that gives {command.result}" if command.result else ""
    )


def numbered_sites(statements: Sequence[str], printer: Printer) -> list[str]:
    """Scripts name a fault's site by its number, so each row of sites says its own. Others are unchanged."""
    if not all(each.startswith("add_site(") for each in statements):
        return list(statements)
    rows = (each.partition("\n") for each in statements)
    return [f"{row}  {printer.comment(str(number))}{end}" for number, (row, end, _) in enumerate(rows)]
