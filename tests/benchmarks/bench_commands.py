"""The command line, from start to exit, on a sample, a project of 200 charts and one large chart."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from model.storage.chart_file import save_chart
from tests.benchmarks.rows import Row
from tests.benchmarks.shapes import generated
from tests.support.charts import SAMPLE_KEYS, SAMPLES, sample


def seconds(*words, repeats):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        subprocess.run([sys.executable, *map(str, words)], check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return min(times)


def project_of(size, folder):
    folder.mkdir()
    for number in range(size):
        key = SAMPLE_KEYS[number % len(SAMPLE_KEYS)]
        name = f"{key}_{number}"
        save_chart(sample(key).but(key=name), folder / f"{name}.chart.json")
        for scenarios in SAMPLES.glob(f"{key}.*.scenario.txt"):
            shutil.copy(scenarios, folder / scenarios.name.replace(key, name))
    return folder


def measure():
    os.environ["CUECHART_CACHE"] = "off"
    bare = seconds("-c", "import pydantic.main, networkx", repeats=5)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        save_chart(generated("dialogue", 5000, 3), large := folder / "large.chart.json")
        for what, path, limit, repeats in (
            ("town_guard", SAMPLES / "town_guard.chart.json", 0.5, 5),
            ("200 charts", project_of(200, folder / "project"), 5, 2),
            ("5,000 states", large, None, 1),
        ):
            for command in (["check"], ["test"], ["export", "--to", "python", "-o", folder / "out"]):
                if limit or command != ["test"]:
                    taken = seconds("-m", "editor", *command, path, repeats=repeats)
                    measured = f"{taken:.2f} s, {taken / bare:.1f}x importing pydantic and networkx"
                    yield Row(
                        f"`{command[0]}`, {what}",
                        measured,
                        f"{limit} s" if limit else "",
                        limit and taken <= limit,
                    )
