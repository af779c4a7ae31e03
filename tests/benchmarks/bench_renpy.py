"""What a character costs inside the real Ren'Py, and what a large translation costs the editor."""

from pathlib import Path
from tempfile import TemporaryDirectory

from exporters.renpy.driving import drive_in_renpy
from exporters.renpy.launching import find_renpy
from model.dialogue.lines import lines_of
from model.dialogue.translation.languages import read_languages, update_language
from tests.benchmarks.rows import Row, best_of
from tests.benchmarks.shapes import generated
from tests.support.charts import sample

DRIVER = """
import sys, time
def drive(exports, given):
    npc = sys.modules["store.cuechart_town_guard"].Npc(False)
    start = time.process_time()
    for _ in range(given):
        npc.tick()
    return (time.process_time() - start) / given
"""


def measure() -> list[Row]:
    chart = generated("dialogue", 1000)
    texts = {line.id: line.words for line in lines_of(chart)}
    with TemporaryDirectory() as folder:
        path = Path(folder) / "large.chart.json"
        update_language(chart, path, "fr", texts)
        reading = best_of(lambda: read_languages(chart, path), 3)
    rows = [Row(f"Read and check a PO file of {len(texts):,} lines", f"{reading * 1000:.0f} ms")]
    if find_renpy():
        tick = drive_in_renpy([(sample("town_guard"), None)], DRIVER, 5000)
        rows.append(Row("A tick of town_guard in Ren'Py, with its snapshot", f"{tick * 1e6:.0f} µs"))
    return rows
