"""Shows a list of passages of HTML, laying out only those that differ from the last list."""

from difflib import SequenceMatcher
from itertools import accumulate

from PySide6.QtGui import QTextCharFormat, QTextCursor, QTextDocument, QTextDocumentFragment


def replace_passages(document: QTextDocument, old: list[str], new: list[str]) -> None:
    """`document` holds `old`. Each passage is one or more `<p ...>` paragraphs, none of them empty."""
    if not old or old[:1] != new[:1] or set(old[1:]).isdisjoint(new):
        document.setHtml("".join(new))
        return
    starts = [0, *accumulate(each.count("<p ") for each in old)]
    for kind, first, last, start, end in reversed(SequenceMatcher(None, old, new, False).get_opcodes()):
        if kind != "equal":
            # A paragraph goes with the break before it, which is what holds its margins.
            cursor = QTextCursor(document)
            cursor.setPosition(_end_of(document, starts[first] - 1))
            cursor.setPosition(_end_of(document, starts[last] - 1), QTextCursor.MoveMode.KeepAnchor)
            cursor.beginEditBlock()
            cursor.removeSelectedText()
            if end > start:
                (added := QTextDocument()).setHtml("".join(new[start:end]))
                cursor.insertBlock(margins := added.firstBlock().blockFormat(), QTextCharFormat())
                opening = cursor.position()
                cursor.insertFragment(QTextDocumentFragment(added))
                cursor.setPosition(opening)
                cursor.setBlockFormat(margins)
            cursor.endEditBlock()


def _end_of(document: QTextDocument, paragraph: int) -> int:
    block = document.findBlockByNumber(paragraph)
    return block.position() + block.length() - 1
