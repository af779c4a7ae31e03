"""Names the sources that searches and proofs speak of, and their values."""

from model.chart import Chart
from model.chart.titles import one_line
from model.checks.wording import subject
from model.compiler.codegen.bounds import ANY_NUMBER, Bounds
from model.explorer.influence import Source
from model.explorer.proofs.desugaring import ONCE, Desugarer
from model.explorer.proofs.domain import Abstract, Members, Store, is_exact
from model.explorer.proofs.evaluation import VISITS
from model.explorer.waits import MAX_RACE_TICKS
from model.script.awaiting import is_result_field
from model.script.syntax.quoting import quote_text
from model.wording import listed


def source_name(desugarer: Desugarer, chart: Chart, source: Source) -> str:
    program = desugarer.program
    match source:
        case "var", key if key in program.variables:
            return program.variables[key].name
        case "var", key if key.startswith(VISITS):
            return f'visits("{subject(chart, key.removeprefix(VISITS))}")'
        case "var", key:
            phrase = program.phrases.get(key.removeprefix(ONCE))
            return (
                f'the once-only choice "{one_line(phrase.words, 40)}"'
                if phrase
                else "what has been said before"
            )
        case (("active" | "elapsed" | "elapsed_seconds" as function), key):
            return f'{function}("{subject(chart, key)}")'
        case "query", key:
            return f"{program.queries[key.partition('[')[0]].name}()"
        case "field", name:
            return f"the result of {name}" if is_result_field(name) else f"event.{name}"
        case "waits", _:
            in_seconds = " or in seconds" if program.uses_seconds else ""
            return f"the waits within timers longer than {MAX_RACE_TICKS}{in_seconds}"
        case "outcomes", _:
            return "the outcomes of some steps"
        case "cast", _:
            return "what other characters do"
    return source[1]


def values_text(desugarer: Desugarer, chart: Chart, values: Store) -> str:
    """Such as "gold is at most 3 and angry is true". What may be anything is left out."""
    facts = []
    for source, value in values.items():
        variable = desugarer.variables.get(source[1]) if source[0] == "var" else None
        if variable and variable.id.startswith(ONCE):
            words = "is used up" if value[0] else ""
        else:
            words = (
                _range_text(value, variable.type if variable else "bool")
                if variable or source[0] == "active"
                else ""
            )
        facts += [f"{source_name(desugarer, chart, source)} {words}"] if words else []
    return listed(facts)


def _range_text(value: Abstract, kind: str) -> str:
    if isinstance(value, Members):
        return f"holds at most {listed(sorted(value.possible), most=6)}" if value.possible else "is empty"
    if not isinstance(value, Bounds):
        texts = [quote_text(one_line(x, 30)) if kind == "text" else x for x in sorted(value.possible or ())]
        return f"is {listed(texts, 'or')}" if texts else ""
    if kind == "bool":
        return f"is {'true' if value.low else 'false'}" if is_exact(value) else ""
    low, high = (f"{each:.12g}" for each in value)
    has_low, has_high = value.low > ANY_NUMBER.low, value.high < ANY_NUMBER.high
    if has_low and has_high:
        return f"is {low}" if is_exact(value) else f"is from {low} to {high}"
    return f"is at least {low}" if has_low else f"is at most {high}" if has_high else ""
