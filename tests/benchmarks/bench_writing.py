"""The script view, the writer's sheet and the importers on a large chart."""

import tempfile
from pathlib import Path

from exporters.targets import TARGETS, Job
from exporters.writing import write_export
from model.chart import Chart
from model.dialogue.line_index import LineIndex
from model.dialogue.review import review_sheet
from model.dialogue.sheet import read_sheet, write_sheet
from model.importers.sources import read_source
from tests.benchmarks.rows import Row, best_of
from tests.benchmarks.shapes import generated
from tests.support.editing import reword


def measure() -> list[Row]:
    chart = generated("dialogue", 5000)
    listing = LineIndex().updated(chart, LineIndex().stale(chart))

    def edit():
        after = reword(chart, listing.lines[-1].id, "Something else")
        listing.updated(after, listing.stale(after))

    spent, lines = best_of(edit), f"{len(listing.lines):,} lines"
    rows = [Row(f"Script view: reword one of {lines}", f"{spent * 1000:.0f} ms", "50 ms", spent < 0.05)]
    with tempfile.TemporaryDirectory() as name:
        for path in (Path(name, "lines.xlsx"), Path(name, "lines.csv")):
            out = best_of(lambda path=path: write_sheet(chart, path), 1)
            back = best_of(lambda path=path: review_sheet(chart, Chart(), read_sheet(path)), 1)
            rows.append(
                Row(f"Writer's sheet of {lines}, {path.suffix[1:]}: out, back", f"{out:.1f} s, {back:.1f} s")
            )
        for target in ("csv", "scxml"):
            path, *_ = write_export(TARGETS[target].export(Job(chart, None, Path(name))), Path(name))
            spent = best_of(lambda path=path: read_source(path), 1)
            rows.append(Row(f"Read 5,000 states from {target}, before layout", f"{spent:.1f} s"))
    return rows
