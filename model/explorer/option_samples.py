"""The options and sets that the search tries where the game supplies one."""

from itertools import combinations
from typing import NamedTuple

from model.engine.inspection import EnumRow, members_of
from model.explorer.influence import SourceUsage

_MAX_OPTIONS = 32
_MAX_MEMBERS = 6
"""Every combination of this many options is tried."""


class OptionSamples(NamedTuple):
    values: list[str]
    is_inexact: bool
    """Whether some value that is left out might lead elsewhere."""


def option_samples(enum: EnumRow, use: SourceUsage | None, default: str) -> OptionSamples:
    """The default comes first."""
    if use is None:
        return OptionSamples([default], False)
    values, is_inexact = _sets(enum, use) if enum.is_set else _options(enum, use)
    return OptionSamples(list(dict.fromkeys([default, *values])), is_inexact)


def _options(enum: EnumRow, use: SourceUsage) -> OptionSamples:
    """Options that no condition names all behave alike, so one stands for them."""
    named = {value for _, value in use.comparisons}
    tested, others = ([x for x in enum.names if (x in named) == wanted] for wanted in (True, False))
    most = _MAX_OPTIONS if use.is_inexact else 1
    return OptionSamples(tested + others[:most], use.is_inexact and len(others) > most)


def _sets(enum: EnumRow, use: SourceUsage) -> OptionSamples:
    sought = {value for operator, value in use.comparisons if operator == "has"}
    whole = sorted(
        value for operator, value in use.comparisons if operator != "has" and isinstance(value, str)
    )
    members = [name for name in enum.names if name in sought or use.is_inexact or whole]
    if len(members) <= _MAX_MEMBERS:
        sets = (each for size in range(len(members) + 1) for each in combinations(members, size))
        return OptionSamples([", ".join(each) for each in sets], False)
    fitting = [each for each in whole if set(members_of(each)) <= set(enum.names)]
    return OptionSamples(["", *members[:_MAX_OPTIONS], *fitting, ", ".join(members)], True)
