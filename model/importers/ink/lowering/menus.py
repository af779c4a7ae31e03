"""Makes a menu wherever ink would stop, of the choices that it has passed on the way."""

from collections import Counter
from dataclasses import dataclass

from model.importers.ink.lowering.operators import negation
from model.importers.ink.lowering.variables import Variables
from model.importers.ink.steps import (
    Block,
    Branching,
    Case,
    Choosing,
    Gosub,
    Goto,
    Label,
    Offering,
    Refusal,
    Remark,
    Step,
    Stop,
    blocks_of,
    codes_in,
    is_spacing,
    reads_of,
    steps_in,
    writes_of,
)
from model.importers.story.code import Code, constant, joined

_CARRIED = "Ink would carry this choice past a divert or a label, to a later menu. Move it to that menu."
_CHANGED = "This choice's words show something that changes before its menu is reached."


@dataclass
class MenuBuilder:
    variables: Variables
    arrivals: Counter[Label]
    """How many jumps and calls go to each label."""

    def build(self, block: Block) -> Block:
        result, start = Block(), 0
        for place, step in enumerate(block):
            if isinstance(step, Stop | Goto):
                result += self._stretch(block[start:place], step)
                start = place + 1
        return result + [self._within(each) for each in block[start:]]

    def _within(self, step: Step) -> Step:
        """A choice that no stop in its own block collects is left for the blocks around it."""
        for inner in blocks_of(step):
            inner[:] = self.build(inner)
        return step

    def _stretch(self, steps: Block, ending: Stop | Goto) -> Block:
        is_done = isinstance(ending, Stop) and ending.kind == "done"
        last = next(
            (x for x in reversed(steps) if not (is_spacing(x, "newline") or isinstance(x, Remark))), None
        )
        if is_done and isinstance(last, Branching) and _offers([last]) and _offers(steps) == _offers([last]):
            for inner in blocks_of(last):
                inner.append(Stop(ending.origin, "done", is_added=True))
            return [*map(self._within, steps)]
        steps = [*map(self._within, steps)]
        first = next((place for place, each in enumerate(steps) if _offers([each])), None)
        if first is None:
            return [*steps, ending]
        offers: list[Offering] = []
        flags, rest = Block(), steps[first:]
        problem = "" if is_done and self._is_straight(rest) else _CARRIED
        rest = self._collect(rest, [], set(), offers, flags)
        refusals = [Refusal(offers[0].origin, problem)] if problem else []
        return [*steps[:first], *flags, *rest, *refusals, *self._menu(offers, ending)]

    def _is_straight(self, block: Block) -> bool:
        """Whether the flow can neither leave it nor come into it on the way."""
        steps = list(steps_in(block))
        jumps = Counter(each.target for each in steps if isinstance(each, Goto))
        labels = {each for each in steps if isinstance(each, Label)}
        return (
            jumps.keys() <= labels
            and all(
                jumps[each] == self.arrivals[each] and not (jumps[each] and each.role != "added")
                for each in labels
            )
            and not any(isinstance(x, Stop | Choosing) for x in steps)
            and not any(isinstance(x, Gosub) and x.target.role != "function" for x in steps)
        )

    def _collect(
        self, block: Block, tests: list[Code], later: set[str], offers: list[Offering], flags: Block
    ) -> Block:
        """Takes the choices out. `tests` led here, and `later` is what changes between here and the menu."""
        changes = [later]
        for step in reversed(block[1:]):
            written = writes_of([step])
            changes.append(changes[-1] | written if written else changes[-1])
        result = Block()
        for step in block:
            changed = changes.pop()
            if isinstance(step, Offering):
                offers.append(step)
                result += self._guard(step, tests, changed, flags)
                continue
            failed: list[Code] = []
            for place, inner in enumerate(blocks_of(step) if isinstance(step, Branching) else ()):
                own = [x.test for x in step.cases[place : place + 1]] if isinstance(step, Branching) else []
                inner[:] = self._collect(
                    inner, [*tests, *failed, *own], changed | writes_of(inner), offers, flags
                )
                failed += map(negation, own)
            result.append(step)
        return result

    def _guard(self, offer: Offering, tests: list[Code], changed: set[str], flags: Block) -> Block:
        """Its conditions are asked at the menu if they will be the same there, or else kept in a variable."""
        own, origin = [offer.guard] if offer.guard else [], offer.origin
        offer.is_conditional |= bool(tests)
        steps: Block = [Refusal(origin, _CHANGED)] if reads_of(*codes_in(offer.parts)) & changed else []
        if reads_of(*tests, *own) & changed or any(each.rolls_dice for each in tests):
            flag = self.variables.typed("bool", (origin, "offered"), "offered")
            flags += [self.variables.assign(origin, flag, constant(False))] if tests else []
            steps.append(self.variables.assign(origin, flag, offer.guard or constant(True)))
            offer.guard = flag
        elif tests:
            offer.guard = joined("and", [*tests, *own])
        return steps

    def _menu(self, offers: list[Offering], ending: Stop | Goto) -> Block:
        for offer in offers:
            offer.body = self.build(offer.body)
        otherwise: Block = [Stop(ending.origin, "end", is_added=True) if isinstance(ending, Stop) else ending]
        for offer in reversed([each for each in offers if each.is_fallback]):
            body = [*([Remark(offer.origin, offer.note)] if offer.note else []), *offer.body]
            if offer.guard:
                otherwise = [Branching(offer.origin, [Case(offer.guard, body, offer.origin)], otherwise)]
            else:
                otherwise = body + otherwise
        shown = [each for each in offers if not each.is_fallback]
        return [Choosing(offers[0].origin, shown, otherwise)] if shown else otherwise


def _offers(block: Block) -> list[Offering]:
    return [each for each in steps_in(block) if isinstance(each, Offering)]
