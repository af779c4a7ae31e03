"""What to call an element in a list or a sentence."""

from model.chart import ARGUMENT, Chart, Element, Named, Rule, Sticky, Transition, Variable
from model.wording import SLOT_TITLES


def one_line(text: str, most: int = 200) -> str:
    line = " ".join(text[: most + 1].split())
    return line + "…" if len(text) > most else line


def state_name(chart: Chart, state: str) -> str:
    return chart.states[state].name if state in chart.states else "(missing)"


def rule_text(rule: Rule) -> str:
    return f"{'never' if rule.never else 'always'} {rule.expression or '…'}"


def title_of(chart: Chart, element: Element) -> str:
    """For a row of a list, beside an icon: "Sad → Happy: received"."""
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


def kind_and_title(chart: Chart, element: Element) -> str:
    """For telling a change: "state Sad", or "arrow Sad → Happy: received"."""
    kind = {Transition: "arrow", Sticky: "note"}.get(type(element), type(element).__name__.lower())
    if isinstance(element, Variable) and element.game:
        kind = "game variable"
    elif isinstance(element, Variable) and element.setting:
        kind = "setting"
    name = chart.tree.short_path(element.id) if element.id in chart.states else title_of(chart, element)
    return f"{kind} {one_line(name, 80)}"


def describe(chart: Chart, element: Element | None) -> str:
    """To start a sentence: "Sad", or "The arrow received from Sad". None is the chart itself."""
    if element is None:
        return "The chart"
    if isinstance(element, Transition):
        source = chart.tree.short_path(element.source) if element.source in chart.states else "nowhere"
        trigger = element.trigger.strip()
        return f"The arrow {trigger[:40]} from {source}" if trigger else f"An arrow from {source}"
    if element.id in chart.states:
        return chart.tree.short_path(element.id)
    kind = "setting" if isinstance(element, Variable) and element.setting else type(element).__name__.lower()
    return f"The {kind} {element.name}" if isinstance(element, Named) else f"A {kind}"


def place_of(chart: Chart, element: Element, slot: str) -> str:
    """Such as "Angry, on entering"."""
    part = "argument" if slot.startswith(ARGUMENT) else SLOT_TITLES.get(slot)
    return title_of(chart, element) + (f", {part}" if part else "")
