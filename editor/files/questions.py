"""The few questions that must be answered before anything else happens."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from model.storage.chart_file import SUFFIX

CHARTS = f"Charts (*{SUFFIX})"
_Button = QMessageBox.StandardButton


def _ask(parent: QWidget, question: str, more: str, buttons: _Button, default: _Button) -> _Button:
    box = QMessageBox(QMessageBox.Icon.Warning, "Cuechart", f"{question}\n\n{more}", buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDefaultButton(default)
    answer = _Button(box.exec())
    box.deleteLater()
    return answer


def ask_to_save(parent: QWidget, name: str) -> bool | None:
    """Whether to save the changes, or None to keep the chart open."""
    buttons = _Button.Save | _Button.Discard | _Button.Cancel
    answer = _ask(parent, f"Save the changes to {name}?", "If not, they are lost.", buttons, _Button.Save)
    return {_Button.Save: True, _Button.Discard: False}.get(answer)


def confirm(parent: QWidget, question: str, more: str) -> bool:
    return _ask(parent, question, more, _Button.Yes | _Button.No, _Button.No) == _Button.Yes


def ask_where_to_save(parent: QWidget, suggestion: Path) -> Path | None:
    name, _ = QFileDialog.getSaveFileName(parent, "Save the chart as", str(suggestion), CHARTS)
    if not name or name.endswith(SUFFIX):
        return Path(name) if name else None
    typed = Path(name)
    path = typed.with_name(typed.name.removesuffix(".json").removesuffix(".chart") + SUFFIX)
    # The dialog asked about the name as typed, which is not the one that is written.
    if path.exists() and not confirm(parent, f"{path.name} already exists.", "Replace it?"):
        return None
    return path


def ask_what_to_open(parent: QWidget, folder: Path) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(parent, "Open charts", str(folder), f"{CHARTS};;All files (*)")
    return [Path(name) for name in names]


def ask_for_folder(parent: QWidget, title: str, start: Path) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, str(start))
    return Path(name) if name else None
