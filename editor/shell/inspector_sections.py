"""How other features add a part of their own to the Inspector."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from model.chart import Chart, Element


class Section(QWidget):
    def show_element(self, element: Element) -> None:
        """Called after each edit and change of selection, while the section applies and can be seen."""
        raise NotImplementedError


@dataclass(frozen=True)
class Extra:
    title: str
    applies: Callable[[Chart, Element], bool]
    build: Callable[[], Section]


class InspectorSections:
    """Found with `window.part`."""

    def __init__(self) -> None:
        self.extras: list[Extra] = []

    def add(
        self, title: str, applies: Callable[[Chart, Element], bool], build: Callable[[], Section]
    ) -> None:
        """The section is built once, when a selected element first needs it."""
        self.extras.append(Extra(title, applies, build))
