"""Hypothesis strategies for script text: right, half typed, and garbled."""

from hypothesis import strategies as st

LINES = (
    "if gold > 3:",
    "if luck > 0.5:  # rich: very",
    'elif has_item("a: #b") and met:',
    "else:  # poor",
    "shuffle:",
    "Guard: Pay {fine * 2}, {italic}now{/italic} {{or}} 😀 {title}.",
    '"Odd: one": é {gold}',
    ": She leaves.",
    "gold += tip  # kept",
    "gold = event.damage",
    'play("é", volume)',
    "raise hit(damage=gold) after wait ticks",
    'raise "use key"',
    'broadcast alarm(place="(gate)")',
    'log "gold is", debt',
    "# gold = 1",
    "",
)
_FRAGMENTS = st.sampled_from(
    [*"[]/\"'{}():,.\\` \t#=😀é\r\x00\x0c\xa0", "gold", "after ", "if ", "raise ", "log ", "event.", "1"]
)


@st.composite
def _damaged(draw: st.DrawFn) -> str:
    line = draw(st.sampled_from(LINES))
    start = draw(st.integers(0, len(line)))
    end = draw(st.sampled_from([start, start + 1, len(line)]))
    return line[:start] + draw(_FRAGMENTS | st.just("")) + line[end:]


_MARGINS = st.sampled_from(["", "", "    ", "  ", "\t", "        "])
_UNINDENTED = st.sampled_from(LINES) | _damaged() | st.lists(_FRAGMENTS, max_size=8).map("".join)
any_line = st.tuples(_MARGINS, _UNINDENTED).map("".join)
any_lines = st.lists(any_line, max_size=8)
