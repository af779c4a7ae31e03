"""Applies typing to one script a keystroke at a time, as a single edit."""

from model.chart import Chart, Element, Script, ScriptLine, scripts_of
from model.chart.ids import new_id
from model.edits.scripts import CutLines, remember_cut, set_script, spoken_lines
from model.script.former_names import drop_taken_names
from model.script.line_ids import retype
from model.script.references import mentions_in
from model.script.scope import Names


class Keystrokes:
    """Text passes through states that nobody meant: an event called `kno`, a line with no colon yet.

    Those leave no trace. Names declared on the way are withdrawn, and lines get their ids back.
    """

    def __init__(self, chart: Chart, element_id: str, slot: str, shared: Chart, cut: CutLines) -> None:
        self._start = self._chart = chart
        self._id, self._slot, self._shared, self._cut = element_id, slot, shared, cut
        self._text = ""

    def type(self, text: str) -> Chart:
        """The chart once the field holds `text`."""
        before = self._element(self._chart)
        # Typing one's way through the words of a deleted line is not pasting it.
        cut = {} if _is_one_letter(self._text, text) else self._cut
        chart = set_script(self._chart, self._id, self._slot, text, self._shared, cut)
        element = self._with_first_ids(self._element(chart))
        remember_cut(before, element, self._cut)
        chart = chart if element == self._element(chart) else chart.put(element)
        self._chart, self._text = self._without_passing_names(chart, element), text
        return self._chart

    def _element(self, chart: Chart) -> Element:
        element = chart.find(self._id)
        assert element is not None
        return element

    def _without_passing_names(self, chart: Chart, element: Element) -> Chart:
        start = self._start
        declared = (chart.events.keys() - start.events.keys()) | (
            chart.speakers.keys() - start.speakers.keys()
        )
        unused = declared and declared - {each.use.id for each in mentions_in(element, Names(chart))}
        if not unused:
            return chart
        # A passing name may have been taken from an event's former names.
        return drop_taken_names(chart.without(*unused).put(*start.events.values()))

    def _with_first_ids(self, element: Element) -> Element:
        first = self._element(self._start)
        slot = "actions" if self._slot == "label" else self._slot
        if slot not in scripts_of(element) or not spoken_lines(first):
            return element
        return element.but(**{slot: _restore(getattr(first, slot), getattr(element, slot), self._cut)})


def _restore(first: Script, now: Script, cut: CutLines) -> Script:
    """Compares with the script as it was before the typing, to mend what single keystrokes got wrong."""
    originals = {line.id: line.text.strip() for line in first if line.id}
    pasted = {line.id for line in cut.values()} - originals.keys()
    holders = {line.id: index for index, line in enumerate(now) if line.id}
    lines = list(now)
    for index, match in enumerate(retype(first, "\n".join(line.text for line in now))):
        if match.id not in originals or match.id == lines[index].id or lines[index].id in pasted:
            continue
        holder = holders.get(match.id)
        if holder is None and lines[index].id not in originals:
            lines[index] = match
        elif holder is not None and match.text.strip() == originals[match.id] != now[holder].text.strip():
            # A copy holds the id, and was reworded, while the original words still stand here.
            copy = lines[holder] if lines[holder].id != match.id else ScriptLine(id=new_id(), text="")
            lines[holder], lines[index] = copy.but(text=now[holder].text), match
    return tuple(lines)


def _is_one_letter(old: str, new: str) -> bool:
    return abs(len(new) - len(old)) == 1 and old.count("\n") == new.count("\n")
