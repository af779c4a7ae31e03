"""What to call an element in a list or a sentence."""

from model.chart import Chart, Element, Named, Rule, Sticky, Transition
from model.edits.uses import ARGUMENT
from model.wording import SLOT_TITLES


def one_line(text: str, most: int = 200) -> str:
    line = " ".join(text[: most + 1].split())
    return line + "…" if len(text) > most else line


def state_name(chart: Chart, state: str) -> str:
    return chart.states[state].name if state in chart.states else "(missing)"


def rule_text(rule: Rule) -> str:
    return f"{'never' if rule.never else 'always'} {rule.expression or '…'}"


def title_of(chart: Chart, element: Element) -> str:
    match element:
        case Named():
            title = element.name or "(no name)"
        case Transition():
            ends = ", ".join(state_name(chart, each) for each in element.targets)
            title = state_name(chart, element.source) + (f" → {ends}" if ends else "")
            title += f": {element.trigger}" if element.trigger else ""
        case Rule():
            title = rule_text(element)
        case Sticky():
            title = element.note or "(empty note)"
        case _:
            title = type(element).__name__
    return one_line(title)


def place_of(chart: Chart, element: Element, slot: str) -> str:
    """Such as "Angry, on entering"."""
    part = "argument" if slot.startswith(ARGUMENT) else SLOT_TITLES.get(slot)
    return title_of(chart, element) + (f", {part}" if part else "")
