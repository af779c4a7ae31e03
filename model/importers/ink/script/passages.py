"""Writes steps as the lines of passages: one for each knot, and one inside it for each of its labels."""

from collections import Counter

from model.importers.ink.lowering.wording import has_words
from model.importers.ink.script.graph import StepGraph
from model.importers.ink.script.sections import falls_through
from model.importers.ink.script.spaces import with_single_spaces
from model.importers.ink.steps import (
    Action,
    Alternative,
    Block,
    Branching,
    Choosing,
    Gosub,
    Goto,
    Label,
    Output,
    Parts,
    Refusal,
    Remark,
    Step,
    Stop,
    Tagging,
    sole_value,
)
from model.importers.story import text
from model.importers.story.code import Code, constant
from model.importers.story.names import NameTable
from model.importers.story.passages import Line, Origin, Passage

_ONWARD = (
    "Leaving a tunnel for a place that returns in its turn has no equivalent. Return first, then divert."
)


class PassageWriter:
    def __init__(self, knots: list[Block], names: NameTable) -> None:
        self._knots, self._names, self._graph = knots, names, StepGraph(knots)
        self._titles = _titles([x for knot in knots for x in knot if isinstance(x, Label)])
        self._refused: set[Origin] = set()
        self.tag_command = ""
        """The name of the command that carries the tags that no line can, if there are any."""

    def passages(self) -> list[Passage]:
        """A scene opens with its first passage, so those that are only called come last."""
        found: list[Passage] = []
        for knot in sorted(
            self._knots, key=lambda each: each is not self._knots[0] and each[0] in self._graph.called
        ):
            starts = [(place, each) for place, each in enumerate(knot) if isinstance(each, Label)]
            for (start, label), (end, following) in zip(
                starts, [*starts[1:], (len(knot), None)], strict=True
            ):
                steps = knot[start + 1 : end]
                if following and label in self._graph.called and falls_through(steps):
                    steps.append(Goto(following.origin, following))  # In a call, a heading returns.
                found.append(self._passage(label, starts[0][1], steps, following is not None))
        return found

    def _passage(self, label: Label, knot: Label, steps: Block, runs_on: bool) -> Passage:
        passage = Passage(
            self._titles[label],
            label.origin,
            has_event=label.role == "knot" and label is not self._knots[0][0],
            inside="" if label is knot else self._titles[knot],
            parameters=label.parameters,
            runs_on=runs_on,
            note=label.note,
        )
        self._block(passage, steps, 0)
        return passage

    def _block(self, passage: Passage, block: Block, depth: int) -> None:
        for step in block:
            self._step(passage, step, depth)

    def _step(self, passage: Passage, step: Step, depth: int) -> None:
        origin = step.origin
        match step:
            case Output():
                self._output(passage, step, depth)
            case Tagging():
                self._tag(passage, step.text, origin, depth)
            case Action():
                passage.say(step.text, origin, depth)
            case Remark():
                passage.comment(step.text)
            case Refusal() if origin not in self._refused:
                self._refused.add(origin)
                passage.refuse(step.reason, origin, depth)
            case Branching():
                self._branching(passage, step, depth, "if")
            case Choosing():
                self._menu(passage, step, depth)
            case Goto() if step.drops_call and step.target in self._graph.returning:
                passage.refuse(_ONWARD, origin, depth)
            case Goto():
                stays = step.target in self._graph.returning or step.target.role in ("added", "label")
                stays &= not step.drops_call
                passage.add(
                    Line(
                        "", origin, depth, link="jump" if stays else "leave", target=self._titles[step.target]
                    )
                )
            case Gosub():
                arguments = f"({', '.join(each.text for each in step.arguments)})" if step.arguments else ""
                passage.add(Line(arguments, origin, depth, link="call", target=self._titles[step.target]))
            case Stop():
                passage.say("return" if step.kind == "return" else "-> end", origin, depth)

    def _tag(self, passage: Passage, tag: Code, origin: Origin, depth: int) -> None:
        self.tag_command = self._names.name("tag", "own command")
        passage.say(f"{self.tag_command}({tag.text})", origin, depth)

    def _output(self, passage: Passage, step: Output, depth: int) -> None:
        for tag in step.tags if step.runs_on else ():
            self._tag(passage, constant(tag), step.origin, depth)
        if step.variants:
            passage.say(f"{step.order}:", step.origin, depth)
        for each in step.variants or [step.parts]:
            parts = with_single_spaces(each, not step.continues, not step.runs_on)
            # A line that starts with the mark is skipped if it comes out empty, as in ink.
            may_be_empty = not (step.tags or has_words(_without_texts(parts)))
            words = _words(parts)
            is_marked = (step.continues or may_be_empty) and (not step.runs_on or words[:1] in ("", " "))
            words = "{...}" * is_marked + words + "{...}" * step.runs_on
            line = text.speech("", words, () if step.runs_on else step.tags)
            passage.say(line, step.origin, depth + bool(step.variants))

    def _branching(self, passage: Passage, step: Branching, depth: int, keyword: str) -> None:
        for place, case in enumerate(step.cases):
            self._clause(
                passage, f"{'elif' if place else keyword} {case.test.text}:", case.origin, case.body, depth
            )
        match step.otherwise:
            case [Branching() as inner]:
                self._branching(passage, inner, depth, "elif")
            case [_, *_]:
                self._clause(passage, "else:", step.origin, step.otherwise, depth)

    def _clause(self, passage: Passage, heading: str, origin: Origin, body: Block, depth: int) -> None:
        passage.say(heading, origin, depth)
        self._block(passage, body, depth + 1)
        passage.end_block(origin, depth + 1)

    def _menu(self, passage: Passage, step: Choosing, depth: int) -> None:
        passage.begin_menu(step.origin, depth)
        for offer in step.offers:
            words = _words(with_single_spaces(offer.parts, True, True))
            line = text.choice(words, offer.guard.text if offer.guard else "", offer.is_once, offer.tags)
            passage.add(Line(line, offer.origin, depth, offer.note))
            self._block(passage, offer.body, depth + 1)
        if step.otherwise:
            self._clause(passage, "else:", step.origin, step.otherwise, depth)


