"""Finds what a chart's scripts read of other characters, and keeps it in step with their renames."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from model.chart import Chart, Element, State, Transition, scripts_of
from model.chart.cast import Cast, CharacterOutline, Reading
from model.script.references import Mention, elements_holding, mentions_in
from model.script.rewriting import rewrite_mentions
from model.script.scope import Names
from model.script.syntax.quoting import quote_text

# Every reading matches this, and little else does, so that most scripts need not be checked.
_LIKELY = re.compile(r"""active\s*\([^)]*/|(?<!\w)(?!event\b)[A-Za-z]\w*(?:\s*\.[^\W\d]|\s*\.\s+[a-z_])""")


def reading_mentions(chart: Chart) -> Iterator[Mention]:
    """The chart must have its `cast`."""
    likely = [each for each in elements_holding(chart, "active", ".") if _LIKELY.search(_text_of(each))]
    names = Names(chart)
    for element in likely:
        yield from (each for each in mentions_in(element, names) if each.use.kind == "reading")


def _text_of(element: Element) -> str:
    texts = [line.text for script in scripts_of(element).values() for line in script]
    if isinstance(element, Transition):
        texts += (element.trigger, element.guard)
    elif isinstance(element, State):
        texts += element.arguments.values()
    else:
        texts.append(getattr(element, "expression", ""))
    return ";".join(texts)


def key_in(mention: Mention) -> str:
    return re.split(r"[./]", mention.use.name, maxsplit=1)[0]


def reading_of(outline: CharacterOutline, element: str) -> Reading | None:
    if element in outline.states:
        return outline.state_reading(element)
    return outline.output_reading(element) if element in outline.outputs else None


@dataclass(frozen=True)
class _OneCharacter(Cast):
    only: CharacterOutline

    def character_keys(self) -> list[str]:
        return [self.only.key]

    def outline(self, key: str) -> CharacterOutline | None:
        return self.only if key == self.only.key else None


def follow_character(
    chart: Chart, old: CharacterOutline, new: CharacterOutline, only_broken: bool = False
) -> Chart:
    """The chart once another character's states, outputs or key have been renamed or moved.

    `only_broken` leaves what still names something, for a chart that may have followed in part.
    """
    working = reading_mentions(chart.but(cast=_OneCharacter(new))) if only_broken else ()
    kept = {each.use.name for each in working}
    changes = []
    for mention in reading_mentions(chart.but(cast=_OneCharacter(old))) if old != new else ():
        element = "" if mention.use.name in kept else old.elements[mention.use.id or ""]
        if element in new.states and not _still_names(mention, new, element):
            changes.append((mention, quote_text(new.state_reading(element).name)))
        elif (
            element in new.outputs and (text := f"{new.key}.{new.outputs[element].name}") != mention.use.name
        ):
            changes.append((mention, text))
    return rewrite_mentions(chart, changes)


def _still_names(mention: Mention, new: CharacterOutline, state: str) -> bool:
    key, _, path = mention.use.name.partition("/")
    return key == new.key and list(new.tree.lookup(path)) == [state]
