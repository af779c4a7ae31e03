"""Three-way merge of an enum's options, and the words for how two versions of them differ."""

from collections.abc import Iterator, Sequence

from model.chart import Enum, Option
from model.chart.titles import one_line
from model.versions.sequences import merge_order, pick


def merge_options(base: Sequence[Option], *sides: Sequence[Option]) -> tuple[Option, ...]:
    """Never a conflict, and the same whichever side comes first. What both added by one name is one."""
    was, first, second = ({each.id: each for each in x} for x in (base, *sorted(sides, key=repr)))
    merged: dict[str, Option] = {}
    added: set[str] = set()
    for key in merge_order(list(was), list(first), list(second))[0]:
        option = first.get(key) or second[key]
        if key not in was:
            merged |= {} if option.name in added else {key: option}
            added.add(option.name)
        elif key in first and key in second:
            merged[key] = pick(was[key], first[key], second[key])
        elif option != was[key]:
            merged[key] = option
    return tuple(merged.values())


def option_changes(old: Enum, new: Enum) -> Iterator[str]:
    before, after = ({each.id: each.name for each in enum.options} for enum in (old, new))
    name = one_line(new.name)
    yield from (f"Added option {one_line(x)} to enum {name}" for k, x in after.items() if k not in before)
    yield from (f"Removed option {one_line(x)} from enum {name}" for k, x in before.items() if k not in after)
    if [key for key in before if key in after] != [key for key in after if key in before]:
        yield f"Changed the order of the options of enum {name}"
