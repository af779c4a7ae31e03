"""Works out which choices are on offer: those of a scene's menu, and those on transitions."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from model.engine.core.actions import shown_values
from model.engine.core.dice import roll
from model.engine.core.failures import take_failure
from model.engine.core.machine import NO_OFFERS, Offer
from model.engine.core.scenes import go_to_beat, has_ended, open_choices, waits_on
from model.engine.core.tables import is_inside

if TYPE_CHECKING:
    from model.engine.core.machine import Machine
    from model.engine.core.tables import SceneRow, TransitionRow


@dataclass(eq=False, slots=True)
class MenuItem:
    """A choice that is shown, whether it can be taken or is locked."""

    choice: TransitionRow
    available: bool
    values: list[str]
    reason_values: list[str]


def is_held_back(m: Machine, choice: TransitionRow, offers: list[Offer]) -> bool:
    """A choice on a transition out of a scene, or out of a state around it, only joins the scene's menus."""
    source = m.tables.states[choice.source]
    for scene in m.configuration.scenes:
        surrounds = scene.state == source.index or is_inside(m.tables.states[scene.state], source)
        if surrounds and not (has_ended(m, scene) or has_own_offer(scene, offers)):
            return True
    return False


def has_own_offer(scene: SceneRow, offers: list[Offer]) -> bool:
    for offer in offers:
        if offer.choice.source == scene.state and offer.choice.beat is not None:
            return True
    return False


def update_menu(m: Machine, moved: bool) -> None:
    """Dice are rolled again only after a transition, so a menu holds still while time passes."""
    offers: list[Offer] = []
    for choice in open_choices(m):
        offer: Offer | None = None
        if choice.beat is not None or not is_held_back(m, choice, offers):
            offer = offer_of(m, choice, moved)
        else:
            # So that a save holds them, and loading it rolls none.
            _hold_dice(m, choice, False)
        if not moved and m.failure is not None and m.failure.kind == "missing field":
            # It reads the event that led here, which is over, so it stays as it was.
            take_failure(m)
            offer = present_offer(m, choice)
        if m.failure is not None:
            return
        if offer is not None:
            offers.append(offer)
    m.offers = offers if offers else NO_OFFERS


def leave_empty_menus(m: Machine) -> bool:
    """A scene's menu with nothing on offer takes its `else`, or falls through. True if one did."""
    found = False
    for scene in m.configuration.scenes:
        menu = waits_on(m, scene, "menu")
        if menu is not None and not has_own_offer(scene, m.offers):
            go_to_beat(m, scene, menu.target)
            found = True
    return found


def _hold_dice(m: Machine, choice: TransitionRow, reroll: bool) -> None:
    for slot in choice.rolls:
        if reroll or slot not in m.variables:
            m.variables[slot] = roll(m)


def offer_of(m: Machine, choice: TransitionRow, reroll: bool) -> Offer | None:
    _hold_dice(m, choice, reroll)
    if choice.once and choice.id in m.used:
        return None
    if choice.guard is not None and not choice.guard(m, m.variables):
        return None
    return Offer(choice, shown_values(m, m.tables.phrases[choice.id]))


def present_offer(m: Machine, choice: TransitionRow) -> Offer | None:
    for offer in m.offers:
        if offer.choice is choice:
            return offer
    return None


def list_menu(m: Machine, items: list[MenuItem]) -> None:
    """Adds the choices on offer and the locked ones. The words of those are worked out now."""
    for choice in open_choices(m):
        offer = present_offer(m, choice)
        is_spent = choice.once and choice.id in m.used
        if offer is not None:
            items.append(MenuItem(choice, True, offer.values, []))
        elif choice.reason is not None and not is_spent and not is_held_back(m, choice, m.offers):
            values = shown_values(m, m.tables.phrases[choice.id])
            items.append(MenuItem(choice, False, values, shown_values(m, m.tables.phrases[choice.reason])))
