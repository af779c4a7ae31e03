"""`python -m tests.benchmarks [NAME...]` runs the benchmarks, each in its own process, and prints a table."""

import os
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

NAMES = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))


def main(names):
    if names[:1] == ["--rows"]:
        for row in import_module(f"tests.benchmarks.bench_{names[1]}").measure():
            verdict = {True: "met", False: "**missed**", None: ""}[row.met]
            print(f"| {row.what} | {row.measured} | {row.target} | {verdict} |", flush=True)
        return 0
    if unknown := set(names) - set(NAMES):
        return f"There is no benchmark {', '.join(unknown)}. There are: {', '.join(NAMES)}."
    print("| What | Measured | Target | |\n|---|---|---|---|", flush=True)
    status = 0
    for name in names or NAMES:
        with tempfile.TemporaryDirectory() as home:
            environment = {"QT_QPA_PLATFORM": "offscreen", **os.environ, "CUECHART_HOME": home}
            status |= subprocess.call(
                [sys.executable, "-m", "tests.benchmarks", "--rows", name], env=environment
            )
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
