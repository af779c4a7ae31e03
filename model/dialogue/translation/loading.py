"""A chart's translations, in the form that the compiler takes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from model.chart import Chart
from model.compiler.locales import find_locale
from model.compiler.translations import LOCALE
from model.dialogue.translation.files import language_files
from model.dialogue.translation.matching import SHIPPED, Translation, with_values
from model.dialogue.translation.originals import Original, names_and_lines, originals_of, values_in
from model.dialogue.translation.pseudo import PSEUDO, pseudo_translation
from model.engine.core.words import term_key
from model.project.condensing import condensed
from model.project.context import ChartContext
from model.project.linker import resolve
from model.script.scope import Names

if TYPE_CHECKING:
    from model.dialogue.translation.languages import Language


def languages_of(chart: Chart, path: Path | None, shared: Chart | None = None) -> list[Language]:
    """The chart's own. One with no PO files costs nothing, not even the import of the reader."""
    if not language_files(chart, path):
        return []
    from model.dialogue.translation.languages import read_languages

    return read_languages(chart, path, shared)


def languages_within(chart: Chart, context: ChartContext) -> list[tuple[str, Language]]:
    """Those of the charts that it links, then its own. Each comes with the prefix that its ids get."""
    read: dict[Path | None, list[Language]] = {}
    whole = resolve(chart, context) if any(each.link for each in chart.states.values()) else chart

    def visit(part: Chart, file: Path | None, prefix: str) -> Iterator[tuple[str, Language]]:
        for state in part.states.values():
            # A link that could not be followed has been left with nothing inside it.
            if (
                file
                and state.link
                and whole.tree.children(prefix + state.id)
                and not part.tree.children(state.id)
            ):
                target = context.target(state.link, file if prefix else context.real_path or file)
                yield from visit(context.linked_chart(target), target, f"{prefix}{state.id}/")
        if file not in read:
            read[file] = languages_of(part, file, None if prefix else context.shared)
        yield from ((prefix, each) for each in read[file])

    return list(visit(chart, context.path, ""))


def load_translations(chart: Chart, context: ChartContext, language: str = "") -> dict[str, dict[str, str]]:
    """By language, then by the id that a line, choice or speaker has once `chart` is resolved.

    Leaves out broken translations. Raises `InputError` for a file that cannot be read.
    The pseudo-language is there if it has a file, or if it is the `language` that is wanted.
    """
    return shipped_texts(chart, context, languages_within(chart, context), language)


def shipped_texts(
    chart: Chart, context: ChartContext, languages: Sequence[tuple[str, Language]], language: str = ""
) -> dict[str, dict[str, str]]:
    """As `load_translations`, from what `languages_within` gave."""
    has_pseudo = language == PSEUDO or any(each.name == PSEUDO for _, each in languages)
    originals = _originals_needed(chart, context, has_pseudo) if languages or has_pseudo else []
    lines = {each.id: each for each in originals if not each.is_plain}
    names = {(each.speaker, each.words): each for each in originals if each.kind == "name"}
    loaded: dict[str, dict[str, str]] = {}

    def add(name: str, translations: Iterable[Translation], prefix: str) -> None:
        texts = loaded.setdefault(name, {})
        for each in (each for each in translations if each.status in SHIPPED):
            if term := each.original.term:
                texts[term_key(term.kind, term.text)] = _as_term(each)
            elif each.original.kind != "name":
                if not prefix:
                    texts[each.original.id] = each.text
                elif line := lines.get(prefix + each.original.id):
                    texts[line.id] = _with_linked_names(line, each, prefix)
            elif speaker := names.get((each.original.speaker, each.original.words)):
                texts[speaker.id] = each.text

    for prefix, own in languages:
        if own.refusal:
            raise own.refusal
        add(own.name, own.translations, prefix)
        if own.locale and own.locale != find_locale(own.name):
            loaded[own.name][LOCALE] = str(own.locale)
    if has_pseudo:
        add(PSEUDO, map(pseudo_translation, originals), "")
    return loaded


def _originals_needed(chart: Chart, context: ChartContext, has_pseudo: bool) -> list[Original]:
    """The chart's own lines keep their ids and names in linking, so few of them are needed."""
    whole = resolve(chart, context)
    if has_pseudo:
        return originals_of(whole, context.shared)
    scenes = (condensed(each) for key, each in whole.states.items() if each.scene and key in chart.states)
    return names_and_lines(whole.put(*scenes), Names(whole))


def _as_term(translation: Translation) -> str:
    """The panel trims what is typed, so a term with no spaces around it gets those of its original."""
    words, text = translation.original.words, translation.text.replace("{newline}", "\n")
    return words.replace(words.strip(), text, 1) if text == text.strip() else text


def _with_linked_names(line: Original, translation: Translation, prefix: str) -> str:
    """Linking renames a variable that would hide one of the outer chart's."""
    own, linked = translation.original.scope.variables(), line.scope.names.chart.variables
    renamed = {name: linked[prefix + x.id].name for name, x in own.items() if prefix + x.id in linked}
    renamed |= dict(zip(values_in(translation.original.words), values_in(line.words), strict=False))
    return with_values(translation.text, lambda each: renamed.get(each, each))
