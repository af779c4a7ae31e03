"""The dock widget that holds one panel."""

from collections.abc import Callable
from importlib import import_module
from typing import Literal

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QDockWidget, QTabBar, QWidget

from editor.shell.panel_ids import PanelId
from editor.widgets.controls import set_shown

Side = Literal["left", "right", "bottom"]
AREAS: dict[Side, Qt.DockWidgetArea] = {
    "left": Qt.DockWidgetArea.LeftDockWidgetArea,
    "right": Qt.DockWidgetArea.RightDockWidgetArea,
    "bottom": Qt.DockWidgetArea.BottomDockWidgetArea,
}


class Dock(QDockWidget):
    """Builds its panel when first needed, and hides it behind another tab so that `isVisible` says so."""

    def __init__(
        self,
        panel_id: PanelId,
        title: str,
        content: QWidget | Callable[[], QWidget],
        side: Side,
        shown_by_default: bool,
        parent: QWidget,
    ) -> None:
        super().__init__(title, parent)
        self.panel_id = panel_id
        self.setObjectName(panel_id)
        self.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetClosable)
        self.content, self.side = content, side
        self.shown_by_default = shown_by_default
        """Whether the default layout shows it."""
        self.lone_tab = QTabBar(self, expanding=False)
        """Its heading while it shares its place with no other panel."""
        self.lone_tab.addTab(title)
        self.lone_tab.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._empty_title_bar = QWidget(self)
        self._empty_title_bar.hide()
        self.setTitleBarWidget(self.lone_tab)
        if isinstance(content, QWidget):
            self._set_panel(content)
        self.visibilityChanged.connect(self._sync_visibility)

    def panel(self) -> QWidget:
        if not isinstance(self.content, QWidget):
            self.content = self.content()
            self._set_panel(self.content)
        return self.content

    @property
    def showing(self) -> bool:
        """Whether its panel is built, and in front of any others."""
        return isinstance(self.content, QWidget) and self.content.isVisible()

    def set_alone(self, alone: bool) -> None:
        title_bar = self.lone_tab if alone else self._empty_title_bar
        if self.titleBarWidget() is not title_bar:
            self.setTitleBarWidget(title_bar)

    def _set_panel(self, panel: QWidget) -> None:
        panel.setAccessibleName(panel.accessibleName() or self.windowTitle())
        self.setWidget(_PanelContainer(panel))

    def _sync_visibility(self, visible: bool) -> None:
        if visible or isinstance(self.content, QWidget):
            set_shown(self.panel(), visible)


class _PanelContainer(QWidget):
    """Has no layout, which would have the whole window laid out again at each change in the panel."""

    def __init__(self, panel: QWidget) -> None:
        super().__init__()
        self._panel, self._minimum_size = panel, QSize()
        panel.setParent(self)

    def sizeHint(self) -> QSize:
        return self._panel.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._panel.minimumSizeHint().expandedTo(self._panel.minimumSize())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._panel.resize(self.size())
        elif event.type() == QEvent.Type.LayoutRequest and self._minimum_size != (
            minimum_size := self.minimumSizeHint()
        ):
            self._minimum_size = minimum_size
            self.updateGeometry()
        return super().event(event)


def on_first_show(module: str, name: str, *arguments: object) -> Callable[[], QWidget]:
    """For `add_panel`: the panel's class is not even imported until then, which keeps the start quick."""
    return lambda: getattr(import_module(module), name)(*arguments)
