"""What an export does with the variables that hold what a chart reads of other characters."""

from dataclasses import replace

from model.compiler.program import Program


def for_a_world(program: Program) -> Program:
    """The variables become the character's own, for a world to set, so that a host need not supply them."""
    if not program.readings:
        return program
    own = {key: program.variables[key].but(game=False) for key in program.readings}
    return replace(program, variables={**program.variables, **own})
