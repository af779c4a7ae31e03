"""The frame of one panel."""

from collections.abc import Callable

from PySide6.QtWidgets import QDockWidget, QWidget


class Dock(QDockWidget):
    """Builds its panel when first needed, and hides it behind another tab so that `isVisible` is true."""

    def __init__(self, title: str, content: QWidget | Callable[[], QWidget], parent: QWidget) -> None:
        super().__init__(title, parent)
        self.setObjectName(title)
        self.content = content
        if isinstance(content, QWidget):
            self._hold(content)
        self.visibilityChanged.connect(self._follow)

    def panel(self) -> QWidget:
        if not isinstance(self.content, QWidget):
            self.content = self.content()
            self._hold(self.content)
        return self.content

    def _hold(self, panel: QWidget) -> None:
        policy = panel.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        panel.setSizePolicy(policy)
        panel.setAccessibleName(panel.accessibleName() or self.windowTitle())
        self.setWidget(panel)

    def _follow(self, visible: bool) -> None:
        if visible or isinstance(self.content, QWidget):
            self.panel().setVisible(visible)
