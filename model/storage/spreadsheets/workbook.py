"""Rows of cells as an xlsx workbook."""

import datetime
import html
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from model import limits
from model.errors import InputError
from model.storage.spreadsheets.columns import Cells
from model.storage.spreadsheets.delimited import guarded
from model.storage.spreadsheets.sizes import require_readable_size, too_long_a_cell, too_many_rows
from model.storage.spreadsheets.worksheet_markup import complete_rows

_CELL_LENGTH = 32_767
_WRAPPED = Alignment(wrap_text=True, vertical="top")
_LONGEST_TAG = 4 * limits.TEXT_BYTES
# XML cannot hold these characters, so the format writes them as _x0001_.
_CODE = r"x(?:00[01][0-9A-F]|FFF[EF]|005F)_"
_TO_ESCAPE = re.compile(rf"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?={_CODE})")
_ESCAPED = re.compile(rf"_{_CODE}")
_CALCULATE_ON_OPENING = re.compile(rb'fullCalcOnLoad="(?:1|true)"')

# Styles and extensions that openpyxl does not know have no bearing on the text of cells.
warnings.filterwarnings("ignore", module="openpyxl")


def stored_text(text: str, row: int) -> str:
    """What a cell must hold to be read as `text`. Only an apostrophe that reading would drop is guarded."""
    stored = _TO_ESCAPE.sub(lambda c: f"_x{ord(c[0]):04X}_", guarded(text) if text[:1] == "'" else text)
    if len(stored) > _CELL_LENGTH:
        cause = f"an xlsx cell holds only {_CELL_LENGTH:,} characters; write a .csv file instead"
        raise InputError(cause, place=f"row {row}")
    return stored


def format_as_text(cell: Any) -> None:
    cell.data_type, cell.number_format, cell.alignment = "s", "@", _WRAPPED


def xlsx_bytes(title: str, rows: Sequence[Sequence[str]], widths: Sequence[int]) -> bytes:
    """The first row is the header. Every cell is text, and stays so when retyped. A width of 0 hides."""
    require_readable_size(rows)
    escaped = [[stored_text(text, number) for text in row] for number, row in enumerate(rows, 1)]
    book = Workbook(write_only=True)
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(widths))}{len(rows)}"
    for number, width in enumerate(widths, 1):
        column = sheet.column_dimensions[get_column_letter(number)]
        column.width, column.hidden = width or 20, not width

    def cell_of(text: str, heading: bool) -> Any:
        format_as_text(cell := WriteOnlyCell(sheet, text))
        if heading:
            cell.font, cell.fill = Font(bold=True), PatternFill("solid", fgColor="E9ECF4")
        return cell

    for number, row in enumerate(escaped):
        sheet.append([cell_of(text, number == 0) for text in row])
    book.save(output := io.BytesIO())
    require_within_limits(data := output.getvalue())
    return data


def read_worksheets(data: bytes) -> dict[str, list[Cells]]:
    """The filled rows of each visible worksheet, by its title. A formula gives its last result."""
    try:
        require_within_limits(data)
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        visible: list[Any] = [each for each in book.worksheets if each.sheet_state == "visible"]
        rows = _filled_rows(visible)
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            settings = (archive.read(name) for name in archive.namelist() if name.endswith("workbook.xml"))
            stale = any(map(_CALCULATE_ON_OPENING.search, settings))
            return {
                x.title: complete_rows(rows[x.title], archive.read(x._worksheet_path), stale) for x in visible
            }
    except InputError:
        raise
    except Exception as error:
        # openpyxl lets through whatever zipfile, zlib, the XML parser or its own lookups raise.
        raise InputError("is damaged, or is not an xlsx workbook; save it again as xlsx or CSV") from error


def _too_large() -> InputError:
    return InputError(f"unpacks to more than the limit of {limits.FILE_BYTES // 2**20} MiB")


def require_within_limits(data: bytes) -> None:
    """Measures the workbook before it is parsed. zipfile unpacks no more than the size that a part claims."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if len(parts) > limits.WORKBOOK_PARTS:
            raise InputError(f"has more parts than the limit of {limits.WORKBOOK_PARTS:,}")
        if sum(part.file_size for part in parts) > limits.FILE_BYTES:
            raise _too_large()
        contents = [archive.read(part) for part in parts]
    markup = b"".join(contents)
    if markup.count(b"</row>") > limits.TABLE_ROWS + 1:
        raise too_many_rows()
    if markup.count(b"<") - markup.count(b"</") > limits.WORKBOOK_ELEMENTS:
        most = limits.WORKBOOK_ELEMENTS
        raise InputError(f"has more cells and styles than the limit of {most:,}; save it as CSV")
    # The parser reads a long tag again for each few kilobytes of it. A part with zeros is a picture.
    pieces = (piece for each in contents if b"\0" not in each for piece in each.split(b"<"))
    for piece in (each for each in pieces if len(each) > limits.TEXT_BYTES):
        tag, _, text = piece.decode(errors="ignore").partition(">")
        if len(tag) > _LONGEST_TAG or (tag[:1] in "tv" and len(html.unescape(text)) > limits.TEXT_BYTES):
            raise too_long_a_cell()


def _filled_rows(sheets: Iterable[Any]) -> dict[str, list[Cells]]:
    """Counts as it goes, since many cells can name one text, and many worksheets one part."""
    found: dict[str, list[Cells]] = {}
    lines = size = 0
    for sheet in sheets:
        # Some programs record a size smaller than the sheet, which would cut rows off.
        sheet.reset_dimensions()
        rows, blank = found.setdefault(sheet.title, []), None
        for number, row in enumerate(sheet.iter_rows(max_col=limits.TABLE_COLUMNS, values_only=True), 1):
            if (lines := lines + 1) > limits.WORKBOOK_LINES:
                raise InputError(f"has more empty rows than the limit of {limits.WORKBOOK_LINES:,}")
            if row is blank or row.count(None) == len(row):
                blank = row
                continue
            width = max(place for place, value in enumerate(row, 1) if value is not None)
            rows.append((number, cells := ["" if each is None else _text(each) for each in row[:width]]))
            if (size := size + sum(map(len, cells))) > limits.FILE_BYTES:
                raise _too_large()
    return found


def _text(value: object) -> str:
    match value:
        case str():
            return _ESCAPED.sub(lambda code: chr(int(code[0][2:6], 16)), value)
        case bool():
            return str(value).upper()
        case float():
            return f"{value:.15g}"
        case datetime.datetime():
            return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(value)
