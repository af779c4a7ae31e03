"""Makes a program runnable in this process, from the same code that the Python export holds."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from model.compiler.codegen import tree
from model.compiler.codegen.generator import TABLES, CodeGenerator
from model.compiler.codegen.python_printer import PythonPrinter
from model.compiler.program import Program
from model.engine import core
from model.engine.core.tables import Tables
from model.engine.facade.character import Character
from model.engine.inspection import Evaluator
from model.script.nodes import Expr

_ENGINE = {
    name: value
    for module in core.MODULES
    for name, value in vars(import_module(f"{core.__name__}.{module}")).items()
    if not name.startswith("_")
}
# Compiling holds the interpreter lock, so it is done in batches small enough for the window to stay live.
_BATCH = 100
_printer = PythonPrinter()


class LoadedProgram:
    def __init__(self, program: Program, **replacements: Callable[..., Any]) -> None:
        """`replacements` stand for some of `RUNTIME_FUNCTIONS`. With no `write_log`, logs are left out."""
        self._generator = generator = CodeGenerator(program, logs="write_log" in replacements)
        self._namespace = {**_ENGINE, **replacements}
        self._run([tree.Declare(TABLES, generator.new_tables())])
        self.tables: Tables = self._namespace[TABLES.name]
        for section in generator.sections():
            for start in range(0, len(section.pieces), _BATCH):
                self._run(section.pieces[start : start + _BATCH])
        self.tables.sites = generator.sites
        self._expressions: dict[Expr, Evaluator] = {}

    def _run(self, pieces: list[tree.Function | tree.Instruction]) -> None:
        exec("\n".join(line for each in pieces for line in _printer.piece(each)), self._namespace)

    def expression(self, expression: Expr) -> Evaluator:
        """For rules, watches and parts of guards."""
        if expression not in self._expressions:
            self._run([self._generator.expression("evaluated", expression)])
            self._expressions[expression] = self._namespace.pop("evaluated")
        return self._expressions[expression]


def character_class(program: Program) -> type[Character]:
    """A class like the one that the Python export defines."""
    return type(program.key, (Character,), {"__slots__": (), "_tables": LoadedProgram(program).tables})
