"""Imports a transition table from a text file or a workbook."""

from dataclasses import replace

from model.dialogue import sheet
from model.errors import InputError
from model.importers.imported import Imported
from model.importers.matrix import read_transitions
from model.importers.registry import ImportJob
from model.importers.reimport import describe_turnover, with_previous_ids
from model.importers.tables import import_table
from model.storage.spreadsheets.table import read_table

_MAX_SHEET_BYTES = 500_000
"""A larger file is not read twice just to word its error better."""


def import_file(job: ImportJob) -> Imported:
    """The rows keep the ids that they have in the previous import."""
    try:
        table = read_transitions(lambda columns: read_table(job.data, job.path, columns, job.encoding))
        imported = import_table(table, job.key)
    except InputError as error:
        if not _is_writers_sheet(job):
            raise
        remedy = "use Dialogue > Import Writer's Sheet, or cuechart sheet import"
        raise InputError(f"is a writer's sheet, not a transition table; {remedy}", job.path) from error
    if job.previous is None or imported.faults:
        return imported
    chart = with_previous_ids(imported.chart, job.previous)
    return replace(
        imported, chart=chart, notices=(*imported.notices, *describe_turnover(chart, job.previous))
    )


def _is_writers_sheet(job: ImportJob) -> bool:
    if len(job.data) >= _MAX_SHEET_BYTES:
        return False
    try:
        return "version" in read_table(job.data, job.path, sheet.COLUMNS).columns
    except InputError:
        return False
