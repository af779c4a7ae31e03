"""Makes a program runnable in this process, from the same listing that the Python export prints."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeVar

from model.compiler.listing import Listing
from model.compiler.program import Program
from model.compiler.python_dialect import PythonDialect
from model.compiler.routines import Routines
from model.engine import effects, values
from model.engine.machine import Machine
from model.engine.tables import Tables
from model.script.nodes import Expr

if TYPE_CHECKING:
    from model.engine.tables import Code

M = TypeVar("M", bound=Machine)
# Compiling holds the interpreter lock, so it is done in pieces small enough for the window to stay live.
_PIECE = 100


def _namespace(sites: object, overrides: dict[str, Any]) -> dict[str, Any]:
    return {**vars(values), **vars(effects), "SITES": sites, **overrides}


def load_tables(program: Program, **overrides: Any) -> Tables:
    """`overrides` replace engine functions that compiled code calls, such as `chance`."""
    listing = Listing(program, PythonDialect(), logs=True)
    tables = Tables(program.key, program.shape, program.initial, program.looks)
    namespace = _namespace(listing.routines.sites, {"TABLES": tables, **overrides})
    for _, statements in listing.sections():
        for start in range(0, len(statements), _PIECE):
            exec("\n".join(statements[start : start + _PIECE]), namespace)
    return tables


def machine_class(program: Program, base: type[M] = Machine, **overrides: Any) -> type[M]:  # type: ignore[assignment]
    """A class like the one that the Python export defines."""
    return type(program.key, (base,), {"__slots__": (), "_tables": load_tables(program, **overrides)})


def load_expression(program: Program, expression: Expr, **overrides: Any) -> Code:
    """For rules, watches and parts of guards. Run it with `machine._preview`."""
    routines = Routines(program, PythonDialect(), logs=False)
    code: Code = eval(
        f"lambda m, v: {routines.value(expression).text}", _namespace(routines.sites, overrides)
    )
    return code
