"""`python -m tests.benchmarks.window_readers READER` reads, as the window would, what no command reads."""

import gc
import sys
from pathlib import Path

from model.errors import InputError


def recording():
    from model.simulation.playable import compile_playable
    from model.simulation.recording_file import read_recording
    from model.simulation.recording_import import playthrough_of
    from model.storage.chart_file import load_chart

    playthrough_of(read_recording(Path("big.json")), compile_playable(load_chart(Path("npc.chart.json"))))


def clipboard():
    from model.importers.clipboard_text import read_clipping

    read_clipping(Path("The clipboard").read_text())


def pasted_table():
    from model.importers.tables import COLUMNS
    from model.storage.spreadsheets import table

    table.pasted_table(Path("The clipboard").read_text(), COLUMNS)


def draft():
    from model.versions.drafts import read_draft

    read_draft(Path())


if __name__ == "__main__":
    gc.set_threshold(50_000)
    try:
        globals()[sys.argv[1]]()
    except InputError as refusal:
        sys.exit(str(refusal))
