"""Stands in for `undefined` and `null`, which no variable or field of a chart can hold."""

import re

from model.chart import Chart, Element, ScriptLine, ValueType, scripts_of
from model.importers.scxml.markup import XmlNode
from model.script.syntax.nodes import RaiseLine
from model.script.syntax.quoting import QUOTED
from model.script.syntax.statements import parse_line

NO_VALUE = ("undefined", "null")
ZERO_TEXTS: dict[ValueType, str] = {"bool": "false", "int": "0", "float": "0", "text": '""'}
_TEST = re.compile(
    r"(?P<before>(?:\A|[(?:]|&&|\|\|)\s*+)(?P<typeof>typeof\s+)?(?P<name>[\w$]++)\s*+(?P<sign>[=!])==?\s*+"
    rf"""(?(typeof)['"]undefined['"]|(?:undefined|null))(?=\s*+(?:\Z|[)?]|&&|\|\|))|{QUOTED}"""
)


def flag_unset_data(root: XmlNode) -> None:
    """Where the document asks whether `x` has a value, adds the data `x_is_set` and asks that instead."""
    nodes = list(root.walk())
    declared = {node.get("id") for node in nodes if node.tag == "data"}
    flags: dict[str, str] = {}

    def ask_flag(test: re.Match[str]) -> str:
        name = test["name"]
        if name not in declared or f"{name}_is_set" in declared:
            return test[0]
        return test["before"] + "!" * (test["sign"] == "=") + flags.setdefault(name, f"{name}_is_set")

    for node in nodes:
        for attribute in filter(node.get, ("cond", "expr")):
            node.attributes[attribute] = _TEST.sub(ask_flag, node.get(attribute))
    for node in nodes if flags else ():
        node.children = [each for child in node.children for each in (child, *_flag_beside(child, flags))]


def _flag_beside(node: XmlNode, flags: dict[str, str]) -> list[XmlNode]:
    attribute = {"data": "id", "assign": "location"}.get(node.tag, "")
    if node.get(attribute) not in flags:
        return []
    value = node.get("expr") or node.text
    is_set = flags.get(value, "false" if value in ("", *NO_VALUE) else "true")
    return [XmlNode(node.tag, {attribute: flags[node.get(attribute)], "expr": is_set}, node.line)]


def with_every_field(chart: Chart) -> Chart:
    """A `raise` that leaves out one of its event's fields gives it zero, false or empty text."""
    fields = {each.name: each.fields for each in chart.events.values() if each.fields}

    def completed(line: ScriptLine) -> ScriptLine:
        syntax = parse_line(line.text) if line.text.lstrip().startswith("raise ") else None
        if not isinstance(syntax, RaiseLine):
            return line
        given = {each.name.text for each in syntax.fields}
        missing = [
            f"{x.name}={ZERO_TEXTS[x.type]}" for x in fields.get(syntax.event, ()) if x.name not in given
        ]
        if not missing:
            return line
        place = syntax.fields[-1].span[1] if given else syntax.event_source.end
        added = f", {', '.join(missing)}" if given else f"({', '.join(missing)})"
        return line.but(text=line.text[:place] + added + line.text[place:])

    changed: list[Element] = []
    for element in (*chart.states.values(), *chart.transitions.values()) if fields else ():
        scripts = {slot: tuple(map(completed, script)) for slot, script in scripts_of(element).items()}
        changed += (
            [element.but(**{str(k): v for k, v in scripts.items()})] if scripts != scripts_of(element) else []
        )
    return chart.put(*changed)
