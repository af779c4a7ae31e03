from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QTextDocument

from editor.widgets.passages import replace_passages


def passage(number):
    words = f'<a href="#{number}"><b>Step</b> {number}</a>'
    more = '<p style="margin:2px">A<br>b</p>' * (number % 3)
    return f'<p style="margin:{number + 1}px 0 0 0">{words}</p>{more}'


def looks(document):
    blocks = map(document.findBlockByNumber, range(document.blockCount()))
    return [
        (x.text(), x.blockFormat().topMargin(), [(r.length, r.format.anchorHref()) for r in x.textFormats()])
        for x in blocks
    ]


@given(st.lists(st.lists(st.integers(1, 8), max_size=6), min_size=2, max_size=6))
def test_a_document_changed_bit_by_bit_is_as_if_written_afresh(qapp, lists):
    document, fresh, old = QTextDocument(), QTextDocument(), []
    for numbers in lists:
        new = [*map(passage, [0, *numbers])]
        replace_passages(document, old, new)
        fresh.setHtml("".join(old := new))
        assert looks(document) == looks(fresh)
