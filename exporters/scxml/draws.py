"""A decision by weight in SCXML: entering it makes the draw, and each branch tests the result."""

from xml.etree.ElementTree import Element, SubElement

from exporters.scxml.content import ContentWriter
from model.chart import State
from model.script.nodes import Expr

_DRAW = (
    "function (weights) { var total = 0, drawn = -1, passed = 0; "
    "weights.forEach(function (w) { total += Math.max(w, 0); }); var point = Math.random() * total; "
    "weights.forEach(function (w, n) { if (w > 0 && passed <= point) { drawn = n; passed += w; } }); "
    "return drawn; }"
)


class DrawWriter:
    def __init__(self, decision: State, content: ContentWriter) -> None:
        self._content = content
        self._drawn = content.new_data(f"{decision.name}_drawn", "-1")
        self._last = content.new_data(f"{decision.name}_last", "-1") if decision.no_repeat else ""
        self._weights: list[str] = []

    def add_branch(self, transition: Element, test: str, weight: Expr) -> str:
        """`test` says whether it is in the draw. Gives its condition."""
        place, amount = len(self._weights), self._content.script.operand(weight)
        if self._last:
            test = f"{self._last} !== {place}" + (f" && ({test})" if test else "")
            SubElement(transition, "assign", location=self._last, expr=str(place))
        self._weights.append(f"({test}) ? {amount} : 0" if test else amount)
        return f"{self._drawn} === {place}"

    def write(self, on_entry: Element) -> None:
        SubElement(on_entry, "assign", location=self._drawn, expr=f"({_DRAW})([{', '.join(self._weights)}])")
