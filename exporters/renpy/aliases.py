"""Other names for the commands, queries and game variables whose own would shadow one of Ren'Py's."""

from functools import cache
from importlib.resources import files

from exporters.renpy.names import RUNTIME_STORE, instance_name, play_label, store_name
from model.compiler.program import Program


@cache
def engine_names() -> frozenset[str]:
    lines = files("exporters.renpy").joinpath("engine_names.txt").read_text("utf-8").splitlines()
    return frozenset(name for line in lines if not line.startswith("#") for name in line.split())


def aliases(program: Program) -> dict[str, str]:
    """By the chart's name, such as `fade`, the name that the game gives it: `chart_fade`."""
    names = [each.name for each in program.variables.values() if each.game]
    names += [each.name for each in (*program.queries.values(), *program.commands.values())]
    exported = {store_name(program.key), instance_name(program.key), play_label(program.key)}
    taken = engine_names() | exported | {"current_cuechart", "values_for_cuechart", RUNTIME_STORE}
    result: dict[str, str] = {}
    for name in sorted(taken.intersection(names)):
        alias = f"chart_{name}"
        while alias in names or alias in result.values():
            alias += "_"
        result[name] = alias
    return result
