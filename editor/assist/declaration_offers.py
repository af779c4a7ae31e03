"""Offers to declare the names that a script uses, with the types that make the chart's scripts right."""

import re
from typing import Literal, NamedTuple

from editor.assist.highlighter import Highlighting
from editor.assist.slots import parts_of, with_parts
from model.chart import (
    Chart,
    Command,
    Element,
    Enum,
    Event,
    Named,
    Output,
    Query,
    Rule,
    State,
    Transition,
    Variable,
)
from model.edits.enums import add_options
from model.errors import InputError
from model.script.inference.causes import events_leading_to
from model.script.inference.declarations import infer_declarations
from model.script.inference.uses import NameCollector
from model.script.naming import check_name, name_error
from model.script.scope import Names

Role = Literal["variable", "setting", "game variable"]
_KINDS: dict[str, type[Variable | Query | Command]] = {
    "variable": Variable, "query": Query, "command": Command,
}  # fmt: skip
_ROLE_OF_UNCHANGING: dict[str, Role] = {"int": "setting", "float": "setting", "text": "game variable"}


class DeclarationOffer(NamedTuple):
    title: str
    kind: type[Named]
    names: tuple[str, ...]
    """One name, the events that are to get fields, or an enum and its new option."""
    role: Role = "variable"
    """What a new variable is to be."""


class TypedScript(NamedTuple):
    """A text in a field, which may not be in the chart yet."""

    text: str
    slot: str
    element: Element | None
    chart: Chart
    visible: Chart
    """The chart with its project's names."""

    def offers(self, highlighting: Highlighting) -> list[DeclarationOffer]:
        """In the order of its `undeclared`. An event's fields come as one offer, which keeps their order."""
        names, found = Names(self.visible), dict[tuple[object, ...], DeclarationOffer]()
        fields: dict[tuple[str, ...], list[str]] = {}
        shared = {name for name, event in names.events.items() if event.id not in self.chart.events}
        causes = self._causes() if any(use.kind == "field" for _, use in highlighting.undeclared) else []
        for _, use in highlighting.undeclared:
            if use.kind == "variable" and (use.name in names.queries or use.name in names.commands):
                continue
            if use.kind == "variable" and (use.name in names.enums or use.name in names.enums_with):
                continue
            if (kind := _KINDS.get(use.kind)) and _is_free(self.visible, kind(id="new", name=use.name)):
                is_awaited = re.search(rf"\bawait\s+{re.escape(use.name)}\s*\(", self.text)
                title = f"Declare {'task' if is_awaited else use.kind} {use.name}"
                found[kind, use.name] = DeclarationOffer(title, kind, (use.name,))
                for role in self._other_roles(use.name) if kind is Variable else ():
                    title = f"Declare {role} {use.name}"
                    found[role, use.name] = DeclarationOffer(title, kind, (use.name,), role)
            elif (
                use.kind == "option"
                and names.enums[use.event].id in self.chart.enums
                and not name_error(use.name)
            ):
                title = f"Add {use.name} to {use.event}"
                found[Enum, use.event, use.name] = DeclarationOffer(title, Enum, (use.event, use.name))
            elif use.kind == "field" and not name_error(use.name, False):
                owners = [use.event] if use.event else causes
                events = tuple(each for each in owners if each not in shared)
                if events and use.name not in fields.setdefault(events, []):
                    fields[events].append(use.name)
                    title = f"Add {', '.join(fields[events])} to {', '.join(events)}"
                    found[Event, events] = DeclarationOffer(title, Event, events)
        return list(found.values())

    def declare(self, offer: DeclarationOffer) -> Chart:
        """The chart with the offer taken. Every script in the chart has a say in the types."""
        if offer.kind is Enum:
            return add_options(self.chart, Names(self.chart).enums[offer.names[0]], offer.names[1])
        wanted = self._inferred(self._uses(), offer)
        if offer.role != "variable":
            wanted = [x.but(setting=offer.role == "setting", game=offer.role != "setting") for x in wanted]
        return self.chart.put(*wanted)

    def likeliest(self, offers: list[DeclarationOffer]) -> DeclarationOffer:
        """For the first name. A number that nothing changes is a setting, and such a text is the game's."""
        first = offers[0]
        if first.kind is not Variable or first.names[0] in (uses := self._uses()).changing:
            return first
        kinds = [each.type for each in self._inferred(uses, first) if isinstance(each, Variable)]
        roles = [_ROLE_OF_UNCHANGING.get(kind) for kind in kinds]
        return next((each for each in offers if each.names == first.names and each.role in roles), first)

    def _inferred(self, uses: NameCollector, offer: DeclarationOffer) -> list[Named]:
        found = infer_declarations(uses, self.chart)
        return [each for each in found if isinstance(each, offer.kind) and each.name in offer.names]

    def _uses(self) -> NameCollector:
        element, visible = self._with_text()
        uses = NameCollector(Names(visible))
        if self.slot in ("expression", "condition") and not isinstance(element, Output | Rule):
            uses.collect_expression(self.text, element, "bool" if self.slot == "condition" else None)
        others = (each for each in visible.elements() if each is not element)
        for each in (element, *others) if element else others:
            uses.collect(each)
        return uses

    def _other_roles(self, name: str) -> tuple[Role, ...]:
        is_assigned = re.search(rf"\b{re.escape(name)}\s*[-+*/%]*=(?!=)", self.text)
        return ("game variable",) if is_assigned else ("setting", "game variable")

    def _with_text(self) -> tuple[Element | None, Chart]:
        """The element with this text, and the visible chart with that element."""
        element = self.element and with_parts(self.element, parts_of(self.text, self.slot))
        return element, self.visible.put(element) if element else self.visible

    def _causes(self) -> list[str]:
        """The events that an `event.field` in this text belongs to."""
        element, visible = self._with_text()
        return events_leading_to(visible, element) if isinstance(element, State | Transition) else []


def _is_free(chart: Chart, named: Named) -> bool:
    try:
        check_name(chart, named)
    except InputError:
        return False
    return True
