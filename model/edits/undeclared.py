"""Events and speakers that a hand-written file uses without declaring them."""

from model.chart import TABLES, Chart, Element, Event, Speaker, Transition, scripts_of
from model.chart.ids import declared_id, derived_id
from model.edits.renaming import rename
from model.edits.scripts import unknown_names
from model.project.sharing import NO_SHARED, with_shared
from model.script.scope import Names
from model.script.syntax.statements import parse_speech
from model.script.syntax.triggers import parse_trigger


def undeclared_in(chart: Chart, shared: Chart = NO_SHARED) -> list[Event | Speaker]:
    """With the ids that the compiler gives them, which saves, scenarios and translations already know."""
    names = Names(with_shared(chart, shared))
    holders: list[Element] = [*chart.states.values(), *chart.transitions.values()]
    found = unknown_names([each for each in holders if _may_name_one(each, names)], names)
    ids = (declared_id(TABLES[type(each)], each.name) for each in found)
    # Something that was declared under this name and then renamed has kept the id.
    return [
        each.but(id=derived_id(key) if chart.find(key) else key) for each, key in zip(found, ids, strict=True)
    ]


def rename_undeclared(chart: Chart, old: Event | Speaker, name: str, shared: Chart = NO_SHARED) -> Chart:
    """Declares all of them first, so that `attack.melee` follows `attack` and a name in use is refused."""
    return rename(chart.put(*undeclared_in(chart, shared)), old.id, name, shared)


def _may_name_one(element: Element, names: Names) -> bool:
    """Much quicker than reading its scripts."""
    if isinstance(element, Transition) and not all(
        each in names.events for each in parse_trigger(element.trigger).events
    ):
        return True
    for line in (line for script in scripts_of(element).values() for line in script):
        if speech := parse_speech(line.text):
            if speech.speaker and speech.speaker not in names.speakers:
                return True
        elif "raise" in line.text or "broadcast" in line.text:
            return True
    return False
