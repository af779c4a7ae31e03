"""Declares the names that imported scripts use, with the types that their use implies."""

from collections.abc import Sequence

from model.chart import Chart, State, Transition, Variable
from model.script.inference.declarations import infer_declarations
from model.script.inference.uses import NameCollector
from model.script.scope import Names


def declare_from_use(chart: Chart, elements: Sequence[State | Transition], visible: Chart) -> Chart:
    """Adds what `elements` use and `visible` lacks. `visible` is the chart with its project's names."""
    uses = NameCollector(Names(visible))
    for element in elements:
        uses.collect(element)
    # A state's variable that is used outside it, or a query without its brackets, is a mistake to report.
    taken = {*uses.names.owners, *uses.queries}
    found = infer_declarations(uses, chart)
    return chart.put(*(each for each in found if not (isinstance(each, Variable) and each.name in taken)))
