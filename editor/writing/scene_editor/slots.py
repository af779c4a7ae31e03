"""Which of an element's scripts the writing view offers."""

from model.chart import HISTORY_KINDS, Element, State, scripts_of


def writable_slots(element: Element | None) -> list[str]:
    """The usual ones for its kind, and any other that holds text. The first is its main script."""
    if not isinstance(element, State):
        return list(scripts_of(element)) if element else []
    usual = [] if element.kind in (*HISTORY_KINDS, "decision") else ["enter", "exit"]
    if element.kind == "scene":
        usual.insert(0, "scene")
    elif element.kind in ("state", "parallel"):
        usual.insert(1, "during")
    written = [slot for slot, script in scripts_of(element).items() if script and slot != "scene"]
    return list(dict.fromkeys([*usual, *written]))
