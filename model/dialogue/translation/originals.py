"""What there is to translate in a chart: its own lines and choices, its speakers' names, and its terms."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from model.chart import Chart, Speaker, State
from model.chart.ids import declared_id, derived_id
from model.compiler.analysis import analyse
from model.dialogue.lines import in_reading_order, lines_of
from model.dialogue.translation.skeletons import once_per_scope, skeleton_of
from model.engine.core.words import term_key
from model.project.readings import with_readings
from model.project.sharing import with_used
from model.script.diagnostics import CheckResult
from model.script.nodes import Expr, Template
from model.script.rewriting import rewrite_spans
from model.script.scope import Names, Scope
from model.script.shown_words import values_shown_in
from model.script.syntax.words import parse_words
from model.script.terms import Term, TermFinder
from model.script.typecheck.expressions import check_expression
from model.script.typecheck.words import check_words


@dataclass(frozen=True, slots=True)
class Original:
    id: str
    kind: Literal["line", "choice", "reason", "name", "term"]
    words: str
    """As typed. A name or a term is plain text, in which braces mean nothing."""
    speaker: str
    context: str
    note: str
    element: str
    """What to show for it: a state, a transition or a speaker."""
    scope: Scope = field(compare=False, repr=False)
    term: Term | None = None

    @property
    def is_plain(self) -> bool:
        return self.kind in ("name", "term")

    @property
    def can_be_translated(self) -> bool:
        return not (self.term and self.term.is_fragment)

    @property
    def checked_words(self) -> Template:
        """Empty if they are plain, or have an error."""
        if self.is_plain or "{" not in self.words:
            return ()
        return checked_or_empty(self.scope, self.words)

    @property
    def keys(self) -> tuple[str, ...]:
        """A name for each of its values that no renaming changes."""
        return () if self.is_plain or "{" not in self.words else _keys(self.scope, skeleton_of(self.words))


def checked_or_empty(scope: Scope, words: str) -> Template:
    template = check_words(words, scope, checked := CheckResult())
    return () if checked.diagnostics else template


def values_in(words: str) -> list[str]:
    return [piece.text for piece in parse_words(words) if piece.kind == "value"]


@once_per_scope
def _keys(scope: Scope, words: str) -> tuple[str, ...]:
    return tuple(_key(each, scope) for each in values_in(words))


def _key(expression: str, scope: Scope) -> str:
    check_expression(expression, scope, checked := CheckResult())
    by_id = rewrite_spans(expression, {use.span: use.id or use.name for use in checked.uses})
    return derived_id("".join(by_id.split()))


def speaker_called(name: str, names: Names) -> Speaker:
    """One that is not declared has the id that the compiler gives it."""
    return names.speakers.get(name) or Speaker(id=declared_id("speakers", name), name=name)


def originals_of(chart: Chart, shared: Chart) -> list[Original]:
    """Names, lines in reading order, then terms. A linked chart has its own files, so its are not here."""
    names = Names(with_readings(with_used(chart, shared), shared))
    found = names_and_lines(chart, names)
    has_links = any(each.arguments for each in chart.states.values())
    if has_links or any("{" in each.words or "{" in each.context for each in found if not each.is_plain):
        found += _terms(names)
    return found


def names_and_lines(chart: Chart, names: Names) -> list[Original]:
    lines = [line for line in lines_of(chart) if line.words]
    cast = dict.fromkeys(
        [*(each.name for each in chart.speakers.values()), *(each.speaker for each in lines)]
    )
    speakers = [speaker_called(name, names) for name in cast if name]
    found = [
        Original(each.id, "name", each.display or each.name, each.name, "", each.note, each.id, names.scope())
        for each in speakers
    ]
    scopes = {key: names.scope(chart.find(key)) for key in {line.element for line in lines}}
    for line in lines:
        found.append(
            Original(
                line.id,
                line.kind,
                line.words,
                line.said_by,
                line.full_context,
                line.note,
                line.element,
                scopes[line.element],
            )
        )
    return found


def _terms(names: Names) -> list[Original]:
    """Each is listed once, under the first element that may show it."""
    elements = list(in_reading_order(names.chart))
    checked = analyse(names.chart).scripts
    scripts = {each.id: checked[each.id] for each in elements}
    finder, found = TermFinder(names, scripts.values()), dict[Term, Original]()
    for element in elements:
        places = {each: f"shown by {{{each.text}}}" for each in values_shown_in(scripts[element.id])}
        if isinstance(element, State):
            places |= dict.fromkeys(_texts_given_to_link(element, names), f"given to {element.link}")
        for value, place in places.items():
            for term in finder.terms(value):
                found[term] = found.get(term) or _term(term, place, element.id, names)
    return list(found.values())


def _texts_given_to_link(state: State, names: Names) -> Iterator[Expr]:
    """The linked chart may show any of them."""
    for text in state.arguments.values():
        if (value := check_expression(text, names.scope(state), CheckResult())).type == "text":
            yield value


def _term(term: Term, place: str, element: str, names: Names) -> Original:
    key = derived_id("fragment" if term.is_fragment else "term", term_key(term.kind, term.text))
    original = Original(key, "term", term.text, "", place, "", element, names.scope(), term)
    if (enum := names.enums.get(term.kind)) and (option := enum.option(term.text)):
        return replace(original, id=option.id, context=f"an option of {enum.name}, {place}")
    return original
