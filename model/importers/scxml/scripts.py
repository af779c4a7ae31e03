"""Rewrites each `script` that holds nothing but assignments as `assign` or `data` elements."""

import re

from model.importers.scxml.ecmascript import NoEquivalent, parse_ecmascript
from model.importers.scxml.markup import XmlNode
from model.script.syntax.quoting import QUOTED

_LONGEST = 4_000
_PIECE = re.compile(rf"{QUOTED}|(?P<comment>//.*|/\*(?s:.*?)\*/)|(?P<end>[;\n])|.")
_ASSIGNMENT = re.compile(r"(?:var\s+)?(?P<name>[\w$]+)\s*(?P<sign>[-+*/%]?)=(?!=)\s*(?P<value>.+)")
_DECLARATION = re.compile(r"var\s")
_STEP = re.compile(r"([\w$]+)\s*(\+\+|--)|(\+\+|--)\s*([\w$]+)")


def expand_scripts(root: XmlNode) -> None:
    nodes = list(root.walk())
    declared = {node.get("id") for node in nodes if node.tag == "data"}
    for parent in nodes:
        if parent.all("script"):
            parent.children = [
                new for old in parent.children for new in _expanded(old, parent is root, declared)
            ]


def _expanded(node: XmlNode, is_global: bool, declared: set[str]) -> list[XmlNode]:
    if node.tag != "script" or node.get("src") or len(node.text) > _LONGEST:
        return [node]
    statements, comments = _split(node.text)
    found = [_assignment(each) for each in statements]
    pairs = [each for each in found if each]
    names = [name for name, _ in pairs]
    if not pairs or len(pairs) < len(found):
        return [node]
    if is_global and declared.isdisjoint(names) and len(set(names)) == len(names):
        declared.update(names)
        data = [XmlNode("data", {"id": name, "expr": value}, node.line) for name, value in pairs]
        return [XmlNode("datamodel", {}, node.line, data, notes=[*node.notes, *comments])]
    if is_global or any(map(_DECLARATION.match, statements)) or not declared.issuperset(names):
        return [node]
    assignments = [XmlNode("assign", {"location": name, "expr": value}, node.line) for name, value in pairs]
    assignments[0].notes = [*node.notes, *comments]
    return assignments


def _split(text: str) -> tuple[list[str], list[str]]:
    """Its statements, and the words of its comments."""
    statements, comments = [""], []
    for piece in _PIECE.finditer(text):
        if piece["comment"]:
            comments.append(piece[0].strip("/* \n"))
        elif piece["end"]:
            statements.append("")
        else:
            statements[-1] += piece[0]
    return [each.strip() for each in statements if each.strip()], comments


def _assignment(statement: str) -> tuple[str, str] | None:
    """A name and its new value."""
    if step := _STEP.fullmatch(statement):
        name = step[1] or step[4]
        return name, f"+{name} {(step[2] or step[3])[0]} 1"
    if not (match := _ASSIGNMENT.fullmatch(statement)):
        return None
    try:
        if match["sign"] or match["value"] not in ("null", "undefined"):
            parse_ecmascript(match["value"])
    except NoEquivalent:
        return None
    name, sign, value = match["name"], match["sign"], match["value"]
    return name, f"{name} {sign} ({value})" if sign else value
