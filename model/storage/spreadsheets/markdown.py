"""The rows of a Markdown table, as the text that a reader of the page would see."""

import re
from collections.abc import Iterator

from model import limits
from model.errors import InputError
from model.storage.spreadsheets.columns import Cells

_HEADER_AND_RULE = re.compile(r"[^\n]*+\n[ \t:|]*+-[- \t:|]*+(?:\n|\Z)")
_MARKUP = re.compile(
    r"(?<!`)(?P<ticks>`{1,3})(?!`)(?P<code>.{1,2000}?)(?<!`)(?P=ticks)(?!`)"
    r"|\\(?P<escaped>[*_`<>\[\]])|(?P<newline> ?<br ?/?> ?)"
)
_EMPHASIS = re.compile(
    r"(\*{1,3})(?P<starred>[^*]+)\1|(_{1,3})(?P<underscored>[^_]++(?>(?:_[^\W_][^_]*+)*))\3"
)


def is_markdown(text: str) -> bool:
    """`text` starts with a header whose cells have bars between them."""
    return bool(_HEADER_AND_RULE.match(text))


def markdown_rows(text: str, first: int) -> Iterator[Cells]:
    """`text` starts with the header, which is row `first`."""
    for number, line in enumerate(text.split("\n"), first):
        if number == first + 1 or not line.strip(" \t|") or line.strip() == "```":
            continue
        cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|"), maxsplit=limits.TABLE_COLUMNS)
        if len(cells) > limits.TABLE_COLUMNS:
            raise InputError(
                f"has more cells than the limit of {limits.TABLE_COLUMNS}", place=f"row {number}"
            )
        yield number, [_plain_text(cell.strip()) for cell in cells]


def _plain_text(cell: str) -> str:
    if emphasis := _EMPHASIS.fullmatch(cell):
        cell = emphasis["starred"] or emphasis["underscored"]
    return _MARKUP.sub(_replacement, cell.replace("\\|", "|"))


def _replacement(markup: re.Match[str]) -> str:
    if code := markup["code"]:
        return code[1:-1] if code[0] == code[-1] == " " else code
    return markup["escaped"] or "\n"
