"""Ink shows one space where several meet, and none at a line's ends. Script is made to do the same."""

import re

from model.importers.ink.steps import Alternative, Output, Part, Parts, codes_in
from model.importers.story.code import Code

_MOST_VALUES = 12
"""A condition is copied into the branches of the one before it only while there are this few."""


def has_loose_spaces(line: Output, may_start_line: bool) -> bool:
    """Whether a line that ends here could still show a space at either end, or two together."""
    starts = {"nothing"} if may_start_line else {"word"}
    tidied = (with_single_spaces(x, not line.continues, True) for x in line.variants or [line.parts])
    return any(_last_shown(each, starts) & {"space", "loose"} for each in tidied)


def _last_shown(parts: Parts, states: set[str]) -> set[str]:
    """Each is `nothing`, `word` or `space`, or else `loose` once a space has followed anything but a word."""
    for part in parts:
        if isinstance(part, Code):
            states = {"word"} | (states & {"loose"})
        elif isinstance(part, str):
            is_loose = "loose" in states or (part[0] == " " and states != {"word"})
            states = {"loose" if is_loose else "space" if part[-1] == " " else "word"}
        else:
            states = {state for each in part for state in _last_shown(each.parts, states)}
    return states


def _edges(parts: Parts, end: int, beyond: bool) -> set[bool]:
    """Whether there may be, or not be, a space at this end. `beyond` answers for words that are empty."""
    found: set[bool] = set()
    for part in parts[::-1] if end else parts:
        if isinstance(part, Code) or (isinstance(part, str) and part):
            return found | {isinstance(part, str) and part[end] in " \t"}
        if not isinstance(part, str):
            found |= {
                x for each in part for x in _edges(each.parts, end, True) & _edges(each.parts, end, False)
            }
            if not any(_may_be_empty(each.parts) for each in part):
                return found
    return found | {beyond}


def _may_be_empty(parts: Parts, blanks: str = "") -> bool:
    return all(
        not part.strip(blanks)
        if isinstance(part, str)
        else not isinstance(part, Code) and any(_may_be_empty(x.parts, blanks) for x in part)
        for part in parts
    )


def merged(parts: Parts) -> Parts:
    result = Parts()
    for part in parts:
        if isinstance(part, str) and result and isinstance(result[-1], str):
            result[-1] += part
        elif part != "":
            result.append(part)
    return result


def _around(words: tuple[Alternative, ...], before: Parts, after: Parts) -> Part:
    return tuple(each._replace(parts=[*before, *each.parts, *after]) for each in words)


def with_single_spaces(parts: Parts, is_spaced: bool, is_followed_by_space: bool) -> Parts:
    """The two flags tell of what stands around the words. An end of the line counts as a space."""
    pending, result = merged(parts), Parts()
    while pending:
        part = pending.pop(0)
        following = _edges(pending, 0, is_followed_by_space)
        upcoming = pending[0] if pending else None
        if isinstance(part, Code):
            is_spaced = False
        elif isinstance(part, str):
            part = re.sub(r"[ \t]+", " ", part)
            part = part.lstrip(" ") if is_spaced else part
            if part.endswith(" ") and True in following:
                part = part[:-1]
                if False in following and isinstance(upcoming, tuple) and not isinstance(upcoming, Code):
                    pending[0] = _around(upcoming, [" "], [])
            is_spaced = part.endswith(" ") if part else is_spaced
        else:
            is_doubled = True in _edges([part], -1, is_spaced) and len(following) == 2
            is_bare = is_spaced and _may_be_empty([part], " \t") and True in following
            if (
                upcoming
                and (is_doubled or is_bare)
                and len([*codes_in([part, upcoming])]) <= _MOST_VALUES // len(part)
            ):
                pending[:1] = _absorbed(part, upcoming)
                continue
            part = tuple(
                x._replace(parts=with_single_spaces(x.parts, is_spaced, following == {True})) for x in part
            )
            is_spaced = _edges([part], -1, is_spaced) == {True}
        result.append(part)
    return merged(result)


def _absorbed(words: tuple[Alternative, ...], upcoming: Part) -> Parts:
    if isinstance(upcoming, str):
        return merged([_around(words, [], [" "]), upcoming.lstrip(" \t")])
    return [_around(words, [], [upcoming])]
