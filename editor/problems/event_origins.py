"""The Inspector's tick boxes for the events that a transition listens for and the chart raises itself."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QVBoxLayout

from editor.shell.inspector_sections import InspectorSection
from editor.shell.window import MainWindow
from editor.widgets.messages import menu_text, tooltip
from model.chart import Chart, Element, Transition
from model.edits.event_origin import raised_for, set_from_game
from model.project.sharing import with_shared

_MAX_SHOWN = 6
_EXPLANATION = (
    "Without this tick, the event has no button in the simulator, and the checks take it that the game "
    "never sends it."
)


def listens_to_own_events(chart: Chart, element: Element) -> bool:
    return isinstance(element, Transition) and bool(raised_for(chart, element))


class EventOrigins(InspectorSection):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._window = window
        self._names: list[str] = []
        self.boxes = [QCheckBox() for _ in range(_MAX_SHOWN)]
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for index, box in enumerate(self.boxes):
            box.setToolTip(tooltip(_EXPLANATION))
            box.clicked.connect(partial(self._toggle, index))
            column.addWidget(box)

    def show_element(self, element: Element) -> None:
        document = self._window.workspace.document
        self._names = raised_for(document.chart, element) if isinstance(element, Transition) else []
        for index, box in enumerate(self.boxes):
            box.setVisible(index < len(self._names))
        for box, name in zip(self.boxes, self._names, strict=False):
            box.setText(f"The game sends {menu_text(name)} too")
            box.setChecked(self._is_from_game(name))

    def _is_from_game(self, name: str) -> bool:
        document = self._window.workspace.document
        events = with_shared(document.chart, document.context.shared).events.values()
        return any(each.name == name and each.from_game for each in events)

    def _toggle(self, index: int, checked: bool = False) -> None:
        name = self._names[index]
        workspace = self._window.workspace
        from_game = not self._is_from_game(name)
        workspace.finish_typing.emit()
        edit = partial(set_from_game, name=name, from_game=from_game, context=workspace.document.context)
        self._window.attempt("Change Who Sends Event", edit)
        self.boxes[index].setChecked(self._is_from_game(name))