def _titles(labels: list[Label]) -> dict[Label, str]:
    """Knots keep their names. Any other label has its own if no other has it, and else its whole path."""
    wishes = Counter(each.names[0] for each in labels)
    titles, repeats = {}, Counter[str]()
    for label in sorted(labels, key=lambda each: each.role != "knot"):
        name = label.names[0] if wishes[label.names[0]] == 1 else label.names[-1]
        repeats[name] += 1
        titles[label] = name if repeats[name] == 1 else f"{name} {repeats[name]}"
    return titles


def _without_texts(parts: Parts) -> Parts:
    return [each for each in parts if not (isinstance(each, Code) and each.type == "text")]


def _flattened(words: tuple[Alternative, ...]) -> tuple[Alternative, ...]:
    """An `else` that holds only another condition is an `elif`."""
    while len(rest := words[-1].parts) == 1 and not (isinstance(rest[0], str | Code) or sole_value(rest[0])):
        words = (*words[:-1], *rest[0])
    return words


def _words(parts: Parts) -> str:
    pieces = []
    for part in parts:
        if isinstance(part, str):
            pieces.append(text.literal(part))
        elif isinstance(part, Code):
            pieces.append(f"{{{part.text}}}")
        elif value := sole_value(part):
            pieces.append(_words([value]))
        else:
            for place, (test, inner, _) in enumerate(_flattened(part)):
                opening = (
                    f"{{{'elif' if place else 'if'} {test.text}}}" if test else "{else}" if inner else ""
                )
                pieces.append(opening + _words(inner))
            pieces.append("{/if}")
    return "".join(pieces)
