"""How long each reader takes to refuse a file, and how much memory, in a process of its own.

`python -m tests.benchmarks.bench_refusals [READER...]` lists each case.
"""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.benchmarks.oversized import PAST, WRONG_AT_THE_END, chart
from tests.benchmarks.rows import Row

CASES = [*PAST, *WRONG_AT_THE_END]
_ROOT = Path(__file__).parents[2]


def _command(*words):
    return ["-m", "editor", *words]


def _window(reader):
    """For what only the window reads."""
    return ["-m", "tests.benchmarks.window_readers", reader]


_CHART = "npc.chart.json"
READERS = {
    "chart": ("big.chart.json", _command("check", "big.chart.json")),
    "project": ("cuechart.project.json", _command("export", _CHART)),
    "scenario": ("npc.big.scenario.txt", _command("test", _CHART)),
    "snapshot": ("big.json", _window("recording")),
    "recording": ("big.json", _window("recording")),
    "table": ("big.csv", _command("import", "big.csv")),
    "SCXML": ("big.scxml", _command("import", "big.scxml")),
    "sheet": ("big.csv", _command("sheet", "import", _CHART, "big.csv")),
    "translation": ("npc.fr.po", _command("translate", _CHART, "--check")),
    "clipboard": ("The clipboard", _window("clipboard")),
    "pasted table": ("The clipboard", _window("pasted_table")),
    "draft": ("unsaved.chart.json", _window("draft")),
}


def _write(number, folder):
    content = CASES[number].content()
    data = content if isinstance(content, bytes) else content.encode()
    (folder / READERS[CASES[number].reader][0]).write_bytes(data)
    (folder / _CHART).write_text(chart())
    (folder / "origin.json").write_text("{}")


def refusal_of(case, writer):
    """CPU seconds and peak megabytes, from start to exit. Fails unless the case is refused properly."""
    file, words = READERS[case.reader]
    with tempfile.TemporaryDirectory() as folder:
        writer.submit(_write, CASES.index(case), Path(folder)).result()
        environment = os.environ | {"PYTHONPATH": str(_ROOT)}
        with subprocess.Popen(
            [sys.executable, *words],
            cwd=folder,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as process:
            said = process.stdout.read().decode()
            _, status, usage = os.wait4(process.pid, 0)
    refused = os.waitstatus_to_exitcode(status) == 1 and "Traceback" not in said
    assert refused and file in said and case.cause in said, (case.reader, case.what, said[-500:])
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def results_of(cases):
    # A child's peak memory starts from its parent's, so another process makes the files.
    with ProcessPoolExecutor(1) as writer:
        yield from ((case, *refusal_of(case, writer)) for case in cases)


def _row(what, results):
    slowest, seconds, _ = max(results, key=lambda each: each[1])
    megabytes = max(each[2] for each in results)
    measured = f"{seconds:.1f} s ({slowest.reader}: {slowest.what}), {megabytes:.0f} MB"
    return Row(what, measured, "2 s, 1 GB", seconds <= 2 and megabytes <= 1024)


def measure():
    yield _row(f"Refusing a file past a limit, the worst of {len(PAST)} cases", list(results_of(PAST)))
    late = list(results_of(WRONG_AT_THE_END))
    for reader in dict.fromkeys(case.reader for case in WRONG_AT_THE_END):
        yield _row(
            f"A mistake at the end of the largest {reader}", [x for x in late if x[0].reader == reader]
        )


if __name__ == "__main__":
    for case, seconds, megabytes in results_of(x for x in CASES if x.reader in (sys.argv[1:] or READERS)):
        kind = "past the limit" if case in PAST else "at the end"
        print(f"{seconds:5.2f} s {megabytes:4.0f} MB  {case.reader}, {kind}: {case.what}", flush=True)
