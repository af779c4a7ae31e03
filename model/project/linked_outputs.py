"""A linked chart's outputs and rules, which apply while the state that links it is active."""

from collections.abc import Mapping

from model.chart import Chart, Output, Rule
from model.chart.value_types import is_set
from model.script.scope import Names
from model.script.syntax.expressions import parse_expression
from model.script.syntax.quoting import quote_text
from model.script.typecheck.elements import check_element

_ZEROS = {"bool": "false", "int": "0", "float": "0.0", "text": '""'}


def confined(whole: Chart, parts: Mapping[str, Chart]) -> Chart:
    """`parts` are the linked charts, by the id of the state that links each.

    At other times their variables do not exist, so a rule holds and an output gives its type's zero.
    """
    names, changed = Names(whole), []
    for holder, part in parts.items():
        for key in (*part.outputs, *part.rules):
            readout = whole.outputs.get(f"{holder}/{key}") or whole.rules[f"{holder}/{key}"]
            # One from a link inside the link is confined already, and more narrowly.
            if names.scope(readout).state == holder:
                changed.append(readout.but(expression=_confined(readout, holder, names)))
    return whole.put(*changed)


def _confined(readout: Output | Rule, holder: str, names: Names) -> str:
    """One with a mistake stays as it is, for the checks to report."""
    scripts = check_element(readout, names)
    if not scripts.expression or scripts.result_for("expression").diagnostics:
        return readout.expression
    # Less any comment, which would hide what follows it.
    text, active = (
        parse_expression(readout.expression).code,
        f"active({quote_text(names.tree.short_path(holder))})",
    )
    if isinstance(readout, Rule):
        return f"{active} and ({text})" if readout.never else f"not {active} or ({text})"
    return f"({text}) if {active} else {_zero(scripts.expression.type, names)}"


def _zero(kind: str, names: Names) -> str:
    """After `else`, an option needs no enum before it."""
    enum = names.enum_of(kind)
    return enum.options[0].name if enum and enum.options and not is_set(kind) else _ZEROS.get(kind, "[]")
