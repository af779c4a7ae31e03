"""Works out which choices are on offer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.actions import shown_values
from model.engine.core.dice import roll
from model.engine.core.failures import take_failure
from model.engine.core.machine import NO_OFFERS, Offer

if TYPE_CHECKING:
    from model.engine.core.machine import Machine
    from model.engine.core.tables import TransitionRow


def update_menu(m: Machine, moved: bool) -> None:
    """Dice are rolled again only after a transition, so a menu holds still while time passes."""
    offers: list[Offer] = []
    for choice in m.configuration.choices:
        offer = offer_of(m, choice, moved)
        if not moved and m.failure is not None and m.failure.kind == "missing field":
            # It reads the event that led here, which is over, so it stays as it was.
            take_failure(m)
            offer = present_offer(m, choice)
        if m.failure is not None:
            return
        if offer is not None:
            offers.append(offer)
    m.offers = offers if offers else NO_OFFERS


def offer_of(m: Machine, choice: TransitionRow, reroll: bool) -> Offer | None:
    for slot in choice.rolls:
        if reroll or slot not in m.variables:
            m.variables[slot] = roll(m)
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
