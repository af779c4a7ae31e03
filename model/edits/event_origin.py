"""Says whether the game sends an event that the chart also raises."""

from model.chart import Chart, Event, Transition
from model.chart.ids import declared_id, derived_id
from model.errors import InputError
from model.project.context import NO_CONTEXT, ChartContext
from model.project.linker import resolve
from model.project.sharing import with_shared
from model.script.internal_events import raised_events
from model.script.references import elements_holding
from model.script.scope import Names
from model.script.syntax.triggers import hears, parse_trigger
from model.script.typecheck.elements import check_element


def set_from_game(chart: Chart, name: str, from_game: bool, context: ChartContext = NO_CONTEXT) -> Chart:
    """Declares the event in this chart if need be, under the id that its scenarios already know."""
    event = _named(chart, name)
    if event is None:
        known = _named(resolve(chart, context), name) or _named(with_shared(chart, context.shared), name)
        key = known.id if known else declared_id("events", name)
        event = Event(id=derived_id(key) if chart.find(key) else key, name=name)
    changed = chart.put(event.but(from_game=from_game))
    if not from_game and (resolved := _named(resolve(changed, context), name)) and resolved.from_game:
        raise InputError(f"The project or a linked chart says that the game sends {name}. Change it there.")
    return changed


def raised_for(chart: Chart, transition: Transition) -> list[str]:
    """The events that the chart's own actions raise and this arrow listens for, `*` aside."""
    listened = [each.removesuffix(".*") for each in parse_trigger(transition.trigger).events if each != "*"]
    raisers = {each.id for each in elements_holding(chart, "raise")} if listened else set()
    if not raisers:
        return []
    names = Names(chart)
    holders = (each for each in elements_holding(chart, *listened) if each.id in raisers)
    raised = raised_events(block for each in holders for block in check_element(each, names).blocks.values())
    return sorted(event for event in raised if any(hears(name, event) for name in listened))


def _named(chart: Chart, name: str) -> Event | None:
    return next((each for each in chart.events.values() if each.name == name), None)
