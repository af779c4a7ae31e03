"""The menu that says how many of each chart, and of each of its variants, are on the stage."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFormLayout, QMenu, QScrollArea, QSpinBox, QWidget, QWidgetAction

from editor.files.open_project import OpenProject
from editor.shell.window import MainWindow
from editor.stage.run import StageRun
from editor.widgets.messages import plain_label
from model.errors import InputError
from model.simulation.cast import MOST_INSTANCES, chart_title

_TALLEST = 420


class CastMenu(QMenu):
    def __init__(self, window: MainWindow, run: StageRun, parent: QWidget) -> None:
        super().__init__(parent)
        self._window, self._run = window, run
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        self.clear()
        counts = Counter((each.path, each.variant) for each in self._run.cast)
        form = QFormLayout(rows := QWidget())
        for path, variant, title in self._parts():
            box = QSpinBox(maximum=MOST_INSTANCES, value=counts[path, variant])
            box.setKeyboardTracking(False)
            box.setAccessibleName(f"How many of {title}")
            box.valueChanged.connect(partial(self._run.set_instances, path, variant))
            self.aboutToHide.connect(box.interpretText)
            form.addRow(plain_label(title), box)
        scroll = QScrollArea(widgetResizable=True)
        scroll.setWidget(rows)
        size = rows.sizeHint()
        scroll.setFixedSize(size.width() + 24, min(size.height() + 4, _TALLEST))
        action = QWidgetAction(self)
        action.setDefaultWidget(scroll)
        self.addAction(action)

    def _parts(self) -> Iterator[tuple[Path, str, str]]:
        project, library = self._window.part(OpenProject), self._window.workspace.library()
        for path in project.charts if project.root else ():
            yield path, "", (title := chart_title(path, project.root or path))
            with suppress(InputError):
                for key, variant in library.chart(path).variants.items():
                    yield path, key, f"{title} as {variant.name}"
