"""The Help menu: how scripts are written, which keys do what, and what this program is."""

from html import escape
from pathlib import Path

from PySide6.QtWidgets import QTextBrowser

from editor.shell.palette import all_commands, keys_of, title_of_command
from editor.shell.panel_ids import PanelId
from editor.shell.window import MainWindow
from editor.version import VERSION
from editor.widgets.messages import inform


def add_help(window: MainWindow) -> None:
    def page(title: str, html: str) -> None:
        browser = window.show_panel(PanelId.HELP)
        assert isinstance(browser, QTextBrowser)
        browser.setHtml(f"<h3>{title}</h3>{html}")

    def about() -> None:
        body = "Draw a character's behaviour and dialogue, debug it, and ship exactly what you debugged."
        inform(
            window, f"Cuechart {VERSION}", f"{body}\n\nFree software under the MIT licence. Built with Qt."
        )

    window.add_panel(PanelId.HELP, "Help", _browser, "right", shown=False)
    window.add_command(
        "Help",
        "Quick Reference",
        lambda: page("Quick reference", _reference()),
        "F1",
        "mdi6.book-open-variant",
    )
    window.add_command(
        "Help",
        "Keyboard Shortcuts",
        lambda: page("Keyboard shortcuts", _shortcuts(window)),
        icon="mdi6.keyboard-outline",
    )
    window.add_command("Help", "About Cuechart", about, icon="mdi6.information-outline", group="about")


def _browser() -> QTextBrowser:
    browser = QTextBrowser()
    browser.document().setDocumentMargin(12)
    browser.document().setDefaultStyleSheet(
        "h4 { margin-bottom: 2px } td { padding: 2px 8px 2px 0 } "
        "dd { margin: 0 0 5px 14px } dt { font-weight: 600 }"
    )
    browser.setHtml(_reference())
    return browser


def _reference() -> str:
    return (Path(__file__).parent / "reference.html").read_text(encoding="utf-8")


def _shortcuts(window: MainWindow) -> str:
    rows: dict[str, list[str]] = {}
    for trail, action in all_commands(window):
        if keys := keys_of(action):
            cells = f"<td>{escape(title_of_command(action))}</td><td align=right>{escape(keys)}</td>"
            rows.setdefault(trail.partition(" ")[0], []).append(f"<tr>{cells}</tr>")
    return "".join(
        f'<h4>{menu}</h4><table width="100%">{"".join(each)}</table>' for menu, each in rows.items()
    )
