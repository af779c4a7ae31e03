"""Line and node groups. Of the members that may run, the least seen does; then the most specific."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from model.importers.story.code import Code, call, conditional, constant, joined, operation
from model.importers.story.passages import Origin, Passage

_NEVER = constant(999_999_999)
_AT_ONCE = 4
"""How many members one line compares."""


class Member(NamedTuple):
    origin: Origin
    counter: str
    """The variable that counts how often it has run."""
    tests: list[Code]
    is_once: bool
    complexity: int
    write: Callable[[int], None]
    """Adds its lines, at this depth."""

    def availability(self) -> Code | None:
        tests = [*self.tests, *[operation(Code(self.counter, "int"), "==", constant(0))] * self.is_once]
        return joined("and", tests) if tests else None


def write_group(
    passage: Passage, members: Sequence[Member], depth: int, variable: Callable[[str, str], str]
) -> None:
    """`variable` declares one by a name and a type, and gives its name."""
    members = sorted(members, key=lambda each: -each.complexity)
    origin, fewest = members[0].origin, Code(variable("fewest_views", "int"), "int")
    tests, counts = [], []
    for member in members:
        test, count = member.availability(), Code(member.counter, "int")
        if test and test.rolls_dice:
            passage.say(
                f"{(rolled := variable(f'{member.counter}_rolled', 'bool'))} = {test.text}", origin, depth
            )
            test = Code(rolled, "bool")
        counts.append(conditional(count, test, _NEVER) if test else count)
        is_least = operation(count, "==", fewest)
        # One that runs only once has not been seen at all.
        tests.append(
            test if test and member.is_once else operation(test, "and", is_least) if test else is_least
        )
    for start in range(0, len(counts), _AT_ONCE):
        compared = [*[fewest] * bool(start), *counts[start : start + _AT_ONCE]]
        least = call("min", "int", *compared) if len(compared) > 1 else compared[0]
        passage.say(f"{fewest.text} = {least.text}", origin, depth)
    for member, test in zip(members, tests, strict=True):
        passage.say(f"{'if' if member is members[0] else 'elif'} {test.text}:", member.origin, depth)
        passage.say(f"{member.counter} += 1", member.origin, depth + 1)
        member.write(depth + 1)
