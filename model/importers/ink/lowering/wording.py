"""Gathers the steps of one line into one piece of words, with conditions inside it."""

from dataclasses import replace

from model.importers.ink.steps import (
    Action,
    Alternative,
    Block,
    Branching,
    Case,
    Offering,
    Output,
    Parts,
    Remark,
    Step,
    Tagging,
    blocks_of,
    codes_in,
    is_blank,
    is_spacing,
    reads_of,
    steps_in,
    writes_of,
)
from model.importers.story.code import Code

_MOST_VALUES = 12
"""A line with more conditions and values than this reads better in parts."""


def as_words(block: Block) -> tuple[Block, Parts] | None:
    """What the block does, and then what it says; or None if it cannot be put in that order."""
    actions, parts = Block(), Parts()
    for step in block:
        split = _split(step)
        if split is None or (split[0] and writes_of(split[0]) & reads_of(*codes_in(parts))):
            return None
        actions += split[0]
        parts += split[1]
    return actions, parts


def _split(step: Step) -> tuple[Block, Parts] | None:
    if isinstance(step, Output):
        return None if step.variants or step.tags else ([], step.parts)
    if isinstance(step, Action | Remark):
        return [step], []
    if not isinstance(step, Branching):
        return None
    splits = [split for each in blocks_of(step) if (split := as_words(each))]
    if len(splits) <= len(step.cases):
        return None
    if not any(parts for _, parts in splits):
        return [step], []
    tests = [each.test for each in step.cases]
    words = tuple(Alternative(test, x[1]) for test, x in zip([*tests, None], splits, strict=True))
    if not any(actions for actions, _ in splits):
        return [], [words]
    if any(each.rolls_dice for each in tests) or writes_of([step]) & reads_of(*tests):
        return None
    cases = [Case(x.test, split[0], x.origin) for x, split in zip(step.cases, splits, strict=False)]
    return [Branching(step.origin, cases, splits[-1][0])], [words]


def has_words(parts: Parts) -> bool:
    """Whatever its conditions are."""
    return any(
        bool(part.strip(" \t"))
        if isinstance(part, str)
        else isinstance(part, Code) or all(has_words(each.parts) for each in part)
        for part in parts
    )


def gather_lines(block: Block) -> Block:
    """Joins what is sure to be one line, here and in the blocks within."""
    result, run = Block(), Block()
    for step in _without_settled_glue(block):
        is_waiting = is_spacing(step, "newline") and all(
            isinstance(x, Tagging | Action | Remark) for x in run
        )
        if isinstance(step, Tagging) or _split(step):
            run.append(step)
        elif is_waiting and any(isinstance(each, Tagging) for each in run):
            result += [*(each for each in run if not isinstance(each, Tagging)), step]
            run = [each for each in run if isinstance(each, Tagging)]
        else:
            result += _line([*run, step], 1)
            run = []
    return result + _line(run, 0)


def _without_settled_glue(block: Block) -> Block:
    result = Block()
    for step in block:
        start = len(result)
        while isinstance(step, Output) and start and is_spacing(result[start - 1], "newline", "glue"):
            start -= 1
        is_between_words = start and isinstance(above := result[start - 1], Output) and not is_blank(above)
        if is_between_words and not is_blank(step) and any(is_spacing(x, "glue") for x in result[start:]):
            del result[start:]
        result.append(step)
    return result


def _line(steps: Block, ending: int) -> Block:
    """All but the last `ending` steps could be part of a line."""
    run, rest = steps[: len(steps) - ending], steps[len(steps) - ending :]
    tags = [each for each in run if isinstance(each, Tagging) and isinstance(each.text.value, str)]
    others = [each for each in run if each not in tags]
    values = [each for each in others if isinstance(each, Tagging)]
    split = as_words([each for each in others if each not in values])
    speaking = [x for x in others if any(isinstance(y, Output) and not is_blank(y) for y in steps_in([x]))]
    if split and speaking and len([*codes_in(split[1])]) <= _MOST_VALUES:
        is_trailing = bool(tags) and run.index(tags[-1]) > run.index(speaking[0])
        is_lone_condition = len(speaking) == 1 and isinstance(speaking[0], Branching)
        if is_trailing or (has_words(split[1]) and not is_lone_condition):
            line = Output(speaking[0].origin, split[1], [str(each.text.value) for each in tags])
            return [*split[0], *values, line, *map(_gathered_within, rest)]
    steps = [*map(_gathered_within, [*others, *rest])]
    names = [str(each.text.value) for each in tags]
    if tags and (lines := _first_lines(steps)):
        for line in lines:
            line.tags = names + line.tags
        return _joined(steps)
    return [*tags, *_joined(steps)]


def _gathered_within(step: Step) -> Step:
    for inner in [step.body] if isinstance(step, Offering) else blocks_of(step):
        inner[:] = gather_lines(inner)
    return step


def _joined(steps: Block) -> Block:
    result = Block()
    for step in steps:
        above = result[-1] if result else None
        if isinstance(step, Output) and isinstance(above, Output) and not (step.variants or above.variants):
            result[-1] = replace(above, parts=above.parts + step.parts, tags=above.tags + step.tags)
        else:
            result.append(step)
    return result


def _first_lines(block: Block) -> list[Output]:
    """The lines of which one is sure to be said first. None at all if that is not sure."""
    for step in block:
        if isinstance(step, Output) and not is_blank(step):
            return [step]
        if isinstance(step, Branching) and all(lines := [_first_lines(x) for x in blocks_of(step)]):
            return [line for each in lines for line in each]
        if not all(
            isinstance(x, Action | Remark | Branching) or is_blank(x) or is_spacing(x, "newline")
            for x in steps_in([step])
        ):
            break
    return []
