"""Saves a call on each event and each frame, by copying the engine's function into the facade's method."""

import re
from collections.abc import Iterable

from model.compiler.codegen import tree
from model.compiler.codegen.printer import Printer

_INNER_CALL = r"^(?P<margin> +)(?P<name>run_frames)\((?P<arguments>.*)\);?$"
"""A call that is copied in too, wherever it stands in such a function."""


def with_calls_inlined(facade: str, core: Iterable[tree.Module], printer: Printer) -> str:
    """Replaces each method's last call that is marked `inline`. Its arguments have the parameters' names."""
    functions = {f.name: f for module in core for f in module.definitions if isinstance(f, tree.Function)}

    def body(found: re.Match[str]) -> str:
        margin, function = found["margin"][4:], functions[found["name"]]
        if found["arguments"] != printer.listed(function.parameters):
            raise ValueError(f"{found[0].strip()} must pass the function's own parameters")
        lines = (margin + line.replace("\n", f"\n{margin}") for line in printer.block(function.body))
        return re.sub(_INNER_CALL, body, "\n".join(lines), flags=re.MULTILINE)

    call = r"^(?P<margin> +)(return )?(?P<name>\w+)\((?P<arguments>.*)\) +"
    return re.sub(f"{call}{re.escape(printer.comment_mark)} inline$", body, facade, flags=re.MULTILINE)
