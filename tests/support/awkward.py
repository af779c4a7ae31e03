"""A chart that runs, with one awkward text in every name, note and line that can take it."""

from model.chart import (
    Chart,
    Command,
    Event,
    Output,
    Query,
    Rule,
    ScriptLine,
    Speaker,
    State,
    Sticky,
    Transition,
    Variable,
)
from model.script.syntax.quoting import quote_text
from model.script.syntax.statements import format_speech
from model.script.syntax.triggers import format_choice, format_event
from model.script.syntax.words import format_literal


def awkward_chart(text):
    """It starts by saying the text. Its event and its choice both lead to the state "TEXT 2", and back."""
    said = format_speech(text, format_literal(text))
    elements = [
        State(id="outer", name=f"{text} 1", initial=("a",)),
        State(id="a", name=text, parent="outer", enter=(ScriptLine(id="line", text=said, note=text),)),
        State(id="b", name=f"{text} 2", enter=(ScriptLine(text=f"wave({quote_text(text)})"),)),
        State(id="c", name=f"{text} 3"),
        Transition(id="on", source="a", targets=("b",), trigger=format_event(text)),
        Transition(id="pick", source="a", targets=("b",), trigger=format_choice(format_literal(text))),
        Transition(
            id="back", source="b", targets=("a",), trigger="after 1", guard=f"word == {quote_text(text)}"
        ),
        Event(id="event", name=text),
        Speaker(id="speaker", name=text, display=text),
        Variable(id="word", name="word", type="text", default=text),
        Query(id="ask", name="ask", type="text", default=text),
        Command(id="wave", name="wave", parameters=({"id": "how", "name": "how", "type": "text"},)),
        Output(id="shown", name="shown", expression=quote_text(text)),
        Rule(id="rule", expression=f"word == {quote_text(text)}"),
        Sticky(id="sticky"),
    ]
    return Chart(key="npc", note=text, tick=text, initial=("outer",)).put(
        *(x.but(note=text) for x in elements)
    )
