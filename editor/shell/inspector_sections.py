"""How other features add a part of their own to the Inspector."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from model.chart import Chart, Element


class InspectorSection(QWidget):
    def show_element(self, element: Element) -> None:
        """Called after each edit and change of selection, while the section applies and can be seen."""
        raise NotImplementedError


@dataclass(frozen=True)
class SectionProvider:
    title: str
    applies: Callable[[Chart, Element], bool]
    build: Callable[[], InspectorSection]


class InspectorSections:
    """Found with `window.part`."""

    def __init__(self) -> None:
        self.providers: list[SectionProvider] = []

    def add(
        self, title: str, applies: Callable[[Chart, Element], bool], build: Callable[[], InspectorSection]
    ) -> None:
        """The section is built once, when a selected element first needs it."""
        self.providers.append(SectionProvider(title, applies, build))
