"""Lists in a form whose rows lead to other elements."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QVBoxLayout, QWidget

from editor.core.icons import icon
from editor.panels.inspector.form import Form, S
from editor.widgets.controls import ElidedButton, set_shown, side_by_side, tool_button
from editor.widgets.kinds import element_icon
from editor.widgets.picker import Picker, state_items
from model.chart import Chart, State
from model.chart.titles import one_line
from model.wording import and_more

_PAGE_SIZE = 30


class LinkRow(NamedTuple):
    key: str
    words: str
    icon: QIcon


class LinkList(QWidget):
    """`remove` gives each row a button for it. `more` is a last row that adds one."""

    def __init__(
        self,
        role: str,
        follow: Callable[[str, QWidget], object],
        remove: Callable[[str], object] | None = None,
        more: tuple[str, Callable[[], object]] | None = None,
    ) -> None:
        super().__init__()
        self._role, self._follow, self._remove = role, follow, remove
        self._links: Sequence[LinkRow] = ()
        self._rows: list[tuple[QWidget, ElidedButton]] = []
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(2 if role == "field" else 0)
        self._limit = _PAGE_SIZE
        self._rest = ElidedButton("link", self._show_more)
        self._column.addWidget(self._rest)
        self._rest.hide()
        self.more = ElidedButton("link", more[1] if more else self.update)
        self.more.say(more[0] if more else "", icon("mdi6.plus", "accent"))
        self._column.addWidget(self.more)
        self.more.setVisible(more is not None)

    def show_links(self, links: Sequence[LinkRow]) -> None:
        if [each.key for each in links[:1]] != [each.key for each in self._links[:1]]:
            self._limit = _PAGE_SIZE
        self._links = links
        self._rest.say(and_more(len(links) - self._limit))
        set_shown(self._rest, len(links) > self._limit)
        links = links[: self._limit]
        while len(self._rows) < len(links):
            self._add_row(len(self._rows))
        for index, (row, button) in enumerate(self._rows):
            set_shown(row, index < len(links))
            if index < len(links):
                button.say(links[index].words, links[index].icon)

    def _show_more(self) -> None:
        self._limit += _PAGE_SIZE
        self.show_links(self._links)

    def _add_row(self, index: int) -> None:
        button = ElidedButton(self._role, lambda: self._follow(self._links[index].key, self._rows[index][1]))
        remove = self._remove
        cross = (
            [tool_button("mdi6.close", "Remove", lambda: remove(self._links[index].key))] if remove else []
        )
        self._rows.append((row := side_by_side(button, *cross), button))
        self._column.insertWidget(index, row)


def state_link(chart: Chart, key: str) -> LinkRow:
    if key not in chart.states:
        return LinkRow(key, f"Missing: {one_line(key)}", icon("mdi6.alert-circle-outline", "error"))
    return LinkRow(key, one_line(chart.tree.short_path(key)), element_icon(chart, chart.states[key]))


def pick_state(
    owner: QWidget,
    chart: Chart,
    on_picked: Callable[[str], object],
    allowed: Callable[[State], bool] | None = None,
) -> None:
    Picker(owner, "Type a state's name", lambda words: state_items(chart, words, on_picked, allowed)).open()


def states_field(
    form: Form[S],
    title: str,
    read: Callable[[S], tuple[str, ...]],
    write: Callable[[Chart, S, tuple[str, ...]], Chart],
    more: tuple[str, str],
    allowed: Callable[[State], bool] | None = None,
) -> LinkList:
    """Several states, each of which can be swapped or removed. `more` offers a first one, and another."""

    def swap(old: str, *new: str) -> None:
        keys = read(form.subject)
        swapped = [x for key in keys for x in (new if key == old else [key])] if old else [*keys, *new]
        form.edit(
            f"Change {title}", lambda chart, subject: write(chart, subject, tuple(dict.fromkeys(swapped)))
        )

    def pick(old: str, button: QWidget) -> None:
        pick_state(button, form.chart, partial(swap, old), allowed)

    def update(subject: S) -> None:
        links.show_links([state_link(form.chart, key) for key in read(subject)])
        links.more.say(more[bool(read(subject))], links.more.icon())
        links.more.setVisible(
            not read(subject) or any(_is_in_region(form.chart, key, form.key) for key in read(subject))
        )

    links: LinkList = LinkList("field", pick, swap, (more[0], lambda: pick("", links.more)))
    form.on_show(update)
    return links


def _is_in_region(chart: Chart, key: str, within: str) -> bool:
    """Only the parallel states below `within` count."""
    around = takewhile(lambda each: each != within, chart.tree.ancestors(key) if key in chart.states else ())
    return any(chart.states[each].kind == "parallel" for each in around)
