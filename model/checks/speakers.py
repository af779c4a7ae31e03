"""Finds speakers whose names look mistyped."""

from collections import Counter
from collections.abc import Iterator

from model.chart import Chart
from model.checks.context import CheckContext
from model.checks.finding import Finding, Fix
from model.script.nodes import Say
from model.script.references import mentions_in
from model.script.rewriting import rewrite_mentions
from model.script.scope import Names
from model.script.speakers import intended_speaker
from model.script.syntax.statements import format_speaker

_MUCH_USED = 3
_MOST_COMPARED = 200


def mistyped_speakers(context: CheckContext) -> Iterator[Finding]:
    """An undeclared speaker with few lines, whose name is close to a declared or much-used one."""
    lines = [
        (key, each.speaker) for key, each in context.statements if isinstance(each, Say) and each.speaker
    ]
    counts, declared = Counter(name for _, name in lines), context.analysis.names.speakers
    known = [*declared, *(name for name, count in counts.most_common() if count >= _MUCH_USED)]
    rare = [name for name, count in counts.items() if count < _MUCH_USED and name not in declared]
    meant = {name: intended_speaker(name, known[:_MOST_COMPARED]) for name in rare[:_MOST_COMPARED]}
    for key, name in dict.fromkeys(lines):
        if right := meant.get(name):
            message = f"{name} speaks here, and looks like a slip for {right}. Correct it, or declare {name}."
            yield Finding("mistyped-speaker", key, message, fixes=(_correction(key, name, right),))


def _correction(key: str, wrong: str, right: str) -> Fix:
    def apply(chart: Chart) -> Chart:
        element = chart.find(key)
        mentions = mentions_in(element, Names(chart)) if element else []
        slips = (each for each in mentions if (each.use.kind, each.use.name) == ("speaker", wrong))
        return rewrite_mentions(chart, ((each, format_speaker(right)) for each in slips))

    return Fix(f"Change it to {right}", apply)
