"""What there is to translate in a chart: its own lines and choices, and its speakers' names."""

from dataclasses import dataclass, field
from typing import Literal

from model.chart import Chart, Speaker
from model.chart.ids import declared_id, derived_id
from model.dialogue.lines import lines_of
from model.project.sharing import with_shared
from model.script.diagnostics import CheckResult
from model.script.rewriting import rewrite_spans
from model.script.scope import Names, Scope
from model.script.syntax.words import parse_words
from model.script.typecheck.expressions import check_expression


@dataclass(frozen=True, slots=True)
class Original:
    id: str
    kind: Literal["line", "choice", "reason", "name"]
    words: str
    """As typed. A name is plain text, in which braces mean nothing."""
    speaker: str
    context: str
    note: str
    element: str
    """What to show for it: a state, a transition or a speaker."""
    scope: Scope = field(compare=False, repr=False)

    @property
    def keys(self) -> tuple[str, ...]:
        """A name for each of its values that no renaming changes."""
        return tuple(_key(each, self.scope) for each in values_in(self.words) if self.kind != "name")


def values_in(words: str) -> list[str]:
    return [piece.text for piece in parse_words(words) if piece.kind == "value"]


def _key(expression: str, scope: Scope) -> str:
    check_expression(expression, scope, checked := CheckResult())
    by_id = rewrite_spans(expression, {use.span: use.id or use.name for use in checked.uses})
    return derived_id("".join(by_id.split()))


def speaker_called(name: str, names: Names) -> Speaker:
    """One that is not declared has the id that the compiler gives it."""
    return names.speakers.get(name) or Speaker(id=declared_id("speakers", name), name=name)


def originals_of(chart: Chart, shared: Chart) -> list[Original]:
    """Names, then lines in reading order. A linked chart has its own files, so its lines are not here."""
    lines = [line for line in lines_of(chart) if line.words]
    names = Names(with_shared(chart, shared))
    cast = dict.fromkeys(
        [*(each.name for each in chart.speakers.values()), *(each.speaker for each in lines)]
    )
    speakers = [speaker_called(name, names) for name in cast if name]
    found = [
        Original(each.id, "name", each.display or each.name, each.name, "", each.note, each.id, names.scope())
        for each in speakers
    ]
    for line in lines:
        scope = names.scope(chart.find(line.element))
        found.append(
            Original(
                line.id,
                line.kind,
                line.words,
                line.speaker,
                line.full_context,
                line.note,
                line.element,
                scope,
            )
        )
    return found
