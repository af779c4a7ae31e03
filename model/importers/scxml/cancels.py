"""SCXML cancels a send by its id, and a chart cancels delayed events by their name."""

from collections import defaultdict

from model.importers.scxml.expressions import identifier
from model.importers.scxml.markup import XmlNode
from model.importers.scxml.queues import is_delayed, stems


class CancelledSends:
    def __init__(self, root: XmlNode) -> None:
        nodes = list(root.walk())
        self._sends: dict[str, list[XmlNode]] = defaultdict(list)
        self._ids_by_event: dict[str, set[str]] = defaultdict(set)
        for send in (each for each in nodes if each.tag == "send" and is_delayed(each)):
            self._sends[send.get("id")].append(send)
            self._ids_by_event[_event_of(send)].add(send.get("id"))
        self._cancelled = {cancelled_id(each) for each in nodes if each.tag == "cancel"} - {""}
        self._taken = {stem for each in nodes for name in each.get("event").split() for stem in stems(name)}
        self._own_names: dict[tuple[str, str], str] = {}

    def name_for(self, send: XmlNode, event: str) -> str:
        """The event to raise for a send.

        Where cancelling by name would take other sends too, it is a dotted child, which every listener hears.
        """
        key = send.get("id")
        if key not in self._cancelled or not is_delayed(send) or len(self._ids_by_event[event]) < 2:
            return event
        if (event, key) not in self._own_names:
            name = f"{event}.{identifier(key)}"
            while name in self._taken:
                name += "_"
            self._taken.add(name)
            self._own_names[event, key] = name
        return self._own_names[event, key]

    def events_with_id(self, key: str) -> list[str]:
        sends = (each for each in self._sends.get(key, ()) if _event_of(each))
        return [*dict.fromkeys(self.name_for(each, _event_of(each)) for each in sends)]


def cancelled_id(cancel: XmlNode) -> str:
    """Empty if it is worked out."""
    return cancel.get("sendid") or _quoted_text(cancel.get("sendidexpr"))


def _event_of(send: XmlNode) -> str:
    return send.get("event") or _quoted_text(send.get("eventexpr"))


def _quoted_text(expression: str) -> str:
    is_quoted = expression[:1] in ("'", '"') and expression.find(expression[0], 1) == len(expression) - 1
    return expression[1:-1] if is_quoted else ""
