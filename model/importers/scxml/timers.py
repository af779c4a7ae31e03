"""Recognises SCXML's way of writing a timer: send on entry, cancel on exit, and a transition that waits."""

from collections import Counter, defaultdict
from typing import NamedTuple

from model.importers.scxml.markup import XmlNode
from model.importers.scxml.queues import stems
from model.script.syntax.triggers import hears


class ScxmlTimers(NamedTuple):
    sends: dict[XmlNode, XmlNode]
    """For each transition that is really a timer, the `send` that holds its delay."""
    absorbed: set[XmlNode]
    """The sends and cancels that those timers stand for."""


def find_timers(root: XmlNode) -> ScxmlTimers:
    """Only where nothing else sends, cancels or listens for the same event, so that the meaning is kept."""
    nodes = list(root.walk())
    sent = Counter(node.get("event") for node in nodes if node.tag in ("send", "raise"))
    named = Counter(node.get("id") or node.get("sendid") for node in nodes if node.tag in ("send", "cancel"))
    listeners: dict[str, list[XmlNode]] = defaultdict(list)
    for node in nodes:
        for descriptor in node.get("event").split() if node.tag == "transition" else ():
            listeners[descriptor].append(node)
    parents = {child: node for node in nodes for child in node.children}
    timers = ScxmlTimers({}, set())
    for state in nodes:
        cancels = {x.get("sendid"): x for block in state.all("onexit") for x in block.all("cancel")}
        for send in (x for block in state.all("onentry") for x in block.all("send")) if cancels else ():
            event, key = send.get("event"), send.get("id")
            plain = set(send.attributes) - {"delay", "delayexpr"} == {"event", "id"} and not send.children
            waiting = [x for x in state.all("transition") if hears(x.get("event"), event)]
            if (
                plain
                and len(send.attributes) == 3
                and key in cancels
                and (sent[event], named[key]) == (1, 2)
                and waiting
                and [x for x in waiting if x.get("event") == event] == listeners[event] == waiting
                # Timers are independent, so only one that leaves the state keeps a later one from firing.
                and all(x.get("target") and x.get("type") != "internal" for x in waiting[:-1])
                and not any(
                    _could_take(other, waiting, parents)
                    for wider in _wider_descriptors(event)
                    for other in listeners.get(wider, ())
                )
            ):
                timers.sends.update(dict.fromkeys(waiting, send))
                timers.absorbed.update((send, cancels[key]))
    return timers


def _wider_descriptors(event: str) -> list[str]:
    """The other ways in which a transition may listen for the event."""
    return [
        "*",
        ".*",
        *(stem + end for stem in stems(event) for end in ("", ".", ".*") if stem + end != event),
    ]


def _could_take(other: XmlNode, waiting: list[XmlNode], parents: dict[XmlNode, XmlNode]) -> bool:
    """Whether another transition would be offered the event that `waiting` wait for."""
    own, others = _outwards(waiting[0], parents), _outwards(other, parents)
    shared = next(each for each in others if each in own)
    if shared is own[0]:
        return True
    return all(each.get("cond") for each in waiting) if shared is others[0] else shared.tag == "parallel"


def _outwards(node: XmlNode, parents: dict[XmlNode, XmlNode]) -> list[XmlNode]:
    return [parents[node], *_outwards(parents[node], parents)] if node in parents else []
