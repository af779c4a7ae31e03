"""Recognises SCXML's way of leaving a final state: its parent has the transition, guarded by `In()`."""

import re

from model.importers.scxml.markup import XmlNode

_IN_STATE = re.compile(r"In\('([^']+)'\)(?: && \((.+)\))?", re.DOTALL)
_STRING = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\"""")


def move_into_final_states(root: XmlNode) -> None:
    """Only a state's first transitions, and only where the same states are left, so the meaning is kept."""
    for state in [each for each in root.walk() if each.tag == "state"]:
        finals = {each.get("id"): each for each in state.all("final")}
        inside = {each.get("id") for each in state.walk() if each is not state} if finals else set()
        for transition in state.all("transition"):
            match, targets = _IN_STATE.fullmatch(transition.get("cond")), transition.get("target").split()
            if not match or match[1] not in finals or not _is_balanced(match[2] or ""):
                break
            leaves_itself = targets and inside.issuperset(targets) and transition.get("type") != "internal"
            if leaves_itself or any(each.startswith("done") for each in transition.get("event").split()):
                break
            transition.attributes["cond"] = match[2] or ""
            transition.attributes.pop("type", None)
            state.children.remove(transition)
            finals[match[1]].children.append(transition)


def _is_balanced(expression: str) -> bool:
    """False for the `a) || (b` in `In('x') && (a) || (b)`."""
    depth = 0
    for character in _STRING.sub("", expression):
        depth += (character == "(") - (character == ")")
        if depth < 0:
            return False
    return depth == 0
